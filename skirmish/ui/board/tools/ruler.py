"""The ruler, which measures between any two bases or points as the rules do (T3)."""

import math

from pygame import Rect, Vector2

from skirmish.engine.display import Template
from skirmish.geometry.map import Map, middle, square_at
from skirmish.geometry.points import Point, ahead, bearing, inches
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, INK
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.measuring_card import MeasuringCard
from skirmish.ui.board.tools.tool import Cursor, Tool

_MEASURE = "Drag, or click twice"


class Ruler(Tool):
    title = "Ruler"

    def __init__(self, map: Map, template: Template | None) -> None:
        self._grid = map.grid
        self.card = MeasuringCard(template, (map.width / 2, map.height / 2)) if template else None
        self._start: Cursor | None = None
        self._end: Cursor | None = None

    def start_drag(self, origin: Cursor) -> None:
        if not (self.card and origin.figure is None and self.card.pick_up(origin.at)):
            self._start, self._end = origin, None

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if self.card and cursor:
            self.card.follow(cursor.at)

    def drop(self, cursor: Cursor) -> None:
        if self.card and self.card.held:
            self.card.follow(cursor.at)
            self.card.put_down()
        else:
            self._end = cursor
            self.used |= {_MEASURE}

    def click(self, cursor: Cursor) -> None:
        if (self.card and self.card.held) or (self._start and not self._end):
            self.drop(cursor)
        else:
            self.start_drag(cursor)

    def cancel(self) -> bool:
        self._start = self._end = None
        if self.card:
            self.card.put_down()
        return False

    def gestures(self) -> Gestures:
        card = [("Drag the card", "move it"), ("Drag its corner", "turn it")] if self.card else []
        return [(_MEASURE, "measure"), *card, ("R or Esc", "put it away")]

    def draw_over(self, pen: Pen) -> None:
        if self.card:
            self.card.draw(pen)
        start, end = self._start, self._end or self.cursor
        if not (start and end):
            return
        one, other, reading = (
            self._count_squares(start, end) if self._grid else self._measure(start, end)
        )
        for cursor in (start, end):
            if cursor.figure:
                pen.halo(cursor.figure)
        pen.line((one, other), INK, 4)
        pen.line((one, other), GOLD, 2)
        pen.dot(one, GOLD, 3)
        pen.dot(other, GOLD, 3)
        pen.tag(_place_for_reading(pen, one, other, reading), reading, GOLD, size=14)

    def _measure(self, start: Cursor, end: Cursor) -> tuple[Point, Point, str]:
        (one, start_radius), (other, end_radius) = (
            (cursor.figure.at, cursor.figure.radius) if cursor.figure else (cursor.at, 0)
            for cursor in (start, end)
        )
        direction, gap = (
            bearing(one, other),
            max(0, math.dist(one, other) - start_radius - end_radius),
        )
        return (
            ahead(one, direction, start_radius),
            ahead(one, direction, start_radius + gap),
            inches(gap),
        )

    def _count_squares(self, start: Cursor, end: Cursor) -> tuple[Point, Point, str]:
        one, other = square_at(start.at), square_at(end.at)
        across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
        reading = counted(across + down, "square")
        if across and down:
            reading += f", or {max(across, down)} with diagonals"
        return middle(one), middle(other), reading


def _place_for_reading(pen: Pen, one: Point, other: Point, reading: str) -> Point:
    """A spot above the middle of the ruler's visible part, or the nearest that is in view."""
    camera, unit = pen.camera, pen.ui.scale
    ends = camera.pixel(one), camera.pixel(other)
    start, end = map(Vector2, camera.uncovered.clipline(*ends) or ends)
    tag = Rect(0, 0, (pen.ui.width_of(reading, 14, "bold") + 28) * unit, 34 * unit)
    tag.center = (start + end) / 2 - Vector2(0, 20 * unit)
    return camera.point(tag.clamp(camera.uncovered).center)
