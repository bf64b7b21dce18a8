"""Picking an area, and moving, turning, scaling or reshaping it."""

import math
from dataclasses import replace
from typing import NamedTuple

import pygame
from pygame import Event, Rect, Vector2

from skirmish.geometry import area_edits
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
from skirmish.ui.editors.maps.tools import grips
from skirmish.ui.editors.maps.tools.drawing import STEP
from skirmish.ui.editors.maps.tools.grips import Grip
from skirmish.ui.editors.maps.tools.tool import Layer, ShapeTool, measures, trace
from skirmish.ui.toolkit.controls import ARROWS

_GROWTH = {pygame.K_PAGEUP: 1.1, pygame.K_PAGEDOWN: 1 / 1.1}
_GRIP_TIPS = {"turn": "Turn", "scale": "Resize", "corner": "", "side": "Drag to add a corner"}


class _Drag(NamedTuple):
    area: Area
    start: Point
    grip: Grip | None  # None for the whole area
    ground: Map  # without the area, so that it is painted once for the whole drag


class Selector(ShapeTool):
    title, letter = "Select", "v"

    def __init__(self, layer: Layer, advice: str = "Click an area to change it.") -> None:
        super().__init__(layer)
        self.advice = advice
        self._drag: _Drag | None = None
        self._pulling: Point | None = None  # bare ground that is being dragged, to pan

    def gestures(self) -> Gestures:
        if self.bench.table.grid:
            return (("Drag it, or the arrows", "move"), ("R", "turn"))
        return (
            ("Drag it", "move"),
            ("Drag a square or the knob", "resize, turn"),
            ("Drag a corner or a side", "reshape"),
            ("Right-click a corner", "remove it"),
        )

    def shown(self, table: Map) -> Map:
        return self._drag.ground if self._drag else table

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def click(self, cursor: Cursor) -> None:
        """Another click on the same spot goes on to an area that lies under the first."""
        if not self._grip_at(cursor.at):
            under, picked = self._under(cursor.at), self.layer.picked
            place = under.index(picked) + 1 if picked in under else 0
            self.layer.pick(under[place % len(under)] if under else None)

    def start_drag(self, origin: Cursor) -> None:
        grip, under = self._grip_at(origin.at), self._under(origin.at)
        if not grip and self.layer.picked not in under:
            self.layer.pick(under[0] if under else None)
        if (area := self.layer.held) and (grip or under):
            self._drag = _Drag(area, origin.at, grip, self.layer.without_picked(self.bench.table))
        else:
            self._pulling = origin.at

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if cursor and self._pulling:
            camera = self.bench.view.camera
            camera.pan((Vector2(cursor.at) - self._pulling) * camera.scale)

    def drop(self, cursor: Cursor) -> None:
        drag = self._drag
        if self.cancel() and drag:
            self.layer.put(self._pulled(drag, cursor))

    def right_click(self, cursor: Cursor) -> None:
        area, grip = self.layer.held, self._grip_at(cursor.at)
        if area and grip and grip.does == "corner" and not self._drag:
            corners = area.points[: grip.corner] + area.points[grip.corner + 1 :]
            self.layer.put(replace(area, points=corners))

    def cancel(self) -> bool:
        drag, self._drag, self._pulling = self._drag, None, None
        return drag is not None

    def shortcut(self, event: Event) -> bool:
        area, shift = self.layer.held, bool(event.mod & pygame.KMOD_SHIFT)
        if event.key == pygame.K_n and self.layer.shapes:
            self._pick_next(-1 if shift else 1)
        elif not area or self._drag:
            return False
        elif event.key in ARROWS:
            step = 1 if area.squares else 0.1 if shift else 0.5
            east, south = ARROWS[event.key]
            self.layer.put(area_edits.moved(area, east * step, south * step), ("nudge", event.key))
        elif event.key == pygame.K_r:
            self.turn(-1 if shift else 1)
        elif event.key in _GROWTH and not area.squares:
            growth = _GROWTH[event.key]
            self.layer.put(area_edits.scaled(area, growth, growth), ("grow", event.key))
        else:
            return False
        return True

    def turn(self, way: int) -> None:
        area = self.layer.held
        if area and area.squares:
            for _ in range(way % 4):
                area = area_edits.quarter_turned(area)
            self.layer.put(area_edits.moved(area, *self._kept_in(area, (0, 0))))
        elif area:
            self.layer.put(area_edits.turned(area, way * STEP))

    def callout(self) -> Callout | None:
        flaw = self._drag and self.cursor and self.layer.flaw(self._pulled(self._drag, self.cursor))
        return Callout(self.cursor.at, problem=flaw) if self.cursor and flaw else None

    def draw_under(self, pen: Pen) -> None:
        if (drag := self._drag) and self.cursor and drag.grip:
            self.layer.draw(pen, self._pulled(drag, self.cursor))
        elif drag and self.cursor:
            self.layer.draw(pen, drag.area, self._shift(drag, self.cursor))

    def draw_over(self, pen: Pen) -> None:
        if self._drag and self.cursor:
            self._draw_drag(pen, self._drag, self.cursor)
            return
        pointed = self._grip_at(self.cursor.at) if self.cursor else None
        for number in self._under(self.cursor.at)[:1] if self.cursor and not pointed else ():
            trace(pen, self.layer.shapes[number], IVORY, 1.5)
        if area := self.layer.held:
            trace(pen, area, GOLD)
            self._draw_grips(pen, area, pointed)

    @property
    def _seen(self) -> area_edits.Bounds:
        camera = self.bench.view.camera
        return View(camera.scale, camera.offset).inches(camera.viewport)

    def _grip_at(self, at: Point) -> Grip | None:
        area, unit = self.layer.held, self.bench.unit
        if area is None:
            return None
        return grips.grip_at(area, grips.grips_of(area, unit, self._seen), at, unit)

    def _under(self, at: Point) -> list[int]:
        """The smallest first, or it could never be had."""
        areas = self.layer.shapes
        under = [number for number, area in enumerate(areas) if area_edits.covers(area, at)]
        return sorted(under, key=lambda n: len(areas[n].squares) or shape_of(areas[n]).area)

    def _pick_next(self, way: int) -> None:
        picked = self.layer.picked
        number = (min(0, way) if picked is None else picked + way) % len(self.layer.shapes)
        self.layer.pick(number)
        self.bench.view.camera.reveal(area_edits.center_of(self.layer.shapes[number]))

    def _pulled(self, drag: _Drag, cursor: Cursor) -> Area:
        if drag.grip:
            return drag.grip.pull(drag.start, cursor)
        return area_edits.moved(drag.area, *self._shift(drag, cursor))

    def _shift(self, drag: _Drag, cursor: Cursor) -> Point:
        east, south = cursor.at[0] - drag.start[0], cursor.at[1] - drag.start[1]
        whole = cursor.shift or drag.area.squares
        return self._kept_in(drag.area, (round(east), round(south)) if whole else (east, south))

    def _kept_in(self, area: Area, shift: Point) -> Point:
        """Squares stay wholly on the table. An outline may hang over its edge."""
        if not area.squares:
            return shift
        (left, top, right, bottom), table = area_edits.bounds_of(area), self.bench.table
        east = min(max(shift[0], -left), table.width - right)
        return east, min(max(shift[1], -top), table.height - bottom)

    def _draw_drag(self, pen: Pen, drag: _Drag, cursor: Cursor) -> None:
        area, does = self._pulled(drag, cursor), drag.grip and drag.grip.does
        trace(pen, area, BAD if self.layer.flaw(area) else GOLD)
        if does == "turn":
            words = f"{round(math.degrees(grips.angle_of(drag.area, drag.start, cursor)))}°"
            pen.tag(cursor.at, words, lift=22 * pen.ui.scale)
        elif does == "scale":
            pen.tag(cursor.at, measures(area), lift=22 * pen.ui.scale)

    def _draw_grips(self, pen: Pen, area: Area, pointed: Grip | None) -> None:
        handles = grips.grips_of(area, self.bench.unit, self._seen)
        if not handles:
            return
        left, top, right, bottom = grips.frame_of(area, self.bench.unit, self._seen)
        frame, knob = area_edits.box((left, top), (right, bottom)), handles[0].at
        pen.line((*frame, frame[0]), IVORY, 1, dash=4)
        pen.line((knob, (knob[0], bottom if knob[1] > bottom else top)), IVORY, 1)
        for grip in handles:
            _draw_grip(pen, grip, lit=False)
        if pointed:
            _draw_grip(pen, pointed, lit=True)
            if words := _GRIP_TIPS[pointed.does]:
                pen.tag(pointed.at, words, lift=22 * pen.ui.scale)


def _draw_grip(pen: Pen, grip: Grip, *, lit: bool) -> None:
    if grip.does == "scale":
        side = round((12 if lit else 9) * pen.ui.scale)
        box = Rect(0, 0, side, side).move_to(center=pen.camera.pixel(grip.at))
        shapes.panel(pen.surface, box, GOLD if lit else IVORY, INK, 2)
    elif grip.does == "turn":
        pen.dot(grip.at, GOLD if lit else IVORY, 6.5 if lit else 5)
    else:
        pen.dot(grip.at, IVORY if lit else GOLD, 4.5 if lit else 2.5)
