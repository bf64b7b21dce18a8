"""The parts of a route that is pulled tight round circles."""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import tau

from skirmish.table.geometry import TOLERANCE, Spot, point_of
from skirmish.table.route import Leg, Route

# A center and a radius, positive to go round it clockwise. With no radius it is a plain point.
Circle = tuple[Spot, float]

SLACK = 1e-3  # rounding grows this large in the angle between things that touch


class Place:
    """A spot that a search has got to, on a circle."""

    def __init__(
        self,
        circle: Circle,
        at: Spot,
        heading: complex = 1 + 0j,
        before: "Place | None" = None,
        legs: Sequence[Leg] = (),
        slowed: bool = False,
    ) -> None:
        self.circle, self.at, self.before, self.legs = circle, at, before, legs
        self.slowed = slowed
        self.back = heading.conjugate()  # turns the way that it came to east
        self.way = 1.0 if circle[1] > 0.0 else -1.0
        cost = before.cost if before else 0.0
        for leg in legs:
            cost += leg.cost
        self.cost: float = cost
        self.most_turn = tau - SLACK  # round its circle, before it runs into something
        self._fan: tuple[complex, complex] | None = None
        self._tried: set[Circle] = set()

    def hem_in(self, most_turn: float) -> None:
        """Note the first and last direction in which it can leave its circle."""
        if most_turn < self.most_turn:
            self.most_turn = most_turn
        if most_turn < tau / 2:
            back = self.way * self.back
            self._fan = (-back, back * rect(1, -self.way * most_turn))

    def facing(self, circles: Iterable[Circle]) -> list[Circle]:
        """Both ways round each, unless it lies wholly to one side of all the ways on from here."""
        at, own, fan = self.at, self.circle[0], self._fan
        found: list[Circle] = []
        for circle in circles:
            center, room = circle
            if fan:
                span, most = center - at, room + SLACK
                if (span * fan[0]).imag > most or (span * fan[1]).imag > most:
                    continue
            if center != own:
                found += (circle, (center, -room)) if room else (circle,)
        return found

    def is_new(self, corner: Circle) -> bool:
        """True the first time only, since several lines may lead the search to one corner."""
        if corner in self._tried:
            return False
        self._tried.add(corner)
        return True

    def route(self) -> Route:
        place = self
        legs: list[Leg] = []
        while place.before:
            legs[:0] = place.legs
            place = place.before
        return Route(point_of(place.at), legs)


def hiding(corner: Circle, heading: complex, neighbors: tuple[Spot, Spot]) -> list[Circle]:
    """The next corners of a solid outline whose walls cover the spot where a tangent meets it."""
    (center, radius), hidden_by = corner, []
    back = heading.conjugate() * radius
    for at in neighbors:
        if ((at - center) * back).imag < -TOLERANCE:
            hidden_by.append((at, radius))
    return hidden_by


def is_grazed(eye: Spot, before: Spot, corner: Spot, after: Spot) -> bool:
    """Whether the line from the eye to a corner has both its neighbors on one hand."""
    back = (corner - eye).conjugate()
    return ((before - eye) * back).imag * ((after - eye) * back).imag >= -TOLERANCE
