"""What the coach draws: a move on the table, a banner over it, and stars."""

import math
from typing import Any

from pygame import FRect

from skirmish.coach.hint import Hint
from skirmish.coach.practice.drill import MAX_STARS
from skirmish.coach.sketch import Sketch
from skirmish.geometry.points import Point, Polyline, ahead, bearing
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BORDER, GOLD, INK, PANEL, Color, mix
from skirmish.ui.battle.layout import GAP, Layout
from skirmish.ui.battle.tools.sketch import FIRE
from skirmish.ui.board.pen import Pen
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

ADVICE: Color = (120, 240, 255)  # unlike the sides, the ground and the player's own arrows
BANNER_HEIGHT = 104
_MOST_ARROWS = 6  # more routes than this are drawn faintly
_LEAST_LEG = 0.05  # inches; a shorter move is a turn on the spot


def draw_sketch(pen: Pen, sketch: Sketch, color: Color = ADVICE, *, arrived: bool = True) -> None:
    """`arrived` shows the figures where they would end."""
    for blast in sketch.blasts:
        pen.disc(blast.center, blast.diameter / 2, FIRE)
    for figure in sketch.idle:
        pen.halo(figure, color)
    for figure, path in sketch.moves:
        if math.dist(path[0], path[-1]) > _LEAST_LEG or len(path) > 2:
            _draw_route(pen, figure, path, color, faint=len(sketch.moves) > _MOST_ARROWS)
    for figure, _ in sketch.moves if arrived else ():
        pen.token(figure)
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
    """It leaves the emblem that it starts from clear."""
    start = min(pen.size(figure) / 2 / pen.camera.scale, math.dist(path[0], path[1]) / 2)
    path = (ahead(path[0], bearing(path[0], path[1]), start), *path[1:])
    if faint:
        pen.line(path, color, 1.2, 4)
        shapes.disc(pen.ui.surface, color, pen.camera.pixel(path[-1]), 3 * pen.ui.scale)
        return
    pen.line(path[:-1], INK, 4.5)
    pen.arrow(path[-2], path[-1], color, 3)
    pen.line(path[:-1], color, 3)


def below_banner(layout: Layout) -> tuple[FRect, Layout]:
    """A banner over the table, and the layout that leaves room for it."""
    column = Column(layout.table, GAP)
    return column.take(BANNER_HEIGHT), layout._replace(table=column.rest)


def draw_banner(ui: Ui, box: FRect, title: str, text: str, tools: float) -> FRect:
    """Returns `tools` units of room beside the title."""
    ui.panel(box, mix(PANEL, ADVICE, 0.07), mix(PANEL, ADVICE, 0.6))
    column = Column(inset(box, 14, 7), 3)
    row = column.take(28)
    ui.text((*row.topleft, row.width - tools - 8, row.height), title, 18, ADVICE, "bold")
    sizes = (each for each in (15, 14) if ui.height_of(text, row.width, each) <= column.rest.height)
    ui.paragraph(column.rest, text, next(sizes, 13))
    return FRect(row.right - tools, row.top, tools, row.height)


def draw_stars(ui: Ui, row: FRect, earned: int) -> None:
    """From the left of the row, and as tall as it."""
    for number in range(MAX_STARS):
        center = (row.left + row.height * (0.5 + 1.1 * number), row.centery)
        color = GOLD if number < earned else BORDER
        shapes.polygon(ui.surface, color, _star(center, row.height / 2, ui.scale))


def _star(center: Point, radius: float, scale: float) -> list[Point]:
    tips = [(math.tau * n / 10, radius * (0.45 if n % 2 else 1)) for n in range(10)]
    x, y = center
    return [
        ((x + out * math.sin(way)) * scale, (y - out * math.cos(way)) * scale) for way, out in tips
    ]
