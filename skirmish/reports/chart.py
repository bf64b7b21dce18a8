"""Charts as plain data. `templates/parts.html` draws them in pages, and `ui` in the window."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from skirmish.geometry.points import Point

# Each painter has its own shade for each of these.
ColorName = Literal["blue", "orange", "green", "purple", "red", "ink", "gray"]
# One for each side that a table can have.
SERIES_COLORS: tuple[ColorName, ...] = ("blue", "orange", "green", "purple", "red", "gray")


class Axis(NamedTuple):
    start: float  # the value at the left, or at the bottom
    end: float
    labels: Mapping[float, str]
    grid: bool = False  # whether a line crosses the chart at each label

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1. A value beyond an end lies at it."""
        return min(1, max(0, (value - self.start) / (self.end - self.start)))


PERCENT_AXIS = Axis(0, 1, {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}, grid=True)


class Series(NamedTuple):
    """Some points in the axes' units, drawn as a line, as the outline of an area, or as dots."""

    kind: Literal["line", "area", "dots"]
    points: Sequence[Point]
    color: ColorName
    size: float = 2.5  # the width of a line, or the radius of a dot
    opacity: float = 1
    dashed: bool = False
    tip: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]  # later ones are drawn on top
    legend: Mapping[ColorName, str] = field(default_factory=dict)
    height: float = 240  # in a page, where a chart is 900 units wide

    def place(self, point: Point, box: Sequence[float]) -> Point:
        """Where a point lies in a box that is given as its left, top, width and height."""
        left, top, width, height = box
        return left + width * self.x.share(point[0]), top + height * (1 - self.y.share(point[1]))


def band(lows: Sequence[Point], highs: Sequence[Point], color: ColorName) -> Series:
    """The pale area between two lines."""
    return Series("area", [*highs, *reversed(lows)], color, opacity=0.17)


def round_numbers(low: float, high: float) -> list[float]:
    """About ten evenly spaced round numbers that span a range."""
    rough = max(high - low, 0.01) / 10
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]
