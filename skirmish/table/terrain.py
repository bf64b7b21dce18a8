"""What a map's areas do to sight and to standing room."""

import math
from functools import cached_property, lru_cache

import shapely

from skirmish.table.geometry import TOLERANCE, Point
from skirmish.table.map import Area, Map, Trait
from skirmish.table.region import Region, shape_of


class Terrain:
    def __init__(self, table: Map) -> None:
        self.map = table
        self._shapes = [shape_of(area) for area in table.areas]
        self._covers_at = lru_cache(maxsize=256)(self._find_covers)
        self.cover = self._region("cover")
        self.slow = self._region("slow")
        self.high = self._region("high")
        self.solid = self._region("solid")

    def _region(self, trait: Trait) -> Region:
        pairs = zip(self.map.areas, self._shapes, strict=True)
        return Region(shape for area, shape in pairs if area.has(trait))

    @cached_property
    def _index(self) -> shapely.STRtree:
        return shapely.STRtree(self._shapes)

    def areas_at(self, at: Point) -> list[Area]:
        """The areas that a figure centered there is in (T5)."""
        found = self._index.query(shapely.Point(at), predicate="intersects")
        return [self.map.areas[number] for number in sorted(found)]

    def share_cover(self, one: Point, other: Point) -> bool:
        """Whether two points lie in the same cover area."""
        if not (self.cover.contains(one) and self.cover.contains(other)):
            return False
        return not self._covers_at(one).isdisjoint(self._covers_at(other))

    def _find_covers(self, at: Point) -> set[int]:
        return {id(area) for area in self.areas_at(at) if area.has("cover")}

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
