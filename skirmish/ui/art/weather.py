"""Painting weather over a table's ground. Figures are drawn afterwards, so they stay clear."""

from collections.abc import Collection, Sequence
from math import ceil, floor
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import SRCALPHA, Rect, Surface, transform

from skirmish.geometry.points import Point
from skirmish.ui.art import shapes
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import Color
from skirmish.ui.art.view import View

Size = tuple[float, float]  # a table's width and height

_NIGHT, _TORCH, _RAIN = (110, 122, 184), (255, 236, 196), (196, 206, 222)  # multiply the ground
_TORCH_RADII = 4.5  # how far a figure's light reaches, in radii of a small base
_MAX_TORCH = 400  # pixels
_TEXELS = 512  # along the longer side of a table's patches
_TILE = 256  # units across the repeated picture of raindrops or snowflakes
# The color of each kind's patches, their width in texels, and their least and greatest opacity.
_PATCHES: dict[str, tuple[Color, int, int, int]] = {
    "mud": ((74, 52, 30), 26, 25, 175),
    "snow": ((240, 245, 252), 34, 70, 165),
    "fog": ((218, 224, 230), 90, 55, 175),
}


def paint_weather(
    surface: Surface,
    view: View,
    size: Size,
    kinds: Collection[str],
    lights: Sequence[tuple[Point, float]] = (),
    unit: float = 1,
) -> None:
    """Paint some kinds of weather. At night, the ground is lit round each base of `lights`."""
    box = view.pixels((0, 0, *size)).clip(surface.get_clip())
    if not (box and kinds):
        return
    if patchy := tuple(kind for kind in _PATCHES if kind in kinds):
        surface.blit(_visible_patches(patchy, size, view, tuple(box)), box)
    if "rain" in kinds:
        surface.fill(_RAIN, box, pygame.BLEND_RGB_MULT)
    if "night" in kinds:
        light = _light(view, tuple(box), tuple(lights))
        surface.blit(light, box, special_flags=pygame.BLEND_RGB_MULT)
    for kind in ("rain", "snow"):
        if kind in kinds:
            tile = _falling(kind, unit)
            for left in range(box.left, box.right, tile.width):
                for top in range(box.top, box.bottom, tile.height):
                    surface.blit(tile, (left, top), (0, 0, box.right - left, box.bottom - top))


@cached(megabytes=1)
def _light(view: View, box: tuple[int, ...], lights: tuple[tuple[Point, float], ...]) -> Surface:
    """What night multiplies a box of pixels by."""
    light = Surface(box[2:], depth=32)
    light.fill(_NIGHT)
    for at, radius in lights:
        reach = min(_MAX_TORCH, (radius + (_TORCH_RADII - 1) * min(radius, 0.5)) * view.scale)
        torch, (x, y) = _torch(4 * ceil(reach / 4)), view.pixel(at)
        place = torch.get_rect(center=(x - box[0], y - box[1]))
        light.blit(torch, place, special_flags=pygame.BLEND_RGB_MAX)
    return light


@cached(megabytes=6)
def _torch(radius: int) -> Surface:
    steps = np.linspace(-1, 1, 64)
    share = np.clip(1.5 * (1 - np.hypot(*np.meshgrid(steps, steps))), 0, 1)
    share = (share * share * (3 - 2 * share))[..., None]
    colors = np.array(_NIGHT) * (1 - share) + np.array(_TORCH) * share
    small = pygame.surfarray.make_surface(colors.astype(np.uint8)).convert(Surface((1, 1), 0, 32))
    return transform.smoothscale(small, (2 * radius, 2 * radius))


@cached(megabytes=1)
def _visible_patches(
    kinds: tuple[str, ...], size: Size, view: View, box: tuple[int, ...]
) -> Surface:
    """The part of a table's patches that a box of pixels shows."""
    whole, table = _patches(kinds, size, view.turns), view.pixels((0, 0, *size))
    across, down = table.width / whole.width, table.height / whole.height
    shown = Rect(box).move(-table.left, -table.top)
    left, top = floor(shown.left / across), floor(shown.top / down)
    part = Rect(left, top, ceil(shown.right / across) - left, ceil(shown.bottom / down) - top)
    part = part.clip(whole.get_rect())
    scaled = transform.smoothscale(
        whole.subsurface(part), (ceil(part.width * across), ceil(part.height * down))
    )
    return scaled.subsurface(shown.move(-left * across, -top * down).clip(scaled.get_rect()))


@cached(megabytes=4)
def _patches(kinds: tuple[str, ...], size: Size, turns: int) -> Surface:
    """A picture of a whole table's mud, snow and fog."""
    width, height = (max(1, round(_TEXELS * each / max(size))) for each in size)
    whole = Surface((width, height), SRCALPHA)
    for kind in kinds:
        color, patch, least, most = _PATCHES[kind]
        layer = Surface((width, height), SRCALPHA)
        layer.fill(color)
        contrast = 2.2 if kind == "fog" else 5
        share = np.clip(0.5 + contrast * (_noise(width, height, patch) - 0.5), 0, 1)
        pygame.surfarray.pixels_alpha(layer)[:] = least + (most - least) * share
        whole.blit(layer)
    return transform.rotate(whole, -90 * turns)


def _noise(width: int, height: int, patch: int) -> NDArray[np.float64]:
    """Smooth random values from 0 to 1, in patches about that wide with finer detail on them."""
    random, total = np.random.default_rng(patch), np.zeros((width, height))
    for octave, weight in enumerate((0.5, 0.27, 0.15, 0.08)):
        cell = max(2, patch >> octave)
        coarse = random.integers(0, 256, (width // cell + 2, height // cell + 2, 1), np.uint8)
        picture = pygame.surfarray.make_surface(coarse.repeat(3, 2)).convert(Surface((1, 1), 0, 32))
        smooth = transform.smoothscale(picture, (width, height))
        total += weight * pygame.surfarray.array_red(smooth) / 255
    return total


@cached(megabytes=2)
def _falling(kind: str, unit: float) -> Surface:
    """A tile of raindrops or snowflakes."""
    size, random = round(_TILE * unit), Random(kind)
    tile = Surface((size, size), SRCALPHA)
    for _ in range(46):
        x, y = (random.uniform(8, _TILE - 8) * unit, random.uniform(2, _TILE - 18) * unit)
        if kind == "snow":
            shapes.disc(tile, (255, 255, 255), (x, y), random.uniform(1, 2.2) * unit, 220)
        else:
            length = random.uniform(9, 16) * unit
            end = (x - length / 3, y + length)
            pygame.draw.line(tile, (214, 228, 250, 130), (x, y), end, max(1, round(unit)))
    return tile
