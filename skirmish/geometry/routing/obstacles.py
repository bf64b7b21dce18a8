"""What lies about a walker, gathered once for all the lines and arcs that a search tries."""

from bisect import bisect
from cmath import phase
from functools import lru_cache
from math import acos, dist, hypot, inf, tau
from operator import itemgetter

from skirmish.geometry.base_index import Disc
from skirmish.geometry.map import OUTWARD
from skirmish.geometry.outline import Stretch
from skirmish.geometry.points import TOLERANCE, Circle, ComplexPoint, Point, point_of
from skirmish.geometry.region import Region
from skirmish.geometry.routing.mover import Mover

Blocker = Circle | Stretch  # a base grown by the walker's radius, or some walls
# How far off a base is; its center; the square of the distance at which a line is tight against it;
# and the circle that the walker's center must keep out of.
_Obstacle = tuple[float, float, float, float, Circle]

_TIGHT = 1e-3

_GAP = itemgetter(0)


class Obstacles:
    """The bases `near` enough for its move to meet, and the walls and edges within `most`."""

    def __init__(self, mover: Mover, start: Point, near: list[Disc], most: float) -> None:
        radius, terrain, walks = mover.radius, mover.terrain, not mover.pace.flies
        self._radius, self._table = radius, terrain.map
        self._here = complex(*start)
        self._bases: list[_Obstacle] = []
        for disc in near if walks else ():
            (x, y), room = disc.at, disc.radius + radius
            tight = room + _TIGHT
            self._bases.append(
                (dist(start, disc.at) - tight, x, y, tight * tight, (disc.center, room))
            )
        self._bases.sort(key=_GAP)
        self._first: list[_Obstacle] = []
        self._solid, walls = terrain.solid, mover.walls
        self.walled = bool(walls and (most == inf or walls.around(self._here, most + radius)))
        self.at_edge = not terrain.map.holds(start, most + radius)

    def bring_forward(self, base: Circle) -> None:
        """Look at this one first from now on."""
        center, room = base
        self._first.append((0.0, center.real, center.imag, (room + _TIGHT) ** 2, base))

    def holds(self, at: ComplexPoint) -> bool:
        """Whether the walker is on the table there."""
        return self._table.holds((at.real, at.imag), self._radius)

    def base_across(
        self,
        start: ComplexPoint,
        heading: complex,
        length: float,
        rounding: tuple[ComplexPoint, ComplexPoint],
    ) -> tuple[Circle | None, bool]:
        """A base that a line plainly runs into, or else whether it is tight against any.

        It is bound to touch the circles that it is `rounding`, so those do not count.
        """
        near, far = abs(start - self._here), abs(heading * length + start - self._here)
        count, tight = bisect(self._bases, far if far > near else near, key=_GAP), False
        east, south, from_x, from_y = heading.real, heading.imag, start.real, start.imag
        level = from_y * east - from_x * south
        for _, x, y, squared, base in self._first + self._bases[:count]:
            aside = y * east - x * south - level
            if aside * aside < squared:
                along = (x - from_x) * east + (y - from_y) * south
                if along > 0.0 and base[0] not in rounding:
                    beside = hypot(along - length, aside) if along > length else abs(aside)
                    if (spare := beside - base[1]) < -_TIGHT:
                        return base, False
                    tight = tight or spare < _TIGHT
        return None, tight

    def most_turn(
        self, circle: Circle, at: ComplexPoint, *, bases: bool
    ) -> tuple[float, Blocker | None]:
        """How far it can go round a circle from a spot on it, at the most, and what stops it."""
        center, ring = circle
        way, ring = (1.0, ring) if ring > 0.0 else (-1.0, -ring)
        back, most = (at - center).conjugate(), tau
        blocker: Blocker | None = None
        count = bisect(self._bases, abs(center - self._here) + ring, key=_GAP) if bases else 0
        within = ring - 2 * TOLERANCE
        for _, _, _, _, (other, room) in self._bases[:count]:
            if (distance := abs(other - center)) - room < within and distance:
                cosine = (distance * distance + ring * ring - room * room) / (2.0 * distance * ring)
                spread = acos(cosine) if -1.0 < cosine < 1.0 else 0.0
                if (turn := way * phase((other - center) * back) % tau - spread) < most:
                    most, blocker = turn, (other, room)
        reach = ring + self._radius - TOLERANCE
        if self.walled:
            for toward, spread, stretch in _walls_round(self._solid, center, reach):
                if (turn := way * phase(toward * back) % tau - spread) < most:
                    most, blocker = turn, stretch
        if self.at_edge and not self._table.holds(point := point_of(center), reach):
            for edge, outward in OUTWARD.items():
                turn = way * (outward + phase(back)) % tau
                if turn < most and self._table.depth(point, edge) < reach:
                    most, blocker = turn, None
        return most, blocker


@lru_cache(maxsize=512)  # route after route goes round the same corners
def _walls_round(
    solid: Region, center: ComplexPoint, reach: float
) -> list[tuple[complex, float, Stretch]]:
    """Those within reach: which way each lies, and how much sooner a turn meets it."""
    # Round a wall's own corner, the turn ends when it is heading along the wall.
    return [
        ((wall[0] - center) + (wall[1] - center), tau / 4.0, patch.stretches[wall])
        if center in wall
        else (nearest - center, 0.0, patch.stretches[wall])
        for patch in solid.patches.around(center, reach)
        for nearest, wall in patch.near(center, reach)
    ]
