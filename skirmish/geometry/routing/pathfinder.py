"""Routes for one walker: straight if that is best, or else searched for (T4, F12)."""

from math import dist, inf

from skirmish.geometry.base_index import Disc
from skirmish.geometry.points import TOLERANCE, Point, between, point_of, within
from skirmish.geometry.route import Route
from skirmish.geometry.routing.mover import Mover
from skirmish.geometry.routing.route_cache import recall
from skirmish.geometry.routing.search import MOST_TRIES, Goals, Search

_MOVES_AHEAD = 2


class Pathfinder:
    """It minds bases only for the `left` of the walker's move. They must not move meanwhile."""

    def __init__(self, mover: Mover, tries: int = MOST_TRIES) -> None:
        self.mover, self._tries = mover, tries
        self._failed: dict[tuple[Point, float], Search] = {}

    def to(self, start: Point, goal: Point, left: float) -> Route | None:
        """The route to a spot where the walker fits.

        On an intricate map, the route to a far spot may end a few moves along the way.
        """
        nearer = self._nearer_goal(start, goal, left) if self.mover.terrain.is_intricate else None
        return (nearer and self._to(start, nearer, left)) or self._to(start, goal, left)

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
        if direct := self._direct(start, goal, left):
            return direct
        return self._search(start, left, (complex(*goal),), 0.0)

    def into_contact(self, start: Point, target: Disc, left: float) -> Route | None:
        """The route to the free spot against a base that costs least, if `left` pays for one.

        That spot is either met head on, or is a nook at the end of a free stretch of the ring.
        """
        mover, here = self.mover, complex(*start)
        ring, distance = target.radius + mover.radius, abs(here - target.center)
        if not 0 < distance <= ring + left + TOLERANCE:
            return None
        head_on = point_of(target.center + (here - target.center) * ring / distance)
        free = mover.fits(head_on)
        if free and (direct := self._direct(start, head_on, left)):
            return direct if within(direct.cost, left) else None
        nooks = mover.nooks(target, here, left + TOLERANCE)
        if not (free or nooks):
            return None
        goals = (*nooks, target.center)
        # In a crowd most enemies are out of reach, which a search that failed is quick to show.
        failed = self._failed.pop((start, left), None)
        if failed and not failed.find(goals, ring, self._tries):
            self._failed[start, left] = failed
            return None
        return self._search(start, left, goals, ring)

    def _search(self, start: Point, left: float, goals: Goals, ring: float) -> Route | None:
        """A route is always what a fresh search finds, whatever was asked before."""
        mover = self.mover
        near = mover.bases_near(start, left + mover.radius)
        known = recall(mover, near, start, left, goals, ring)
        if known:
            return known[0]
        search = Search(mover, start, near, left, left if ring else inf)
        if route := search.find(goals, ring, self._tries):
            known.append(route)
        elif ring:
            self._failed[start, left] = search
        elif self._tries == MOST_TRIES:
            known.append(None)  # a hemmed-in figure asks again after each move of its army
        return route

    def _direct(self, start: Point, end: Point, left: float) -> Route | None:
        """The straight route, if nothing is in its way and there is no slow ground to skirt."""
        if dist(start, end) > TOLERANCE and not self.mover.is_open(start, end, left):
            return None
        route = self.mover.straight(start, end)
        return None if route.legs and route.legs[0].could_skirt(left) else route
