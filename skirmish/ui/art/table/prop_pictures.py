"""The pictures of props. Each design is drawn once, and scaled to the size that is needed."""

import math
from collections import OrderedDict
from typing import NamedTuple

import pygame
from PIL import Image
from pygame import Rect, Surface, transform

from skirmish.geometry.points import Point
from skirmish.miniatures.render.picture import TRUE_GROUND, layers
from skirmish.scenery.props.prop import Design, is_plant, model_of
from skirmish.scenery.style import Style

_MAX_BYTES = 6_000_000  # at 50 pixels to the inch; a closer view may keep more
_MIN_SCALE, _MAX_SCALE = 12, 170  # pixels to the inch at which a design is drawn
_MAX_PIXELS = 900  # across a picture; a larger one is stretched
_OUTLINE_OPACITY = 0.42  # fainter than a figure's, so that figures stand out


class Layer(NamedTuple):
    surface: Surface
    box: tuple[float, float, float, float]  # left, top, width, height in inches from the origin

    def place(self, origin: Point, scale: float) -> Rect:
        left, top, width, height = (each * scale for each in self.box)
        size = (max(1, round(width)), max(1, round(height)))
        return Rect((math.floor(origin[0] + left + 0.5), math.floor(origin[1] + top + 0.5)), size)

    def scaled(self, size: tuple[int, int]) -> Surface:
        return transform.smoothscale(self.surface, size)


class PropPicture(NamedTuple):
    body: Layer
    shadow: Layer
    mask: pygame.Mask  # of the body
    height: float  # of the model, in inches
    scale: float  # the greatest that the picture is good for

    @property
    def bytes(self) -> int:
        return sum(4 * each.surface.width * each.surface.height for each in self[:2]) + 1000


_kept: OrderedDict[tuple[Design, float, Style], PropPicture] = OrderedDict()


def picture_of(design: Design, degrees: float, style: Style, scale: float) -> PropPicture:
    """A picture of a design that is sharp at `scale` pixels to the inch. Not for two threads."""
    key = (design, degrees, style)
    picture = _kept.get(key)
    if picture is None or picture.scale * 1.12 < min(scale, _MAX_SCALE):
        # With some to spare, so that a small zoom or a larger tree needs no new picture.
        picture = _kept[key] = _draw(design, degrees, style, max(_MIN_SCALE, scale * 1.2))
        spare = _MAX_BYTES * max(1, scale / 50) ** 2 - sum(each.bytes for each in _kept.values())
        _kept.move_to_end(key)
        while spare < 0 and len(_kept) > 1:
            spare += _kept.popitem(last=False)[1].bytes
    _kept.move_to_end(key)
    return picture


def _draw(design: Design, degrees: float, style: Style, wanted: float) -> PropPicture:
    scale = min(wanted, _MAX_SCALE)
    model = model_of(design, style, scale)
    across = 2 * math.hypot(*abs(model.points[:2]).max(1)) + model.points[2].max()
    scale = min(scale, _MAX_PIXELS / float(across))
    oversampling = 3 if scale < 30 and across < 5 else 2
    outline = 0 if is_plant(design) else _OUTLINE_OPACITY  # it would blacken thin stalks
    body, shadow, origin = layers(model, scale, degrees, TRUE_GROUND, True, oversampling, outline)
    assert shadow
    solid = _layer(body, origin, scale, 1)
    mask, height = pygame.mask.from_surface(solid.surface), float(model.points[2].max())
    return PropPicture(solid, _layer(shadow, origin, scale, 2), mask, height, wanted)


def _layer(image: Image.Image, origin: tuple[int, int], scale: float, reduction: int) -> Layer:
    left, top, right, bottom = box = image.getbbox() or (0, 0, 1, 1)
    image = image.crop(box).reduce(reduction)
    pixels = pygame.image.frombuffer(image.tobytes(), image.size, "RGBA")
    surface = pixels.convert(Surface((1, 1), pygame.SRCALPHA))  # the screen's byte order is quicker
    x, y = (left - origin[0]) / scale, (top - origin[1]) / scale
    return Layer(surface, (x, y, (right - left) / scale, (bottom - top) / scale))
