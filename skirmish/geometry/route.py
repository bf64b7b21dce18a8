"""The way that a base's center takes, in straight lines and arcs, and what it costs (T4)."""

import math
from cmath import rect
from collections.abc import Sequence
from dataclasses import dataclass

from skirmish.geometry.points import ComplexPoint, Point, Polyline, point_of

# Shares of a course's length, from where it enters some ground to where it leaves.
Span = tuple[float, float]

_SAG = 0.004  # how far a drawn path may stray from a curve


@dataclass(frozen=True, slots=True)
class Straight:
    start: ComplexPoint
    end: ComplexPoint
    length: float

    def trace(self) -> list[ComplexPoint]:
        return [self.start, self.end]

    def part(self, share: float) -> "Straight":
        return Straight(
            self.start, (self.end - self.start) * share + self.start, self.length * share
        )


@dataclass(frozen=True, slots=True)
class Arc:
    center: ComplexPoint
    radius: float
    angle: float  # of its start, seen from the center
    turn: float  # clockwise if positive

    @property
    def length(self) -> float:
        return abs(self.turn) * self.radius

    @property
    def end(self) -> ComplexPoint:
        return self.center + rect(self.radius, self.angle + self.turn)

    def trace(self) -> list[ComplexPoint]:
        steps = max(1, math.ceil(abs(self.turn) / math.sqrt(8 * _SAG / self.radius)))
        angles = (self.angle + self.turn * step / steps for step in range(steps + 1))
        return [self.center + rect(self.radius, angle) for angle in angles]

    def part(self, share: float) -> "Arc":
        return Arc(self.center, self.radius, self.angle, self.turn * share)


@dataclass(frozen=True, slots=True)
class Leg:
    course: Straight | Arc
    cost: float
    slow: Sequence[Span] = ()
    slow_cost: float = 0  # what a slow inch costs on top of itself

    @property
    def ends_slowed(self) -> bool:
        return bool(self.slow) and self.slow[-1][1] >= 1

    def could_skirt(self, inches: float) -> bool:
        """Whether it is slowed within so many inches, on ground that it enters or leaves."""
        slow = self.slow
        return bool(slow) and slow[0] != (0, 1) and slow[0][0] * self.course.length < inches

    def cut(self, cost: float) -> "Leg":
        """As much of it as that cost pays for."""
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
        return Leg(self.course.part(share), cost, slow, self.slow_cost)


class Route:
    __slots__ = ("cost", "end", "legs", "start")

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
        """As much of it as that cost pays for."""
        if cost >= self.cost:
            return self
        legs = []
        for leg in self.legs:
            if cost <= 0.0:
                break
            legs.append(leg if leg.cost <= cost else leg.cut(cost))
            cost -= leg.cost
        return Route(self.start, legs)

    def path(self) -> Polyline:
        spots = [spot for leg in self.legs for spot in leg.course.trace()[1:]]
        return (self.start, *map(point_of, spots))
