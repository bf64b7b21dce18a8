"""One base on the move: what stands in its way, where it fits, and what the going costs."""

import math
from cmath import rect
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from math import dist

from skirmish.geometry.base_index import MAX_OVERLAP, BaseIndex, Disc, overlap
from skirmish.geometry.map import OUTWARD
from skirmish.geometry.outline import Segment
from skirmish.geometry.patch import Patch
from skirmish.geometry.patchwork import Met, Patchwork
from skirmish.geometry.points import (
    TOLERANCE,
    Circle,
    ComplexPoint,
    Point,
    ahead,
    bearing,
    between,
    chord,
    crossings,
    point_of,
)
from skirmish.geometry.route import Arc, Leg, Route, Straight
from skirmish.geometry.terrain import Terrain

# A move that is not a charge ends this far from the enemy, so that the gap can be seen.
STAND_OFF = 0.04
_BACK_STEP = 0.05
_NO_WALLS = Patchwork()


@dataclass(frozen=True, slots=True)
class Pace:
    allowance: float
    slow_cost: float = 0  # what an inch of slow ground costs on top of itself
    flies: bool = False


class Mover:
    """It passes through the bases of its `party`, and must not end on a spot that is `taken`.

    It minds neither bases nor slow ground far beyond its allowance, since it will not get there.
    Among many rocks it leaves out far, lone ones too, which cannot lead it into a dead end.
    """

    def __init__(
        self,
        terrain: Terrain,
        bases: BaseIndex,
        disc: Disc,
        pace: Pace,
        party: Collection[str] = (),
        taken: BaseIndex | None = None,
    ) -> None:
        self.terrain, self.bases, self.pace = terrain, bases, pace
        self.start, self.radius = disc.at, disc.radius
        self._party = tuple(party) or (disc.figure_id,)
        self._horizon = pace.allowance + self.radius + 2 * TOLERANCE
        self.taken = taken
        # Short of the base's radius, or an exact gap is refused and a base in contact is stuck.
        self._sweep = self.radius - TOLERANCE
        self.walls = (
            _NO_WALLS
            if pace.flies
            else terrain.solid.to_mind(disc.center, self._horizon, 2 * self.radius)
        )
        self.slow: Sequence[Patch] = (
            terrain.slow.patches.around(disc.center, pace.allowance) if pace.slow_cost else ()
        )

    def bases_near(self, at: Point, reach: float) -> list[Disc]:
        return self.bases.near(at, reach, self._party)

    def is_open(self, start: Point, end: Point, left: float = math.inf) -> bool:
        """Whether a line is free of walls, and of bases for the `left` of its move."""
        if self.pace.flies:
            return True
        if left > 0.0 and self.bases.swept(
            start, _short(start, end, left), self._sweep, self._party
        ):
            return False
        return not (self.walls and self.first_solid(complex(*start), complex(*end)))

    def first_base(self, start: Point, end: Point, left: float = math.inf) -> Circle | None:
        """The one that it meets first on a line, in the `left` of its move."""
        if bases := self.bases.swept(start, _short(start, end, left), self._sweep, self._party):
            _, base = bases[0]
            return base.center, base.radius + self.radius
        return None

    def first_solid(self, start: ComplexPoint, end: ComplexPoint) -> Met | None:
        return self.walls.first_met(start, end, self._sweep)

    def leg(self, course: Straight | Arc, slowed: bool) -> Leg:
        """What a course costs, given whether it starts on slow ground."""
        length, ground = course.length, self.terrain.slow
        if not self.slow:
            return Leg(course, length)
        if isinstance(course, Straight):
            slow = ground.line_spans(self.slow, course.start, course.end, slowed)
        else:
            slow = ground.arc_spans(self.slow, course, slowed)
        toll, share = self.pace.slow_cost, 0.0
        for enter, leave in slow:
            share += leave - enter
        return Leg(course, length * (1.0 + toll * share), slow, toll)

    def is_slowed(self, at: Point) -> bool:
        return bool(self.slow) and self.terrain.slow.contains(at)

    def straight(self, start: Point, end: Point) -> Route:
        """The straight route, whatever stands in its way."""
        if (length := dist(start, end)) <= TOLERANCE:
            return Route(start)
        line = Straight(complex(*start), complex(*end), length)
        return Route(start, [self.leg(line, self.is_slowed(start))])

    def until_stopped(self, end: Point) -> Point:
        """How far it gets on a straight line before it meets something or the table's edge."""
        share = 1.0
        if not self.pace.flies:
            bases = self.bases.swept(self.start, end, self._sweep, self._party)
            share = min([each for each, _ in bases], default=1)
            if wall := self.first_solid(complex(*self.start), complex(*end)):
                share = min(share, wall[0])
        kept = self.terrain.map.nearest_place(end, self.radius)
        for start, wanted, allowed in zip(self.start, end, kept, strict=True):
            if abs(wanted - allowed) > TOLERANCE:
                share = min(share, max(0, (allowed - start) / (wanted - start)))
        return between(self.start, end, share)

    def crowd(self, at: Point) -> list[Disc]:
        """The bases that it would overlap there."""
        if dist(self.start, at) > self._horizon:
            return []
        return self._spots_near(at, self.radius - TOLERANCE - MAX_OVERLAP)

    def _spots_near(self, at: Point, reach: float) -> list[Disc]:
        near = self.bases.near(at, reach, self._party)
        return near + self.taken.near(at, reach) if self.taken else near

    def fits(self, at: Point) -> bool:
        return not self.crowd(at) and self.terrain.has_room(at, self.radius)

    def may_end(self, at: Point, shunned: Container[str]) -> bool:
        """Whether it fits there, and stands off from some bases."""
        radius = self.radius
        for disc in self._spots_near(at, radius + STAND_OFF):
            if disc.figure_id in shunned or overlap(at, radius, disc):
                return False
        return self.terrain.has_room(at, radius)

    def halt(self, route: Route, shunned: Container[str]) -> Route | None:
        """The most of a route that ends where it may. It can always stay by those that it shuns."""
        back = 0.0
        while not self.may_end(route.end, shunned if route.legs else ()):
            if not route.legs:
                return None
            back = _BACK_STEP if back else 10 * TOLERANCE
            route = route.cut(route.cost - back)
        return route

    def nooks(
        self, target: Disc, start: ComplexPoint = 0j, most: float = math.inf
    ) -> list[ComplexPoint]:
        """The free spots, `most` from a start, where it would touch a base and something else."""
        radius, table = self.radius, self.terrain.map
        center, ring = target.center, target.radius + radius
        reach = ring + radius
        near = self._spots_near(target.at, reach)
        neighbors = [(each.center, each.radius + radius) for each in near if each.center != center]
        spots: list[ComplexPoint] = []
        for other, room in neighbors:
            spots += crossings(center, ring, other, room)
        walls = [wall for _, wall in self.terrain.solid.border_near(center, reach)]
        if hemmed := bool(walls) or not table.holds(target.at, reach):
            spots += self._grazing(target, walls)
        free = []
        for spot in spots:
            if abs(spot - start) > most:
                continue
            for other, room in neighbors:
                if abs(spot - other) < room - MAX_OVERLAP:
                    break
            else:
                free.append(spot)
        if hemmed:
            return [spot for spot in free if self.terrain.has_room(point_of(spot), radius)]
        return free

    def _grazing(self, target: Disc, walls: list[Segment]) -> Iterator[ComplexPoint]:
        """The spots against a base where it would also touch a wall or the table's edge."""
        radius, center, ring = self.radius, target.center, target.radius + self.radius
        for start, end in walls:
            line = end - start
            inward = line * 1j / abs(line)
            for spot in chord(center, ring, inward, ((start - center) / inward).real - radius):
                if 0.0 < ((spot - start) / line).real < 1.0:
                    yield spot
            # Its other corner is the start of the next wall.
            for spot in crossings(center, ring, start, radius):
                if ((spot - start) / line).real < TOLERANCE:
                    yield spot
        for edge, outward in OUTWARD.items():
            distance = self.terrain.map.depth(target.at, edge) - radius
            yield from chord(center, ring, rect(1, outward), distance)

    def free_spot_near(self, wanted: Point, start: Point) -> Point:
        """The spot itself if it fits there, or else one close by, or else one nearer `start`."""
        wanted = self.terrain.map.nearest_place(wanted, self.radius)
        if self.fits(wanted):
            return wanted
        spots: list[Point] = []
        for disc in self.crowd(wanted):
            away = bearing(disc.at, start if disc.at == wanted else wanted)
            if self.fits(beside := ahead(disc.at, away, disc.radius + self.radius)):
                return beside
            spots += map(point_of, self.nooks(disc))
        for spot, _ in self.terrain.solid.border_near(complex(*wanted), self.radius):
            beside = ahead(point_of(spot), bearing(point_of(spot), wanted), self.radius)
            spots += [beside] if self.fits(beside) else []
        if spots:
            return min(spots, key=lambda at: (dist(at, wanted), dist(at, start), at))
        steps = math.ceil(dist(wanted, start) / self.radius * 2)
        way_back = (between(wanted, start, step / steps) for step in range(1, steps))
        return next((spot for spot in way_back if self.fits(spot)), start)


def _short(start: Point, end: Point, most: float) -> Point:
    length = dist(start, end)
    return end if length <= most else between(start, end, most / length)
