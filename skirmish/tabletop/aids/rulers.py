"""Rulers and sight lines, which measure from edge to edge (T3)."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.errors import Refusal
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.map import middle, square_at
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.geometry.region import shape_without_doorways
from skirmish.tabletop.aids.editing import Aid
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import title_of
from skirmish.text import counted

MAX_REACH = 900  # inches, of any length and from the table's corner to any aid

End = str | Point  # a figure's id, or a spot on the ground


class Crossing(NamedTuple):
    """An area or a figure that a sight line passes through."""

    name: str
    stretches: tuple[tuple[Point, Point], ...]
    figure: Figure[Any] | None = None

    def extent(self, table: AnyTable) -> str:
        """How far the line runs through an area of an open table, and otherwise ""."""
        length = sum(math.dist(*each) for each in self.stretches)
        return "" if self.figure or table.map.grid else table.measures.text(round(length, 2))


@dataclass(frozen=True)
class Ruler(Aid):
    """A ruler between two ends. An end that is a figure follows it."""

    kind, noun, in_scenarios = "ruler", "ruler", False
    start: End
    end: End
    sight: bool = False  # whether it also says what it crosses

    def __post_init__(self) -> None:
        check_reach(*(each for end in self.ends if not isinstance(end, str) for each in end))

    @property
    def ends(self) -> tuple[End, End]:
        return self.start, self.end

    @property
    def figure_ids(self) -> list[str]:
        return [end for end in self.ends if isinstance(end, str)]

    def title(self, table: AnyTable) -> str:
        return "a sight line" if self.sight else "a ruler"

    def detail(self, table: AnyTable) -> str:
        return "\n".join([self.reading(table), *([self.sight_words(table)] if self.sight else [])])

    def line(self, table: AnyTable) -> tuple[Point, Point]:
        """Where the ruler starts and ends on the ground. On a grid those are squares' middles."""
        one, other = (_footprint(table, end) for end in self.ends)
        if table.map.grid:
            return middle(square_at(one.at)), middle(square_at(other.at))
        return one.shortest_line(other)

    def reading(self, table: AnyTable) -> str:
        """The distance in the table's unit. It counts any difference in height."""
        one, other = self.line(table)
        if table.map.grid:
            across, down = (round(abs(a - b)) for a, b in zip(one, other, strict=True))
            diagonal = f", or {max(across, down)} with diagonals" if across and down else ""
            return counted(across + down, "square") + diagonal
        low, high = sorted(
            table.figures[end].height if isinstance(end, str) else 0 for end in self.ends
        )
        level, text = math.dist(one, other), table.measures.text
        if high == low:
            return text(level)
        return (
            f"{text(math.hypot(level, high - low))} ({text(level)} across, {text(high - low)} up)"
        )

    def crossings(self, table: AnyTable) -> list[Crossing]:
        """The terrain and the other figures that the ruler passes through, from its start on."""
        start, end = self.line(table)
        line, found = shapely.LineString((start, end)), []
        doors = [area for area in table.map.areas if area.open]
        for area in table.map.areas:
            if not area.open:
                shape = shape_without_doorways(area, doors)
                found.append(Crossing(area.name or area.kind, _stretches(line, shape)))
        figures = [each for each in table.figures.values() if each.id not in self.figure_ids]
        distances = shapely.distance(line, shapely.points([each.at for each in figures] or [start]))
        for figure, distance in zip(figures, distances, strict=False):
            if distance < figure.radius - TOLERANCE:
                stretches = _stretches(line, shapely.Polygon(figure.footprint.outline()))
                found.append(Crossing(title_of(table, [figure]), stretches, figure))
        crossed = (each for each in found if each.stretches)
        return sorted(crossed, key=lambda each: math.dist(start, each.stretches[0][0]))

    def sight_words(self, table: AnyTable) -> str:
        crossed = ((each.name, each.extent(table)) for each in self.crossings(table))
        names = [f"{name} for {extent}" if extent else name for name, extent in crossed]
        return f"Crosses {', '.join(names)}" if names else "Crosses nothing"


def check_reach(*lengths: float) -> None:
    if not all(abs(each) <= MAX_REACH for each in lengths):
        raise Refusal("That is too far from the table")


def _footprint(table: AnyTable, end: End) -> Footprint:
    return table.figures[end].footprint if isinstance(end, str) else Footprint(Base.round(0), end)


def _stretches(line: BaseGeometry, shape: BaseGeometry) -> tuple[tuple[Point, Point], ...]:
    """The parts of a line that lie inside a shape. Running along its edge does not count."""
    if not line.intersects(shape):
        return ()
    parts = shapely.get_parts(line & shape.buffer(-TOLERANCE))
    return tuple((part.coords[0], part.coords[-1]) for part in parts if part.length > TOLERANCE)
