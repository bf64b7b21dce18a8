"""What a map's areas do to sight and to standing room."""

import math
from functools import cached_property, lru_cache
from typing import Any

import shapely
from numpy.typing import NDArray

from skirmish.geometry.bases import Footprint
from skirmish.geometry.map import Map, Trait
from skirmish.geometry.patchwork import Patchwork
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.geometry.region import Region, pieces_of
from skirmish.geometry.simplification import corner_count, simplified

# Of a base's radius. shapely's buffer may err by a hundredth, and must close no gap that it fits.
_SLIMMER = 0.98
# One wide buffer of a jagged outline takes seconds. Narrow ones first fill its notches quickly.
_BUFFER_STEPS = (1 / 32, 3 / 32, 7 / 8)
_MANY_AREAS, _MANY_CORNERS = 100, 2000


class Terrain:
    def __init__(self, table: Map) -> None:
        self.map = simplified(table)
        # On an intricate map, a search for a route looks less far and gives up sooner.
        self.is_intricate = len(table.areas) > _MANY_AREAS or corner_count(table) > _MANY_CORNERS
        # A grid's rules go by squares. Only its solid ground is needed as shapes, for deployment.
        shaped = [area for area in self.map.areas if not table.grid or area.has("solid")]
        areas = [(area, pieces_of(area)) for area in shaped]

        def having(trait: Trait) -> Region:
            return Region([piece for area, pieces in areas if area.has(trait) for piece in pieces])

        self.cover = having("cover")
        self.slow = having("slow")
        self.high = having("high")
        self.solid = having("solid")

    def share_cover(self, one: Point, other: Point) -> bool:
        """Whether two points lie in the same cover area."""
        if not (self.cover.contains(one) and self.cover.contains(other)):
            return False
        here, there = complex(*one), complex(*other)
        near = self._cover_pieces.around(here, 0.0)
        return any(piece.contains(here) and piece.contains(there) for piece in near)

    @cached_property
    def _cover_pieces(self) -> Patchwork:
        return Patchwork(self.cover.pieces)

    @cached_property
    def cover_areas(self) -> list[Region]:
        """Each cover area by itself."""
        return [Region([piece]) for piece in self.cover.pieces]

    def has_room(self, at: Point, radius: float) -> bool:
        """Whether a base there is on the table and out of every solid area (T2, T6)."""
        return self.map.holds(at, radius) and self.solid.is_clear(at, radius - TOLERANCE / 2)

    def is_on_table(self, footprint: Footprint) -> bool:
        """Whether a base of any shape is wholly on the table (T2)."""
        if footprint.base.is_round:
            return self.map.holds(footprint.at, footprint.base.radius)
        return all(self.map.holds(corner, 0) for corner in footprint.outline())

    def is_in_solid(self, footprint: Footprint) -> bool:
        """Whether a base of any shape overlaps a solid area (T6)."""
        inner = footprint.shrunk()
        if inner.base.is_round:
            return not self.solid.is_clear(inner.at, inner.base.radius)
        return self.solid.shape.intersects(shapely.Polygon(inner.outline()))

    def joins(self, one: Point, other: Point, radius: float) -> bool:
        """False if solid ground plainly leaves a base no way from one spot to another."""
        floors = _floors(self, radius * _SLIMMER)
        return any(shapely.intersects_xy(floors, *one) & shapely.intersects_xy(floors, *other))


@lru_cache(maxsize=8)
def _floors(terrain: Terrain, radius: float) -> NDArray[Any]:
    """Each part of the table that the center of such a base can roam."""
    table = shapely.box(0, 0, terrain.map.width, terrain.map.height).buffer(-radius)
    walls = terrain.solid.shape
    for share in _BUFFER_STEPS:
        walls = walls.buffer(radius * share)
    return shapely.get_parts(table - walls)


def crosses(
    region: Region, start: Point, end: Point, skip_start: float = 0, skip_end: float = 0
) -> bool:
    """Whether a line runs through a region, ignoring some inches at either end."""
    length = math.dist(start, end)
    for enter, leave in region.spans(start, end):
        if min(leave * length, length - skip_end) - max(enter * length, skip_start) > TOLERANCE:
            return True
    return False


@lru_cache(maxsize=8)
def terrain_of(table: Map) -> Terrain:
    return Terrain(table)
