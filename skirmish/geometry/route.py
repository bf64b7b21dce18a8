"""The way that a base's center takes, in straight lines and arcs, and what it costs (T4)."""

import math
from cmath import rect
from collections.abc import Sequence
from typing import NamedTuple

from skirmish.geometry.points import ComplexPoint, Point, Polyline, point_of

# The shares of a line's or an arc's length at which it enters some ground and leaves it.
Span = tuple[float, float]

_MAX_SAG = 0.004  # inches by which a drawn path may stray from an arc


class Straight(NamedTuple):
    start: ComplexPoint
    end: ComplexPoint
    length: float

    def point_at(self, share: float) -> ComplexPoint:
        return (self.end - self.start) * share + self.start

    def points_after_start(self) -> list[ComplexPoint]:
        return [self.end]

    def first_part(self, share: float) -> "Straight":
        return Straight(self.start, self.point_at(share), self.length * share)


class Arc(NamedTuple):
    center: ComplexPoint
    radius: float
    angle: float  # of its start, seen from the center
    turn: float  # clockwise if positive

    @property
    def length(self) -> float:
        return abs(self.turn) * self.radius

    @property
    def end(self) -> ComplexPoint:
        return self.point_at(1)

    def point_at(self, share: float) -> ComplexPoint:
        return self.center + rect(self.radius, self.angle + self.turn * share)

    def points_after_start(self) -> list[ComplexPoint]:
        steps = max(1, math.ceil(abs(self.turn) / math.sqrt(8 * _MAX_SAG / self.radius)))
        return [self.point_at(step / steps) for step in range(1, steps + 1)]

    def first_part(self, share: float) -> "Arc":
        return Arc(self.center, self.radius, self.angle, self.turn * share)


class Leg(NamedTuple):
    """One line or arc of a route, with its cost in inches of a move."""

    course: Straight | Arc
    cost: float
    slow: Sequence[Span] = ()  # the parts of the course that are on slow ground
    slow_cost: float = 0  # the extra cost of each inch of those

    def may_have_detour(self, inches: float) -> bool:
        """Whether the leg is slowed within so many inches, on ground that it enters or leaves."""
        slow = self.slow
        return bool(slow) and slow[0] != (0, 1) and slow[0][0] * self.course.length < inches

    def cut(self, cost: float) -> "Leg":
        """As much of the leg as that cost pays for."""
        left, share = cost / self.course.length, 0.0
        for enter, leave in self.slow:
            if left <= enter - share:
                break
            left -= enter - share
            share = min(leave, enter + left / (1 + self.slow_cost))
            left -= (share - enter) * (1 + self.slow_cost)
            if share < leave:
                break
        share += left
        slow = [(a / share, min(b / share, 1)) for a, b in self.slow if a < share]
        return Leg(self.course.first_part(share), cost, slow, self.slow_cost)


class Route:
    """A start and the legs that follow it. With no legs, the base stays where it is."""

    def __init__(self, start: Point, legs: Sequence[Leg] = ()) -> None:
        self.start = start
        self.legs = legs
        self.end = point_of(legs[-1].course.end) if legs else start
        self.cost = 0.0
        for leg in legs:
            self.cost += leg.cost

    def then(self, onward: "Route") -> "Route":
        return Route(self.start, (*self.legs, *onward.legs))

    def cut(self, cost: float) -> "Route":
        """As much of the route as that cost pays for."""
        if cost >= self.cost:
            return self
        legs = []
        for leg in self.legs:
            if cost <= 0:
                break
            legs.append(leg if leg.cost <= cost else leg.cut(cost))
            cost -= leg.cost
        return Route(self.start, legs)

    def path(self) -> Polyline:
        """The route as points to draw."""
        points = [point for leg in self.legs for point in leg.course.points_after_start()]
        return (self.start, *map(point_of, points))
