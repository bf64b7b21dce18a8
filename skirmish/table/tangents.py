"""The parts of a route that is pulled tight round circles."""

import math
from collections.abc import Sequence
from math import cos, sin, tau

from skirmish.table.geometry import TOLERANCE, Point
from skirmish.table.route import Leg, Route

# A center and a radius, positive to go round it clockwise. With no radius it is a plain point.
Circle = tuple[Point, float]

SLACK = 1e-3  # rounding grows this large in the angle between things that touch


class Place:
    """A spot that a search has got to, on a circle."""

    __slots__ = ("at", "before", "circle", "cost", "fan", "heading", "legs", "most_turn", "tried")

    def __init__(
        self,
        circle: Circle,
        at: Point,
        heading: float = 0,
        before: "Place | None" = None,
        legs: Sequence[Leg] = (),
    ) -> None:
        self.circle, self.at, self.heading = circle, at, heading
        self.before, self.legs = before, legs
        self.cost: float = before.cost if before else 0
        for leg in legs:
            self.cost += leg.cost
        self.tried = {circle, (circle[0], -circle[1])}
        self.most_turn = tau  # round its circle, before it runs into something
        self.fan: tuple[float, float, float, float] | None = None

    def hem_in(self, most_turn: float) -> None:
        """Note the first and last direction in which it can leave its circle."""
        self.most_turn = most_turn
        if most_turn < tau / 2:
            way = math.copysign(1, self.circle[1])
            first, last = self.heading, self.heading + way * most_turn
            self.fan = (way * sin(first), -way * cos(first), -way * sin(last), way * cos(last))

    def faces(self, at: Point, room: float) -> bool:
        """False if a circle lies wholly to one side of all the ways that it can leave."""
        if not self.fan:
            return True
        x, y = at[0] - self.at[0], at[1] - self.at[1]
        first_x, first_y, last_x, last_y = self.fan
        return x * first_x + y * first_y < room + SLACK > x * last_x + y * last_y

    def route(self) -> Route:
        place, legs = self, list[Leg]()
        while place.before:
            legs[:0] = place.legs
            place = place.before
        return Route(place.at, legs)


def hiding(corner: Circle, heading: float, neighbors: tuple[Point, Point]) -> list[Circle]:
    """The next corners of a solid outline whose walls cover the spot where a tangent meets it."""
    (x, y), radius = corner
    east, south = radius * sin(heading), -radius * cos(heading)
    return [
        (at, radius) for at in neighbors if east * (at[0] - x) + south * (at[1] - y) > TOLERANCE
    ]


def is_grazed(eye: Point, before: Point, corner: Point, after: Point) -> bool:
    """Whether the line from the eye to a corner has both its neighbors on one hand."""
    x, y = corner[0] - eye[0], corner[1] - eye[1]
    one = x * (before[1] - eye[1]) - y * (before[0] - eye[0])
    other = x * (after[1] - eye[1]) - y * (after[0] - eye[0])
    return one * other >= -TOLERANCE
