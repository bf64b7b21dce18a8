"""Choosing a color: from swatches, or from a field of all shades beside a bar of hues."""

import colorsys
from collections.abc import Callable
from functools import partial

import numpy as np
import pygame
from pygame import Event, FRect, Rect, Surface

from skirmish.ui.art import shapes
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import BORDER, INK, IVORY, MUTED, Color
from skirmish.ui.toolkit.controls import ARROWS, Callback, Control
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.ui import Ui

_KEY_STEP = 0.04


def swatch(
    ui: Ui, rect: FRect, label: str, colors: tuple[Color, ...], action: Callback, *, chosen: bool
) -> None:
    """Draw a button that shows a color, with any second color as a band across it."""
    state = ui.add(Control(label, ui.px(rect), action, tip=label))
    if chosen or state.pointed:
        ui.panel(rect.inflate(4, 4), IVORY if chosen else MUTED, None, 7)
    ui.panel(rect, colors[0], INK if chosen or state.pointed else BORDER, 5)
    for color in colors[1:]:
        band = inset(rect, 1, rect.height * 0.38).move(0, rect.height * 0.18)
        ui.surface.fill(color, ui.px(band))


class ColorPicker:
    """Calls `change` with each color during a drag, and `finish` when the drag ends."""

    def __init__(self, change: Callable[[Color], object], finish: Callback) -> None:
        self._change, self._finish = change, finish
        # Hue, saturation and value are kept, since a gray does not say what its hue is.
        self._hsv = (0.0, 0.0, 0.0)

    def draw(self, ui: Ui, rect: FRect, color: Color) -> None:
        if color != _rgb(*self._hsv):
            self._hsv = colorsys.rgb_to_hsv(*(each / 255 for each in color))
        hue, saturation, value = self._hsv
        field, bar = (ui.px(each) for each in across(rect, None, 24))
        parts = (
            ("Shade", field, _shades(field.size, hue), (saturation, 1 - value), self._set_shade),
            ("Hue", bar, _hues(bar.size), (0.5, hue), self._set_hue),
        )
        for label, box, picture, (x, y), set_place in parts:
            drag, keys = partial(self._drag, box, set_place), partial(_nudge, x, y, set_place)
            ui.add(Control(label, box, keys=keys, point=drag))
            ui.surface.blit(picture, box)
            marker = (box.left + x * box.width, box.top + y * box.height)
            shapes.ring(ui.surface, INK, marker, 7 * ui.scale, 4 * ui.scale)
            shapes.ring(ui.surface, IVORY, marker, 6 * ui.scale, 2 * ui.scale)

    def _drag(self, box: Rect, set_place: Callable[[float, float], object], event: Event) -> None:
        x, y = event.pos
        set_place(_share((x - box.left) / box.width), _share((y - box.top) / box.height))
        if event.type == pygame.MOUSEBUTTONUP:
            self._finish()

    def _set_shade(self, x: float, y: float) -> None:
        self._hsv = (self._hsv[0], x, 1 - y)
        self._change(_rgb(*self._hsv))

    def _set_hue(self, x: float, y: float) -> None:
        self._hsv = (y, *self._hsv[1:])
        self._change(_rgb(*self._hsv))


def _nudge(x: float, y: float, set_place: Callable[[float, float], object], event: Event) -> bool:
    if event.type != pygame.KEYDOWN or event.key not in ARROWS:
        return False
    right, down = ARROWS[event.key]
    set_place(_share(x + right * _KEY_STEP), _share(y + down * _KEY_STEP))
    return True


def _share(value: float) -> float:
    return min(1, max(0, value))


def _rgb(hue: float, saturation: float, value: float) -> Color:
    red, green, blue = (round(255 * each) for each in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue


@cached(megabytes=0.1)
def _shades(size: tuple[int, int], hue: float) -> Surface:
    """Every color of a hue: stronger to the right, and darker downward."""
    row = np.linspace((255, 255, 255), _rgb(hue, 1, 1), size[0], dtype=np.float32)
    values = np.linspace(1, 0, size[1], dtype=np.float32)
    return pygame.surfarray.make_surface((row[:, None] * values[None, :, None]).astype(np.uint8))


@cached(megabytes=0.1)
def _hues(size: tuple[int, int]) -> Surface:
    bar = Surface(size)
    for y in range(size[1]):
        bar.fill(_rgb(y / size[1], 1, 1), (0, y, size[0], 1))
    return bar
