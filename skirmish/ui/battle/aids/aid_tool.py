"""The tool that puts down, moves, turns and resizes a template, a ring or an objective."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pygame
from pygame import Event
from shapely.geometry.base import BaseGeometry

from skirmish.errors import Refusal
from skirmish.geometry.area_edits import rounded
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.points import Point, ahead, bearing, point_of
from skirmish.tabletop.aids.editing import PutAid, RemoveAids, new_id
from skirmish.tabletop.aids.rulers import Ruler
from skirmish.tabletop.aids.templates import ObjectiveMarker, Ring, Template
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.aids.drawing import Drawing, Placed
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.wheel_handles import HANDLE_RADIUS, TURN_KEYS, WheelHandle
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, Tool
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

_LETTERS = range(pygame.K_a, pygame.K_z + 1)
_TYPING_SECONDS = 1  # within which a digit belongs to the same number as the last
_DIGITS, _ESCAPE = ("Type a number", "its size"), ("Esc", "put it away")


class AidTool(Tool):
    """Holds a new aid until a click puts it down, or has picked one that lies on the table."""

    def __init__(
        self,
        screen: AidScreen,
        commander: Commander,
        close: Callable[[], None],
        panel: Callable[["AidTool", Ui, Column], None],
        aid: Placed,
        id: str = "",
    ) -> None:
        """`id` is that of an aid on the table, or "" for a new one. `close` puts the tool away."""
        self.screen, self.commander, self.close, self.aid, self.id = (
            screen,
            commander,
            close,
            aid,
            id,
        )
        self._panel = panel
        self._grip: complex | None = None if id else 0j  # from the pointer to the aid that it moves
        self._aiming = False
        self._origin: Figure[Any] | None = None  # the figure from whose base the aid is aimed
        self._typed, self._typing_left = "", 0.0
        self._drawing: tuple[int, Drawing] | None = None  # with the session's version
        self.title = aid.noun.capitalize()

    @property
    def holding(self) -> bool:
        return self._grip is not None or self._aiming

    @property
    def is_stale(self) -> bool:
        """Whether the picked aid has left the table, as it may with an undo."""
        aid = self.commander.table.items.get(self.id)
        gone = not (isinstance(aid, type(self.aid)) and aid.is_shown(self.commander.table))
        return bool(self.id) and gone

    def refresh(self) -> None:
        """Follow a change that another command has made to the picked aid."""
        if isinstance(aid := self.commander.table.items.get(self.id), Placed) and not self.holding:
            self.aid = aid

    def change(self, **fields: Any) -> None:
        aid = replace(self.aid, **fields)
        if not self.holding and aid != self.aid:
            self.commander.apply(PutAid(aid, self.id))
        self.aid = aid

    def remove(self) -> None:
        if self.id:
            self.commander.apply(RemoveAids((self.id,)))
        self.close()

    def is_on_handle(self, cursor: Cursor) -> bool:
        return bool((handle := self._handle()) and handle.is_under(cursor.at))

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if cursor and self.holding:
            self.aid = self._held_at(cursor)

    def start_drag(self, origin: Cursor) -> None:
        aid = self.aid
        if isinstance(aid, Template) and _is_aimed(aid) and not (self.id or self._aiming):
            self.aid = replace(aid, at=rounded(origin.at))
            self._grip, self._aiming, self._origin = None, True, origin.figure
        elif self.is_on_handle(origin):
            self._aiming = True
        elif not self.holding and isinstance(aid, Template | ObjectiveMarker):
            self._grip = complex(*aid.at) - complex(*origin.at)

    def drop(self, cursor: Cursor) -> None:
        if not self.holding:
            return
        self.hover(cursor)
        table = self.commander.table
        if not self.aid.is_shown(table):
            raise Refusal("Click the piece to measure from")
        id = self.id or new_id(table.items, self.aid)
        try:
            self.commander.apply(PutAid(self.aid, self.id))
            self.id = id
        finally:
            if self.id:  # a new aid that was refused stays in the hand
                self._grip, self._aiming, self._origin = None, False, None
                self.refresh()

    def click(self, cursor: Cursor) -> None:
        if (_is_aimed(self.aid) and not self._aiming and not self.id) or self.is_on_handle(cursor):
            self.start_drag(cursor)
        else:
            self.drop(cursor)

    def right_click(self, cursor: Cursor) -> None:
        if isinstance(aid := self.aid, Template) and _is_aimed(aid) and not self.holding:
            self.change(direction=round(bearing(aid.at, cursor.at), 4))

    def key(self, event: Event) -> bool:
        aid, digit = self.aid, keyboard.digit(event)
        if keyboard.is_delete(event):
            self.remove()
        elif digit is not None and not isinstance(aid, Ruler):
            self._typed = self._typed * (self._typing_left > 0) + str(digit)
            self._typing_left = _TYPING_SECONDS
            size = self.commander.table.measures.inches(int(self._typed))
            self.change(**{"length" if isinstance(aid, Template) else "radius": size})
        elif event.key in TURN_KEYS and isinstance(aid, Template) and _is_aimed(aid):
            self.change(direction=math.remainder(aid.direction + TURN_KEYS[event.key], math.tau))
        elif self.id and self.cursor and self.cursor.figure and event.key in _LETTERS:
            # The key is meant for the figure, as when one under a template takes a wound.
            self.close()
            self.screen.table.pointer.refresh(self.screen.tool)
            return self.screen.tool.key(event)
        else:
            return False
        return True

    def cancel(self) -> bool:
        self.close()
        return True

    def update(self, seconds: float) -> float | None:
        self._typing_left -= seconds
        return self._typing_left if self._typing_left > 0 else None

    def gestures(self) -> Gestures:
        if self._aiming:
            return [("Click", "aim it"), _DIGITS, _ESCAPE]
        if self.id:
            moves = [("Drag it", "move it")] * isinstance(self.aid, Template | ObjectiveMarker)
            return [*moves, ("Delete", "take it away")]
        if isinstance(self.aid, Ring):
            return [("Click a piece to pin", "its ring"), _DIGITS, _ESCAPE]
        start = ("Click its start", "a piece or a spot")
        return [start if _is_aimed(self.aid) else ("Click", "put it down"), _DIGITS, _ESCAPE]

    @property
    def drawing(self) -> Drawing | None:
        """The aid as it looks now. None while a new one has no place yet."""
        table, version = self.commander.table, self.commander.session.version
        if not (
            self.aid.is_shown(table) and (self.id or self.cursor or isinstance(self.aid, Ring))
        ):
            return None
        if not self._drawing or (self._drawing[0], self._drawing[1].aid) != (version, self.aid):
            self._drawing = version, Drawing.of(table, self.aid)
        return self._drawing[1]

    def held_ground(self) -> BaseGeometry | None:
        if (
            self.holding
            and self.drawing
            and isinstance(self.aid, Template | ObjectiveMarker | Ring)
        ):
            return self.aid.ground(self.commander.table)
        return None

    def callout(self) -> Callout | None:
        return self.drawing.callout() if self.drawing else None

    def draw_under(self, pen: Pen) -> None:
        if self.drawing:
            self.drawing.draw_under(pen, lit=True)

    def draw_over(self, pen: Pen) -> None:
        if self.drawing:
            self.drawing.draw_over(pen, lit=True)
        if handle := self._handle():
            handle.draw(pen, lit=bool(self.cursor and handle.is_under(self.cursor.at)))

    def draw_panel(self, ui: Ui, column: Column) -> None:
        self._panel(self, ui, column)

    def _handle(self) -> WheelHandle | None:
        """The handle beyond a picked cone's or line's end, by which it is turned."""
        aid, view = self.aid, self.screen.table.view
        if self.holding or not (isinstance(aid, Template) and _is_aimed(aid)):
            return None
        reach = HANDLE_RADIUS * view.unit / view.camera.scale
        return WheelHandle(ahead(aid.at, aid.direction, aid.length + reach), "", aid.at, reach)

    def _held_at(self, cursor: Cursor) -> Placed:
        aid = self.aid
        if isinstance(aid, Ring):
            return replace(aid, figure=cursor.figure.id) if cursor.figure else aid
        if isinstance(aid, Template) and self._aiming:
            origin = self._origin
            direction = round(bearing(origin.at if origin else aid.at, cursor.at), 4)
            at = _edge_of(origin, direction) if origin else aid.at
            return replace(aid, at=at, direction=direction)
        if isinstance(aid, Ruler):
            return aid
        at = rounded(point_of(complex(*cursor.at) + (self._grip or 0)))
        figure = None if cursor.shift or isinstance(aid, ObjectiveMarker) else cursor.figure
        centers = figure and math.dist(at, figure.at) < figure.radius / 2
        return replace(aid, at=figure.at if figure and centers else at)


def _is_aimed(aid: Placed) -> bool:
    return isinstance(aid, Template) and aid.shape != "circle"


def _edge_of(figure: Figure[Any], direction: float) -> Point:
    """The point on the edge of a figure's base from which a template starts in a direction."""
    far = Footprint(Base.round(0), ahead(figure.at, direction, figure.radius + 1))
    return figure.footprint.shortest_line(far)[0]
