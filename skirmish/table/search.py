"""Finding the cheapest route: A* over the tangents of whatever turns out to be in the way.

Grow every base by the walker's radius, and a shortest route is a string pulled tight round those
circles. The search heads straight for its goal and takes up a circle only when that blocks a line
it has tried, so an open table costs one sweep. Corners of slow ground are taken up likewise, which
gives a route near the cheapest there, though not always the very cheapest.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import atan2, cos, dist, sin, sqrt, tau
from typing import Any

from skirmish.table.bases import Disc
from skirmish.table.geometry import TOLERANCE, Point, ahead, bearing, within
from skirmish.table.route import Arc, Leg, Route, Straight
from skirmish.table.tangents import SLACK, Circle, Place, hiding, is_grazed
from skirmish.table.walker import Hindrance, Walker

# A maze could take seconds to give up on. A player can lead a base through one by waypoints.
_MOST_TRIES = 20_000
# Only a route that can be finished must be the cheapest. Others favor headway by this much.
_HASTE = 2.5

_Work = Callable[..., Route | None]


def route_to(walker: Walker, start: Point, goal: Point, left: float) -> Route | None:
    """The route to a spot where the walker fits. It minds bases for the `left` of its move only."""
    direct = walker.straight(start, goal)
    if _is_best(walker, direct, left):
        return direct
    haste = 1 if within(dist(start, goal), left) else _HASTE
    return _Search(walker, start, left, math.inf, haste).find([goal], goal, 0)


def route_into_contact(walker: Walker, start: Point, target: Disc, left: float) -> Route | None:
    """The route to the free spot against a base that costs least, if `left` pays for one."""
    return next(routes_into_contact(walker, start, [target], left))


def routes_into_contact(
    walker: Walker, start: Point, targets: Iterable[Disc], left: float
) -> Iterator[Route | None]:
    """The same for several bases in turn. A search that fails goes on from where it had got to."""
    search = None
    for target in targets:
        direct, goals = _ways_into_contact(walker, start, target, left)
        if goals:
            search = search or _Search(walker, start, left, left, 1)
            if route := search.find(goals, target.at, target.radius + walker.radius):
                search = None
            yield route
        else:
            yield direct if direct and within(direct.cost, left) else None


def _ways_into_contact(
    walker: Walker, start: Point, target: Disc, left: float
) -> tuple[Route | None, list[Point]]:
    """The straight route to the nearest free spot if that is best, or else goals to search for.

    The cheapest spot is either met head on, or is a nook at the end of a free stretch of the ring.
    """
    ring = target.radius + walker.radius
    if not within(dist(start, target.at) - ring, left):
        return None, []
    head_on = ahead(target.at, bearing(target.at, start), ring)
    free = walker.fits(head_on)
    if free and _is_best(walker, direct := walker.straight(start, head_on), left):
        return direct, []
    nooks = [at for at in walker.nooks(target) if within(dist(start, at), left)]
    if not free:
        if not nooks:
            return None, []
        direct = walker.straight(start, min(nooks, key=lambda at: dist(start, at)))
        if not (direct.legs and direct.legs[0].slow) and _is_best(walker, direct, left):
            return direct, []
    return None, [*nooks, target.at]


def _is_best(walker: Walker, direct: Route, left: float) -> bool:
    if not direct.legs:
        return True
    slowed = direct.legs[0].slowed_within(left) and walker.slow_patches(direct.start, direct.end)
    return not (slowed or walker.in_the_way(direct.start, direct.end, left))


class _Search:
    """The queue holds work to do, by the least that a route through it could cost.

    So no geometry is worked out before it might matter. Work that would cost over `most` is put
    aside, in case it serves a later goal.
    """

    _goals: list[Circle]
    _center: Point
    _ring: float
    _head_on: Circle | None

    def __init__(self, walker: Walker, start: Point, left: float, most: float, haste: float):
        self._walker, self._haste = walker, haste
        self._left, self._most = left + TOLERANCE, most + TOLERANCE
        self._queue: list[tuple[float, int, _Work, tuple[Any, ...]]] = []
        self._aside: list[tuple[float, Point, float, _Work, tuple[Any, ...]]] = []
        self._order = count()
        self._places: dict[object, Place] = {(start, 0): Place((start, 0), start)}
        self._obstacles: dict[Circle, None] = {}
        self._bases: list[Circle] = []
        self._hindrances: dict[tuple[Point, bool], list[Hindrance]] = {}

    def find(self, goals: Iterable[Point], center: Point, ring: float) -> Route | None:
        """A route to one of the goals, which lie `ring` from `center` or are met that far off."""
        self._goals = [(goal, 0) for goal in goals]
        self._center, self._ring, self._head_on = center, ring, (center, 0) if ring else None
        aside, self._aside = self._aside, []
        for planned in aside:
            self._plan(*planned)
        for place in self._places.values():
            self._aim_at_goals(place)
        for _ in range(_MOST_TRIES):
            if not self._queue:
                break
            _, _, work, details = heappop(self._queue)
            if route := work(self, *details):
                return route
        return None

    def _plan(
        self, cost: float, at: Point, near: float, work: _Work, details: tuple[Any, ...]
    ) -> None:
        """Queue work on a route that has cost so much when it is `near` a point."""
        to_go = dist(at, self._center) - self._ring - near
        if cost + to_go <= self._most:
            heappush(self._queue, (cost + to_go * self._haste, next(self._order), work, details))
        elif cost <= self._most:
            self._aside.append((cost, at, near, work, details))

    def _aim_at_goals(self, place: Place) -> None:
        if goals := [goal for goal in self._goals if place.faces(goal[0], 0)]:
            self._aim(place, goals)

    def _reach(self, place: Place) -> Route | None:
        circle = place.circle
        if circle in self._goals:
            return place.route()
        # Each tangent meets a circle at its own spot, but all ways to a point end alike.
        key = (place.before.circle, circle) if place.before and circle[1] else circle
        if self._places.setdefault(key, place) is place:
            if circle[1]:
                self._hem_in(place)
            self._aim_at_goals(place)
            for obstacle in self._obstacles:
                self._consider(place, obstacle)
        return None

    def _hem_in(self, place: Place) -> None:
        """Find how far it can go round its circle. What stops it there may be the way on."""
        center, radius = place.circle
        key = (center, place.cost < self._left)
        if key not in self._hindrances:
            self._hindrances[key] = self._walker.hindrances(center, abs(radius), bases=key[1])
        if around := self._hindrances[key]:
            way, angle = math.copysign(1, radius), bearing(center, place.at)
            turn, blockers = min(
                (way * (direction - angle) % tau - spread, blockers)
                for direction, spread, blockers in around
            )
            place.hem_in(max(0, turn) + SLACK)
            stop = ahead(center, angle + way * turn, abs(radius))
            self._plan(place.cost + turn * abs(radius), stop, 0, _Search._take_up, (blockers,))

    def _take_up(self, blockers: list[Disc]) -> None:
        for at, radius, name in blockers:
            obstacle = (at, radius + self._walker.radius)
            if obstacle not in self._obstacles:
                self._obstacles[obstacle] = None
                if name:
                    self._bases.append((at, obstacle[1] - TOLERANCE))
                for place in self._places.values():
                    self._consider(place, obstacle)

    def _consider(self, place: Place, obstacle: Circle) -> None:
        at, room = obstacle
        if place.faces(at, room):
            cost = place.cost + dist(place.at, at) - room
            self._plan(cost, at, room, _Search._aim, (place, [obstacle, (at, -room)]))

    def _aim(self, origin: Place, circles: list[Circle]) -> None:
        """Queue the tangent to each circle, at what it would cost if it were clear."""
        (x, y), radius = origin.circle
        tried, walls = origin.tried, self._walker.terrain.solid.neighbors
        for circle in circles:
            if circle in tried:
                continue
            tried.add(circle)
            (to_x, to_y), to_radius = circle
            east, south, offset = to_x - x, to_y - y, to_radius - radius
            squared = east * east + south * south - offset * offset
            if squared < -2 * TOLERANCE * abs(offset):
                continue
            length = sqrt(squared) if squared > 0 else 0.0
            heading = atan2(length * south - offset * east, length * east + offset * south)
            if circle[0] in walls and (beyond := hiding(circle, heading, walls[circle[0]])):
                circles += beyond
                continue
            if circle == self._head_on and (length := length - self._ring) < -TOLERANCE:
                continue
            turn = (heading - origin.heading if radius > 0 else origin.heading - heading) % tau
            if not radius or turn > tau - SLACK:
                turn = 0
            elif turn > origin.most_turn:
                continue
            turn = math.copysign(turn, radius)
            east, south = cos(heading), sin(heading)
            start = (x + radius * south, y - radius * east)
            end = (start[0] + length * east, start[1] + length * south)
            cost = origin.cost + turn * radius + length
            self._plan(
                cost, end, 0, _Search._try, (origin, circle, heading, turn, start, end, length)
            )

    def _try(
        self,
        origin: Place,
        circle: Circle,
        heading: float,
        turn: float,
        start: Point,
        end: Point,
        length: float,
    ) -> None:
        walker, left = self._walker, self._left - origin.cost
        center, radius = origin.circle
        if self._is_shadowed(start, heading, min(length, left - turn * radius)):
            return
        holds = walker.terrain.map.holds
        if not (holds(end, walker.radius) and holds(start, walker.radius)):
            return
        if blockers := walker.in_the_way(start, end, left - turn * radius):
            self._take_up(blockers)
        elif circle != self._head_on or walker.fits(end):
            courses: list[Straight | Arc] = []
            if turn:
                courses.append(Arc(center, abs(radius), bearing(center, origin.at), turn))
            if length > TOLERANCE:
                courses.append(Straight(start, end, length))
            # Ground that it will not get to this turn is not worth going round yet.
            legs = [walker.leg(each) if left > 0 else Leg(each, each.length) for each in courses]
            place = Place(circle, end, heading, origin, legs)
            self._plan(place.cost, end, 0, _Search._reach, (place,))
            if length > TOLERANCE and legs[-1].slowed_within(left):
                to_beat = min(place.cost + dist(end, self._center) - self._ring, self._most)
                self._aim(origin, self._ways_round_slow(origin, start, end, to_beat))

    def _is_shadowed(self, start: Point, heading: float, length: float) -> bool:
        """Whether a line plainly runs through a base that has been taken up already."""
        if length <= 0:
            return False
        along_x, along_y = cos(heading), sin(heading)
        for (x, y), room in self._bases:
            x, y = x - start[0], y - start[1]
            if -room < (beside := x * along_y - y * along_x) < room:
                along = x * along_x + y * along_y
                if along > 0 and (along < length or math.hypot(along - length, beside) < room):
                    return True
        return False

    def _ways_round_slow(
        self, origin: Place, start: Point, end: Point, to_beat: float
    ) -> list[Circle]:
        terrain, at = self._walker.terrain, origin.at
        inside = terrain.slow.contains(at)
        spare = to_beat - origin.cost + self._ring
        return [
            (corner, 0)
            for patch in self._walker.slow_patches(start, end)
            for corner, (before, after) in terrain.skirt(patch).items()
            if dist(at, corner) + dist(corner, self._center) < spare
            and (inside or is_grazed(at, before, corner, after))
        ]
