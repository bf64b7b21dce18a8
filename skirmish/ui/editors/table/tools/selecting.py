"""The tool that selects an area, and moves, turns, scales or reshapes it."""

import math
from typing import NamedTuple

import pygame
from pygame import Event, Rect, Vector2

from skirmish.geometry import area_edits
from skirmish.geometry.line_edits import with_corners_replaced
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Point
from skirmish.geometry.region import shape_of
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BAD, GOLD, INK, IVORY
from skirmish.ui.art.view import View
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.table.tools import handles
from skirmish.ui.editors.table.tools.drawing import TURN_STEP
from skirmish.ui.editors.table.tools.handles import Handle
from skirmish.ui.editors.table.tools.layer import (
    Layer,
    ShapeTool,
    draw_label,
    draw_outline,
    size_text,
)
from skirmish.ui.toolkit.controls import ARROWS

_LINE_SLACK = 4  # interface units by which a click may miss a line
_GROWTH = {pygame.K_PAGEUP: 1.1, pygame.K_PAGEDOWN: 1 / 1.1}
_HANDLE_TIPS = {"turn": "Turn", "scale": "Resize", "corner": "", "segment": "Drag to add a corner"}


class _Drag(NamedTuple):
    area: Area
    start: Point
    handle: Handle | None  # None for the whole area
    background: Map  # the map without the area, painted once for the whole drag


class SelectTool(ShapeTool):
    title, letter = "Select", "v"

    def __init__(self, layer: Layer, advice: str = "Click an area to change it.") -> None:
        super().__init__(layer)
        self.advice = advice
        self._drag: _Drag | None = None
        self._pan_start: Point | None = None  # a drag of bare ground pans the view

    def gestures(self) -> Gestures:
        if self.editor.map.grid:
            return (("Drag it, or the arrows", "move"), ("R", "turn"))
        return (
            ("Drag it", "move"),
            ("Drag a square or the knob", "resize, turn"),
            ("Drag a corner or a side", "reshape"),
            ("Right-click a corner", "remove it"),
        )

    def map_to_paint(self, map: Map) -> Map:
        return self._drag.background if self._drag else map

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def click(self, cursor: Cursor) -> None:
        """Select the area under the cursor, or on another click the next one beneath it."""
        if not self._handle_at(cursor.at):
            under, selected = self._under(cursor.at), self.layer.selected_index
            place = under.index(selected) + 1 if selected in under else 0
            self.layer.select(under[place % len(under)] if under else None)

    def start_drag(self, origin: Cursor) -> None:
        handle, under = self._handle_at(origin.at), self._under(origin.at)
        if not handle and self.layer.selected_index not in under:
            self.layer.select(under[0] if under else None)
        if (area := self.layer.selected_shape) and (handle or under):
            self._drag = _Drag(
                area, origin.at, handle, self.layer.without_selected(self.editor.map)
            )
        else:
            self._pan_start = origin.at

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if cursor and self._pan_start:
            camera = self.editor.view.camera
            camera.pan((Vector2(cursor.at) - self._pan_start) * camera.scale)

    def drop(self, cursor: Cursor) -> None:
        drag = self._drag
        if self.cancel() and drag:
            self.layer.replace_selected(self._dragged(drag, cursor))

    def right_click(self, cursor: Cursor) -> None:
        area, handle = self.layer.selected_shape, self._handle_at(cursor.at)
        if area and handle and handle.kind == "corner" and not self._drag:
            corner = handle.corner
            self.layer.replace_selected(with_corners_replaced(area, corner, corner + 1, ()))

    def cancel(self) -> bool:
        drag, self._drag, self._pan_start = self._drag, None, None
        return drag is not None

    def shortcut(self, event: Event) -> bool:
        area, shift = self.layer.selected_shape, bool(event.mod & pygame.KMOD_SHIFT)
        if event.key == pygame.K_n and self.layer.shapes:
            self._select_next(-1 if shift else 1)
        elif not area or self._drag:
            return False
        elif event.key in ARROWS:
            step = 1 if area.squares else 0.1 if shift else 0.5
            east, south = ARROWS[event.key]
            self.layer.replace_selected(
                area_edits.moved(area, east * step, south * step), ("nudge", event.key)
            )
        elif event.key == pygame.K_r:
            self.turn(-1 if shift else 1)
        elif event.key in _GROWTH and not area.squares:
            growth = _GROWTH[event.key]
            self.layer.replace_selected(
                area_edits.scaled(area, growth, growth), ("grow", event.key)
            )
        else:
            return False
        return True

    def turn(self, direction: int) -> None:
        area = self.layer.selected_shape
        if area and area.squares:
            for _ in range(direction % 4):
                area = area_edits.quarter_turned(area)
            self.layer.replace_selected(area_edits.moved(area, *self._limit_shift(area, (0, 0))))
        elif area:
            self.layer.replace_selected(area_edits.turned(area, direction * TURN_STEP))

    def callout(self) -> Callout | None:
        problem = (
            self._drag
            and self.cursor
            and self.layer.problem(self._dragged(self._drag, self.cursor))
        )
        return Callout(self.cursor.at, problem=problem) if self.cursor and problem else None

    def draw_under(self, pen: Pen) -> None:
        if (drag := self._drag) and self.cursor and drag.handle:
            self.layer.draw(pen, self._dragged(drag, self.cursor))
        elif drag and self.cursor:
            self.layer.draw(pen, drag.area, self._shift(drag, self.cursor))

    def draw_over(self, pen: Pen) -> None:
        if self._drag and self.cursor:
            self._draw_drag(pen, self._drag, self.cursor)
            return
        pointed = self._handle_at(self.cursor.at) if self.cursor else None
        for index in self._under(self.cursor.at)[:1] if self.cursor and not pointed else ():
            draw_outline(pen, self.layer.shapes[index], IVORY, 1.5)
        if area := self.layer.selected_shape:
            draw_outline(pen, area, GOLD)
            self._draw_handles(pen, area, pointed)

    @property
    def _visible(self) -> area_edits.Bounds:
        camera = self.editor.view.camera
        return View(camera.scale, camera.offset).inches(camera.viewport)

    def _handle_at(self, at: Point) -> Handle | None:
        area, unit = self.layer.selected_shape, self.editor.unit
        if area is None:
            return None
        return handles.handle_at(area, handles.handles_of(area, unit, self._visible), at, unit)

    def _under(self, at: Point) -> list[int]:
        """The indexes of the areas at a point, smallest first, so that it can be selected."""
        areas, slack = self.layer.shapes, _LINE_SLACK * self.editor.unit
        under = [index for index, area in enumerate(areas) if area_edits.covers(area, at, slack)]
        return sorted(under, key=lambda n: len(areas[n].squares) or shape_of(areas[n]).area)

    def _select_next(self, direction: int) -> None:
        selected = self.layer.selected_index
        index = (min(0, direction) if selected is None else selected + direction) % len(
            self.layer.shapes
        )
        self.layer.select(index)
        self.editor.view.camera.reveal(area_edits.center_of(self.layer.shapes[index]))

    def _dragged(self, drag: _Drag, cursor: Cursor) -> Area:
        if drag.handle:
            return drag.handle.apply(drag.start, cursor)
        return area_edits.moved(drag.area, *self._shift(drag, cursor))

    def _shift(self, drag: _Drag, cursor: Cursor) -> Point:
        east, south = cursor.at[0] - drag.start[0], cursor.at[1] - drag.start[1]
        whole = cursor.shift or drag.area.squares
        return self._limit_shift(drag.area, (round(east), round(south)) if whole else (east, south))

    def _limit_shift(self, area: Area, shift: Point) -> Point:
        """Limit a move so that squares stay on the table. An outline may hang over the edge."""
        if not area.squares:
            return shift
        (left, top, right, bottom), map = area_edits.bounds_of(area), self.editor.map
        east = min(max(shift[0], -left), map.width - right)
        return east, min(max(shift[1], -top), map.height - bottom)

    def _draw_drag(self, pen: Pen, drag: _Drag, cursor: Cursor) -> None:
        area, kind = self._dragged(drag, cursor), drag.handle and drag.handle.kind
        draw_outline(pen, area, BAD if self.layer.problem(area) else GOLD)
        if kind == "turn":
            text = f"{round(math.degrees(handles.angle_of(drag.area, drag.start, cursor)))}°"
            draw_label(pen, cursor.at, text)
        elif kind == "scale":
            draw_label(pen, cursor.at, size_text(area))

    def _draw_handles(self, pen: Pen, area: Area, pointed: Handle | None) -> None:
        shown = handles.handles_of(area, self.editor.unit, self._visible)
        if shown and shown[0].kind == "turn":
            left, top, right, bottom = handles.frame_of(area, self.editor.unit, self._visible)
            frame, knob = area_edits.box((left, top), (right, bottom)), shown[0].at
            pen.line((*frame, frame[0]), IVORY, 1, dash=4)
            pen.line((knob, (knob[0], bottom if knob[1] > bottom else top)), IVORY, 1)
        for handle in shown:
            _draw_handle(pen, handle, hovered=False)
        if pointed:
            _draw_handle(pen, pointed, hovered=True)
            if text := _HANDLE_TIPS[pointed.kind]:
                draw_label(pen, pointed.at, text)


def _draw_handle(pen: Pen, handle: Handle, *, hovered: bool) -> None:
    if handle.kind == "scale":
        side = round((12 if hovered else 9) * pen.ui.scale)
        box = Rect(0, 0, side, side).move_to(center=pen.camera.pixel(handle.at))
        shapes.panel(pen.surface, box, GOLD if hovered else IVORY, INK, 2)
    elif handle.kind == "turn":
        pen.dot(handle.at, GOLD if hovered else IVORY, 6.5 if hovered else 5)
    else:
        pen.dot(handle.at, IVORY if hovered else GOLD, 4.5 if hovered else 2.5)
