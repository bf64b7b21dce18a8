"""What a map's areas do to sight and to standing room."""

import math
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.table.geometry import TOLERANCE, Point
from skirmish.table.map import Map, Trait
from skirmish.table.region import Region, shape_of


class Terrain:
    def __init__(self, table: Map) -> None:
        self.map = table
        shapes = [shape_of(area) for area in table.areas]

        def having(trait: Trait) -> list[BaseGeometry]:
            return [
                shape for area, shape in zip(table.areas, shapes, strict=True) if area.has(trait)
            ]

        self._covers = having("cover")
        self._covers_at = lru_cache(maxsize=256)(self._find_covers)
        self.cover = Region(self._covers)
        self.slow = Region(having("slow"))
        self.high = Region(having("high"))
        self.solid = Region(having("solid"))

    def share_cover(self, one: Point, other: Point) -> bool:
        """Whether two points lie in the same cover area."""
        if not (self.cover.contains(one) and self.cover.contains(other)):
            return False
        return not self._covers_at(one).isdisjoint(self._covers_at(other))

    def _find_covers(self, at: Point) -> set[int]:
        return set(shapely.intersects_xy(self._covers, *at).nonzero()[0].tolist())

    def has_room(self, at: Point, radius: float) -> bool:
        """Whether a base there is on the table and out of every solid area (T2, T6)."""
        return self.map.holds(at, radius) and self.solid.is_clear(at, radius - TOLERANCE / 2)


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
