"""Drawing up bases in ranks inside a deployment zone (T7)."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from skirmish.geometry.base_index import Crowd
from skirmish.geometry.map import Edge
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.geometry.region import enclosed_by
from skirmish.geometry.terrain import Terrain

_FRONTAGE = 10  # figures in a rank, while there is room for more ranks
_STRAGGLERS = 2  # so few more squeeze in, and do not stand behind on their own
_ELBOW_ROOM = 0.5  # close enough to move as a group
_STEP = 0.25


class Zone:
    def __init__(self, corners: tuple[Point, ...]) -> None:
        self.corners = corners
        self._ground = enclosed_by(corners)

    def holds(self, at: Point, radius: float) -> bool:
        return self._ground.contains(at) and not self._ground.near(complex(*at), radius - TOLERANCE)


@dataclass(frozen=True, slots=True)
class Marcher:
    """A base to find a place for. Rank 0 stands at the front."""

    name: str
    radius: float
    rank: int


class Parade:
    """Fills a zone rank by rank from its front, and each rank from its middle outward."""

    def __init__(self, terrain: Terrain, bases: Crowd, zone: Zone, edge: Edge) -> None:
        self._terrain, self._bases, self._zone, self._edge = terrain, bases, zone, edge
        self._grid = terrain.map.grid
        self._step = 1 if self._grid else _STEP
        depths = [terrain.map.depth(corner, edge) for corner in zone.corners]
        across = [corner[edge in ("east", "west")] for corner in zone.corners]
        self._front, self._back = max(depths), min(depths)
        self._left, self._right = min(across), max(across)

    def draw_up(self, marchers: Sequence[Marcher]) -> bool:
        """Put them all into the index of bases, or none if they cannot fit."""
        by_rank = sorted(marchers, key=lambda marcher: marcher.rank)
        by_size = sorted(by_rank, key=lambda marcher: -marcher.radius)
        gap = 0 if self._grid else _ELBOW_ROOM
        return (
            self._fill(by_rank, gap, tidy=True)
            or self._fill(by_rank, gap, tidy=False)
            or self._fill(by_size, 0, tidy=False)
            or self._fill(by_size, 0, tidy=False, flush=True)
        )

    def _fill(
        self, marchers: list[Marcher], gap: float, *, tidy: bool, flush: bool = False
    ) -> bool:
        waiting = deque(marchers)
        front = self._front
        while waiting and front > self._back:
            rank = self._fill_rank(waiting, front, gap, tidy=tidy, flush=flush)
            front -= 2 * min(each.radius for each in rank) + gap if rank else self._step
        if waiting:
            for marcher in marchers[: len(marchers) - len(waiting)]:
                self._bases.remove(marcher.name)
        return not waiting

    def _fill_rank(
        self, waiting: deque[Marcher], front: float, gap: float, *, tidy: bool, flush: bool = False
    ) -> list[Marcher]:
        middle = self._left if flush else (self._left + self._right) / 2
        if self._grid:
            middle = math.floor(middle)
        ends = {1: middle + gap / 2, -1: middle - gap / 2}
        rank: list[Marcher] = []
        most = _frontage(waiting) if tidy else len(waiting)
        while ends and len(rank) < most:
            marcher = waiting[0]
            wing = min(ends, key=lambda way: abs(ends[way] - middle))
            across = ends[wing] + wing * marcher.radius
            at = self._point(across, front - marcher.radius)
            if not self._left <= across <= self._right:
                del ends[wing]
            elif self._is_free(at, marcher.radius):
                self._bases.put(marcher.name, at, marcher.radius)
                rank.append(waiting.popleft())
                ends[wing] += wing * (2 * marcher.radius + gap)
            else:
                ends[wing] += wing * self._step
        return rank

    def _point(self, across: float, depth: float) -> Point:
        table = self._terrain.map
        if self._edge in ("north", "south"):
            return (across, depth if self._edge == "north" else table.height - depth)
        return (depth if self._edge == "west" else table.width - depth, across)

    def _is_free(self, at: Point, radius: float) -> bool:
        return (
            not self._bases.under(at, radius)
            and self._terrain.has_room(at, radius)
            and self._zone.holds(at, radius)
        )


def _frontage(waiting: deque[Marcher]) -> int:
    """How many of the next marchers make a tidy rank."""
    next_few = islice(waiting, _FRONTAGE + _STRAGGLERS + 1)
    alike = sum(each.rank == waiting[0].rank for each in next_few)
    return alike if alike <= _FRONTAGE + _STRAGGLERS else _FRONTAGE
