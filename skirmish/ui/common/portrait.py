"""A figure's portrait, off the table: in a list, on a card or in a heading."""

from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Surface

from skirmish.miniatures import ArmyColors
from skirmish.tabletop.figures import Profile
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import RAISED
from skirmish.ui.toolkit.layout import centered
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from PIL.Image import Image

_SMALL = 64  # units, under which a portrait shows a person's bust
_CORNER, _LARGEST_CORNER = 0.14, 10  # a corner's radius, as a share of the size and in units


def draw_portrait(ui: Ui, rect: FRect, profile: Profile, colors: ArmyColors | None) -> None:
    """Draw a figure's miniature or photo, as the largest square that fits the rectangle.

    `colors` are its side's, from `Table.colors` or `Scenario.colors`, or else its army's.
    """
    length = min(rect.size)
    box, size = centered(rect, length, length), round(length * ui.scale)
    if size < 1 or not ui.is_visible(box):
        return
    corner, small = min(length * _CORNER, _LARGEST_CORNER), length < _SMALL
    colors = colors or ArmyColors()
    if picture := ui.slow_picture(make_portrait, profile, colors, size, corner * ui.scale, small):
        shapes.centered(ui.surface, picture, ui.px(box).center)
    else:
        ui.panel(box, RAISED, None, corner)


def surface_of(image: "Image") -> Surface:
    """An RGBA image of Pillow's as a surface."""
    return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")


def make_portrait(
    profile: Profile, colors: ArmyColors, size: int, corner: float, small: bool
) -> Surface:
    """A portrait with rounded corners, in pixels. This is slow, and any thread may call it."""
    from skirmish.storage.images.portraits import on_backdrop, portrait_of, rounded  # slow to load

    picture = on_backdrop(portrait_of(profile, colors, size, small=small))
    return surface_of(rounded(picture, corner))
