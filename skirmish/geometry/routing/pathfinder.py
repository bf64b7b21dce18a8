"""Routes for one base: straight if that is best, or else searched for (T4, F12)."""

from functools import lru_cache
from math import dist

from skirmish.geometry.base_index import Disc
from skirmish.geometry.points import TOLERANCE, Point, between, point_of, within
from skirmish.geometry.route import Route
from skirmish.geometry.routing.mover import Mover
from skirmish.geometry.routing.search import MAX_TASKS, Goal, Search
from skirmish.geometry.terrain import Terrain

_MOVES_AHEAD = 2  # that a far route is planned for, on an intricate map
_MAX_CACHED_ROUTES = 4000


class Pathfinder:
    """Finds a mover's routes. Other bases count only in the inches that are `left` of its move."""

    def __init__(self, mover: Mover, max_tasks: int = MAX_TASKS) -> None:
        self.mover, self._max_tasks = mover, max_tasks

    def to(self, start: Point, goal: Point, left: float) -> Route | None:
        """The route to a spot where the base fits.

        On an intricate map, the route to a far spot may end a few moves along the way.
        """
        nearer = self._nearer_goal(start, goal, left) if self.mover.terrain.is_intricate else None
        return (nearer and self._to(start, nearer, left)) or self._to(start, goal, left)

    def into_contact(self, start: Point, target: Disc, left: float) -> Route | None:
        """The cheapest route to a free spot against a base, if `left` pays for one.

        The mover either meets the base head-on, or ends wedged between it and something else.
        """
        mover, here, center = self.mover, complex(*start), target.center
        ring, distance = target.radius + mover.radius, abs(here - center)
        if not 0 < distance <= ring + left + TOLERANCE:
            return None
        head_on = point_of(center + (here - center) * ring / distance)
        is_free = mover.fits(head_on)
        if is_free and (direct := self._direct(start, head_on, left)):
            return direct if within(direct.cost, left) else None
        spots = [spot for spot in mover.wedged_spots(target) if within(abs(spot - here), left)]
        if not (is_free or spots):
            return None
        return self._search(start, Goal(center, ring, tuple(spots)), left)

    def _nearer_goal(self, start: Point, goal: Point, left: float) -> Point | None:
        """The first spot with room on the line to a goal, beyond the next few moves."""
        mover, distance = self.mover, dist(start, goal)
        inches = _MOVES_AHEAD * max(left, mover.pace.allowance) + mover.radius
        while inches < distance:
            if mover.fits(spot := between(start, goal, inches / distance)):
                return spot
            inches += mover.radius
        return None

    def _to(self, start: Point, goal: Point, left: float) -> Route | None:
        return self._direct(start, goal, left) or self._search(start, Goal(complex(*goal)), left)

    def _direct(self, start: Point, end: Point, left: float) -> Route | None:
        """The straight route, if nothing is in its way and no detour could be cheaper."""
        if dist(start, end) > TOLERANCE and not self.mover.is_open(start, end, left):
            return None
        route = self.mover.straight(start, end)
        return None if route.legs and route.legs[0].may_have_detour(left) else route

    def _search(self, start: Point, goal: Goal, left: float) -> Route | None:
        mover, reach = self.mover, left + self.mover.radius
        near = mover.bases_in_range(start, reach)
        taken = tuple(mover.taken.in_range(start, reach)) if mover.taken else ()
        # The key holds everything but the terrain that a search depends on.
        key = (
            start,
            goal,
            left,
            mover.start,
            mover.radius,
            mover.pace,
            self._max_tasks,
            taken,
            *near,
        )
        cache = _route_cache(mover.terrain)
        try:
            return cache[key]
        except KeyError:
            if len(cache) >= _MAX_CACHED_ROUTES:
                cache.clear()
        route = cache[key] = Search(mover, start, goal, left, near).run(self._max_tasks)
        return route


@lru_cache(maxsize=2)
def _route_cache(terrain: Terrain) -> dict[object, Route | None]:
    """The results of searches on the latest terrain, and on the same with its doors open.

    The battles of a simulation open alike, and a general plays one position out many times.
    """
    return {}
