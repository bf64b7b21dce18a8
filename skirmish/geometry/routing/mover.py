"""One round base on the move: what is in its way, where it fits, and what a line costs it."""

import math
from cmath import rect
from collections.abc import Collection, Container, Iterator
from math import dist
from typing import NamedTuple

from skirmish.geometry.base_index import MAX_OVERLAP, BaseIndex, Disc
from skirmish.geometry.map import OUTWARD
from skirmish.geometry.outline import Segment
from skirmish.geometry.patch import Patch, patches_along, patches_near, spans_in
from skirmish.geometry.points import (
    TOLERANCE,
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
_BACK_STEP = 0.05  # inches by which a route is shortened until it ends on a free spot
_FEW_PATCHES = 20  # so many isolated rocks are cheap to go round, however far off they are


class Pace(NamedTuple):
    """How a figure moves."""

    allowance: float  # inches
    slow_cost: float = 0  # the extra cost of each inch of slow ground
    flies: bool = False


class SolidHit(NamedTuple):
    """Where a base that moves along a line first meets solid ground."""

    share: float  # of the line that it has covered
    segment: Segment
    patch: Patch


class Mover:
    """A base that passes through the rest of its `group`, and may not end on a `taken` spot.

    `solid` and `slow` are the patches that matter to this move. Slow ground beyond the allowance
    does not, since the base will not get there.
    """

    def __init__(
        self,
        terrain: Terrain,
        bases: BaseIndex,
        disc: Disc,
        pace: Pace,
        group: Collection[str] = (),
        taken: BaseIndex | None = None,
    ) -> None:
        self.terrain, self.pace, self.taken = terrain, pace, taken
        self.start, self.radius = disc.at, disc.radius
        self._bases, self._group = bases, group or (disc.figure_id,)
        self._horizon = pace.allowance + self.radius + 2 * TOLERANCE
        # With the full radius, an exact gap would be refused and a base in contact would be stuck.
        self._sweep_radius = self.radius - TOLERANCE
        self.solid = [] if pace.flies else self._solid_patches()
        slow = terrain.slow.patches if pace.slow_cost else []
        self.slow = patches_near(slow, disc.center, pace.allowance)

    def _solid_patches(self) -> list[Patch]:
        """All solid ground, less any small, far rocks of many. Those cannot make a dead end."""
        solid, start = self.terrain.solid, complex(*self.start)
        if len(solid.patches) <= _FEW_PATCHES:
            return solid.patches
        isolated = {patch for patch, room in solid.clearances.items() if room >= 2 * self.radius}
        if len(isolated) <= _FEW_PATCHES:
            return solid.patches
        near = set(patches_near(isolated, start, self._horizon))
        return [
            patch
            for patch in solid.patches
            if patch not in isolated or patch in near or patch.radius > self._horizon
        ]

    def bases_in_range(self, at: Point, reach: float) -> list[Disc]:
        """The bases outside its group whose edge is within `reach` of a point."""
        return self._bases.in_range(at, reach, self._group)

    def bases_met(self, start: Point, end: Point, left: float) -> list[tuple[float, Disc]]:
        """The bases that it would run into in the first `left` inches of a line, in order."""
        length = dist(start, end)
        # On a line of next to no length, pymunk's rounding gives false hits.
        if self.pace.flies or length <= TOLERANCE or left <= TOLERANCE:
            return []
        if length > left:
            end = between(start, end, left / length)
        return self._bases.swept(start, end, self._sweep_radius, self._group)

    def first_solid(self, start: ComplexPoint, end: ComplexPoint) -> SolidHit | None:
        first = None
        for patch in patches_along(self.solid, start, end, self._sweep_radius):
            met = patch.first_met(point_of(start), point_of(end), self._sweep_radius)
            if met and (first is None or met[0] < first.share):
                first = SolidHit(*met, patch)
        return first

    def is_open(self, start: Point, end: Point, left: float = math.inf) -> bool:
        """Whether a line is free of solid ground, and of bases in its first `left` inches."""
        if self.bases_met(start, end, left):
            return False
        return not (self.solid and self.first_solid(complex(*start), complex(*end)))

    def leg(self, course: Straight | Arc) -> Leg:
        """A line or an arc with what it costs this base."""
        if not (self.slow and (slow := spans_in(self.slow, course))):
            return Leg(course, course.length)
        share, extra = sum(leave - enter for enter, leave in slow), self.pace.slow_cost
        return Leg(course, course.length * (1 + extra * share), slow, extra)

    def straight(self, start: Point, end: Point) -> Route:
        """The straight route, whatever stands in its way."""
        if (length := dist(start, end)) <= TOLERANCE:
            return Route(start)
        return Route(start, [self.leg(Straight(complex(*start), complex(*end), length))])

    def until_stopped(self, end: Point) -> Point:
        """The spot where it meets a base, solid ground or the table's edge on a straight line."""
        shares = [1.0, *(share for share, _ in self.bases_met(self.start, end, math.inf))]
        if hit := self.first_solid(complex(*self.start), complex(*end)):
            shares.append(hit.share)
        on_table = self.terrain.map.nearest_place(end, self.radius)
        for start, wanted, allowed in zip(self.start, end, on_table, strict=True):
            if abs(wanted - allowed) > TOLERANCE:
                shares.append(max(0, (allowed - start) / (wanted - start)))
        return between(self.start, end, min(shares))

    def fits(self, at: Point) -> bool:
        """Whether it could stand on a spot. Bases count only if it could get there in this move."""
        return not self._overlapped(at) and self.terrain.has_room(at, self.radius)

    def _overlapped(self, at: Point) -> list[Disc]:
        if dist(self.start, at) > self._horizon:
            return []
        return self._occupied_near(at, self.radius - TOLERANCE - MAX_OVERLAP)

    def _occupied_near(self, at: Point, reach: float) -> list[Disc]:
        """The bases and the taken spots whose edge is within `reach` of a point."""
        near = self._bases.near(at, reach, self._group)
        return near + self.taken.near(at, reach) if self.taken else near

    def halt(self, route: Route, enemies: Container[str]) -> Route | None:
        """As much of a route as ends on a free spot that is `STAND_OFF` from the enemies.

        The base may always stay where it is, even if that is in contact with an enemy.
        """
        back = 0.0
        while not self._may_end(route.end, enemies if route.legs else ()):
            if not route.legs:
                return None
            back = _BACK_STEP if back else 10 * TOLERANCE
            route = route.cut(route.cost - back)
        return route

    def _may_end(self, at: Point, enemies: Container[str]) -> bool:
        for disc in self._occupied_near(at, self.radius + STAND_OFF):
            if disc.figure_id in enemies or disc.overlaps(at, self.radius):
                return False
        return self.terrain.has_room(at, self.radius)

    def wedged_spots(self, target: Disc) -> list[ComplexPoint]:
        """The free spots where it would touch both a base and something else."""
        radius, center, ring = self.radius, target.center, target.radius + self.radius
        near = self._occupied_near(target.at, ring + radius)
        circles = [(each.center, each.radius + radius) for each in near if each.at != target.at]
        spots = [spot for other, room in circles for spot in crossings(center, ring, other, room)]
        segments = [each for _, each in self.terrain.solid.border_near(center, ring + radius)]
        if segments or not self.terrain.map.holds(target.at, ring + radius):
            spots += self._spots_at_borders(target, segments)
            spots = [spot for spot in spots if self.terrain.has_room(point_of(spot), radius)]
        for other, room in circles:
            spots = [spot for spot in spots if abs(spot - other) >= room - MAX_OVERLAP]
        return spots

    def _spots_at_borders(self, target: Disc, segments: list[Segment]) -> Iterator[ComplexPoint]:
        """The spots against a base where it would also touch a segment or the table's edge."""
        radius, center, ring = self.radius, target.center, target.radius + self.radius
        for start, end in segments:
            line = end - start
            inward = line * 1j / abs(line)
            for spot in chord(center, ring, inward, ((start - center) / inward).real - radius):
                if 0 < ((spot - start) / line).real < 1:
                    yield spot
            # The corner at its end is handled as the start of the next segment.
            for spot in crossings(center, ring, start, radius):
                if ((spot - start) / line).real < TOLERANCE:
                    yield spot
        for edge, outward in OUTWARD.items():
            distance = self.terrain.map.depth(target.at, edge) - radius
            yield from chord(center, ring, rect(1, outward), distance)

    def free_spot_near(self, wanted: Point, start: Point) -> Point:
        """The wanted spot if the base fits there, or else one close by, or one nearer `start`."""
        wanted = self.terrain.map.nearest_place(wanted, self.radius)
        overlapped = self._overlapped(wanted)
        if not overlapped and self.terrain.has_room(wanted, self.radius):
            return wanted
        spots: list[Point] = []
        for disc in overlapped:
            away = bearing(disc.at, start if disc.at == wanted else wanted)
            if self.fits(beside := ahead(disc.at, away, disc.radius + self.radius)):
                return beside
            spots += map(point_of, self.wedged_spots(disc))
        for spot, _ in self.terrain.solid.border_near(complex(*wanted), self.radius):
            beside = ahead(point_of(spot), bearing(point_of(spot), wanted), self.radius)
            spots += [beside] if self.fits(beside) else []
        if spots:
            return min(spots, key=lambda at: (dist(at, wanted), dist(at, start), at))
        steps = math.ceil(dist(wanted, start) / self.radius * 2)
        way_back = (between(wanted, start, step / steps) for step in range(1, steps))
        return next((spot for spot in way_back if self.fits(spot)), start)
