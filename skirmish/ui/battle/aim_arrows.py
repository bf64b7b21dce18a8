"""The arrows that show who attacks whom, bold enough to be read over a crowd of miniatures."""

from typing import Any

from pygame import Vector2

from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import INK, Color
from skirmish.ui.board.pen import Pen

_CLOSE = 1.2  # inches between bases, up to which an arrow has a thick shaft
_MIN_WIDTH, _MAX_WIDTH = 3, 6.5  # units
_LONG_SHAFT = 0.4  # a long arrow's share of that width, so that it hides little of what it crosses


def is_close(figure: Figure[Any], target: Figure[Any]) -> bool:
    return figure.gap(target) <= _CLOSE


def draw_arrow(
    pen: Pen, figure: Figure[Any], target: Figure[Any], color: Color, weight: float = 1
) -> None:
    """Draw an arrow from a dot on its attacker to well inside its target's base."""
    unit = pen.ui.scale
    start, end = Vector2(pen.camera.pixel(figure.at)), Vector2(pen.camera.pixel(target.at))
    ahead = (end - start or Vector2(0, -1)).normalize()
    size = min(pen.size(figure), pen.size(target))
    width = weight * min(_MAX_WIDTH * unit, max(_MIN_WIDTH * unit, size / 11))
    # Each arrow keeps to its right, or those of two figures that attack each other would overlap.
    aside = ahead.rotate(90) * size * 0.1
    tail = start + aside + ahead * (pen.size(figure) - size * 0.85) / 2
    tip = end + aside - ahead * (pen.size(target) - size * 0.55) / 2
    thickness, edge = (width, 2 * unit) if is_close(figure, target) else (width * _LONG_SHAFT, unit)
    for paint, grown in ((INK, edge), (color, 0)):
        neck, half = tip - ahead * 2.9 * width, ahead.rotate(90)
        shaft, barb = half * (thickness / 2 + grown), half * (1.6 * width + 1.8 * grown)
        back = neck - ahead * grown
        left = [tail - shaft, back - shaft, back - barb]
        right = [back + barb, back + shaft, tail + shaft]
        shapes.polygon(pen.surface, paint, [*left, tip + ahead * 2 * grown, *right])
        shapes.disc(pen.surface, paint, tail, (width + thickness) * 0.48 + grown)
