"""The parts of a route that is pulled tight round circles."""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import tau

from skirmish.geometry.outline import Bend, Stretch
from skirmish.geometry.patch import Patch
from skirmish.geometry.points import Circle, ComplexPoint, point_of
from skirmish.geometry.route import Leg, Route

SLACK = 1e-3  # rounding grows this large in the angle between things that touch


class Place:
    """A spot that a search has got to, on a circle."""

    def __init__(
        self,
        circle: Circle,
        at: ComplexPoint,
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
        self.untried: dict[Patch, list[Bend]] = {}  # of the way round some slow ground

    def hem_in(self, most_turn: float) -> None:
        """Note the first and last direction in which it can leave its circle."""
        if most_turn < self.most_turn:
            self.most_turn = most_turn
        if most_turn < tau / 2:
            back = self.way * self.back
            self._fan = (-back, back * rect(1, -self.way * most_turn))

    def facing(self, circles: Iterable[Circle]) -> list[Circle]:
        """Both ways round each, unless it lies wholly to one side of all the ways on from here."""
        own, fan = self.circle[0], self._fan
        found: list[Circle] = []
        for circle in circles:
            center, room = circle
            if center != own and not (fan and _beside(fan, center - self.at, room)):
                found += (circle, (center, -room)) if room else (circle,)
        return found

    def corners_on(self, stretch: Stretch, radius: float) -> list[Circle]:
        """Those that a walker of that radius might go round next."""
        if self._fan and _beside(self._fan, stretch.center - self.at, stretch.radius + radius):
            return []
        return stretch.outermost(self.circle, radius)

    def route(self) -> Route:
        place = self
        legs: list[Leg] = []
        while place.before:
            legs[:0] = place.legs
            place = place.before
        return Route(point_of(place.at), legs)


def _beside(fan: tuple[complex, complex], span: complex, room: float) -> bool:
    """Whether a circle, that far off, lies wholly to one side of a fan of directions."""
    most = room + SLACK
    return (span * fan[0]).imag > most or (span * fan[1]).imag > most
