"""The tools that draw walls, hedges, roads and rivers as lines, and put doors in walls."""

import math
from dataclasses import replace

from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry import line_edits
from skirmish.geometry.map import Area
from skirmish.geometry.points import Point, Polyline, inches, length_of
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.ui.art.palette import GOLD, IVORY
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.table.tools.drawing import CornerByCornerTool
from skirmish.ui.editors.table.tools.layer import (
    Layer,
    ShapeTool,
    draw_label,
    draw_line,
    draw_outline,
)
from skirmish.ui.toolkit.controls import ENTER

# In interface units.
_SNAP_DISTANCE = 8
_WALL_REACH = 16
_STROKE_STEP, _STROKE_PRECISION = 3, 2.5

_OVERRUN = 1  # inches past the table's edge that a line may go, so that its end is hidden
_MIN_DOOR = 0.5  # inches


class LineTool(CornerByCornerTool):
    title, letter = "Line", "l"
    advice = "Click each bend in turn, or drag to draw it."

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._stroke: list[Point] = []  # the pointer's path in a drag

    def gestures(self) -> Gestures:
        return (
            ("The last again, or Enter", "finish"),
            ("The first again", "close a loop"),
            ("Backspace", "take one back"),
        )

    def snap(self, cursor: Cursor) -> Point:
        """The cursor's place, or the table's edge or the point of a line that it is next to."""
        map, at = self.editor.map, super().snap(cursor)
        if not map.holds(at, _SNAP_DISTANCE * self.editor.unit):
            return self._at_edge(at[0], map.width), self._at_edge(at[1], map.height)
        joints = [*self._corners, *(each for area in map.areas for each in area.line)]
        nearest = min(joints, key=lambda joint: math.dist(joint, cursor.at), default=at)
        return nearest if self._is_near(nearest, cursor.at) else at

    def click(self, cursor: Cursor) -> None:
        at, points = self.snap(cursor), self._corners
        if len(points) > 2 and at == points[0]:
            self._finish((*points, at))
        elif len(points) > 1 and at == points[-1]:
            self._finish(tuple(points))
        elif at not in points[-1:]:
            points.append(at)

    def start_drag(self, origin: Cursor) -> None:
        if not self._corners:  # otherwise it is a click that slipped
            self._stroke = [self.snap(origin)]

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if cursor and self._stroke and not cursor.shift and self.editor.map.holds(cursor.at, 0):
            at = super().snap(cursor)
            if math.dist(at, self._stroke[-1]) > _STROKE_STEP * self.editor.unit:
                self._stroke.append(at)

    def drop(self, cursor: Cursor) -> None:
        if self._stroke:
            line, self._stroke = self._line_to(cursor), []
            self._finish(line)
        else:
            self.click(cursor)

    def key(self, event: Event) -> bool:
        if used := len(self._corners) > 1 and event.key in ENTER:
            self._finish(tuple(self._corners))
        return used

    def cancel(self) -> bool:
        busy = bool(self._corners or self._stroke)
        self._corners, self._stroke = [], []
        return busy

    def draw_over(self, pen: Pen) -> None:
        line = self._line_to(self.cursor) if self.cursor else tuple(self._corners)
        if len(set(line)) > 1:
            draw_outline(pen, replace(self.layer.new_shape(), line=line), GOLD, 1.5)
            draw_line(pen, line, IVORY, 1)
            last = line if self._stroke else line[-2:]
            draw_label(pen, line[-1], f'{length_of(last):.1f}"' if length_of(last) else "Finish")
        for at in line[-1:] if self._stroke else line:
            pen.dot(at, GOLD, 3)

    def _line_to(self, cursor: Cursor) -> Polyline:
        """The line so far, and on to the cursor."""
        end = self.snap(cursor)
        if not self._stroke:
            return (*self._corners, end)
        start = self._stroke[0]
        line = [*self._stroke, start if self._is_near(start, end) else end]
        return line_edits.traced(line, _STROKE_PRECISION * self.editor.unit)

    def _at_edge(self, coordinate: float, size: float) -> float:
        """A coordinate that is next to an edge goes onto it, or past it for a road or a river."""
        past = 0 if KINDS[self.layer.new_shape().kind].is_barrier else _OVERRUN
        reach = _SNAP_DISTANCE * self.editor.unit
        if coordinate < reach:
            return -past
        return size + past if coordinate > size - reach else coordinate

    def _is_near(self, one: Point, other: Point) -> bool:
        return math.dist(one, other) <= _SNAP_DISTANCE * self.editor.unit

    def _finish(self, line: Polyline) -> None:
        self.layer.add(replace(self.layer.new_shape(), line=line))
        self._corners = []


class DoorTool(ShapeTool):
    title = "Door"
    advice = "Click a wall or a hedge to put a door in it."

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._start: Point | None = None

    def gestures(self) -> Gestures:
        return (("Drag along the wall", "set its width"), ("Esc", "select"))

    def start_drag(self, origin: Cursor) -> None:
        self._start = self.snap(origin)

    def click(self, cursor: Cursor) -> None:
        self.drop(cursor)

    def drop(self, cursor: Cursor) -> None:
        door, self._start = self._door(cursor), None
        if door is None:
            raise Refusal("A door goes in a wall or a hedge; click on one")
        self.layer.add(door)

    def cancel(self) -> bool:
        start, self._start = self._start, None
        return start is not None

    def draw_over(self, pen: Pen) -> None:
        if self.cursor and (door := self._door(self.cursor)):
            draw_line(pen, door.line, GOLD, 5)
            draw_label(pen, self.cursor.at, inches(round(length_of(door.line), 1)))

    def _door(self, cursor: Cursor) -> Area | None:
        at, reach = self.snap(cursor), _WALL_REACH * self.editor.unit
        start = self._start or at
        if not (wall := line_edits.nearest_wall(self.layer.shapes, start, reach)):
            return None
        door = line_edits.door_in(wall, start, at)
        return door if length_of(door.line) >= _MIN_DOOR else line_edits.door_in(wall, start)
