"""What the coach draws: a move on the table, a banner over it, bars and stars."""

import math

from pygame import FRect

from skirmish.coach.drill import MOST_STARS
from skirmish.coach.sketch import Sketch
from skirmish.table.geometry import Path, Point, ahead, bearing
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, INK, PANEL, Color, mix
from skirmish.ui.art.tokens import GHOST
from skirmish.ui.battle.layout import GAP, Layout
from skirmish.ui.battle.tools.sketch import FIRE
from skirmish.ui.table.pen import Pen
from skirmish.ui.widgets.layout import Column, inset
from skirmish.ui.widgets.ui import Ui

ADVICE: Color = (120, 240, 255)  # unlike the sides, the ground and the player's own arrows
BANNER_HEIGHT = 102
_LEAST_LEG = 0.05  # inches; a shorter move is a turn on the spot


def draw_sketch(pen: Pen, sketch: Sketch, color: Color = ADVICE, *, ghosts: bool = True) -> None:
    for blast in sketch.blasts:
        pen.disc(blast.center, blast.diameter / 2, FIRE)
    for figure in sketch.idle:
        pen.halo(figure, color)
    width = 3 if len(sketch.legs) < 5 else 2
    for figure, path in sketch.legs:
        if ghosts:
            pen.token(figure, GHOST + 50)
            pen.halo(figure, color)
        if math.dist(path[0], path[-1]) > _LEAST_LEG or len(path) > 2:
            path = _from_the_rim(path, pen.size(figure) / 2 / pen.camera.scale)
            pen.line(path[:-1], INK, width + 1.5)
            pen.arrow(path[-2], path[-1], color, width)
            pen.line(path[:-1], color, width)
    for figure, target in sketch.arrows:
        pen.aim(figure, target, color)


def _from_the_rim(path: Path, radius: float) -> Path:
    """A route that leaves its base's emblem clear."""
    start = min(radius, math.dist(*path[:2]) / 2)
    return (ahead(path[0], bearing(path[0], path[1]), start), *path[1:])


def below_banner(layout: Layout) -> tuple[FRect, Layout]:
    """A banner over the table, and the layout that leaves room for it."""
    column = Column(layout.table, GAP)
    return column.take(BANNER_HEIGHT), layout._replace(table=column.rest)


def draw_banner(ui: Ui, box: FRect, title: str, text: str, tools: float) -> FRect:
    """Returns `tools` units of room beside the title."""
    ui.panel(box, mix(PANEL, ADVICE, 0.07), mix(PANEL, ADVICE, 0.6))
    column = Column(inset(box, 14, 7), 1)
    row = column.take(28)
    ui.text((*row.topleft, row.width - tools - 8, row.height), title, 18, ADVICE, "bold")
    sizes = (each for each in (15, 14) if ui.height_of(text, row.width, each) <= column.rest.height)
    ui.paragraph(column.rest, text, next(sizes, 13))
    return FRect(row.right - tools, row.top, tools, row.height)


def draw_progress(ui: Ui, bar: FRect, share: float, color: Color = GOLD) -> None:
    ui.panel(bar, BACKGROUND, BORDER, bar.height / 2)
    if share > 0:
        width = max(bar.height, bar.width * min(1, share))
        ui.panel((*bar.topleft, width, bar.height), color, None, bar.height / 2)


def draw_stars(ui: Ui, row: FRect, earned: int) -> None:
    """From the left of the row, and as tall as it."""
    for number in range(MOST_STARS):
        center = (row.left + row.height * (0.5 + 1.1 * number), row.centery)
        color = GOLD if number < earned else BORDER
        shapes.polygon(ui.surface, color, _star(center, row.height / 2, ui.scale))


def _star(center: Point, radius: float, scale: float) -> list[Point]:
    tips = [(math.tau * n / 10, radius * (0.45 if n % 2 else 1)) for n in range(10)]
    x, y = center
    return [
        ((x + out * math.sin(way)) * scale, (y - out * math.cos(way)) * scale) for way, out in tips
    ]
