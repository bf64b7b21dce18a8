"""The tools that draw an outline: corner by corner, freehand, as a ready shape or as a box."""

import math
from dataclasses import replace
from random import Random

import pygame
from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area
from skirmish.geometry.points import Point, bearing
from skirmish.ui.art.palette import BAD, GOLD, IVORY
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.table.tools.layer import (
    Layer,
    ShapeTool,
    draw_label,
    draw_line,
    draw_outline,
    size_text,
)
from skirmish.ui.input.keyboard import COMMAND
from skirmish.ui.toolkit.controls import ENTER

_CLOSING_DISTANCE = 7  # interface units
_STAMP_RADIUS = 3.5  # inches
TURN_STEP = math.radians(15)


class CornerByCornerTool(ShapeTool):
    """A tool that collects clicked corners, and lets the player take back the last one."""

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._corners: list[Point] = []

    def right_click(self, cursor: Cursor) -> None:
        del self._corners[-1:]

    def shortcut(self, event: Event) -> bool:
        undo = event.key == pygame.K_z and event.mod & COMMAND
        if used := bool(self._corners and (undo or event.key == pygame.K_BACKSPACE)):
            self._corners.pop()
        return used


class CornersTool(CornerByCornerTool):
    title, letter = "Corners", "c"
    advice = "Click each corner in turn."

    def gestures(self) -> Gestures:
        return (
            ("The first again, or Enter", "close"),
            ("Backspace", "take one back"),
            ("Shift", "whole inches"),
        )

    def click(self, cursor: Cursor) -> None:
        at = self.snap(cursor)
        if self._closes(at):
            self._close()
        elif area_edits.crosses_itself([*self._corners, at]):
            raise Refusal("The outline would cross itself")
        elif at not in self._corners:
            self._corners.append(at)

    def drop(self, cursor: Cursor) -> None:
        self.click(cursor)

    def key(self, event: Event) -> bool:
        if used := bool(self._corners and event.key in ENTER):
            self._close()
        return used

    def cancel(self) -> bool:
        corners, self._corners = self._corners, []
        return bool(corners)

    def draw_over(self, pen: Pen) -> None:
        corners, at = self._corners, self.cursor and self.snap(self.cursor)
        closing = bool(at and self._closes(at))
        line = [*corners, at] if at and not closing else corners
        if len(line) > 2 and not area_edits.crosses_itself([*line, line[0]]):
            self.layer.draw(pen, replace(self.layer.new_shape(), points=tuple(line)))
        draw_line(pen, corners, GOLD)
        if at and corners:
            segment = (corners[-1], corners[0] if closing else at)
            draw_line(
                pen, segment, BAD if area_edits.crosses_itself([*corners, segment[1]]) else IVORY
            )
            text = "Close" if closing else f'{math.dist(*segment):.1f}"'
            draw_label(pen, at, text)
        for number, corner in enumerate(line):
            pen.dot(corner, GOLD if number else IVORY, 3 if number else 5)

    def _closes(self, at: Point) -> bool:
        """Whether a click closes the outline, by being on its first or its last corner."""
        ends = (self._corners[0], self._corners[-1]) if len(self._corners) > 2 else ()
        return any(math.dist(at, end) <= _CLOSING_DISTANCE * self.editor.unit for end in ends)

    def _close(self) -> None:
        self.layer.add(replace(self.layer.new_shape(), points=tuple(self._corners)))
        self._corners = []


class FreehandTool(ShapeTool):
    title, letter = "Freehand", "d"
    advice = "Hold the button down and draw round the ground."

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._line: list[Point] = []

    def gestures(self) -> Gestures:
        return (("Let go", "close the outline"), ("Esc", "give it up"))

    def start_drag(self, origin: Cursor) -> None:
        self._line = [self.snap(origin)]
        self.hover(self.cursor)

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if cursor and self._line:
            at = self.snap(cursor)
            if math.dist(at, self._line[-1]) > 2 * self.editor.unit:
                self._line.append(at)

    def click(self, cursor: Cursor) -> None:
        raise Refusal("Keep the button down while you draw")

    def drop(self, cursor: Cursor) -> None:
        line, self._line = self._line, []
        corners, joined = area_edits.traced(line, max(0.02, 1.1 * self.editor.unit))
        if not corners:
            raise Refusal("The line encloses nothing; draw a loop")
        self.layer.add(replace(self.layer.new_shape(), points=corners))
        if joined:
            self.editor.app.toast("The line crossed itself, so its loops are joined")

    def cancel(self) -> bool:
        line, self._line = self._line, []
        return bool(line)

    def draw_over(self, pen: Pen) -> None:
        if self._line:
            pen.line((self._line[-1], self._line[0]), IVORY, 1.5, dash=5)
            draw_line(pen, self._line, GOLD)


class StampTool(ShapeTool):
    title, letter = "Stamp", "s"
    advice = "Click to set the shape down."

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._center: Point | None = None
        self._random = Random()
        self.choose(next(iter(area_edits.STAMPS)))

    def choose(self, name: str, radius: float = _STAMP_RADIUS) -> None:
        self.name, self._shape = name, area_edits.STAMPS[name](self._random)
        self._radius, self._angle = radius, 0.0

    def gestures(self) -> Gestures:
        return (("Drag outward", "size and turn it"), ("R", "turn it"), ("Esc", "select"))

    def start_drag(self, origin: Cursor) -> None:
        self._center = self.snap(origin)

    def click(self, cursor: Cursor) -> None:
        self.drop(cursor)

    def drop(self, cursor: Cursor) -> None:
        area, self._center = self._area(cursor), None
        self.layer.add(area)
        self._shape = area_edits.STAMPS[self.name](self._random)

    def shortcut(self, event: Event) -> bool:
        if used := event.key == pygame.K_r:
            self._angle += -TURN_STEP if event.mod & pygame.KMOD_SHIFT else TURN_STEP
        return bool(used)

    def cancel(self) -> bool:
        center, self._center = self._center, None
        return center is not None

    def draw_over(self, pen: Pen) -> None:
        if self.cursor and self._center:
            area = self._area(self.cursor)
            self.layer.draw(pen, area)
            draw_outline(pen, area, GOLD)
            draw_label(pen, self.cursor.at, size_text(area))
        elif self.cursor:
            pen.polygon(self._area(self.cursor).points, IVORY, 44)

    def _area(self, cursor: Cursor) -> Area:
        center, radius, angle = self._center or self.snap(cursor), self._radius, self._angle
        if self._center:
            radius, angle = max(0.3, math.dist(center, cursor.at)), bearing(center, cursor.at)
            if cursor.shift:
                radius, angle = round(radius * 2) / 2, round(angle / TURN_STEP) * TURN_STEP
        corners = area_edits.stamped(self._shape, center, radius, angle)
        return replace(self.layer.new_shape(), points=corners)


class BoxTool(ShapeTool):
    title, letter = "Box", "b"
    advice = "Drag from one corner to the opposite one."

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._start: Point | None = None

    def gestures(self) -> Gestures:
        snap = () if self.editor.map.grid else (("Shift", "whole inches"),)
        return (("Or click and click", "two corners"), *snap)

    def start_drag(self, origin: Cursor) -> None:
        self._start = self.snap(origin)

    def click(self, cursor: Cursor) -> None:
        if self._start:
            self.drop(cursor)
        else:
            self.start_drag(cursor)

    def drop(self, cursor: Cursor) -> None:
        start, self._start = self._start, None
        if start is None:
            return
        area = self._area(start, cursor)
        if area.points and len(set(area.points)) < 4:
            raise Refusal("The box needs both width and height")
        self.layer.add(area)

    def cancel(self) -> bool:
        start, self._start = self._start, None
        return start is not None

    def draw_over(self, pen: Pen) -> None:
        if self.cursor and self._start:
            area = self._area(self._start, self.cursor)
            bounds = area_edits.bounds_of(area)
            box = area_edits.box(bounds[:2], bounds[2:])
            self.layer.draw(pen, replace(area, points=box, squares=()))
            draw_line(pen, (*box, box[0]), GOLD)
            draw_label(pen, self.cursor.at, size_text(area))

    def _area(self, start: Point, cursor: Cursor) -> Area:
        ends, fresh = (start, self.snap(cursor)), self.layer.new_shape()
        if self.editor.map.grid:
            return replace(fresh, squares=tuple(area_edits.squares_between(*ends)))
        return replace(fresh, points=area_edits.box(*ends))
