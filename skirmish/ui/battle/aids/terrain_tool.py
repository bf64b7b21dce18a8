"""The tool that adds, moves, turns and takes away terrain, and opens and closes doors."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Event
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.area_edits import covers, rounded
from skirmish.geometry.points import Point
from skirmish.geometry.region import shape_of
from skirmish.tabletop.aids.terrain import (
    AddTerrain,
    MoveTerrain,
    RemoveTerrain,
    SetDoor,
)
from skirmish.ui.art.palette import GOLD
from skirmish.ui.art.regions import paint_shape
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.wheel_handles import TURN_KEYS
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, Tool
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

_SLACK = 0.3  # inches by which the pointer may miss a wall or a door
_LENGTHS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 18, 24, 36, 48)  # inches, offered for a new area
_USUAL_LENGTHS = {"door": 2, "rock": 3, "bridge": 4, "ford": 4, "river": 12, "road": 12}


class TerrainTool(Tool):
    title = "Terrain"

    def __init__(self, app: App, commander: Commander, close: Callable[[], None]) -> None:
        self._app, self._commander, self._close = app, commander, close
        self._new: AddTerrain | None = None  # follows the pointer until a click
        self._held: tuple[int, Point] | None = None  # an area, and where it was taken hold of
        self._angle, self._map = 0.0, commander.table.map

    @property
    def holding(self) -> bool:
        return bool(self._held or self._new)

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if self._new and cursor:
            at = self._commander.table.map.nearest_place(cursor.at, 0.5)
            self._new = replace(self._new, at=rounded(at))

    def start_drag(self, origin: Cursor) -> None:
        if not self.holding and (area := self._area_at(origin)) is not None:
            self._held, self._angle = (area, origin.at), 0

    def drop(self, cursor: Cursor) -> None:
        self.hover(cursor)
        if self._new:
            self._commander.apply(self._new)
            self._new = None
        move, self._held = self._move(cursor), None
        if isinstance(move, MoveTerrain) and (any(move.by) or move.angle):
            self._commander.apply(move)

    def click(self, cursor: Cursor) -> None:
        areas, number = self._commander.table.map.areas, self._area_at(cursor)
        if self.holding:
            self.drop(cursor)
        elif number is not None and areas[number].kind == "door":
            self._commander.apply(SetDoor(number, not areas[number].open))
        else:
            self.start_drag(cursor)

    def key(self, event: Event) -> bool:
        number = self._held[0] if self._held else self._area_at(self.cursor)
        angle = TURN_KEYS.get(event.key, 0)
        if self._new:
            turned = math.remainder(self._new.angle + angle, math.tau)
            self._new = replace(self._new, angle=turned)
            return bool(angle)
        if number is None or not (angle or keyboard.is_delete(event)):
            return False
        if angle and self._commander.table.map.grid:
            angle = math.copysign(math.pi / 2, angle)
        if not angle:
            self._held = None
            self._commander.apply(RemoveTerrain(number))
        elif self._held:
            self._angle += angle
        else:
            self._commander.apply(MoveTerrain(number, angle=angle))
        return True

    def cancel(self) -> bool:
        if not self.holding:
            self._close()
        self._held = self._new = None
        return True

    def refresh(self) -> None:
        """Let go if the map has changed, since the held area may have another number now."""
        if self._map != (map := self._commander.table.map):
            self._held, self._map = None, map

    def gestures(self) -> Gestures:
        if self._new:
            return [("Click", "put it down"), ("J, K", "turn it"), ("Esc", "put it away")]
        door = any(area.kind == "door" for area in self._commander.table.map.areas)
        return [
            ("Drag terrain", "move it"),
            *[("Click a door", "open or close it")] * door,
            ("J, K", "turn it"),
            ("Delete", "take it away"),
        ]

    def held_ground(self) -> BaseGeometry | None:
        move = self._move(self.cursor)
        return shape_of(move.preview(self._commander.table)) if move else None

    def draw_over(self, pen: Pen) -> None:
        table, move = self._commander.table, self._move(self.cursor)
        if not self.holding and (number := self._area_at(self.cursor)) is not None:
            move = MoveTerrain(number)
        if move:
            shape, alpha = shape_of(move.preview(table)), 110 if self.holding else 50
            paint_shape(pen.surface, pen.camera.view, shape, GOLD, alpha, 2 * pen.ui.scale)
        if isinstance(move, MoveTerrain) and self.cursor and any(move.by) and not pen.grid:
            text = table.measures.text(math.hypot(*move.by))
            pen.tag(self.cursor.at, text, lift=24 * pen.ui.scale, size=15)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        add, done = across(column.take_last(32, 5), None, None, gap=5)
        button(ui, add, "Add terrain", self._ask_kind, on=bool(self._new))
        button(ui, done, "Done", self._close, tip="Esc")
        table = self._commander.table
        if new := None if table.map.grid else self._new:
            shown = f"{new.terrain.capitalize()}, {table.measures.text(new.length)} long"
            stepper(ui, column.take_last(34, 5), "Length", shown, partial(self._resizing, new))

    def _ask_kind(self) -> None:
        def take(kind: str) -> None:
            self._held, self._new = None, AddTerrain(kind, (0, 0), _USUAL_LENGTHS.get(kind, 6))

        options = [Option(each.capitalize(), each) for each in self._commander.table.terrain_kinds]
        self._app.push(Picker("Add terrain", options, take))

    def _resizing(self, new: AddTerrain, direction: int) -> Callback | None:
        """The action that makes a new area one size longer or shorter, if there is such a size."""
        if (number := _LENGTHS.index(new.length) + direction) not in range(len(_LENGTHS)):
            return None
        return partial(setattr, self, "_new", replace(new, length=_LENGTHS[number]))

    def _move(self, cursor: Cursor | None) -> AddTerrain | MoveTerrain | None:
        """The command that letting go at the pointer would give."""
        if self._new and cursor:
            return self._new
        if not (self._held and cursor):
            return None
        number, (x, y) = self._held
        return MoveTerrain(number, rounded((cursor.at[0] - x, cursor.at[1] - y)), self._angle)

    def _area_at(self, cursor: Cursor | None) -> int | None:
        """The number of the smallest area under the pointer."""
        areas = self._commander.table.map.areas
        under = [n for n, area in enumerate(areas) if cursor and covers(area, cursor.at, _SLACK)]
        return min(under, key=lambda number: shape_of(areas[number]).area, default=None)
