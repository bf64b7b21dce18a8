"""One base on the move: what stands in its way, where it fits, and what the going costs."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from skirmish.table.bases import Bases, Disc, overlap
from skirmish.table.geometry import TOLERANCE, Point, ahead, bearing, between, opening_angle
from skirmish.table.map import OUTWARD
from skirmish.table.region import Border, Span
from skirmish.table.route import Arc, Leg, Route, Straight
from skirmish.table.terrain import Terrain

_BACK_STEP = 0.05


class Pace(NamedTuple):
    allowance: float
    toll: float = 0  # what an inch of slow ground costs on top of itself
    flies: bool = False


class Hindrance(NamedTuple):
    """A stretch of a circle that is blocked, at least as far as `spread` to either side."""

    direction: float
    spread: float
    blockers: list[Disc]


class Walker:
    """It passes through the bases of its `party`, and must not end on a spot that is `taken`.

    Bases do not crowd a spot that is far beyond its allowance, since it will not get there.
    """

    def __init__(
        self,
        terrain: Terrain,
        bases: Bases,
        disc: Disc,
        pace: Pace,
        party: Collection[str] = (),
        taken: Sequence[Disc] = (),
    ) -> None:
        self.terrain, self.bases, self.pace = terrain, bases, pace
        self.start, self.radius, name = disc
        self._party = tuple(party) or (name,)
        self._horizon = pace.allowance + 2 * TOLERANCE
        self._taken = taken and [
            each
            for each in taken
            if math.dist(self.start, each.at) - each.radius <= self._horizon + 2 * self.radius
        ]
        # Short of the base's radius, or an exact gap is refused and a base in contact is stuck.
        self._sweep = self.radius - TOLERANCE

    def bases_near(self, at: Point, reach: float) -> list[Disc]:
        return self.bases.near(at, reach, self._party)

    def in_the_way(self, start: Point, end: Point, left: float = math.inf) -> list[Disc]:
        """What stops it first on a line: bases in the `left` of its move, or a wall's corners."""
        if self.pace.flies:
            return []
        if left > 0:
            length = math.dist(start, end)
            last = end if length <= left else between(start, end, left / length)
            if bases := self.bases.swept(start, last, self._sweep, self._party):
                return [min(bases)[1]]
        if walls := self.terrain.solid.swept(start, end, self._sweep):
            return _corners(min(walls, key=_first)[1])
        return []

    def hindrances(self, center: Point, ring: float, *, bases: bool = True) -> list[Hindrance]:
        """What it would run into on its way round a circle."""
        reach, table = ring + self._sweep, self.terrain.map
        found = []
        for disc in self.bases_near(center, reach - TOLERANCE) if bases else ():
            if disc.at != center:
                room = disc.radius + self.radius
                spread = opening_angle(math.dist(center, disc.at), ring, room) or 0
                found.append(Hindrance(bearing(center, disc.at), spread, [disc]))
        for nearest, wall in self.terrain.solid.near(center, reach):
            toward = between(*wall.ends, 0.5) if center in wall.ends else nearest
            found.append(Hindrance(bearing(center, toward), 0, _corners(wall)))
        if not table.holds(center, reach):
            edges = [edge for edge in OUTWARD if table.depth(center, edge) < reach]
            found += [Hindrance(OUTWARD[edge], 0, []) for edge in edges]
        return found

    def slow_patches(self, start: Point, end: Point) -> list[int]:
        """Those whose border a line crosses."""
        return sorted({border.patch for _, border in self.terrain.slow.swept(start, end, 0)})

    def leg(self, course: Straight | Arc) -> Leg:
        toll = self.pace.toll
        slow = self._slow_parts(course) if toll else None
        if not slow:
            return Leg(course, course.length)
        share = sum([leave - enter for enter, leave in slow])
        return Leg(course, course.length * (1 + toll * share), slow, toll)

    def _slow_parts(self, course: Straight | Arc) -> list[Span]:
        slow = self.terrain.slow
        if isinstance(course, Straight):
            return slow.spans(course.start, course.end)
        if not slow.near(course.center, course.radius):
            return [(0.0, 1.0)] if slow.contains(course.center) else []
        chords = list(pairwise(course.trace()))
        return [
            ((number + enter) / len(chords), (number + leave) / len(chords))
            for number, chord in enumerate(chords)
            for enter, leave in slow.spans(*chord)
        ]

    def straight(self, start: Point, end: Point) -> Route:
        """The straight route, whatever stands in its way."""
        length = math.dist(start, end)
        return Route(start, [self.leg(Straight(start, end, length))] if length > TOLERANCE else ())

    def until_stopped(self, end: Point) -> Point:
        """How far it gets on a straight line before it meets something or the table's edge."""
        share = 1.0
        if not self.pace.flies:
            bases = self.bases.swept(self.start, end, self._sweep, self._party)
            walls = self.terrain.solid.swept(self.start, end, self._sweep)
            share = min([each for each, _ in (*bases, *walls)], default=1)
        kept = self.terrain.map.settle(end, self.radius)
        for start, wanted, allowed in zip(self.start, end, kept, strict=True):
            if abs(wanted - allowed) > TOLERANCE:
                share = min(share, max(0, (allowed - start) / (wanted - start)))
        return between(self.start, end, share)

    def crowd(self, at: Point) -> list[Disc]:
        """The bases that it would overlap there."""
        if math.dist(self.start, at) > self._horizon + self.radius:
            return []
        under = self.bases.under(at, self.radius, self._party)
        if self._taken:
            under += [disc for disc in self._taken if overlap(at, self.radius, disc)]
        return under

    def fits(self, at: Point) -> bool:
        return not self.crowd(at) and self.terrain.has_room(at, self.radius)

    def halt(self, route: Route, welcome: Callable[[Point], bool]) -> Route | None:
        """The most of a route that ends where it fits and is welcome. Staying put always is."""
        back = 0.0
        while not (self.fits(route.end) and (not route.legs or welcome(route.end))):
            if not route.legs:
                return None
            back = _BACK_STEP if back else 10 * TOLERANCE
            route = route.cut(route.cost - back)
        return route

    def nooks(self, target: Disc) -> list[Point]:
        """The free spots where it would touch a base and something else as well."""
        center, ring = target.at, target.radius + self.radius
        reach = ring + self.radius
        neighbors = [disc for disc in self.bases_near(center, reach) if disc != target]
        neighbors += [
            disc for disc in self._taken if math.dist(center, disc.at) - disc.radius < reach
        ]
        walls = [wall for _, wall in self.terrain.solid.near(center, reach)]
        directions: list[float] = []
        for disc in neighbors + [corner for wall in walls for corner in _corners(wall)]:
            angle = opening_angle(math.dist(center, disc.at), ring, disc.radius + self.radius)
            if angle is not None:
                toward = bearing(center, disc.at)
                directions += (toward - angle, toward + angle)
        for toward, distance in self._lines(center, reach, walls):
            if abs(distance) <= ring:
                angle = math.acos(distance / ring)
                directions += (toward - angle, toward + angle)
        spots = [ahead(center, direction, ring) for direction in directions]
        for disc in neighbors:
            limit = disc.radius + self.radius - TOLERANCE / 2
            spots = [spot for spot in spots if math.dist(spot, disc.at) >= limit]
        return sorted(spot for spot in spots if self.terrain.has_room(spot, self.radius))

    def _lines(self, at: Point, reach: float, walls: list[Border]) -> Iterator[tuple[float, float]]:
        """Direction and distance of each line along which it would graze a wall or an edge."""
        table = self.terrain.map
        if not table.holds(at, reach):
            for edge, outward in OUTWARD.items():
                yield outward, table.depth(at, edge) - self.radius
        for wall in walls:
            corner = wall.ends[0]
            normal = bearing(*wall.ends) + math.pi / 2
            distance = math.dist(at, corner) * math.cos(bearing(at, corner) - normal)
            yield normal, distance - self.radius
            yield normal, distance + self.radius

    def free_spot_near(self, wanted: Point, start: Point) -> Point:
        """The spot itself if it fits there, or else one close by, or else one nearer `start`."""
        wanted = self.terrain.map.settle(wanted, self.radius)
        if self.fits(wanted):
            return wanted
        spots = []
        for disc in self.crowd(wanted):
            away = bearing(disc.at, start if disc.at == wanted else wanted)
            if self.fits(beside := ahead(disc.at, away, disc.radius + self.radius)):
                return beside
            spots += self.nooks(disc)
        for nearest, _ in self.terrain.solid.near(wanted, self.radius):
            beside = ahead(nearest, bearing(nearest, wanted), self.radius)
            spots += [beside] if self.fits(beside) else []
        if spots:
            return min(spots, key=lambda at: (math.dist(at, wanted), math.dist(at, start), at))
        steps = math.ceil(math.dist(wanted, start) / self.radius * 2)
        way_back = (between(wanted, start, step / steps) for step in range(1, steps))
        return next((spot for spot in way_back if self.fits(spot)), start)


def _first(hit: tuple[float, Border]) -> tuple[float, tuple[Point, Point]]:
    return hit[0], hit[1].ends


def _corners(wall: Border) -> list[Disc]:
    return [Disc(corner, 0) for corner in wall.ends]
