"""The cheapest route, by A* over the tangents of whatever turns out to be in the way.

If every base is grown by the mover's radius, a shortest route consists of tangents to those circles
and arcs along them. The same holds for circles round the corners of solid ground. The search heads
straight for its goal, and adds an obstacle only once it blocks a line, so an open table costs one
sweep. Corners of slow ground are added likewise, which gives a route close to the cheapest.
"""

from cmath import phase, rect
from heapq import heappop, heappush
from itertools import count
from math import dist, inf, sqrt, tau
from typing import NamedTuple

from skirmish.geometry.base_index import Disc
from skirmish.geometry.outline import Section, is_tangent
from skirmish.geometry.patch import Patch, patches_along
from skirmish.geometry.points import (
    TOLERANCE,
    Circle,
    ComplexPoint,
    Point,
    distance_to_circle,
    point_of,
)
from skirmish.geometry.route import Arc, Leg, Route, Straight
from skirmish.geometry.routing.arc_limit import Obstacle, arc_limit
from skirmish.geometry.routing.mover import Mover
from skirmish.geometry.routing.node import ANGLE_TOLERANCE, Node

# A maze could take seconds to give up on. A player can lead a base through one by waypoints.
MAX_TASKS = 20_000
_MAX_INTRICATE_TASKS = 1000  # on an intricate map, where each task costs more
_TASKS_BEFORE_CHECK = 200  # after so many, the search checks whether there is a way at all
# Only a route that can be finished must be the cheapest. Others weigh the distance to go more.
_EXTRA_WEIGHT = 0.3
_CLEARLY_INSIDE = 1e-3  # inches; pymunk judges a line that cuts a base by less


class Goal(NamedTuple):
    """A point to go to or, with a radius, a circle to reach head-on or at one of some `spots`."""

    center: ComplexPoint
    radius: float = 0
    spots: tuple[ComplexPoint, ...] = ()


class _Tangent(NamedTuple):
    """A way on from a node: a turn round its circle, and then a line to another circle."""

    origin: Node
    circle: Circle
    turn: float
    heading: complex
    end: ComplexPoint
    length: float  # of the line
    cost: float  # of the route up to the start of the line


# A tangent to test, a node to go on from, or an obstacle to find ways round.
_Task = _Tangent | Node | Obstacle


class Search:
    """One search, whose tasks are done in order of the least that a route through each could cost.

    `left` is what remains of the move, and `near` are the bases within that distance. A route to a
    circle is a charge, and must cost no more than `left`. A route to a point may be longer.
    """

    def __init__(
        self, mover: Mover, start: Point, goal: Goal, left: float, near: list[Disc]
    ) -> None:
        self._mover, self._start, self._goal = mover, start, goal
        self._left = left + TOLERANCE
        self._max_cost = self._left if goal.radius else inf
        self._near = [] if mover.pace.flies else [self._grown(disc) for disc in near]
        self._ends: list[Circle] = [(spot, 0.0) for spot in (*goal.spots, goal.center)]
        self._queue: list[tuple[float, int, _Task]] = []
        self._order = count()  # breaks ties in the queue
        self._nodes: dict[object, Node] = {}
        self._obstacles: set[Obstacle] = set()  # those that have been added, also listed by type
        self._bases: list[Circle] = []
        self._sections: list[Section] = []

    def run(self, max_tasks: int) -> Route | None:
        if self._mover.terrain.is_intricate:
            max_tasks = min(max_tasks, _MAX_INTRICATE_TASKS)
        start = complex(*self._start)
        self._expand(Node((start, 0.0), start))
        for done in range(max_tasks):
            if not self._queue or (done == _TASKS_BEFORE_CHECK and self._is_cut_off()):
                break
            task = heappop(self._queue)[2]
            if isinstance(task, _Tangent):
                node = self._follow(task)
            elif isinstance(task, Node):
                node = task
            else:
                self._add_obstacle(task)
                continue
            if node and node.circle in self._ends:
                return node.route()
            if node:
                self._expand(node)
        return None

    def _is_cut_off(self) -> bool:
        """Whether solid ground leaves no way to the goal. Trying every way would take long."""
        mover, goal = self._mover, self._goal
        if goal.radius or not mover.solid:
            return False
        return not mover.terrain.may_connect(self._start, point_of(goal.center), mover.radius)

    def _grown(self, disc: Disc) -> Circle:
        return disc.center, disc.radius + self._mover.radius

    def _push(self, task: _Task, cost: float, at: ComplexPoint, arc: float = 0.0) -> None:
        """Queue a task for a route that has cost so much at a point, its last `arc` included."""
        to_go = abs(at - self._goal.center) - self._goal.radius
        if cost + to_go <= self._left:
            heappush(self._queue, (cost + to_go, next(self._order), task))
        elif cost + to_go <= self._max_cost:
            # The arc is weighted too, or a loop round a base could pass for progress.
            weighted = cost + to_go + _EXTRA_WEIGHT * (to_go + arc)
            heappush(self._queue, (weighted, next(self._order), task))

    def _expand(self, node: Node) -> None:
        """Queue the tangents from a node to the goal and the obstacles, unless it is not new."""
        circle = node.circle
        # Each tangent meets a circle at its own spot, but all ways to a point end alike.
        key = (node.parent.circle, circle) if node.parent and circle[1] else circle
        if self._nodes.setdefault(key, node) is not node:
            return
        if circle[1]:
            self._limit_arc(node)
        circles = node.next_circles(self._ends + self._bases)
        for section in self._sections:
            circles += node.next_corners(section, self._mover.radius)
        self._queue_tangents(node, circles)

    def _limit_arc(self, node: Node) -> None:
        """Find how far a node can go round its circle, and queue the obstacle that stops it."""
        turn, obstacle = arc_limit(self._mover, node, self._near if node.cost < self._left else ())
        node.limit_turn(max(turn, 0) + ANGLE_TOLERANCE)
        if obstacle and obstacle not in self._obstacles:
            center, radius = node.circle
            stop = center + (node.at - center) * rect(1, turn * node.sign)
            self._push(obstacle, node.cost + turn * abs(radius), stop)

    def _add_obstacle(self, obstacle: Obstacle) -> None:
        """Queue the tangents to an obstacle from every node, unless it is known already."""
        if obstacle in self._obstacles:
            return
        self._obstacles.add(obstacle)
        if isinstance(obstacle, Section):
            self._sections.append(obstacle)
            for node in self._nodes.values():
                self._queue_tangents(node, node.next_corners(obstacle, self._mover.radius))
        else:
            self._bases.append(obstacle)
            for node in self._nodes.values():
                self._queue_tangents(node, node.next_circles((obstacle,)))

    def _queue_tangents(self, origin: Node, circles: list[Circle]) -> None:
        """Queue the tangent from a node to each circle, at what it would cost if it were clear."""
        center, radius = origin.circle
        for circle in circles:
            to_center, to_radius = circle
            span, offset = to_center - center, to_radius - radius
            distance = abs(span)
            if (squared := distance * distance - offset * offset) > 0.0:
                length = sqrt(squared)
            elif distance and squared > -2 * TOLERANCE * abs(offset):
                length = 0.0  # the two circles touch
            else:
                continue
            heading = span / (length + offset * 1j) if offset else span / distance
            turn = phase(heading * origin.to_east) * origin.sign % tau if radius else 0.0
            if turn >= tau - ANGLE_TOLERANCE:
                turn = 0.0
            elif turn > origin.max_turn:
                continue
            end = to_center - heading * (to_radius * 1j)
            cost = origin.cost + turn * abs(radius)
            tangent = _Tangent(origin, circle, turn, heading, end, length, cost)
            self._push(tangent, cost + length, end, cost - origin.cost)

    def _follow(self, tangent: _Tangent) -> Node | None:
        """The node at a tangent's end, if the way is clear and as cheap as it was queued for."""
        origin, circle, turn, heading, end, length, cost = tangent
        mover, goal = self._mover, self._goal
        if head_on := goal.radius and circle == self._ends[-1]:
            end, length = end - heading * goal.radius, length - goal.radius
        line = Straight(end - heading * length, end, length)
        if not self._is_clear(line, tangent):
            return None
        if head_on and (length < -TOLERANCE or not mover.fits(point_of(end))):
            return None
        node = Node(circle, end, heading, origin, self._legs(origin, turn, line))
        if node.cost < cost + length + TOLERANCE:
            return node
        self._queue_slow_route(origin, node)
        return None

    def _is_clear(self, line: Straight, tangent: _Tangent) -> bool:
        """Whether a line is free and on the table. Whatever blocks it becomes an obstacle."""
        mover, start, end = self._mover, point_of(line.start), point_of(line.end)
        left, (target, _) = self._left - tangent.cost, tangent.circle
        # Most lines that fail run well into a base that is known already, and need no sweep.
        length = min(line.length, left)
        for center, radius in self._bases:
            inner = (center, radius - _CLEARLY_INSIDE)
            if center != target and distance_to_circle(line.start, tangent.heading, inner) < length:
                return False
        # A base that stands right on a far goal is not to be gone round.
        if met := [disc for _, disc in mover.bases_met(start, end, left) if disc.center != target]:
            nearest = min(met, key=lambda disc: dist(self._start, disc.at) - disc.radius)
            self._add_obstacle(self._grown(nearest))
            return False
        holds = mover.terrain.map.holds
        if not holds(end, mover.radius) or (tangent.turn and not holds(start, mover.radius)):
            return False
        if mover.solid and (hit := mover.first_solid(line.start, line.end)):
            self._add_obstacle(hit.patch.sections[hit.segment])
            return False
        return True

    def _legs(self, origin: Node, turn: float, line: Straight) -> list[Leg]:
        """The legs round a node's circle and along a tangent."""
        courses: list[Straight | Arc] = [line] if line.length > TOLERANCE else []
        if turn:
            center, radius = origin.circle
            arc = Arc(center, abs(radius), phase(origin.at - center), turn * origin.sign)
            courses.insert(0, arc)
        if origin.cost < self._left:
            return [self._mover.leg(course) for course in courses]
        # Slow ground that the base will not get to in this move is not worth a detour yet.
        return [Leg(course, course.length) for course in courses]

    def _queue_slow_route(self, origin: Node, node: Node) -> None:
        """Queue a node that slow ground has made dearer than expected, and the detours to it."""
        self._push(node, node.cost, node.at)
        last = node.legs[-1]
        line = last.course
        if isinstance(line, Straight) and last.may_have_detour(self._left - origin.cost):
            for patch in patches_along(self._mover.slow, line.start, line.end, 0):
                self._queue_detours(origin, patch, node)

    def _queue_detours(self, origin: Node, patch: Patch, node: Node) -> None:
        """Queue the corners of a slow patch that might beat the way through it to a node."""
        at, goal = origin.at, self._goal
        to_beat = min(node.cost + abs(node.at - goal.center), self._max_cost + goal.radius)
        starts_slowed = self._mover.terrain.slow.contains(point_of(at))
        corners: list[Circle] = []
        untried = []  # a dearer line through the patch may yet make these worth trying
        for bend in origin.untried_bends.get(patch, patch.detour):
            corner = bend[1]
            if abs(corner - at) + abs(goal.center - corner) >= to_beat - origin.cost:
                untried.append(bend)
            elif starts_slowed or is_tangent(at, bend):
                corners.append((corner, 0.0))
        origin.untried_bends[patch] = untried
        self._queue_tangents(origin, corners)
