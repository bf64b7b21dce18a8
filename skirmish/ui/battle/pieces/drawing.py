"""Drawing the figures that a player holds, with their path, their reach and its length."""

import math

from skirmish.geometry.points import Point, between
from skirmish.tabletop.table import AnyTable
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BAD, GOLD, INK, IVORY, TEXT, WHITE
from skirmish.ui.battle.pieces.held import (
    DraggedFigures,
    Landing,
)
from skirmish.ui.battle.pieces.limit import move_of
from skirmish.ui.board.look import HELD
from skirmish.ui.board.pen import Pen

_MAX_LIFT = 120  # units between a dragged piece and its reading


def draw_reach(pen: Pen, dragged: DraggedFigures, limit: float) -> None:
    """Ring the ground that is left of a limit or, if that is infinite, of the figures' move."""
    reach = move_of(dragged.group.figures) if limit == math.inf else limit
    start, gone = dragged.last_stop
    if reach and gone < reach < gone + math.hypot(*pen.camera.size):
        color, width = (IVORY, 1) if limit == math.inf else (GOLD, 2)
        center, radius = pen.camera.pixel(start), (reach - gone) * pen.camera.scale
        shapes.ring(pen.surface, color, center, radius, width * pen.ui.scale)


def draw_landing(pen: Pen, landing: Landing, *, with_stops: bool) -> None:
    if len(landing.path) > 1:
        pen.line(landing.path, INK, 4.5)
        pen.line(landing.path, BAD if landing.problem else WHITE, 2.5)
    for stop in landing.path[:-1] if with_stops else ():
        pen.dot(stop, WHITE, 3.5)
    pen.figures_alike(landing.figures, HELD)
    for figure in landing.figures:
        pen.halo(figure, BAD if landing.problem else GOLD)


def draw_reading(
    pen: Pen, table: AnyTable, landing: Landing, limit: float, pointer: Point | None
) -> None:
    """Write a move's length and angle above the `pointer`, or with None above its leader."""
    if (length := landing.length) is None:
        return
    leader, text = landing.figures[0], table.measures.text
    parts = [text(length) + (f" of {text(limit)}" if limit < math.inf else "")] * bool(length)
    angle = math.remainder(leader.facing - table.figures[leader.id].facing, math.tau)
    if degrees := abs(round(math.degrees(angle))):
        parts.append(f"{degrees}°")
    if not parts:
        return
    color = BAD if length > limit and text(length) != text(limit) else TEXT
    lift = 22 * pen.ui.scale
    if pointer is None:  # above the miniatures that are near the leader
        x, y = pen.camera.pixel(leader.at)
        pixels = ((pen.camera.pixel(each.at), pen.size(each)) for each in landing.figures)
        tops = (py - size for (px, py), size in pixels if abs(px - x) < 3 * lift)
        lift += min(y - min(tops), _MAX_LIFT * pen.ui.scale)
    pen.tag(pointer or leader.at, " · ".join(parts), color, lift, 15)


def draw_range(pen: Pen, start: Point, end: Point, reading: str) -> None:
    pen.line((start, end), IVORY, 1.5, 5)
    is_short = math.dist(start, end) * pen.camera.scale < _MAX_LIFT * pen.ui.scale
    pen.tag(between(start, end, 0.5), reading, GOLD, 36 * pen.ui.scale * is_short, 14)
