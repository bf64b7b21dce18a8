"""Drawing a move that the coach suggests."""

import math
from typing import Any

from skirmish.coach.hint import Hint
from skirmish.coach.sketch import Sketch
from skirmish.geometry.points import Polyline, ahead, bearing
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import INK, Color
from skirmish.ui.battle.tools.drawing import FIRE
from skirmish.ui.board.pen import Pen

ADVICE: Color = (120, 240, 255)  # differs from the sides, the ground and the player's own arrows
_MAX_ARROWS = 6  # more routes than this are drawn faintly
_MIN_MOVE = 0.05  # inches; a shorter move is a turn on the spot


def draw_sketch(pen: Pen, sketch: Sketch, color: Color = ADVICE, *, arrived: bool = True) -> None:
    """Draw a sketch's routes and attacks and, if `arrived`, its figures where they would end."""
    for blast in sketch.blasts:
        pen.disc(blast.center, blast.diameter / 2, FIRE)
    for figure in sketch.idle:
        pen.halo(figure, color)
    for figure, path in sketch.moves:
        if math.dist(path[0], path[-1]) > _MIN_MOVE or len(path) > 2:
            _draw_route(pen, figure, path, color, faint=len(sketch.moves) > _MAX_ARROWS)
    moved = [figure for figure, _ in sketch.moves] if arrived else []
    pen.figures(moved)
    for figure in moved:
        pen.halo(figure, color)
    for figure, target in sketch.arrows:
        pen.aim(figure, target, color)


def draw_mentioned(pen: Pen, hint: Hint) -> None:
    for figure in hint.mentioned:
        pen.halo(figure, ADVICE)
        pen.caption(figure, figure.label, color=ADVICE)


def _draw_route(
    pen: Pen, figure: Figure[Any], path: Polyline, color: Color, *, faint: bool
) -> None:
    """Draw a route from the rim of its figure, so that the figure stays clear."""
    start = min(pen.size(figure) / 2 / pen.camera.scale, math.dist(path[0], path[1]) / 2)
    path = (ahead(path[0], bearing(path[0], path[1]), start), *path[1:])
    if faint:
        pen.line(path, color, 1.2, 4)
        shapes.disc(pen.ui.surface, color, pen.camera.pixel(path[-1]), 3 * pen.ui.scale)
        return
    pen.line(path[:-1], INK, 4.5)
    pen.arrow(path[-2], path[-1], color, 3)
    pen.line(path[:-1], color, 3)
