"""Changed copies of a figure's pictures: stretched, faded, lit up or partly erased."""

import math

import numpy as np
from pygame import (
    BLEND_RGBA_MULT,
    Rect,
    Surface,
    surfarray,
    transform,
)

from skirmish.geometry.points import Point
from skirmish.ui.art.cache import cached
from skirmish.ui.art.figures.miniatures import SOLID
from skirmish.ui.art.palette import WHITE, Color

Blit = tuple[Surface, tuple[int, int]]  # a picture, and the pixel of its top left corner

_MAX_WHOLE = 700  # pixels across; of a larger picture, only the visible part is stretched


def stretched(picture: Surface, origin: Point, at: Point, factor: float, view: Rect) -> Blit:
    """A picture enlarged by a factor, and placed so that its `origin` falls `at` a pixel."""
    part = picture.get_rect()
    if max(part.size) * factor > _MAX_WHOLE:
        left, top = (origin[axis] + (view[axis] - at[axis]) / factor for axis in (0, 1))
        seen = Rect(left, top, math.ceil(view.width / factor), math.ceil(view.height / factor))
        part = part.clip(seen.inflate(4, 4))
    size = (round(part.width * factor), round(part.height * factor))
    corner = (
        round(at[0] - (origin[0] - part.left) * factor),
        round(at[1] - (origin[1] - part.top) * factor),
    )
    return picture if size == picture.size else _scaled(picture, tuple(part), size), corner


@cached(megabytes=1, elastic=True)
def _scaled(picture: Surface, part: tuple[int, ...], size: tuple[int, int]) -> Surface:
    return transform.smoothscale(picture.subsurface(part), size)


@cached(megabytes=0.5, elastic=True)
def faded(picture: Surface, alpha: int) -> Surface:
    """A translucent copy of a picture."""
    copy = picture.copy()
    copy.fill((*WHITE, alpha), special_flags=BLEND_RGBA_MULT)
    return copy


@cached(megabytes=0.5, elastic=True)
def dulled(picture: Surface) -> Surface:
    """A copy of a picture with about half of its color."""
    copy = picture.copy()
    colors = surfarray.pixels3d(copy)
    colors[:] = colors // 2 + surfarray.pixels_red(transform.grayscale(picture))[..., None] // 2
    return copy


def lit(picture: Surface, color: Color, share: float) -> Surface:
    """A copy of a miniature's picture, mixed with a share of a color. Its shadow stays dark."""
    copy = picture.copy()
    colors, solid = surfarray.pixels3d(copy), surfarray.pixels_alpha(copy) >= SOLID
    colors[solid] = colors[solid] * (1 - share) + np.multiply(color, share)
    return copy


def behind(blit: Blit, miniature: Blit) -> Blit:
    """A picture without the part that a miniature hides, so that it can be drawn after it."""
    (picture, (left, top)), (cover, (x, y)) = blit, miniature
    return _erased(picture, cover, (x - left, y - top)), (left, top)


@cached(megabytes=0.5, elastic=True)
def _erased(picture: Surface, cover: Surface, corner: tuple[int, int]) -> Surface:
    copy = picture.copy()
    if both := copy.get_rect().clip(cover.get_rect(topleft=corner)):
        hidden = surfarray.pixels_alpha(cover.subsurface(both.move(-corner[0], -corner[1])))
        np.putmask(surfarray.pixels_alpha(copy.subsurface(both)), hidden >= SOLID, 0)
    return copy
