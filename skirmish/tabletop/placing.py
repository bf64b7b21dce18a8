"""Whether a figure can be set down on a spot (T2, T6)."""

import math
from collections.abc import Collection
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry.map import middle, square_at
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.table import AnyTable, Table


def set_down(table: AnyTable, figure: Figure[Any], at: Point) -> Figure[Any]:
    """The figure as it would stand on a spot. Raises a `Refusal` if it does not fit there."""
    if not all(map(math.isfinite, at)):
        raise Refusal(f"{figure.public_label} would not be wholly on the table")
    placed = figure.changed(at=middle(square_at(at)) if table.map.grid else at)
    check_room(table, placed)
    return placed


def check_group(table: AnyTable, figures: Collection[Figure[Any]]) -> None:
    """Raise a `Refusal` unless figures that have moved together all fit in their new places."""
    if table.is_free:
        for figure in figures:
            check_room(table, figure)
        return
    group = Table(table.map, table.sides, figures)
    for figure in figures:
        check_room(table, figure, group.figures)
        check_room(group, figure)


def check_room(table: AnyTable, figure: Figure[Any], lifted: Collection[str] = ()) -> None:
    """Raise a `Refusal` if a figure does not fit where it is. `lifted` figures are ignored."""
    footprint = figure.footprint
    if not table.terrain.is_on_table(footprint):
        raise Refusal(f"{figure.public_label} would not be wholly on the table")
    if table.is_free:
        return
    if table.terrain.is_in_solid(footprint):
        raise Refusal(f"{figure.label} would stand in solid terrain")
    if overlapped := table.bases.overlapping(footprint, (figure.id, *lifted)):
        other = table.figures[overlapped[0].figure_id]
        whose = "" if other.side == figure.side else "the enemy's "
        raise Refusal(f"{figure.label} would overlap {whose}{other.label}")
