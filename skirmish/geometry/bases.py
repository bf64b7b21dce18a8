"""The shapes of bases, and the distance between two bases on the table."""

import math
from cmath import rect
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import shapely

from skirmish.geometry.points import TOLERANCE, Point, Polyline, ahead, bearing, point_of

Shape = Literal["oval", "rectangle"]

# An oval is measured as a polygon. That of a 120 mm base is at most 0.003" inside the true curve.
_OVAL_CORNERS = 64


@dataclass(frozen=True, slots=True)
class Base:
    """A base's size in inches. Its length lies along its facing. A round base is an oval."""

    length: float
    width: float
    shape: Shape = "oval"
    radius: float = field(init=False)  # of the smallest circle that holds the base
    is_round: bool = field(init=False)

    def __post_init__(self) -> None:
        across = max if self.shape == "oval" else math.hypot
        object.__setattr__(self, "radius", across(self.length, self.width) / 2)
        object.__setattr__(self, "is_round", self.shape == "oval" and self.length == self.width)

    @classmethod
    def round(cls, diameter: float) -> "Base":
        return cls(diameter, diameter)


class Footprint(NamedTuple):
    """The ground that a base covers at one place and facing."""

    base: Base
    at: Point
    facing: float = 0

    def outline(self) -> Polyline:
        """The corners of the footprint's edge, clockwise."""
        base, center, turn = self.base, complex(*self.at), rect(1, self.facing)
        if base.shape == "rectangle":
            corners = [1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]
        else:
            corners = [rect(1, math.tau * step / _OVAL_CORNERS) for step in range(_OVAL_CORNERS)]
        sized = (complex(each.real * base.length, each.imag * base.width) / 2 for each in corners)
        return tuple(point_of(center + each * turn) for each in sized)

    def gap(self, other: "Footprint") -> float:
        """The distance between the edges of two bases (T3). It is not positive if they overlap."""
        (core, margin), (other_core, other_margin) = self.core(), other.core()
        return float(shapely.distance(core, other_core)) - margin - other_margin

    def shortest_line(self, other: "Footprint") -> tuple[Point, Point]:
        """The nearest points on the edges of two bases. They are one point if the bases meet."""
        (core, margin), (other_core, other_margin) = self.core(), other.core()
        (x, y), (other_x, other_y) = shapely.shortest_line(core, other_core).coords
        direction = bearing((x, y), (other_x, other_y))
        gap = max(0, math.dist((x, y), (other_x, other_y)) - margin - other_margin)
        return ahead((x, y), direction, margin), ahead((x, y), direction, margin + gap)

    def core(self) -> tuple[shapely.Point | shapely.Polygon, float]:
        """The footprint as a shape and a margin round it, so that a round base stays exact."""
        if self.base.is_round:
            return shapely.Point(self.at), self.base.radius
        return shapely.Polygon(self.outline()), 0

    def shrunk(self) -> "Footprint":
        """The footprint made just small enough that it no longer meets what it only touches."""
        base = self.base
        smaller = Base(base.length - TOLERANCE, base.width - TOLERANCE, base.shape)
        return self._replace(base=smaller)
