"""A spot that a search has reached, and the circles that a route could go on to from there."""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import tau

from skirmish.geometry.outline import Bend, Section
from skirmish.geometry.patch import Patch
from skirmish.geometry.points import Circle, ComplexPoint, point_of
from skirmish.geometry.route import Leg, Route

ANGLE_TOLERANCE = 1e-3  # rounding grows this large in the angle between things that touch


class Node:
    """A spot on a circle, which `legs` lead to from the `parent` node, arriving on a `heading`."""

    def __init__(
        self,
        circle: Circle,
        at: ComplexPoint,
        heading: complex = 1 + 0j,
        parent: "Node | None" = None,
        legs: Sequence[Leg] = (),
    ) -> None:
        self.circle, self.at, self.parent, self.legs = circle, at, parent, legs
        self.to_east = heading.conjugate()  # the factor that turns its heading to point east
        self.sign = 1.0 if circle[1] > 0 else -1.0  # positive if it goes round clockwise
        self.cost: float = parent.cost if parent else 0.0
        for leg in legs:
            self.cost += leg.cost
        self.max_turn = tau - ANGLE_TOLERANCE  # round its circle, before it runs into something
        self.untried_bends: dict[Patch, list[Bend]] = {}  # of the detours round slow ground
        # If it can turn less than halfway, all its ways on lie between two directions. Each factor
        # gives a positive imaginary part to an offset that is beyond one of them.
        self._bounds: tuple[complex, complex] | None = None

    def limit_turn(self, max_turn: float) -> None:
        self.max_turn = min(self.max_turn, max_turn)
        if max_turn < tau / 2:
            first = self.sign * self.to_east
            self._bounds = (-first, first * rect(1, -self.sign * max_turn))

    def next_circles(self, circles: Iterable[Circle]) -> list[Circle]:
        """Those of the circles that it could head for, each in both directions round it."""
        found: list[Circle] = []
        for circle in circles:
            center, radius = circle
            if center != self.circle[0] and self._can_face(center, radius):
                found += (circle, (center, -radius)) if radius else (circle,)
        return found

    def next_corners(self, section: Section, radius: float) -> list[Circle]:
        """The circles round a section's corners that a base of that radius could head for."""
        if not self._can_face(section.center, section.radius + radius):
            return []
        return section.circles_from(self.circle, radius)

    def _can_face(self, center: ComplexPoint, radius: float) -> bool:
        """Whether any of a circle lies between the directions in which the node can be left."""
        if self._bounds is None:
            return True
        (first, last), offset, room = self._bounds, center - self.at, radius + ANGLE_TOLERANCE
        return (offset * first).imag <= room and (offset * last).imag <= room

    def route(self) -> Route:
        """The route from the search's start to this node."""
        node = self
        legs: list[Leg] = []
        while node.parent:
            legs[:0] = node.legs
            node = node.parent
        return Route(point_of(node.at), legs)
