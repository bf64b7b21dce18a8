"""Paints a part of the table, of any shape, in a translucent color."""

from itertools import product

import pygame
import shapely
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from skirmish.ui.art.palette import Color
from skirmish.ui.art.view import View

_BAND = 256  # rows that are tinted at once, so that no second screenful is held


def paint_shape(
    surface: Surface, view: View, shape: BaseGeometry, color: Color, alpha: int, width: float
) -> None:
    """Tint the ground that a shape covers, and draw its outline so many pixels wide."""
    # An island may lie in another part's hole, so the outermost go first.
    parts = sorted(shapely.get_parts(shape), key=lambda each: -each.envelope.area)
    rings = [
        (view.project(shapely.get_coordinates(ring)), number > 0)
        for part in parts
        for number, ring in enumerate(shapely.get_rings(part))
    ]
    if not rings:
        return
    box = view.pixels(shape.bounds).inflate(2, 2).clip(surface.get_clip())
    layer = Surface((box.width, min(box.height, _BAND)), pygame.SRCALPHA)
    for top in range(box.top, box.bottom, _BAND) if alpha else ():
        layer.fill(0)
        for points, is_hole in rings:
            corners = (points - (box.left, top) + 0.5).tolist()
            pygame.draw.polygon(layer, (*color, 0 if is_hole else alpha), corners)
        surface.blit(layer, (box.left, top))
    for (points, _), nudge in product(rings, product(range(round(width)), repeat=2)):
        pygame.draw.aalines(surface, color, False, (points + nudge).tolist())
