"""Changed copies of a figure's pictures: stretched, faded, dimmed, lit up or partly erased."""

import numpy as np
from pygame import (
    BLEND_RGB_MULT,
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

_DIMMED = (172, 172, 186)  # what is outside a fight is multiplied by this
_MAX_WHOLE = 700  # pixels across; of a larger picture, only the visible part is stretched


def stretched(picture: Surface, origin: Point, at: Point, factor: float, view: Rect) -> Blit:
    """A picture enlarged by a factor, and placed so that its `origin` falls `at` a pixel."""
    left, top = at[0] - origin[0] * factor, at[1] - origin[1] * factor
    if factor == 1:
        return picture, (round(left), round(top))
    if picture.width * factor <= _MAX_WHOLE:
        return _scaled(picture, factor), (round(left), round(top))
    seen = Rect([each / factor for each in view.move(-left, -top)]).inflate(4, 4)
    part = seen.clip(picture.get_rect()) or Rect(0, 0, 0, 0)
    corner = (round(left + part.left * factor), round(top + part.top * factor))
    return _scaled(picture, factor, tuple(part)), corner


@cached(megabytes=0.4, elastic=True)
def _scaled(picture: Surface, factor: float, part: tuple[int, ...] = ()) -> Surface:
    source = picture.subsurface(part) if part else picture
    return transform.smoothscale(source, [round(each * factor) for each in source.size])


def faded(picture: Surface, opacity: float) -> Surface:
    """A translucent copy of a picture, or the picture itself at an opacity of 1."""
    return picture if opacity >= 1 else _with_alpha(picture, round(255 * max(0, opacity)))


@cached(megabytes=0.2, elastic=True)
def _with_alpha(picture: Surface, alpha: int) -> Surface:
    copy = picture.copy()
    copy.fill((*WHITE, alpha), special_flags=BLEND_RGBA_MULT)
    return copy


@cached(megabytes=0.2, elastic=True)
def dulled(picture: Surface) -> Surface:
    """A copy of a picture with about half of its color."""
    copy = picture.copy()
    colors = surfarray.pixels3d(copy)
    colors[:] = colors // 2 + surfarray.pixels_red(transform.grayscale(picture))[..., None] // 2
    return copy


def dim(surface: Surface) -> None:
    """Darken a surface in place."""
    surface.fill(_DIMMED, special_flags=BLEND_RGB_MULT)


@cached(megabytes=0.2, elastic=True)
def dimmed(picture: Surface) -> Surface:
    """A darker copy of a picture."""
    dim(copy := picture.copy())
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


@cached(megabytes=0.2, elastic=True)
def _erased(picture: Surface, cover: Surface, corner: tuple[int, int]) -> Surface:
    copy = picture.copy()
    if both := copy.get_rect().clip(cover.get_rect(topleft=corner)):
        hidden = surfarray.pixels_alpha(cover.subsurface(both.move(-corner[0], -corner[1])))
        np.putmask(surfarray.pixels_alpha(copy.subsurface(both)), hidden >= SOLID, 0)
    return copy
