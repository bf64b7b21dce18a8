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
    banner: FRect
    table: FRect
    right: FRect


def lay_out(window: FRect, map: Map, banner_height: float = 0) -> Layout:
    """Divide the window. The side panels widen into any room that the table's shape leaves."""
    column = Column(inset(window, 12, GAP), GAP)
    header, body = column.take(34), column.rest
    spare = body.width - 2 * GAP - body.height * map.width / map.height
    widths = clamp(spare * 0.45, 244, 330), None, clamp(spare * 0.55, 300, 400)
    left, middle, right = across(body, *widths, gap=GAP)
    column = Column(middle, GAP if banner_height else 0)
    return Layout(header, left, column.take(banner_height), column.rest, right)
