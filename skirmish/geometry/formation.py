"""The formation that an army is offered at deployment: ranks inside its zone (T7)."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.map import Edge
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.geometry.region import enclosed_by
from skirmish.geometry.terrain import Terrain

_FRONTAGE = 10  # figures in a rank, while there is room for more ranks
_MAX_EXTRA = 2  # figures that join a full rank rather than stand behind it on their own
_GAP = 0.5  # inches between bases, which is close enough to move as a group
_STEP = 0.25  # inches by which a blocked place is shifted


class Zone:
    """A side's deployment zone."""

    def __init__(self, corners: tuple[Point, ...]) -> None:
        self.corners = corners
        self._region = enclosed_by(corners)

    def holds(self, at: Point, radius: float) -> bool:
        """Whether a round base there is wholly inside the zone."""
        return self._region.holds(at, radius - TOLERANCE)


class RankedBase(NamedTuple):
    """A round base that needs a place in a formation. Rank 0 stands at the front."""

    figure_id: str
    radius: float
    rank: int


class _Style(NamedTuple):
    """One way to lay out ranks."""

    gap: float
    tidy: bool = False  # whether a rank is of limited width, and holds only figures of one rank
    flush: bool = False  # whether a rank starts at the zone's side and not at its middle


def formation(
    terrain: Terrain,
    zone: Zone,
    edge: Edge,
    bases: Sequence[RankedBase],
    occupied: Iterable[Footprint],
) -> dict[str, Point] | None:
    """A place for each base, clear of the `occupied` ground, or None if they do not all fit.

    Ranks fill from the zone's front, each from its middle outward. Tighter styles follow if needed.
    """
    by_rank = sorted(bases, key=lambda base: base.rank)
    by_size = sorted(by_rank, key=lambda base: -base.radius)
    gap = 0 if terrain.map.grid else _GAP
    layout = _Layout(terrain, zone, edge, occupied)
    for order, style in [
        (by_rank, _Style(gap, tidy=True)),
        (by_rank, _Style(gap)),
        (by_size, _Style(0)),
        (by_size, _Style(0, flush=True)),
    ]:
        if (places := layout.places(order, style)) is not None:
            return places
    return None


class _Layout:
    """Finds places in a zone, by their depth from the side's edge and their position across."""

    def __init__(
        self, terrain: Terrain, zone: Zone, edge: Edge, occupied: Iterable[Footprint]
    ) -> None:
        self._terrain, self._zone, self._edge = terrain, zone, edge
        self._step = 1 if terrain.map.grid else _STEP
        depths = [terrain.map.depth(corner, edge) for corner in zone.corners]
        across = [corner[edge in ("east", "west")] for corner in zone.corners]
        self._front, self._back = max(depths), min(depths)
        self._left, self._right = min(across), max(across)
        self._index = BaseIndex()
        for number, footprint in enumerate(occupied):
            self._index.put(f"occupied {number}", footprint)

    def places(self, bases: list[RankedBase], style: _Style) -> dict[str, Point] | None:
        waiting, front = deque(bases), self._front
        placed: list[RankedBase] = []
        while waiting and front > self._back:
            rank = self._fill_rank(waiting, front, style)
            front -= 2 * min(each.radius for each in rank) + style.gap if rank else self._step
            placed += rank
        if not waiting:
            return {each.figure_id: self._index[each.figure_id].at for each in placed}
        for each in placed:
            self._index.remove(each.figure_id)
        return None

    def _fill_rank(
        self, waiting: deque[RankedBase], front: float, style: _Style
    ) -> list[RankedBase]:
        """Place the next bases that fit in one rank, and return them."""
        middle = self._left if style.flush else (self._left + self._right) / 2
        if self._terrain.map.grid:
            middle = math.floor(middle)
        ends = {1: middle + style.gap / 2, -1: middle - style.gap / 2}  # of the two wings
        rank: list[RankedBase] = []
        size = _tidy_rank_size(waiting) if style.tidy else len(waiting)
        while ends and len(rank) < size:
            figure_id, radius, _ = waiting[0]
            wing = min(ends, key=lambda way: abs(ends[way] - middle))
            across = ends[wing] + wing * radius
            at = self._point(across, front - radius)
            if not self._left <= across <= self._right:
                del ends[wing]
            elif self._is_free(at, radius):
                self._index.put(figure_id, Footprint(Base.round(2 * radius), at))
                rank.append(waiting.popleft())
                ends[wing] += wing * (2 * radius + style.gap)
            else:
                ends[wing] += wing * self._step
        return rank

    def _point(self, across: float, depth: float) -> Point:
        map = self._terrain.map
        if self._edge in ("north", "south"):
            return (across, depth if self._edge == "north" else map.height - depth)
        return (depth if self._edge == "west" else map.width - depth, across)

    def _is_free(self, at: Point, radius: float) -> bool:
        return (
            not self._index.under(at, radius)
            and self._terrain.has_room(at, radius)
            and self._zone.holds(at, radius)
        )


def _tidy_rank_size(waiting: deque[RankedBase]) -> int:
    next_few = islice(waiting, _FRONTAGE + _MAX_EXTRA + 1)
    alike = sum(each.rank == waiting[0].rank for each in next_few)
    return alike if alike <= _FRONTAGE + _MAX_EXTRA else _FRONTAGE
