"""A stand-in for the painter of terrain, for the many tests that only need a table to be there."""

from pygame import Surface

from skirmish.ui.art.table.painter import TablePainter
from skirmish.ui.art.table.tile import Tile


def plain_tile(painter, view, rect, bases, *, props=True, real=TablePainter.tile):
    """A tile of one color. A map that has a player's picture is still painted, without props."""
    if painter.map.underlay:
        return real(painter, view, rect, bases, props=False)
    surface = Surface(rect.size, depth=32)
    surface.fill(painter.style.colors["dark"])
    return Tile(surface, {})
