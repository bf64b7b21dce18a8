"""Paints a part of the table, of any shape, in a translucent color."""

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from skirmish.ui.art.palette import INK, Color
from skirmish.ui.art.view import View

_BAND = 256  # rows that are tinted at once, so that no second screenful is held


def paint_shape(
    surface: Surface, view: View, shape: BaseGeometry, color: Color, alpha: int, width: float
) -> None:
    """Tint the ground that a shape covers, and draw its outline so many pixels wide."""
    if not (rings := _rings(view, shape)):
        return
    box = view.pixels(shape.bounds).inflate(2, 2).clip(surface.get_clip())
    layer = Surface((box.width, min(box.height, _BAND)), pygame.SRCALPHA)
    for top in range(box.top, box.bottom, _BAND):
        layer.fill(0)
        for points, is_hole in rings:
            corners = (points - (box.left, top) + 0.5).tolist()
            pygame.draw.polygon(layer, (*color, 0 if is_hole else alpha), corners)
        surface.blit(layer, (box.left, top))
    paint_outline(surface, view, shape, color, width)


def paint_outline(
    surface: Surface,
    view: View,
    shape: BaseGeometry,
    color: Color,
    width: float,
    *,
    edged: bool = False,
) -> None:
    """Draw a shape's outline. One that is `edged` has a dark line beside it, to show on snow."""
    thick = max(1, round(width))
    for points, _ in _rings(view, shape):
        if edged:
            pygame.draw.aalines(surface, INK, False, (points + thick).tolist())
        for nudge in range(thick):
            pygame.draw.aalines(surface, color, False, np.add(points, (nudge, 0)).tolist())
            if nudge:
                pygame.draw.aalines(surface, color, False, np.add(points, (0, nudge)).tolist())


def _rings(view: View, shape: BaseGeometry) -> list[tuple[NDArray[np.float64], bool]]:
    """The pixels of each of a shape's outlines, and whether it is a hole."""
    if isinstance(shape, shapely.Polygon) and shape.area and not shape.interiors:
        return [(view.project(shapely.get_coordinates(shape)), False)]
    # An island may lie in another part's hole, so the outermost go first.
    parts = sorted(shapely.get_parts(shape), key=lambda each: -each.envelope.area)
    return [
        (view.project(shapely.get_coordinates(ring)), number > 0)
        for part in parts
        for number, ring in enumerate(shapely.get_rings(part))
    ]
