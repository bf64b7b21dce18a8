"""The tool that picks, moves, turns and puts down figures, with no regard to any rules."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any

import pygame
from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry.points import Point, bearing
from skirmish.tabletop.adding import Arrival
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.free_profile import unit_name
from skirmish.tabletop.manual_moves import Extent, Group, reformed, turned
from skirmish.tabletop.units import Figures, units_of
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BAD, GOLD, INK, IVORY, TEXT, WHITE
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.pieces.cohesion import Cohesion, cohesion_of
from skirmish.ui.battle.pieces.holds import Carry, Hold, Landing, Newcomers, Wheel
from skirmish.ui.battle.pieces.limit import Limit, move_of
from skirmish.ui.battle.pieces.selection import Selection, handles_of, in_box
from skirmish.ui.battle.wheel_handles import WheelHandle
from skirmish.ui.board.look import HELD
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, Tool
from skirmish.ui.input import keyboard

_DRAG, _PICK, _ONE = "Drag a piece", "Click a piece", "Ctrl + drag"
_WAYPOINT, _OVERLAP, _PUT_DOWN = "Right-click or W", "Hold Shift", "Click a spot"
_HANDLE, _FACE = "Drag a handle", "Right-click a spot"
_TURN_STEPS = {pygame.K_j: -1, pygame.K_k: 1}
_HANDLE_RADIUS = 13  # units
_MAX_LIFT = 120  # units between a dragged piece and its reading


class PieceTool(Tool):
    drags_figures = True

    def __init__(self, commander: Commander) -> None:
        self.commander, self.selection, self.limit = commander, Selection(commander), Limit()
        self._hold: Hold | None = None
        self._box_corner: Point | None = None
        self._dropped_on: Figure[Any] | None = None  # until the pointer leaves it
        self._turn = commander.table.turn
        self._handle_reach = 0.5  # in inches, at the zoom of the last frame
        self._handles: tuple[object, list[WheelHandle]] = (None, [])
        self._units: tuple[int, list[tuple[Figures, Cohesion]]] = (-1, [])  # by session version

    # Gestures

    @property
    def holding(self) -> bool:
        return self._hold is not None

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if self._dropped_on and not (self.pointed and self.pointed.id == self._dropped_on.id):
            self._dropped_on = None

    def update(self, seconds: float) -> float | None:
        if self._turn != (turn := self.commander.table.turn):
            self._turn = turn
            self.selection.pick([])
        return None

    def pick_up(self, figures: Figures, grip: Point | None = None) -> None:
        """Have figures follow the pointer, until a drop or a click puts them down."""
        if not all(self.commander.may_act_for(each.side) for each in figures):
            raise Refusal("That is your friend's to move")
        self.selection.pick(figures)
        self._hold = Carry(self.commander.table, figures, grip or figures[0].at)

    def bring(self, command_at: Callable[[Point], Arrival]) -> None:
        """Have figures that are not on the table follow the pointer, until a click."""
        self._hold = Newcomers(self.commander.table, command_at)
        self.selection.pick([])

    def start_drag(self, origin: Cursor) -> None:
        if self._hold:
            return
        if handle := self._handle_at(origin):
            self._hold = Wheel(self.commander.table, self.selection.figures, handle)
        elif not (figure := origin.figure):
            self._box_corner = origin.at
        elif pygame.key.get_mods() & keyboard.COMMAND:
            self.pick_up([figure], origin.at)
            self.used |= {_ONE}
        else:
            self.pick_up(self.selection.with_or_instead(figure), origin.at)

    def drop(self, cursor: Cursor) -> None:
        if corner := self._box_corner:
            self._box_corner = None
            boxed = in_box(self.commander.table, corner, cursor.at)
            self.selection.pick([*(self.selection.figures if cursor.shift else ()), *boxed])
        elif landing := self._landing(cursor):
            self._put_down(landing, cursor)

    def click(self, cursor: Cursor) -> None:
        if self._hold:
            self.drop(cursor)
        elif self._handle_at(cursor):
            self.start_drag(cursor)
        elif not cursor.figure:
            self.selection.pick([])
        else:
            (self.selection.toggle if cursor.shift else self.selection.click)(cursor.figure)
            self.used |= {_PICK}

    def right_click(self, cursor: Cursor) -> None:
        if self._landing(cursor) and isinstance(self._hold, Carry):
            self._hold.add_waypoint()
            self.used |= {_WAYPOINT}
        elif not self._hold and (figures := self.selection.figures):
            self.turn(figures, bearing(Extent.of(figures).middle, cursor.at) - figures[0].facing)
            self.used |= {_FACE}

    def key(self, event: Event) -> bool:
        hold, shift = self._hold, bool(event.mod & pygame.KMOD_SHIFT)
        if event.key in _TURN_STEPS:
            step = math.tau / (4 if shift or self.commander.table.map.grid else 24)
            if isinstance(hold, Carry):
                hold.turn(step * _TURN_STEPS[event.key])
            elif not hold and (figures := self.targets()):
                self.turn(figures, step * _TURN_STEPS[event.key])
        elif event.key == pygame.K_q:
            self.limit.cycle()
        elif isinstance(hold, Carry) and event.key == pygame.K_w and self.cursor:
            self.right_click(self.cursor)
        elif isinstance(hold, Carry) and event.key == pygame.K_BACKSPACE:
            hold.drop_waypoint()
        else:
            return False
        return True

    def cancel(self) -> bool:
        busy = bool(self._hold or self._box_corner)
        self._hold = self._box_corner = None
        if not busy and (busy := bool(self.selection.figures)):
            self.selection.pick([])
        return busy

    def targets(self) -> Figures:
        """The figures that a key acts on: the unit that is pointed at, or else the picked ones.

        A charge leaves the pointer on its target, which does not count as pointing at it.
        """
        pointed = None if self._dropped_on else self.pointed
        return self.selection.with_or_instead(pointed) if pointed else self.selection.figures

    @property
    def pointed(self) -> Figure[Any] | None:
        figure = self.cursor.figure if self.cursor else None
        return self.commander.table.figures.get(figure.id) if figure else None

    def turn(self, figures: Figures, angle: float) -> None:
        """Turn figures together about their middle."""
        about = figures[0].at if self.commander.table.map.grid else Extent.of(figures).middle
        self._rearrange(figures, turned(figures, about, angle))

    def form_ranks(self, figures: Figures, files: int) -> None:
        self._rearrange(figures, reformed(figures, min(files, len(figures))))

    def _rearrange(self, before: Figures, after: Figures) -> None:
        self.selection.pick(before)
        self.commander.apply(Group(self.commander.table, after).settled())

    def _landing(self, cursor: Cursor | None) -> Landing | None:
        if isinstance(hold := self._hold, Carry | Wheel):
            standing = self.commander.table.figures
            if any(each.id not in standing for each in hold.group.figures):
                self._hold = None  # a button, an undo or another player has removed one
        if self._hold and self._hold.is_outdated(self.commander.table):
            self._hold = None
        if not (self._hold and cursor):
            return None
        limit = self.limit.of(self._hold.group.figures)
        return self._hold.landing(cursor.at, limit, snap=not cursor.shift)

    def _put_down(self, landing: Landing, cursor: Cursor) -> None:
        hold = self._hold
        if not (landing.problem and isinstance(hold, Newcomers)):  # those stay in the hand
            self._hold = None
        if landing.problem:
            raise Refusal(landing.problem)
        standing = self.commander.table.figures
        if any(each != standing.get(each.id) for each in landing.figures):
            self.commander.act_for(landing.figures[0].side)
            self.commander.apply(landing.command)
        self.selection.pick(landing.figures)
        self._dropped_on = cursor.figure
        self.used |= {_HANDLE if isinstance(hold, Wheel) else _DRAG}
        self.used |= {_OVERLAP} if cursor.shift else set()

    def _shown_handles(self) -> list[WheelHandle]:
        figures = self.selection.figures
        if self._hold or not figures or self.commander.table.map.grid:
            return []
        if self._handles[0] != (key := (figures, self._handle_reach)):
            self._handles = key, handles_of(figures, self._handle_reach)
        return self._handles[1]

    def _handle_at(self, cursor: Cursor) -> WheelHandle | None:
        return next((each for each in self._shown_handles() if each.is_under(cursor.at)), None)

    # What the screen shows

    def gestures(self) -> Gestures:
        if isinstance(self._hold, Newcomers):
            return [(_PUT_DOWN, "set it down"), ("Esc", "stop")]
        if self._hold:
            return [(_WAYPOINT, "waypoint"), (_OVERLAP, "no snapping")]
        table = self.commander.table
        if self.selection.figures:
            return [(_HANDLE, "wheel or turn")] * (not table.map.grid) + [(_FACE, "face it")]
        if not table.figures:
            return [("P", "add a piece")]
        if not table.is_free:
            return [(_DRAG, "move it"), (_PICK, "change it")]
        return [(_DRAG, "move it or its unit"), (_ONE, "only that piece"), (_PICK, "change it")]

    def selected(self) -> Sequence[str]:
        return [each.id for each in self.selection.figures]

    def selectable(self) -> Sequence[str]:
        return list(self.commander.table.figures)

    def lifted(self) -> Collection[str]:
        return [each.id for each in self.held()]

    def held(self) -> Sequence[Figure[Any]]:
        landing = self._landing(self.cursor)
        return landing.figures if landing else ()

    def callout(self) -> Callout | None:
        landing = self._landing(self.cursor)
        if self.cursor and landing and landing.problem:
            return Callout(self.cursor.at, problem=landing.problem)
        return None

    def draw_under(self, pen: Pen) -> None:
        if isinstance(hold := self._hold, Carry) and not pen.grid:
            limit = self.limit.of(hold.group.figures)
            reach = move_of(hold.group.figures) if limit == math.inf else limit
            start, gone = hold.last_stop
            if reach and gone < reach < gone + math.hypot(*pen.camera.size):
                color, width = (IVORY, 1) if limit == math.inf else (GOLD, 2)
                center, radius = pen.camera.pixel(start), (reach - gone) * pen.camera.scale
                shapes.ring(pen.surface, color, center, radius, width * pen.ui.scale)

    def draw_over(self, pen: Pen) -> None:
        self._handle_reach = _HANDLE_RADIUS * pen.ui.scale / pen.camera.scale
        if landing := self._landing(self.cursor):
            self._draw_landing(pen, landing)
        else:
            for figure in self.selection.figures:
                pen.halo(figure)
        self._draw_cohesion(pen, landing)
        if landing and landing.length is not None and not pen.grid:
            self._draw_reading(pen, landing, landing.length)
        for handle in self._shown_handles():
            handle.draw(pen, lit=bool(self.cursor and handle.is_under(self.cursor.at)))
        if self._box_corner and self.cursor:
            pen.box(self._box_corner, self.cursor.at, GOLD)

    def _draw_landing(self, pen: Pen, landing: Landing) -> None:
        if len(landing.path) > 1:
            pen.line(landing.path, INK, 4.5)
            pen.line(landing.path, BAD if landing.problem else WHITE, 2.5)
        for stop in landing.path[:-1] if isinstance(self._hold, Carry) else ():
            pen.dot(stop, WHITE, 3.5)
        pen.figures_alike(landing.figures, HELD)
        for figure in landing.figures:
            pen.halo(figure, BAD if landing.problem else GOLD)

    def _draw_reading(self, pen: Pen, landing: Landing, length: float) -> None:
        table, leader = self.commander.table, landing.figures[0]
        text, limit = table.measures.text, self.limit.of(landing.figures)
        parts = [text(length) + (f" of {text(limit)}" if limit < math.inf else "")] * bool(length)
        angle = math.remainder(leader.facing - table.figures[leader.id].facing, math.tau)
        if degrees := abs(round(math.degrees(angle))):
            parts.append(f"{degrees}°")
        if parts and self.cursor:
            color = BAD if text(length) != text(limit if length > limit else length) else TEXT
            at, lift = self.cursor.at, 22 * pen.ui.scale
            if isinstance(self._hold, Carry):  # above the miniatures that are near the leader
                x, y = pen.camera.pixel(at := leader.at)
                pixels = ((pen.camera.pixel(each.at), pen.size(each)) for each in landing.figures)
                tops = (py - size for (px, py), size in pixels if abs(px - x) < 3 * lift)
                lift += min(y - min(tops), _MAX_LIFT * pen.ui.scale)
            pen.tag(at, " · ".join(parts), color, lift, 15)

    def _draw_cohesion(self, pen: Pen, landing: Landing | None) -> None:
        table, version = self.commander.table, self.commander.session.version
        distance = table.measures.cohesion
        if self._units[0] != version:
            units = units_of(each for each in table.figures.values() if unit_name(each.profile))
            self._units = version, [(unit, cohesion_of(unit, distance)) for unit in units]
        moved = {each.id: each for each in landing.figures} if landing else {}
        for unit, cohesion in self._units[1]:
            moving = sum(each.id in moved for each in unit)
            shown = [moved.get(each.id, each) for each in unit] if moving else unit
            if 0 < moving < len(unit):  # a unit that moves whole keeps its cohesion
                cohesion = cohesion_of(shown, distance)
            picked = any(each in self.selection for each in unit)
            cohesion.draw(pen, shown, table.measures if picked else None)
