"""Finding the cheapest route: A* over the tangents of whatever turns out to be in the way.

Grow every base by the walker's radius, and a shortest route is a string pulled tight round those
circles, and round those on the corners of rocks. The search heads straight for its goal, and takes
up a base or a stretch of wall only when that blocks a line it has tried, so an open table costs one
sweep. Corners of slow ground are taken up likewise, which gives a route near the cheapest there,
though not always the very cheapest.
"""

from cmath import phase, rect
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import sqrt, tau
from typing import Any

from skirmish.geometry.base_index import Disc
from skirmish.geometry.outline import Stretch, is_grazed
from skirmish.geometry.patch import Patch
from skirmish.geometry.points import TOLERANCE, Circle, ComplexPoint, Point, point_of
from skirmish.geometry.route import Arc, Leg, Route, Straight
from skirmish.geometry.routing.mover import Mover
from skirmish.geometry.routing.obstacles import Blocker, Obstacles
from skirmish.geometry.routing.tangents import SLACK, Place

# A maze could take seconds to give up on. A player can lead a base through one by waypoints.
MOST_TRIES = 20_000
_INTRICATE_TRIES = 1000  # on an intricate map, where each try costs more
_DOUBT = 200  # tries, after which it asks whether there is a way at all
# Only a route that can be finished must be the cheapest. Others favor headway by this much.
_HASTE = 0.3

Goals = tuple[ComplexPoint, ...]
# Where from and to; its heading; the turn before it; its end and length; the cost at its start.
_Tangent = tuple[Place, Circle, complex, float, ComplexPoint, float, float]
# A method of the search, and its argument.
_Work = tuple[Callable[["Search", Any], Route | None], Any]


class Search:
    """The queue holds work to do, by the least that a route through it could cost.

    So no line is tried before it might matter. Work that would cost over `most` is put aside, in
    case it serves a later goal.
    """

    _goals: list[Circle]
    _center: ComplexPoint
    _ring: float

    def __init__(
        self, mover: Mover, start: Point, near: list[Disc], left: float, most: float
    ) -> None:
        self._mover, self._start = mover, start
        self._left, self._most = left + TOLERANCE, most + TOLERANCE
        self._around = Obstacles(mover, start, near, most)
        self._queue: list[tuple[float, int, _Work]] = []
        self._aside: list[tuple[float, ComplexPoint, _Work]] = []
        self._order = count()
        here = complex(*start)
        first = Place((here, 0.0), here, slowed=mover.is_slowed(start))
        self._places: dict[object, Place] = {first.circle: first}
        self._known: set[Blocker] = set()
        self._bases: list[Circle] = []
        self._stretches: list[Stretch] = []
        self._crossings: dict[tuple[Place, Patch], Place] = {}  # of slow ground

    def find(self, goals: Goals, ring: float, tries: int) -> Route | None:
        """A route to one of the goals. The last is met `ring` short of it, where the others lie."""
        self._goals = [(goal, 0.0) for goal in goals]
        self._center, self._ring = goals[-1], ring
        aside, self._aside = self._aside, []
        for planned in aside:
            self._plan(*planned)
        for (origin, patch), place in self._crossings.items():
            self._skirt(origin, patch, place)
        for place in self._places.values():
            if faced := place.facing(self._goals):
                self._aim(place, faced)
        queue = self._queue
        if self._mover.terrain.is_intricate:
            tries = min(tries, _INTRICATE_TRIES)
        for tried in range(tries):
            if not queue or (tried == _DOUBT and self._is_walled_off()):
                break
            work, details = heappop(queue)[2]
            if route := work(self, details):
                return route
        return None

    def _is_walled_off(self) -> bool:
        """Else it would try every way among the rocks before it gave up."""
        mover = self._mover
        if self._ring or not mover.walls:
            return False
        return not mover.terrain.joins(self._start, point_of(self._center), mover.radius)

    def _plan(self, cost: float, at: ComplexPoint, work: _Work, arc: float = 0.0) -> None:
        """Queue work on a route that has cost so much at a point, the last `arc` included."""
        to_go = abs(at - self._center) - self._ring
        if cost + to_go <= self._left:
            heappush(self._queue, (cost + to_go, next(self._order), work))
        elif cost + to_go <= self._most:
            # The arc is weighted too, or a loop round a base could pass for headway.
            hasty = cost + to_go + _HASTE * (to_go + arc)
            heappush(self._queue, (hasty, next(self._order), work))
        elif cost <= self._most:
            self._aside.append((cost, at, work))

    def _reach(self, place: Place) -> Route | None:
        circle = place.circle
        if not circle[1] and circle in self._goals:
            return place.route()
        # Each tangent meets a circle at its own spot, but all ways to a point end alike.
        key = (place.before.circle, circle) if place.before and circle[1] else circle
        if self._places.setdefault(key, place) is place:
            if circle[1]:
                self._hem_in(place)
            circles = place.facing(self._goals + self._bases)
            for stretch in self._stretches:
                circles += place.corners_on(stretch, self._mover.radius)
            self._aim(place, circles)
        return None

    def _hem_in(self, place: Place) -> None:
        """Find how far it can go round its circle. What stops it there may be the way on."""
        circle, at = place.circle, place.at
        turn, blocker = self._around.most_turn(circle, at, bases=place.cost < self._left)
        place.hem_in(turn + SLACK if turn > 0.0 else SLACK)
        if blocker and blocker not in self._known:
            center, radius = circle
            stop = center + (at - center) * rect(1, turn if radius > 0.0 else -turn)
            self._plan(place.cost + turn * abs(radius), stop, (Search._take_up, blocker))

    def _take_up(self, blocker: Blocker) -> None:
        if blocker in self._known:
            return
        self._known.add(blocker)
        if isinstance(blocker, Stretch):
            self._stretches.append(blocker)
            for place in self._places.values():
                if circles := place.corners_on(blocker, self._mover.radius):
                    self._aim(place, circles)
        else:
            self._bases.append(blocker)
            self._around.bring_forward(blocker)
            for place in self._places.values():
                if circles := place.facing((blocker,)):
                    self._aim(place, circles)

    def _aim(self, origin: Place, circles: list[Circle]) -> None:
        """Queue the tangent to each circle, at what it would cost if it were clear."""
        center, radius = origin.circle
        for circle in circles:
            to_center, to_radius = circle
            span, offset = to_center - center, to_radius - radius
            distance = abs(span)
            if (squared := distance * distance - offset * offset) > 0.0:
                length = sqrt(squared)
            elif distance and squared > -2 * TOLERANCE * abs(offset):
                length = 0.0
            else:
                continue
            heading = span / (length + offset * 1j) if offset else span / distance
            turn = phase(heading * origin.back) * origin.way % tau if radius else 0.0
            if turn > origin.most_turn:
                if turn < tau - SLACK:
                    continue
                turn = 0.0
            end = to_center - heading * (to_radius * 1j) if to_radius else to_center
            cost = origin.cost + turn * radius * origin.way
            work = (Search._try, (origin, circle, heading, turn, end, length, cost))
            self._plan(cost + length, end, work, cost - origin.cost)

    def _try(self, tangent: _Tangent) -> Route | None:
        """Follow a tangent, if its way is clear."""
        origin, circle, heading, turn, end, length, cost = tangent
        if head_on := self._ring and circle == self._goals[-1]:
            end, length = end - heading * self._ring, length - self._ring
        start, left = end - heading * length, self._left - cost
        around, tight = self._around, False
        if left > 0.0:
            rounding = (origin.circle[0], circle[0])
            base, tight = around.base_across(
                start, heading, length if length < left else left, rounding
            )
            if base:
                self._take_up(base)
                return None
        if around.at_edge and not (around.holds(end) and (not turn or around.holds(start))):
            return None
        line = Straight(start, end, length)
        if not self._is_open(line, left if tight else 0.0):
            return None
        if head_on and (length < -TOLERANCE or not self._mover.fits(point_of(end))):
            return None
        legs, slowed = self._legs(origin, turn, line)
        place = Place(circle, end, heading, origin, legs, slowed)
        if place.cost < cost + length + TOLERANCE:
            return self._reach(place)
        self._wade(origin, place)
        return None

    def _is_open(self, line: Straight, left: float) -> bool:
        """Take up whatever pymunk finds in its way: walls, and bases for `left` inches."""
        mover = self._mover
        if left and (base := mover.first_base(point_of(line.start), point_of(line.end), left)):
            self._take_up(base)
            return False
        if self._around.walled and (wall := mover.first_solid(line.start, line.end)):
            _, side, patch = wall
            self._take_up(patch.stretches[side])
            return False
        return True

    def _wade(self, origin: Place, place: Place) -> None:
        """Slow ground has made a place dearer than hoped. It waits, and ways round are tried."""
        self._plan(place.cost, place.at, (Search._reach, place))
        mover, last = self._mover, place.legs[-1]
        if isinstance(line := last.course, Straight) and last.could_skirt(self._left - origin.cost):
            for patch in mover.terrain.slow.patches.along(line.start, line.end, 0.0):
                if patch in mover.slow:
                    self._crossings[origin, patch] = place
                    self._skirt(origin, patch, place)

    def _legs(self, origin: Place, turn: float, line: Straight) -> tuple[list[Leg], bool]:
        """Round the origin's circle and along a tangent; and whether they end on slow ground."""
        courses: list[Straight | Arc] = [line] if line.length > TOLERANCE else []
        if turn:
            center, radius = origin.circle
            courses.insert(
                0, Arc(center, abs(radius), phase(origin.at - center), turn * origin.way)
            )
        legs, slowed = [], origin.slowed
        # Ground that it will not get to this turn is not worth going round yet.
        minds = self._mover.slow and origin.cost < self._left
        for course in courses:
            legs.append(
                leg := self._mover.leg(course, slowed) if minds else Leg(course, course.length)
            )
            slowed = leg.ends_slowed
        return legs, slowed

    def _skirt(self, origin: Place, patch: Patch, place: Place) -> None:
        """Try the corners of some slow ground that might beat the way through it to a place."""
        at, goal, inside = origin.at, self._center, origin.slowed
        spare = min(place.cost + abs(place.at - goal), self._most + self._ring) - origin.cost
        corners: list[Circle] = []
        later = []  # another line may cross it at a greater cost
        for bend in origin.untried.get(patch, patch.skirt):
            before, corner, after = bend
            if abs(corner - at) + abs(goal - corner) >= spare:
                later.append(bend)
            elif inside or is_grazed(at, before, corner, after):
                corners.append((corner, 0.0))
        origin.untried[patch] = later
        self._aim(origin, corners)
