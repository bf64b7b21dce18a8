"""Where the parts of the battle screen go, in interface units."""

from typing import NamedTuple

from pygame import FRect
from pygame.math import clamp

from skirmish.geometry.map import Map
from skirmish.ui.toolkit.layout import Column, across, inset

GAP = 10


class Layout(NamedTuple):
    header: FRect
    left: FRect
    table: FRect
    right: FRect


def lay_out(window: FRect, table: Map) -> Layout:
    """The panels widen into whatever room the table's shape leaves."""
    column = Column(inset(window, 12, GAP), GAP)
    header, body = column.take(34), column.rest
    spare = body.width - 2 * GAP - body.height * table.width / table.height
    left, right = clamp(spare * 0.45, 244, 330), clamp(spare * 0.55, 300, 400)
    return Layout(header, *across(body, left, None, right, gap=GAP))
