"""Setting an army out on a free table, unit by unit."""

import cmath
from collections.abc import Iterator

from skirmish.geometry.map import OPPOSITE, OUTWARD
from skirmish.geometry.points import Point, Polyline, point_of
from skirmish.geometry.ranks import Block, in_ranks
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import Figures, ranked, units_of

_MARGINS = (1.0, 0.1)  # inches between blocks: the usual, and then on a crowded table
_STEP = 0.5  # inches by which a blocked place is shifted


def set_out(table: AnyTable, side: int, figures: Figures, zone: Polyline = ()) -> None:
    """Put a side's figures down unit by unit, from its edge. Any that do not fit go in reserve."""
    waiting = units_of(figures)
    for margin in _MARGINS:
        waiting = _Rows(table, side, zone, margin).fill(waiting)
    for figure in (each for unit in waiting for each in unit):
        table.remove(table.put(figure), "reserve")


class _Rows:
    """Fills rows with blocks, each from its middle outward. Spots are forward + right * 1j."""

    def __init__(self, table: AnyTable, side: int, zone: Polyline, margin: float) -> None:
        self._table, self._margin = table, margin
        edge = table.sides[side][1]
        self._facing = OUTWARD[OPPOSITE[edge]]
        self._turn = cmath.rect(1, self._facing)
        whole = table.map.strip(edge, max(table.map.width, table.map.height))
        corners = [complex(*corner) / self._turn for corner in zone or whole]
        self._back, self._front = min(c.real for c in corners), max(c.real for c in corners)
        self._left, self._right = min(c.imag for c in corners), max(c.imag for c in corners)
        if not zone:
            sharing = [number for number, each in enumerate(table.sides) if each[1] == edge]
            share = (self._right - self._left) / len(sharing)
            self._left += share * sharing.index(side)
            self._right = self._left + share
            if len(table.sides) > 1:
                self._front = (self._back + self._front) / 2

    def fill(self, units: list[Figures]) -> list[Figures]:
        """Put down the units that fit, and return the others."""
        blocks = [(unit, in_ranks([each.base for each in unit])) for unit in units]
        back = self._back + self._margin
        while blocks and back < self._front:
            depth = max(self._fill_row(blocks, back), default=0)
            back += depth + self._margin if depth else _STEP
        return [unit for unit, _ in blocks]

    def _fill_row(self, blocks: list[tuple[Figures, Block]], back: float) -> Iterator[float]:
        """Put down and take from the list the next blocks that fit, and yield their depths."""
        middle = (self._left + self._right) / 2
        fitting = [
            each
            for each in blocks
            if each[1].outline.width <= self._right - self._left
            and back + each[1].outline.length <= self._front
        ]
        first = middle - fitting[0][1].outline.width / 2 if fitting else middle
        ends = {1: first, -1: first - self._margin}
        while fitting and ends:
            unit, block = fitting[0]
            wing, half = min(ends, key=lambda way: abs(ends[way] - middle)), block.outline.width / 2
            across = ends[wing] + wing * half
            at = point_of(complex(back + block.outline.length / 2, across) * self._turn)
            if not self._left + half <= across <= self._right - half:
                del ends[wing]
            elif self._is_free(block, at):
                for figure in ranked(unit, at, self._facing):
                    self._table.put(figure)
                blocks.remove(fitting.pop(0))
                ends[wing] += wing * (2 * half + self._margin)
                yield block.outline.length
            else:
                ends[wing] += wing * _STEP

    def _is_free(self, block: Block, at: Point) -> bool:
        terrain, footprint = self._table.terrain, block.footprint(at, self._facing)
        return (
            not self._table.bases.overlapping(block.footprint(at, self._facing, self._margin / 2))
            and terrain.is_on_table(footprint)
            and not terrain.is_in_solid(footprint)
        )
