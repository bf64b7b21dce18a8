"""A map's areas as regions, one for each trait, and where they leave room for a base."""

import math
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.bases import Footprint
from skirmish.geometry.hedges import Hedges
from skirmish.geometry.map import Map
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.geometry.region import Region, doorway_of, shape_of, shape_without_doorways
from skirmish.geometry.simplification import corner_count, simplified
from skirmish.geometry.terrain_kinds import Trait

# shapely's buffer may err by a hundredth, and must not close a gap that a base fits through.
_BUFFER_SHARE = 0.98
# One wide buffer of a jagged outline takes seconds. Narrow ones first fill its notches quickly.
_BUFFER_STEPS = (1 / 32, 3 / 32, 7 / 8)
_MANY_AREAS, _MANY_CORNERS = 100, 2000
DOOR_REACH = 0.1  # the widest gap, in inches, at which a base counts as touching a door


class Terrain:
    """The ground of one map. Use `terrain_of`, which shares it between battles."""

    def __init__(self, map: Map) -> None:
        self.map = simplified(map)
        # On an intricate map, a search for a route looks less far and gives up sooner.
        self.is_intricate = len(map.areas) > _MANY_AREAS or corner_count(map) > _MANY_CORNERS
        self.cover = Region(self._shapes_with("cover", barriers=False))
        self.hedges = Hedges(self._shapes_with("cover", barriers=True))
        self.slow = Region(self._slow_shapes())
        self.high = Region(self._shapes_with("high"))
        self.solid = Region(self._shapes_with("solid"))

    def _shapes_with(self, trait: Trait, barriers: bool | None = None) -> list[BaseGeometry]:
        """The shapes that have a trait. `barriers` keeps only walls and hedges, or none of them."""
        # A grid's rules go by squares. Only its solid ground is needed as shapes, for deployment.
        if self.map.grid and trait != "solid":
            return []
        doors = [area for area in self.map.areas if area.open]
        areas = [area for area in self.map.areas if barriers in (None, area.is_barrier)]
        return [shape_without_doorways(area, doors) for area in areas if area.has(trait)]

    def _slow_shapes(self) -> list[BaseGeometry]:
        """The slow ground, less the roads, fords and bridges over it."""
        shapes = self._shapes_with("slow")
        roads = [shape_of(area) for area in self.map.areas if area.clears_slow]
        if shapes and roads:
            return [shapely.union_all(shapes) - shapely.union_all(roads)]
        return shapes

    @cached_property
    def cover_areas(self) -> list[Region]:
        """Each cover area by itself, even if it overlaps another."""
        return [Region([shape]) for shape in self._shapes_with("cover", barriers=False)]

    @cached_property
    def doorways(self) -> dict[int, BaseGeometry]:
        """The ground that each closed door bars, by the door's place among the map's areas."""
        areas = self.map.areas
        doors = {n: area for n, area in enumerate(areas) if area.kind == "door" and not area.open}
        walls = [area for area in areas if area.is_barrier and area.kind != "door"] if doors else []
        index = shapely.STRtree([shape_of(wall) for wall in walls])
        return {
            number: doorway_of(door, [walls[each] for each in index.query(shape_of(door))])
            for number, door in doors.items()
        }

    @cached_property
    def with_doors_open(self) -> "Terrain":
        return terrain_of(self.map.with_open_doors(self.doorways))

    def doors_touched(self, at: Point, radius: float) -> list[int]:
        """The keys in `doorways` of the closed doors that a round base there touches."""
        if not self.doorways:
            return []
        near = shapely.dwithin(list(self.doorways.values()), shapely.Point(at), radius + DOOR_REACH)
        return list(compress(self.doorways, near))

    def share_cover(self, one: Point, other: Point) -> bool:
        """Whether two points lie in the same cover area."""
        patch = self.cover.patch_at(one)
        if patch is None or patch is not self.cover.patch_at(other):
            return False
        return any(area.contains(one) and area.contains(other) for area in self.cover_areas)

    def has_room(self, at: Point, radius: float) -> bool:
        """Whether a round base there is on the table and out of every solid area (T2, T6)."""
        return self.map.holds(at, radius) and self.solid.is_clear(at, radius - TOLERANCE / 2)

    def is_on_table(self, footprint: Footprint) -> bool:
        """Whether a base of any shape is wholly on the table (T2)."""
        if footprint.base.is_round:
            return self.map.holds(footprint.at, footprint.base.radius)
        return all(self.map.holds(corner, 0) for corner in footprint.outline())

    def is_in_solid(self, footprint: Footprint) -> bool:
        """Whether a base of any shape overlaps a solid area (T6)."""
        if footprint.base.is_round:
            return not self.solid.is_clear(footprint.at, footprint.base.radius - TOLERANCE / 2)
        return shapely.Polygon(footprint.shrunk().outline()).intersects(self.solid.shape)

    def may_connect(self, one: Point, other: Point, radius: float) -> bool:
        """Whether a round base might get from one spot to another. If False, it surely cannot."""
        parts = _open_parts(self, radius * _BUFFER_SHARE)
        return any(shapely.intersects_xy(parts, *one) & shapely.intersects_xy(parts, *other))


@lru_cache(maxsize=8)
def _open_parts(terrain: Terrain, radius: float) -> NDArray[Any]:
    """The connected parts of the ground where the center of a round base can be."""
    table = shapely.box(0, 0, terrain.map.width, terrain.map.height).buffer(-radius)
    solid = terrain.solid.shape
    for share in _BUFFER_STEPS:
        solid = solid.buffer(radius * share)
    return shapely.get_parts(table - solid)


def crosses(region: Region, start: Point, end: Point) -> bool:
    """Whether a line runs through a region, and does not only touch it."""
    spans = region.spans(start, end)
    return any((leave - enter) * math.dist(start, end) > TOLERANCE for enter, leave in spans)


@lru_cache(maxsize=32)  # a map has another for each set of open doors
def terrain_of(map: Map) -> Terrain:
    return Terrain(map)
