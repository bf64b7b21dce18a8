"""The figures that a player has picked."""

import math
from collections.abc import Iterable
from typing import Any

from skirmish.geometry.points import Point, ahead, bearing, between
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.manual_moves import Extent
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import Figures, unit_of
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.wheel_handles import WheelHandle


class Selection:
    """Picking a side's figures also makes that side the one that gives the commands."""

    def __init__(self, commander: Commander) -> None:
        self._commander = commander
        self._ids: list[str] = []

    @property
    def figures(self) -> Figures:
        """Those that are still on the table, with the one that leads them first."""
        standing = self._commander.table.figures
        return [standing[each] for each in self._ids if each in standing]

    def __contains__(self, figure: object) -> bool:
        return isinstance(figure, Figure) and figure.id in self._ids

    def pick(self, figures: Iterable[Figure[Any]]) -> None:
        self._ids = list(dict.fromkeys(each.id for each in figures))
        if picked := self.figures:
            self._commander.act_for(picked[0].side)

    def click(self, figure: Figure[Any]) -> None:
        """Pick a figure's unit or, if that is picked already, the figure alone."""
        alone = figure in self and len(self.figures) > 1
        self.pick([figure] if alone else unit_of(self._commander.table, figure))

    def toggle(self, figure: Figure[Any]) -> None:
        others = [each for each in self.figures if each.id != figure.id]
        self.pick(others if figure in self else [*others, figure])

    def with_or_instead(self, figure: Figure[Any]) -> Figures:
        """The picked figures if a figure is among them, and else its unit. It comes first."""
        if figure in self:
            return [figure, *(each for each in self.figures if each.id != figure.id)]
        return unit_of(self._commander.table, figure)


def in_box(table: AnyTable, one: Point, other: Point) -> Figures:
    """The figures whose centers lie between two corners, from the middle outward."""
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    inside = (
        f for f in table.figures.values() if left <= f.at[0] <= right and top <= f.at[1] <= bottom
    )
    return sorted(inside, key=lambda each: math.dist(each.at, between(one, other, 0.5)))


def handles_of(figures: Figures, reach: float) -> list[WheelHandle]:
    """A handle before one figure, to turn it; or one at each front corner of several, to wheel.

    `reach` is a handle's radius, in inches.
    """
    first = figures[0]
    if len(figures) == 1:
        at = ahead(first.at, first.facing, first.base.length / 2 + 2.2 * reach)
        return [WheelHandle(at, first.id, first.at, reach)]
    left, right, _ = Extent.of(figures)
    return [
        WheelHandle(ahead(corner, bearing(pivot, corner), 1.3 * reach), first.id, pivot, reach)
        for corner, pivot in ((left, right), (right, left))
    ]
