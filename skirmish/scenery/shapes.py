"""A map's areas as the shapes that scenery is fitted to."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Point, ahead, bearing
from skirmish.geometry.region import shape_without_doorways
from skirmish.geometry.terrain_kinds import KINDS, Trait

_TOLERANCE = 0.02
# How far a natural feature keeps inside its squares, and the radius of its corners.
_ON_A_GRID = {
    "river": (0.45, 1.5),
    "road": (1.25, 0.8),
    "ford": (0.1, 1.5),
    "bridge": (0, 0),
    "hill": (0.08, 1.6),
    "house": (0.55, 0),
    "ruin": (0.25, 0),
    "works": (0.15, 0.3),
    "field": (0.15, 0),
}
_USUAL_ON_A_GRID = (0.12, 0.9)


class Shapes:
    """The shape of each area, and of all the areas of each kind, in inches of scenery."""

    def __init__(self, table_map: Map, inches: float) -> None:
        self._map, self.inches, self.grid = table_map, inches, table_map.grid
        self.table = shapely.box(0, 0, table_map.width * inches, table_map.height * inches)
        doors = [area for area in table_map.areas if area.kind == "door"]
        self._areas: dict[str, list[tuple[Area, BaseGeometry]]] = defaultdict(list)
        for area in table_map.areas:
            if len(area.points) > 2 or len(set(area.line)) > 1 or area.squares:
                shape = shapely.transform(
                    shape_without_doorways(_run_on(area, table_map), doors), lambda p: p * inches
                )
                # An outline that is still being drawn may cross itself.
                shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
                shape &= self.table
                if shape.area > _TOLERANCE**2:
                    self._areas[area.kind].append((area, shape.simplify(_TOLERANCE)))
        self._merged: dict[tuple[str, ...], BaseGeometry] = {}

    def each(self, kind: str) -> list[tuple[Area, BaseGeometry]]:
        """The areas of a kind, each with its shape."""
        return [(area, self._fitted(shape, kind)) for area, shape in self._areas[kind]]

    def merged(self, *kinds: str) -> BaseGeometry:
        """The ground that areas of these kinds cover. The first kind decides how it fits a grid."""
        if kinds not in self._merged:
            self._merged[kinds] = self._union(kinds[0], self._plain(*kinds))
        return self._merged[kinds]

    @cached_property
    def high(self) -> BaseGeometry:
        """The high ground, of whatever kind."""
        return self._union("hill", [shape for area, shape in self._all() if area.has("high")])

    def given(self, trait: Trait, *except_kinds: str) -> BaseGeometry:
        """The ground of the areas that have a trait which their kind does not."""
        shapes = [
            shape
            for area, shape in self._all()
            if area.has(trait) and trait not in KINDS[area.kind].traits
            if area.kind not in except_kinds
        ]
        return self._union(trait, shapes)

    @cached_property
    def water(self) -> BaseGeometry:
        """The rivers, with the fords and bridges that lie in gaps of theirs."""
        river = shapely.union_all(self._plain("river"))
        crossings = self._plain("ford") + [
            bridge for bridge in self._plain("bridge") if bridge.dwithin(river, 0.1)
        ]
        gaps = [each for each in crossings if (each & river).area < 0.2 * each.area]
        return self._union("river", [river, *gaps])

    @cached_property
    def ruts(self) -> BaseGeometry:
        """The thin strips that wheels have worn along the roads."""
        lines = [_run_on(area, self._map) for area, _ in self._areas["road"] if area.line]
        ruts = [
            shapely.LineString(np.multiply(area.line, self.inches)).offset_curve(
                side * min(0.7, 0.22 * area.thickness)
            )
            for area in lines
            for side in (-1, 1)
        ]
        if len(lines) < len(self._areas["road"]):  # one of squares has no line to follow
            ruts = [self.merged("road", "bridge", "ford").buffer(-0.45).boundary]
        return shapely.union_all(shapely.buffer([shapely.Point(), *ruts], 0.01, quad_segs=1))

    def _all(self) -> list[tuple[Area, BaseGeometry]]:
        return [each for same_kind in self._areas.values() for each in same_kind]

    def _plain(self, *kinds: str) -> list[BaseGeometry]:
        return [shape for kind in kinds for _, shape in self._areas[kind]]

    def _union(self, kind: str, shapes: Iterable[BaseGeometry]) -> BaseGeometry:
        return self._fitted(shapely.union_all(list(shapes)), kind)

    def _fitted(self, shape: BaseGeometry, kind: str) -> BaseGeometry:
        """On a grid, the shape drawn in from its squares' borders, and with round corners."""
        if not self.grid or shape.is_empty:
            return shape
        inset, radius = _ON_A_GRID.get(kind, _USUAL_ON_A_GRID)
        if kind in ("river", "road"):  # they run on past the table's edge
            shape |= (shape & self.table.boundary).buffer(3, cap_style="flat") - self.table
        if not radius:
            return shape.buffer(-inset, join_style="mitre")
        for inches in (-inset - radius, 2 * radius, -radius):  # outer corners, then inner ones
            shape = shape.buffer(inches, quad_segs=5)
        return shape


def _run_on(area: Area, table_map: Map) -> Area:
    """The area, but a road or river that ends at the table's edge goes on past it."""
    if area.kind not in ("road", "river") or len(area.line) < 2:
        return area
    beyond = [
        () if table_map.holds(end, 0.3) else (ahead(end, bearing(before, end), area.thickness),)
        for before, end in (area.line[1::-1], area.line[-2:])
    ]
    return replace(area, line=(*beyond[0], *area.line, *beyond[1]))


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    """The connected parts of a shape."""
    return [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and part]


def segments(shape: BaseGeometry) -> NDArray[np.float64]:
    """The edges of a shape, as rows of a start and an end. The shape lies to the right of each."""
    rings = shapely.get_rings(shapely.orient_polygons(polygons(shape) or [shapely.Polygon()]))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]])


def largest_circle(shape: BaseGeometry) -> tuple[Point, float]:
    """The center and radius of the largest circle within a shape."""
    radius = shapely.maximum_inscribed_circle(shapely.MultiPolygon(polygons(shape)), 0.03)
    return (radius.coords[0][0], radius.coords[0][1]), radius.length


def long_axis(shape: BaseGeometry) -> tuple[float, float, float]:
    """The bearing of the smallest rectangle round a shape, its length and its width."""
    a, b, c = shapely.get_coordinates(shapely.oriented_envelope(shape))[:3]
    across, along = sorted((b - a, c - b), key=lambda side: math.hypot(*side))
    return math.atan2(along[1], along[0]) % math.pi, math.hypot(*along), math.hypot(*across)
