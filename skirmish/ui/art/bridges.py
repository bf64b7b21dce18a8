"""Bridges. One is drawn on each open square that lies between two squares of river."""

from collections.abc import Iterator, Sequence

import pygame
from pygame import Surface

from skirmish.geometry.map import Area
from skirmish.ui.art.landforms import landform
from skirmish.ui.art.palette import BLACK, WHITE, mix
from skirmish.ui.art.view import Bounds, View

_WOOD = (166, 128, 84)
_PLANKS = 9


def paint_bridges(surface: Surface, areas: Sequence[Area], view: View) -> None:
    water = landform("river", alien=False).accent
    for x, y, north_south in _gaps(areas):
        for part, color in (((-0.1, 0.04, 1.1, 0.96), water), *_wooden_parts()):
            left, top, right, bottom = part if north_south else (part[1], part[0], part[3], part[2])
            box = view.pixels((x + left, y + top, x + right, y + bottom))
            pygame.draw.rect(surface, color, box)


def _gaps(areas: Sequence[Area]) -> Iterator[tuple[int, int, bool]]:
    """Each square that has a bridge, with whether it is crossed from north to south."""
    taken = {square for area in areas for square in area.squares}
    river = {square for area in areas if area.kind == "river" for square in area.squares}
    for west, north in sorted(river):
        for east, south in ((1, 0), (0, 1)):
            x, y = west + east, north + south
            banks = {(x + south, y + east), (x - south, y - east)}
            if (x, y) not in taken and (x + east, y + south) in river and not banks & river:
                yield x, y, bool(east)


def _wooden_parts() -> Iterator[tuple[Bounds, tuple[int, int, int]]]:
    """The rectangles of a north-south bridge, in fractions of its square, with their colors."""
    dark = mix(_WOOD, BLACK, 0.55)
    yield (0.12, -0.06, 0.9, 1.07), dark
    for plank in range(_PLANKS):
        top = -0.05 + 1.1 * plank / _PLANKS
        yield (0.14, top, 0.86, top + 0.95 / _PLANKS), mix(_WOOD, WHITE, 0.07 * (plank * 2 % 3))
    for left in (0.11, 0.83):
        yield (left, -0.08, left + 0.06, 1.08), mix(_WOOD, BLACK, 0.25)
        for top in (-0.1, 0.45, 1.0):
            yield (left - 0.02, top, left + 0.08, top + 0.1), dark
