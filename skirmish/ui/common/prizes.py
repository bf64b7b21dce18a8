"""Drawing the things that figures carry: on the ground, or beside their carriers."""

from collections.abc import Iterable
from typing import Any

from pygame import Surface, Vector2

from skirmish.engine.prizes import PICK_UP_RANGE, Prize
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import GOLD, INK
from skirmish.ui.board.pen import Pen

_INCHES, _SQUARES = 1.2, 0.6  # across a prize that lies on an open table, and on a grid
_RING_ON_GRID = 0.42  # squares
_MIN_SIZE, _MAX_CARRIED = 20, 44  # units


@cached(megabytes=2)
def prize_picture(model: str, size: int) -> Surface:
    return svg.sprite(f"prizes/{model}", size)


def prize_size(pen: Pen) -> float:
    """How many pixels across a prize on the ground is."""
    size = (_SQUARES if pen.grid else _INCHES) * pen.camera.scale
    return max(size, min(_MIN_SIZE * pen.ui.scale, 2 * size))


def draw_loose_prizes(pen: Pen, prizes: Iterable[Prize]) -> None:
    """Draw the prizes that lie on the ground. Call this before the figures are drawn."""
    for prize in prizes:
        if prize.is_loose:
            draw_loose_prize(pen, prize.model, prize.at)


def draw_carried_prizes(pen: Pen, prizes: Iterable[Prize]) -> None:
    """Draw the prizes of the figures that the pen has drawn, wherever it last drew them."""
    for prize in prizes:
        if carrier := pen.drawn.get(prize.carrier or ""):
            _draw_carried_prize(pen, prize.model, carrier)


def draw_loose_prize(pen: Pen, model: str, at: Point) -> None:
    """Draw a prize in a ring. On an open table, a base that touches the ring can pick it up."""
    center, size = Vector2(pen.camera.pixel(at)), prize_size(pen)
    if pen.camera.viewport.inflate(2 * size, 2 * size).collidepoint(center):
        pen.disc(at, _RING_ON_GRID if pen.grid else PICK_UP_RANGE, GOLD, 50)
        shapes.disc(pen.surface, INK, center + Vector2(0, size * 0.1), size * 0.36, 110)
        shapes.centered(pen.surface, prize_picture(model, round(size)), center - (0, size * 0.18))


def _draw_carried_prize(pen: Pen, model: str, carrier: Figure[Any]) -> None:
    """Draw a prize as a badge on the left of its carrier's base."""
    unit, base = pen.ui.scale, pen.size(carrier)
    size = min(_MAX_CARRIED * unit, prize_size(pen) * (0.7 if pen.grid else 0.8))
    offset = Vector2(0.36, 0.36) if pen.grid else Vector2(0.36, -0.3)
    center = Vector2(pen.camera.pixel(carrier.at)) - base * offset
    shapes.disc(pen.surface, INK, center, size * 0.62, 220)
    shapes.ring(pen.surface, GOLD, center, size * 0.62, 2 * unit)
    shapes.centered(pen.surface, prize_picture(model, round(size)), center)
