"""The closed door that stands in a base's way (T10)."""

from functools import lru_cache

import shapely

from skirmish.geometry.base_index import BaseIndex, Disc
from skirmish.geometry.points import Point
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.geometry.terrain import Terrain

_GAP = 0.02  # inches that a base stops short of a door, so that rounding never puts it inside


@lru_cache(maxsize=512)
def spot_at_door(
    terrain: Terrain, start: Point, goal: Point, radius: float, move: float
) -> Point | None:
    """Where a base meets a closed door on the route that it would take if all doors were open.

    It is None if that route passes through no door. Other bases do not count.
    """
    mover = Mover(terrain.with_doors_open, BaseIndex(), Disc(start, radius), Pace(move))
    route = Pathfinder(mover).to(start, mover.free_spot_near(goal, start), move)
    if route is None or not route.legs:
        return None
    path = shapely.LineString(route.path())
    met = [way for way in terrain.doorways.values() if way.distance(path) < radius - _GAP]
    if not met:
        return None
    near_doors = path & shapely.union_all(met).buffer(radius + _GAP)
    along = shapely.line_locate_point(path, shapely.points(shapely.get_coordinates(near_doors)))
    return route.cut(float(along.min())).end
