"""Finding the cheapest route: A* over the tangents of whatever turns out to be in the way.

Grow every base by the walker's radius, and a shortest route is a string pulled tight round those
circles. The search heads straight for its goal and takes up a circle only when that blocks a line
it has tried, so an open table costs one sweep. Corners of slow ground are taken up likewise, which
gives a route near the cheapest there, though not always the very cheapest.
"""

import math
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any

from skirmish.table.bases import Disc
from skirmish.table.geometry import TOLERANCE, Point, ahead, bearing, within
from skirmish.table.route import Arc, Leg, Route, Straight
from skirmish.table.walker import Walker

# A center and a radius, positive to go round it clockwise. With no radius it is a plain point.
Circle = tuple[Point, float]

# A maze could take seconds to give up on. A player can lead a base through one by waypoints.
_MOST_TRIES = 4000
_NO_TURN = math.tau - 1e-3  # a whole turn less this is rounding, not a way round
# Only a route that can be finished must be the cheapest. Others favor headway by this much.
_HASTE = 2.5


def route_to(walker: Walker, start: Point, goal: Point, left: float) -> Route | None:
    """The route to a spot where the walker fits. It minds bases for the `left` of its move only."""
    direct = walker.straight(start, goal)
    if _is_best(walker, direct, left):
        return direct
    haste = 1 if within(math.dist(start, goal), left) else _HASTE
    return _Search(walker, [goal], goal, 0, left, math.inf, haste).run(start)


def route_into_contact(walker: Walker, start: Point, target: Disc, left: float) -> Route | None:
    """The route to the free spot against a base that costs least, if `left` pays for one."""
    ring = target.radius + walker.radius
    if not within(math.dist(start, target.at) - ring, left):
        return None
    nearest = ahead(target.at, bearing(target.at, start), ring)
    free = walker.fits(nearest)
    if free and _is_best(walker, direct := walker.straight(start, nearest), left):
        return direct
    # The cheapest spot is either met head on, or is the end of a free stretch of the ring.
    nooks = [spot for spot in walker.nooks(target) if within(math.dist(start, spot), left)]
    if not (free or nooks):
        return None
    return _Search(walker, [*nooks, target.at], target.at, ring, left, left, 1).run(start)


def _is_best(walker: Walker, direct: Route, left: float) -> bool:
    if not direct.legs:
        return True
    slowed = direct.legs[0].slowed_within(left) and walker.slow_patches(direct.start, direct.end)
    return not (slowed or walker.in_the_way(direct.start, direct.end, left))


class _Arrival:
    """A place that the search has got to, on a circle."""

    __slots__ = (
        "at",
        "before",
        "blockers",
        "circle",
        "cost",
        "heading",
        "legs",
        "thwarted",
        "tried",
    )

    def __init__(
        self,
        circle: Circle,
        at: Point,
        heading: float = 0,
        before: "_Arrival | None" = None,
        legs: Sequence[Leg] = (),
    ) -> None:
        self.circle, self.at, self.heading = circle, at, heading
        self.before, self.legs = before, legs
        self.cost: float = before.cost if before else 0
        for leg in legs:
            self.cost += leg.cost
        self.tried = {circle, (circle[0], -circle[1])}
        self.blockers: list[Circle] = []
        self.thwarted: list[Circle] = []  # what it was blocked from, to try from farther on

    def route(self) -> Route:
        place, legs = self, list[Leg]()
        while place.before:
            legs[:0] = place.legs
            place = place.before
        return Route(place.at, legs)


class _Search:
    """Looks for one of `goals`, which all lie `ring` from `center`, or are met at that distance."""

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
        self._queue: list[tuple[float, int, Any]] = []
        self._order = count()
        self._settled: set[tuple[Circle | None, Circle]] = set()

    def run(self, start: Point) -> Route | None:
        self._aim(_Arrival((start, 0), start), list(self._goals))
        for _ in range(_MOST_TRIES):
            if not self._queue:
                break
            item = heappop(self._queue)[2]
            if not isinstance(item, _Arrival):
                self._try(*item)
            elif item.circle in self._goals:
                return item.route()
            elif item.before:
                self._go_on(item, item.before)
        return None

    def _go_on(self, arrival: _Arrival, before: _Arrival) -> None:
        if (key := _key(before.circle, arrival.circle)) not in self._settled:
            self._settled.add(key)
            self._aim(arrival, self._goals + before.thwarted)

    def _queue_up(self, cost: float, at: Point, item: object) -> float:
        to_go = math.dist(at, self._center) - self._ring
        if cost + to_go <= self._most:
            heappush(self._queue, (cost + to_go * self._haste, next(self._order), item))
        return cost + to_go

    def _aim(self, origin: _Arrival, circles: list[Circle]) -> None:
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
            length = math.sqrt(squared) if squared > 0 else 0.0
            heading = math.atan2(length * south - offset * east, length * east + offset * south)
            cos, sin = math.cos(heading), math.sin(heading)
            # A corner that its own wall hides passes the turn on to the next along the outline.
            if circle[0] in walls and (
                onward := [
                    (corner, to_radius)
                    for corner in walls[circle[0]]
                    if to_radius * (sin * (corner[0] - to_x) - cos * (corner[1] - to_y)) > TOLERANCE
                ]
            ):
                circles += onward
                continue
            if circle == self._head_on and (length := length - self._ring) < -TOLERANCE:
                continue
            start = (x + radius * sin, y - radius * cos)
            end = (start[0] + length * cos, start[1] + length * sin)
            turn = (heading - origin.heading if radius > 0 else origin.heading - heading) % math.tau
            if not radius or turn > _NO_TURN:
                turn = 0
            attempt = (origin, circle, heading, turn, start, end, length)
            self._queue_up(origin.cost + turn * abs(radius) + length, end, attempt)

    def _try(
        self,
        origin: _Arrival,
        circle: Circle,
        heading: float,
        turn: float,
        start: Point,
        end: Point,
        length: float,
    ) -> None:
        walker, left = self._walker, self._left - origin.cost
        center, radius = origin.circle
        straight_on = left - turn * abs(radius)
        if self._is_shadowed(origin, start, heading, min(length, straight_on)):
            origin.thwarted.append(circle)
            return
        holds = walker.terrain.map.holds
        if not (holds(end, walker.radius) and holds(start, walker.radius)):
            return
        if _key(origin.circle, circle) in self._settled:
            return
        blockers: list[Disc] | None = walker.in_the_way(start, end, straight_on)
        courses: list[Straight | Arc] = []
        if turn and not blockers:
            angle = origin.heading - math.copysign(math.pi / 2, radius)
            courses.append(arc := Arc(center, abs(radius), angle, math.copysign(turn, radius)))
            blockers = walker.in_the_way_round(arc, left)
        if blockers:
            origin.thwarted.append(circle)
            self._take_up(origin, blockers)
        elif blockers is not None and (circle != self._head_on or walker.fits(end)):
            if length > TOLERANCE:
                courses.append(Straight(start, end, length))
            # Ground that it will not get to this turn is not worth going round yet.
            legs = [walker.leg(each) if left > 0 else Leg(each, each.length) for each in courses]
            arrival = _Arrival(circle, end, heading, origin, legs)
            estimate = self._queue_up(arrival.cost, end, arrival)
            if length > TOLERANCE and legs[-1].slowed_within(left):
                self._aim(
                    origin, self._ways_round_slow(origin, start, end, min(estimate, self._most))
                )

    def _is_shadowed(self, origin: _Arrival, start: Point, heading: float, length: float) -> bool:
        """Whether a base that it is already trying to get round blocks this line too."""
        if not origin.blockers:
            return False
        cos, sin = math.cos(heading), math.sin(heading)
        for (x, y), room in origin.blockers:
            east, south = x - start[0], y - start[1]
            if abs(east * sin - south * cos) < room and 0 < east * cos + south * sin < length:
                return True
        return False

    def _take_up(self, origin: _Arrival, blockers: list[Disc]) -> None:
        """Try going round them, from here and from each place on the way here."""
        for at, radius, name in blockers:
            room = radius + self._walker.radius
            place: _Arrival | None = origin
            while place:
                if (at, room) not in place.tried or (at, -room) not in place.tried:
                    self._aim(place, [(at, room), (at, -room)])
                    if name:
                        place.blockers.append((at, room - TOLERANCE))
                place = place.before

    def _ways_round_slow(
        self, origin: _Arrival, start: Point, end: Point, to_beat: float
    ) -> list[Circle]:
        terrain, at = self._walker.terrain, origin.at
        inside = terrain.slow.contains(at)
        spare = to_beat - origin.cost + self._ring
        return [
            (corner, 0)
            for patch in self._walker.slow_patches(start, end)
            for corner, (before, after) in terrain.skirt(patch).items()
            if math.dist(at, corner) + math.dist(corner, self._center) < spare
            and (inside or _is_grazed(at, before, corner, after))
        ]


def _key(origin: Circle, circle: Circle) -> tuple[Circle | None, Circle]:
    """Each tangent meets a circle at its own spot, but all ways to a point end alike."""
    return (origin if circle[1] else None, circle)


def _is_grazed(eye: Point, before: Point, corner: Point, after: Point) -> bool:
    """Whether the line from the eye to a corner has both its neighbors on one hand."""
    x, y = corner[0] - eye[0], corner[1] - eye[1]
    one = x * (before[1] - eye[1]) - y * (before[0] - eye[0])
    other = x * (after[1] - eye[1]) - y * (after[0] - eye[0])
    return one * other >= -TOLERANCE
