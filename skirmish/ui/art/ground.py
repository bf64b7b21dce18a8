"""The bare table: its cloth, its grid and its wooden frame."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from skirmish.ui.art import shapes
from skirmish.ui.art.cache import cached
from skirmish.ui.art.noise import clouds, uniform
from skirmish.ui.art.palette import BLACK, Color, mix
from skirmish.ui.art.scatter import Scatter
from skirmish.ui.art.view import View


class Ground(NamedTuple):
    """A cloth that shades through three colors. Its `litter` is tufts, pebbles and the like."""

    colors: tuple[Color, Color, Color]
    litter: Scatter
    detail: float = 1  # the size of scenery: a grid's square holds much more than an inch does
    grid: bool = False
    alien: bool = False


GROUNDS = {
    "meadow": Ground(
        ((82, 122, 68), (112, 146, 78), (146, 160, 88)),
        Scatter(("tuft-1", "tuft-2", "tuft-1", "tuft-2", "flowers", "pebbles"), 1.5, 0.62, 1),
    ),
    "colony": Ground(
        ((92, 78, 102), (130, 102, 110), (164, 130, 118)),
        Scatter(("crater", "crack", "pebbles", "crack", "pebbles", "sprouts"), 2.3, 1.15, 1),
        alien=True,
    ),
    "field": Ground(
        ((116, 144, 82), (144, 162, 92), (176, 174, 106)),
        Scatter(("tuft-1", "tuft-2", "tuft-1", "flowers"), 1.4, 0.6, 1),
        detail=0.27,
        grid=True,
    ),
}

_CLOTH_PIXELS, _CLOTH_INCHES = 384, 48
_GRAIN_PIXELS = 384
_WOOD: Color = (96, 64, 40)


@cached(megabytes=0.7)
def _cloth(ground: Ground) -> Surface:
    shade = clouds(_CLOTH_PIXELS, 1, {5: 1, 11: 0.8, 23: 0.5, 47: 0.32, 97: 0.16})
    dark, middle, light = ground.colors
    ramp = [mix(dark, middle, step / 128) for step in range(128)]
    ramp += [mix(middle, light, step / 128) for step in range(128)]
    cloth = Surface(shade.shape, depth=32)
    steps = np.clip(128 + 48 * shade, 0, 255).astype(np.uint8)
    pygame.surfarray.blit_array(cloth, np.array(ramp, np.uint8)[steps])
    return cloth


def paint_cloth(surface: Surface, ground: Ground, view: View) -> None:
    """Cover the surface's clip with the ground's broad patches of color."""
    box = surface.get_clip()
    step = _CLOTH_PIXELS / (_CLOTH_INCHES * ground.detail * view.scale)
    columns = ((np.arange(box.left, box.right) - view.offset[0]) * step).astype(int)
    rows = ((np.arange(box.top, box.bottom) - view.offset[1]) * step).astype(int)
    cloth = pygame.surfarray.pixels2d(_cloth(ground)).T
    for top in range(0, box.height, 64):  # in bands, so that no second screenful is held
        used, repeats = np.unique(rows[top : top + 64], return_inverse=True)
        lines = cloth.take(used, axis=0, mode="wrap").take(columns % _CLOTH_PIXELS, axis=1)
        band = Surface((box.width, len(repeats)), depth=32)
        lines.take(repeats, axis=0, out=pygame.surfarray.pixels2d(band).T, mode="clip")
        surface.blit(band, (box.left, box.top + top))


@cache
def _grain() -> Surface:
    shade = clouds(_GRAIN_PIXELS, 2, {13: 0.4, 37: 0.5, 89: 0.7, 191: 1, 384: 0.7})
    gray = np.clip(236 + 7.5 * shade, 0, 255).astype(np.uint8)
    grain = Surface(shade.shape, depth=32)
    pygame.surfarray.blit_array(grain, np.dstack([gray] * 3))
    return grain


def paint_grain(surface: Surface, view: View) -> None:
    """Add fine noise to all that is painted so far. It scales with the zoom, up to double."""
    size = round(_GRAIN_PIXELS * 2 ** (math.log2(view.scale) % 1))
    tile = pygame.transform.smoothscale(_grain(), (size, size))
    box = surface.get_clip()
    left = box.left - (box.left - round(view.offset[0])) % size
    top = box.top - (box.top - round(view.offset[1])) % size
    for x in range(left, box.right, size):
        for y in range(top, box.bottom, size):
            surface.blit(tile, (x, y), special_flags=pygame.BLEND_RGB_MULT)


def paint_grid(surface: Surface, view: View) -> None:
    """Paint faint lines between the squares."""
    box = surface.get_clip()
    left, top, right, bottom = view.inches(box)
    width = 1 if view.scale < 70 else 2
    down, across = Surface((width, box.height)), Surface((box.width, width))
    down.set_alpha(52)
    across.set_alpha(52)
    for x in range(math.ceil(left), math.ceil(right)):
        surface.blit(down, (round(view.offset[0] + x * view.scale) - width // 2, box.top))
    for y in range(math.ceil(top), math.ceil(bottom)):
        surface.blit(across, (box.left, round(view.offset[1] + y * view.scale) - width // 2))


def paint_frame(surface: Surface, table: Rect, width: int) -> None:
    """Paint a wooden frame, `width` pixels wide, round the table's rectangle."""
    near = surface.get_clip().inflate(4 * width, 4 * width)
    if width <= 0 or not (table := table.clip(near)):
        return
    streaks = uniform(width, 5)
    for step in range(width):
        wood = mix(_WOOD, (140, 98, 60), float(streaks[step]) * 0.6)
        if step in (0, width - 1):
            wood = mix(wood, BLACK, 0.55)
        rail = table.inflate(2 * step + 2, 2 * step + 2)
        corners = [(x, y) for x in (rail.left, rail.right - 1) for y in (rail.top, rail.bottom - 1)]
        top_left, bottom_left, top_right, bottom_right = corners
        pygame.draw.lines(surface, wood, False, [bottom_left, top_left, top_right])
        shaded = mix(wood, BLACK, 0.2)
        pygame.draw.lines(surface, shaded, False, [bottom_left, bottom_right, top_right])
    studs = table.inflate(width, width)
    for corner in (studs.topleft, studs.topright, studs.bottomleft, studs.bottomright):
        shapes.disc(surface, (200, 164, 88), corner, width / 5)
