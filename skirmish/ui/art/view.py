"""Where the table lies on a surface."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pygame import Rect
from pygame.typing import Point as Pixel

from skirmish.geometry.points import Point

Bounds = tuple[float, float, float, float]  # left, top, right, bottom, in inches


def turned(vector: Pixel, turns: int) -> Point:
    """A vector after that many quarter turns, clockwise on the screen."""
    x, y = vector[0], vector[1]
    return ((x, y), (-y, x), (-x, -y), (y, -x))[turns % 4]


class View(NamedTuple):
    """The mapping from inches to pixels: turn about the table's origin, scale, and add `offset`."""

    scale: float
    offset: tuple[float, float]
    turns: int = 0  # quarter turns clockwise: at 1, the table's east edge is at the bottom

    def pixel(self, at: Point) -> Point:
        x, y = turned(at, self.turns) if self.turns else at
        return self.offset[0] + x * self.scale, self.offset[1] + y * self.scale

    def point(self, pixel: Pixel) -> Point:
        """The point of the table that a pixel shows."""
        x, y = pixel[0] - self.offset[0], pixel[1] - self.offset[1]
        return turned((x / self.scale, y / self.scale), -self.turns)

    def project(self, points: ArrayLike) -> NDArray[np.float64]:
        """The pixels of an array of points, one to a row."""
        axes = np.array([turned((1, 0), self.turns), turned((0, 1), self.turns)]) * self.scale
        return np.asarray(np.dot(points, axes) + self.offset, np.float64)

    def angle(self, bearing: float) -> float:
        """The direction on the screen of a bearing on the table, both in radians."""
        return bearing + self.turns * math.pi / 2

    def pixels(self, bounds: Bounds) -> Rect:
        """The pixels that some bounds cover."""
        left, top, right, bottom = map(round, _box(self.pixel(bounds[:2]), self.pixel(bounds[2:])))
        return Rect(left, top, right - left, bottom - top)

    def inches(self, rect: Rect) -> Bounds:
        """The bounds that some pixels show."""
        return _box(self.point(rect.topleft), self.point(rect.bottomright))


def _box(one: Point, other: Point) -> Bounds:
    (x, y), (u, v) = one, other
    return min(x, u), min(y, v), max(x, u), max(y, v)


def overlap(one: Bounds, other: Bounds, margin: float = 0) -> Bounds | None:
    """The part of `one` that is within `margin` of `other`, or None."""
    left, top = max(one[0], other[0] - margin), max(one[1], other[1] - margin)
    right, bottom = min(one[2], other[2] + margin), min(one[3], other[3] + margin)
    return (left, top, right, bottom) if left < right and top < bottom else None
