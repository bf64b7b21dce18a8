"""Aids that cover ground and say who is on it: templates, range rings, arcs and objectives."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.errors import Refusal
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.points import TOLERANCE, Point, ahead, within
from skirmish.tabletop.aids.editing import Aid, NamedAid, check_side
from skirmish.tabletop.aids.rulers import MAX_REACH, check_reach
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.free_profile import unit_name
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import title_of, units_of

Shape = Literal["circle", "cone", "line"]

MIN_SIZE, MAX_SIZE = 0.1, 240  # inches
_QUARTER_CORNERS = 32  # of a quarter circle; that of a 5" template is then 0.001" inside the curve


class Covered(NamedTuple):
    figure: Figure[Any]
    wholly: bool


@dataclass(frozen=True)
class Coverage(Aid, ABC):
    """An aid that covers some ground."""

    @abstractmethod
    def ground(self, table: AnyTable) -> BaseGeometry: ...

    @abstractmethod
    def covered(self, table: AnyTable) -> list[Covered]:
        """The figures whose bases are wholly or partly on the aid's ground."""

    def detail(self, table: AnyTable) -> str:
        return "; ".join(covered_words(table, self.covered(table))) or "nobody"


@dataclass(frozen=True)
class Template(Coverage):
    """A circle round `at`, or a cone or a line that starts there. A cone has a round end."""

    kind, noun = "template", "template"
    shape: Shape
    at: Point
    length: float  # a circle's diameter
    width: float = 1  # of a line, or of a cone's end
    direction: float = 0  # radians clockwise from east

    def __post_init__(self) -> None:
        check_reach(*self.at, self.direction)
        _check_sizes(self.length, self.width)

    def size_words(self, table: AnyTable) -> str:
        sizes = (self.length,) if self.shape == "circle" else (self.length, self.width)
        return f"{' × '.join(map(table.measures.text, sizes))} {self.shape}"

    def title(self, table: AnyTable) -> str:
        return f"the {self.size_words(table)}"

    def ground(self, table: AnyTable) -> BaseGeometry:
        start = shapely.Point(self.at)
        if self.shape == "circle":
            return start.buffer(self.length / 2, quad_segs=_QUARTER_CORNERS)
        if self.shape == "line":
            middle = ahead(self.at, self.direction, self.length / 2)
            base = Base(self.length, self.width, "rectangle")
            return shapely.Polygon(Footprint(base, middle, self.direction).outline())
        radius = min(self.width, self.length) / 2
        end = shapely.Point(ahead(self.at, self.direction, self.length - radius))
        return (start | end.buffer(radius, quad_segs=_QUARTER_CORNERS)).convex_hull

    def covered(self, table: AnyTable) -> list[Covered]:
        """A base that only touches the template's edge is not under it."""
        figures = list(table.figures.values())
        if self.shape == "circle":
            return _within(figures, _spot(self.at), self.length / 2, touching=False)
        ground = self.ground(table)
        return [
            Covered(each, _holds(ground, each))
            for each in _near(figures, ground)
            if _overlaps(ground, each)
        ]


@dataclass(frozen=True)
class Ring(Coverage):
    """The ground within a distance of a figure's base. An arc is the part that it faces."""

    kind, noun, in_scenarios = "ring", "range ring", False
    figure: str
    radius: float  # from the base's edge
    degrees: float = 360  # how wide the arc is

    def __post_init__(self) -> None:
        _check_sizes(self.radius)
        if not 1 <= self.degrees <= 360:
            raise Refusal("An arc is 1 to 360 degrees wide")

    @property
    def figure_ids(self) -> list[str]:
        return [self.figure]

    def size_words(self, table: AnyTable) -> str:
        shape = "ring" if self.degrees == 360 else f"arc of {self.degrees:g}°"
        return f"{table.measures.text(self.radius)} {shape}"

    def title(self, table: AnyTable) -> str:
        return f"the {self.size_words(table)}"

    def ground(self, table: AnyTable) -> BaseGeometry:
        return _ring_ground(table.figures[self.figure].footprint, self.radius, self.degrees)

    def covered(self, table: AnyTable) -> list[Covered]:
        """A base that touches the ring is in range, and heights count, as the ruler has it."""
        own = table.figures[self.figure]
        others = [each for each in table.figures.values() if each.id != own.id]
        found = _within(others, own.footprint, self.radius, touching=True, height=own.height)
        if self.degrees == 360:
            return found
        ground = self.ground(table).buffer(self.radius * 0.0004)  # its corners cut the curve
        wedge = _wedge(own.footprint, self.degrees)
        return [
            Covered(each, wholly and _holds(wedge, each))
            for each, wholly in found
            if _overlaps(wedge, each) and _overlaps(ground, each)
        ]


@dataclass(frozen=True)
class ObjectiveMarker(NamedAid, Coverage):
    """An objective marker, which a side may hold."""

    kind, noun = "marker", "objective"
    at: Point
    radius: float = 3  # from its middle, within which figures are counted
    side: int | None = None  # the side that holds it

    def __post_init__(self) -> None:
        super().__post_init__()
        check_reach(*self.at)
        _check_sizes(self.radius)

    def check(self, table: AnyTable) -> None:
        check_side(table, self.side)
        if not table.map.holds(self.at, 0):
            raise Refusal("An objective must be on the table")

    def holder(self, table: AnyTable) -> int | None:
        """The side that holds the marker. A damaged save may name one that it lacks."""
        return self.side if self.side in range(len(table.sides)) else None

    def detail(self, table: AnyTable) -> str:
        side = self.holder(table)
        return "unclaimed" if side is None else f"held by {table.side_name(side)}"

    def ground(self, table: AnyTable) -> BaseGeometry:
        return shapely.Point(self.at).buffer(self.radius, quad_segs=_QUARTER_CORNERS)

    def covered(self, table: AnyTable) -> list[Covered]:
        return _within(list(table.figures.values()), _spot(self.at), self.radius, touching=True)


def covered_words(table: AnyTable, covered: list[Covered]) -> list[str]:
    """A few words for each unit that is covered, such as "3 of Spearmen (1 partly)"."""
    partly, lines = {each.figure.id for each in covered if not each.wholly}, []
    for unit in units_of(sorted((each.figure for each in covered), key=lambda each: each.side)):
        name, count = title_of(table, unit), sum(each.id in partly for each in unit)
        if len(unit) > 1 and name == unit_name(unit[0].profile):
            name = f"All {len(unit)} of {name}"
        share = "partly" if count == len(unit) else f"{count} partly"
        lines.append(f"{name} ({share})" if count else name)
    return lines


def _check_sizes(*sizes: float) -> None:
    if not all(MIN_SIZE <= each <= MAX_SIZE for each in sizes):
        raise Refusal(f'A size is from {MIN_SIZE}" to {MAX_SIZE}"')


def _spot(at: Point) -> Footprint:
    return Footprint(Base.round(0), at)


@lru_cache(maxsize=64)
def _ring_ground(footprint: Footprint, radius: float, degrees: float) -> BaseGeometry:
    core, margin = footprint.core()
    ground = core.buffer(margin + radius, quad_segs=_QUARTER_CORNERS)
    return ground if degrees == 360 else ground & _wedge(footprint, degrees)


def _wedge(footprint: Footprint, degrees: float) -> BaseGeometry:
    """The ground that lies within half the angle of a base's facing, as seen from its center."""
    steps = (math.radians(degrees) * (step / 4 - 0.5) for step in range(5))
    far = [ahead(footprint.at, footprint.facing + step, MAX_REACH) for step in steps]
    return shapely.Polygon([footprint.at, *far])


def _within(
    figures: list[Figure[Any]],
    origin: Footprint,
    reach: float,
    *,
    touching: bool,
    height: float | None = None,
) -> list[Covered]:
    """The figures within a distance of a base. Heights count if the base's `height` is given."""
    found, (core, margin) = [], origin.core()
    for figure in figures:
        if not within(math.dist(origin.at, figure.at), origin.base.radius + reach + figure.radius):
            continue
        up = 0 if height is None else figure.height - height
        gap = math.hypot(max(0, origin.gap(figure.footprint)), up)
        if within(gap, reach) and (touching or not within(reach, gap)):
            own, own_margin = figure.footprint.core()
            corners = shapely.points(shapely.get_coordinates(own))
            farthest = shapely.distance(core, corners).max() + own_margin - margin
            found.append(Covered(figure, within(math.hypot(max(0, farthest), up), reach)))
    return found


def _near(figures: list[Figure[Any]], ground: BaseGeometry) -> list[Figure[Any]]:
    left, top, right, bottom = ground.bounds
    return [
        each
        for each in figures
        if left - each.radius < each.at[0] < right + each.radius
        and top - each.radius < each.at[1] < bottom + each.radius
    ]


def _overlaps(ground: BaseGeometry, figure: Figure[Any]) -> bool:
    core, margin = figure.footprint.shrunk().core()
    return bool(shapely.dwithin(ground, core, margin))


def _holds(ground: BaseGeometry, figure: Figure[Any]) -> bool:
    core, margin = figure.footprint.shrunk().core()
    return ground.contains(core) and ground.boundary.distance(core) >= margin - TOLERANCE
