"""Finding the cheapest route: A* over the tangents of whatever turns out to be in the way.

Grow every base by the walker's radius, and a shortest route is a string pulled tight round those
circles. The search heads straight for its goal and takes up a circle only when that blocks a line
it has tried, so an open table costs one sweep. Corners of slow ground are taken up likewise, which
gives a route near the cheapest there, though not always the very cheapest.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from math import atan2, cos, dist, sin, sqrt, tau
from typing import Any

from skirmish.table.bases import Disc
from skirmish.table.geometry import TOLERANCE, Point, ahead, bearing, within
from skirmish.table.route import Arc, Leg, Route, Straight
from skirmish.table.walker import Walker

# A center and a radius, positive to go round it clockwise. With no radius it is a plain point.
Circle = tuple[Point, float]

# A maze could take seconds to give up on. A player can lead a base through one by waypoints.
_MOST_TRIES = 20_000
_SLACK = 1e-3  # rounding grows this large in the angle between things that touch
# Only a route that can be finished must be the cheapest. Others favor headway by this much.
_HASTE = 2.5


def route_to(walker: Walker, start: Point, goal: Point, left: float) -> Route | None:
    """The route to a spot where the walker fits. It minds bases for the `left` of its move only."""
    direct = walker.straight(start, goal)
    if _is_best(walker, direct, left):
        return direct
    haste = 1 if within(dist(start, goal), left) else _HASTE
    return _Search(walker, [goal], goal, 0, left, math.inf, haste).run(start)


def route_into_contact(walker: Walker, start: Point, target: Disc, left: float) -> Route | None:
    """The route to the free spot against a base that costs least, if `left` pays for one."""
    ring = target.radius + walker.radius
    if not within(dist(start, target.at) - ring, left):
        return None
    nearest = ahead(target.at, bearing(target.at, start), ring)
    free = walker.fits(nearest)
    if free and _is_best(walker, direct := walker.straight(start, nearest), left):
        return direct if within(direct.cost, left) else None
    # The cheapest spot is either met head on, or is the end of a free stretch of the ring.
    nooks = [spot for spot in walker.nooks(target) if within(dist(start, spot), left)]
    if not (free or nooks):
        return None
    return _Search(walker, [*nooks, target.at], target.at, ring, left, left, 1).run(start)


def _is_best(walker: Walker, direct: Route, left: float) -> bool:
    if not direct.legs:
        return True
    slowed = direct.legs[0].slowed_within(left) and walker.slow_patches(direct.start, direct.end)
    return not (slowed or walker.in_the_way(direct.start, direct.end, left))


class _Place:
    """A spot that the search has got to, on a circle."""

    __slots__ = ("at", "before", "circle", "cost", "fan", "heading", "legs", "most_turn", "tried")

    def __init__(
        self,
        circle: Circle,
        at: Point,
        heading: float = 0,
        before: "_Place | None" = None,
        legs: Sequence[Leg] = (),
    ) -> None:
        self.circle, self.at, self.heading = circle, at, heading
        self.before, self.legs = before, legs
        self.cost: float = before.cost if before else 0
        for leg in legs:
            self.cost += leg.cost
        self.tried = {circle, (circle[0], -circle[1])}
        self.most_turn = tau  # round its circle, before it runs into something
        self.fan: tuple[float, float, float, float] | None = None

    def hem_in(self, most_turn: float) -> None:
        """Note the first and last direction in which it can leave its circle."""
        self.most_turn = most_turn
        if most_turn < tau / 2:
            way = math.copysign(1, self.circle[1])
            first, last = self.heading, self.heading + way * most_turn
            self.fan = (way * sin(first), -way * cos(first), -way * sin(last), way * cos(last))

    def faces(self, at: Point, room: float) -> bool:
        """False if a circle lies wholly to one side of all the ways that it can leave."""
        if not self.fan:
            return True
        x, y = at[0] - self.at[0], at[1] - self.at[1]
        first_x, first_y, last_x, last_y = self.fan
        return x * first_x + y * first_y < room + _SLACK > x * last_x + y * last_y

    def route(self) -> Route:
        place, legs = self, list[Leg]()
        while place.before:
            legs[:0] = place.legs
            place = place.before
        return Route(place.at, legs)


class _Search:
    """Looks for one of `goals`, which all lie `ring` from `center`, or are met at that distance.

    The queue holds work to do, by the least that a route through it could cost, so that no
    geometry is worked out before it might matter.
    """

    def __init__(
        self,
        walker: Walker,
        goals: Iterable[Point],
        center: Point,
        ring: float,
        left: float,
        most: float,
        haste: float,
    ) -> None:
        self._walker, self._center, self._ring = walker, center, ring
        self._goals: list[Circle] = [(goal, 0) for goal in goals]
        self._head_on = (center, 0) if ring else None
        self._left, self._most, self._haste = left + TOLERANCE, most + TOLERANCE, haste
        self._queue: list[tuple[float, int, Callable[..., Route | None], tuple[Any, ...]]] = []
        self._order = count()
        self._places: dict[object, _Place] = {}
        self._obstacles: dict[Circle, float] = {}  # each with its distance from the goal
        self._bases: list[Circle] = []

    def run(self, start: Point) -> Route | None:
        self._reach(_Place((start, 0), start))
        for _ in range(_MOST_TRIES):
            if not self._queue:
                break
            _, _, work, details = heappop(self._queue)
            if route := work(self, *details):
                return route
        return None

    def _plan(self, cost: float, to_go: float, work: Callable[..., Any], *details: object) -> None:
        if cost + to_go <= self._most:
            heappush(self._queue, (cost + to_go * self._haste, next(self._order), work, details))

    def _reach(self, place: _Place) -> Route | None:
        circle = place.circle
        if place.before and circle in self._goals:
            return place.route()
        # Each tangent meets a circle at its own spot, but all ways to a point end alike.
        key = (place.before.circle, circle) if place.before and circle[1] else circle
        if self._places.setdefault(key, place) is place:
            if circle[1]:
                self._hem_in(place)
            self._aim(place, [goal for goal in self._goals if place.faces(goal[0], 0)])
            for obstacle, to_go in self._obstacles.items():
                self._consider(place, obstacle, to_go)
        return None

    def _hem_in(self, place: _Place) -> None:
        """Find how far it can go round its circle. What stops it there may be the way on."""
        center, radius = place.circle
        around = self._walker.hindrances(center, abs(radius), bases=place.cost < self._left)
        if around:
            way, angle = math.copysign(1, radius), bearing(center, place.at)
            turn, blockers = min(
                (way * (direction - angle) % tau - spread, blockers)
                for direction, spread, blockers in around
            )
            place.hem_in(max(0, turn) + _SLACK)
            stop = ahead(center, angle + way * turn, abs(radius))
            to_go = dist(stop, self._center) - self._ring
            self._plan(place.cost + turn * abs(radius), to_go, _Search._take_up, blockers)

    def _take_up(self, blockers: list[Disc]) -> None:
        for at, radius, name in blockers:
            obstacle = (at, radius + self._walker.radius)
            if obstacle not in self._obstacles:
                to_go = self._obstacles[obstacle] = dist(at, self._center) - self._ring
                if name:
                    self._bases.append((at, obstacle[1] - TOLERANCE))
                for place in self._places.values():
                    self._consider(place, obstacle, to_go)

    def _consider(self, place: _Place, obstacle: Circle, to_go: float) -> None:
        at, room = obstacle
        if place.faces(at, room):
            cost = place.cost + dist(place.at, at) - room
            self._plan(cost, to_go - room, _Search._aim, place, [obstacle, (at, -room)])

    def _aim(self, origin: _Place, circles: list[Circle]) -> None:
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
            if circle[0] in walls and (beyond := _hiding(circle, heading, walls[circle[0]])):
                circles += beyond
                continue
            if circle == self._head_on and (length := length - self._ring) < -TOLERANCE:
                continue
            turn = (heading - origin.heading if radius > 0 else origin.heading - heading) % tau
            if not radius or turn > tau - _SLACK:
                turn = 0
            elif turn > origin.most_turn:
                continue
            turn = math.copysign(turn, radius)
            east, south = cos(heading), sin(heading)
            start = (x + radius * south, y - radius * east)
            end = (start[0] + length * east, start[1] + length * south)
            cost, to_go = origin.cost + turn * radius + length, dist(end, self._center) - self._ring
            self._plan(cost, to_go, _Search._try, origin, circle, heading, turn, start, end, length)

    def _try(
        self,
        origin: _Place,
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
            place = _Place(circle, end, heading, origin, legs)
            to_go = dist(end, self._center) - self._ring
            self._plan(place.cost, to_go, _Search._reach, place)
            if length > TOLERANCE and legs[-1].slowed_within(left):
                to_beat = min(place.cost + to_go, self._most)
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
        self, origin: _Place, start: Point, end: Point, to_beat: float
    ) -> list[Circle]:
        terrain, at = self._walker.terrain, origin.at
        inside = terrain.slow.contains(at)
        spare = to_beat - origin.cost + self._ring
        return [
            (corner, 0)
            for patch in self._walker.slow_patches(start, end)
            for corner, (before, after) in terrain.skirt(patch).items()
            if dist(at, corner) + dist(corner, self._center) < spare
            and (inside or _is_grazed(at, before, corner, after))
        ]


def _hiding(corner: Circle, heading: float, neighbors: tuple[Point, Point]) -> list[Circle]:
    """The next corners of a solid outline whose walls cover the spot where a tangent meets it."""
    (x, y), radius = corner
    east, south = radius * sin(heading), -radius * cos(heading)
    return [
        (at, radius) for at in neighbors if east * (at[0] - x) + south * (at[1] - y) > TOLERANCE
    ]


def _is_grazed(eye: Point, before: Point, corner: Point, after: Point) -> bool:
    """Whether the line from the eye to a corner has both its neighbors on one hand."""
    x, y = corner[0] - eye[0], corner[1] - eye[1]
    one = x * (before[1] - eye[1]) - y * (before[0] - eye[0])
    other = x * (after[1] - eye[1]) - y * (after[0] - eye[0])
    return one * other >= -TOLERANCE
