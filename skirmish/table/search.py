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


def route_to(walker: Walker, start: Point, goal: Point) -> Route | None:
    """The route to a spot where the walker fits, however far that is."""
    direct = walker.straight(start, goal)
    if not direct.legs or (not direct.legs[0].slow and not walker.in_the_way(start, goal)):
        return direct
    return _Search(walker, start, goal, 0, [goal], math.inf).run()


def route_into_contact(walker: Walker, start: Point, target: Disc, limit: float) -> Route | None:
    """The route to the free spot against a base that costs least, if one is within the limit."""
    ring = target.radius + walker.radius
    if not within(math.dist(start, target.at) - ring, limit):
        return None
    nearest = ahead(target.at, bearing(target.at, start), ring)
    goals = []
    if walker.fits(nearest):
        direct = walker.straight(start, nearest)
        if not direct.legs or (not direct.legs[0].slow and not walker.in_the_way(start, nearest)):
            return direct
    elif not (goals := walker.nooks(target)):
        return None
    # The cheapest spot is either met head on, or is the end of a free stretch of the ring.
    goals = [*(goals or walker.nooks(target)), target.at]
    return _Search(walker, start, target.at, ring, goals, limit).run()


class _Arrival:
    """A place that the search has got to, on a circle."""

    __slots__ = ("at", "before", "circle", "cost", "heading", "legs", "tried")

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
        self.cost: float = (before.cost if before else 0) + sum([leg.cost for leg in legs])
        self.tried = {circle, (circle[0], -circle[1])}

    def route(self) -> Route:
        return (
            self.before.route().then(Route(self.at, self.legs)) if self.before else Route(self.at)
        )


class _Search:
    """Looks for one of `goals`, which all lie `ring` from `center`, or are met at that distance."""

    def __init__(
        self,
        walker: Walker,
        start: Point,
        center: Point,
        ring: float,
        goals: Iterable[Point],
        limit: float,
    ) -> None:
        self._walker, self._center, self._ring = walker, center, ring
        self._goals: list[Circle] = [(goal, 0) for goal in goals]
        self._limit = limit + TOLERANCE
        self._queue: list[tuple[float, int, Any]] = []
        self._order = count()
        self._settled: set[tuple[Circle | None, Circle]] = set()
        self._aim(_Arrival((start, 0), start), self._goals)

    def run(self) -> Route | None:
        for _ in range(_MOST_TRIES):
            if not self._queue:
                break
            item = heappop(self._queue)[2]
            if not isinstance(item, _Arrival):
                self._try(*item)
            elif item.circle in self._goals:
                return item.route()
            elif (
                item.before and (key := _key(item.before.circle, item.circle)) not in self._settled
            ):
                self._settled.add(key)
                self._aim(item, self._goals)
        return None

    def _queue_up(self, cost: float, at: Point, item: object) -> float:
        estimate = cost + max(0, math.dist(at, self._center) - self._ring)
        if estimate <= self._limit:
            heappush(self._queue, (estimate, next(self._order), item))
        return estimate

    def _aim(self, origin: _Arrival, circles: Iterable[Circle]) -> None:
        """Queue the tangent to each circle, at what it would cost if it were clear."""
        (x, y), radius = origin.circle
        for circle in circles:
            if circle in origin.tried:
                continue
            origin.tried.add(circle)
            (to_x, to_y), to_radius = circle
            east, south, offset = to_x - x, to_y - y, to_radius - radius
            squared = east * east + south * south - offset * offset
            if squared < -2 * TOLERANCE * abs(offset):
                continue
            length = math.sqrt(squared) if squared > 0 else 0.0
            heading = math.atan2(length * south - offset * east, length * east + offset * south)
            if circle == (self._center, 0):
                length -= self._ring
                if length < -TOLERANCE:
                    continue
            cos, sin = math.cos(heading), math.sin(heading)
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
        walker = self._walker
        holds = walker.terrain.map.holds
        if _key(origin.circle, circle) in self._settled:
            return
        if not (holds(end, walker.radius) and holds(start, walker.radius)):
            return
        courses: list[Straight | Arc] = []
        blockers: list[Disc] | None = None
        if turn:
            center, radius = origin.circle
            angle = origin.heading - math.copysign(math.pi / 2, radius)
            courses.append(arc := Arc(center, abs(radius), angle, math.copysign(turn, radius)))
            if (blockers := walker.in_the_way_round(arc)) is None:
                return
        if blockers := blockers or walker.in_the_way(start, end):
            self._take_up(origin, blockers)
            return
        if circle in self._goals and not walker.fits(end):
            return
        if length > TOLERANCE:
            courses.append(Straight(start, end, length))
        arrival = _Arrival(circle, end, heading, origin, [walker.leg(each) for each in courses])
        estimate = self._queue_up(arrival.cost, end, arrival)
        if length > TOLERANCE and arrival.legs[-1].slow:
            self._aim(origin, self._ways_round_slow(origin, start, end, min(estimate, self._limit)))

    def _take_up(self, origin: _Arrival, blockers: list[Disc]) -> None:
        """Try going round them, from here and from each place on the way here."""
        grown = self._walker.radius
        circles = [(at, way * (radius + grown)) for at, radius, _ in blockers for way in (1, -1)]
        place: _Arrival | None = origin
        while place:
            self._aim(place, circles)
            place = place.before

    def _ways_round_slow(
        self, origin: _Arrival, start: Point, end: Point, to_beat: float
    ) -> list[Circle]:
        terrain, at = self._walker.terrain, origin.at
        inside = terrain.slow.contains(at)
        spare = to_beat - origin.cost + self._ring
        ways: list[Circle] = []
        for patch in sorted({border.patch for _, border in terrain.slow.swept(start, end, 0)}):
            corners = terrain.skirt(patch)
            ways += [
                (corner, 0)
                for number, corner in enumerate(corners)
                if math.dist(at, corner) + math.dist(corner, self._center) < spare
                and (
                    inside
                    or _is_grazed(
                        at, corners[number - 1], corner, corners[number + 1 - len(corners)]
                    )
                )
            ]
        return ways


def _key(origin: Circle, circle: Circle) -> tuple[Circle | None, Circle]:
    """Each tangent meets a circle at its own spot, but all ways to a point end alike."""
    return (origin if circle[1] else None, circle)


def _is_grazed(eye: Point, before: Point, corner: Point, after: Point) -> bool:
    """Whether the line from the eye to a corner has both its neighbors on one hand."""
    x, y = corner[0] - eye[0], corner[1] - eye[1]
    one = x * (before[1] - eye[1]) - y * (before[0] - eye[0])
    other = x * (after[1] - eye[1]) - y * (after[0] - eye[0])
    return one * other >= -TOLERANCE
