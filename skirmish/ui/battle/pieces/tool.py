"""The tool that picks, moves, turns and puts down figures, with no regard to any rules."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any

import pygame
from pygame import Event

from skirmish.engine.display import Tip
from skirmish.errors import Refusal
from skirmish.geometry.points import Point, bearing
from skirmish.tabletop.adding import Arrival
from skirmish.tabletop.aids.rulers import Ruler
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.manual_moves import Extent, Group, reformed, turned
from skirmish.tabletop.units import Figures
from skirmish.ui.art.palette import GOLD
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.pieces.cohesion import CohesionOverlay
from skirmish.ui.battle.pieces.drawing import draw_landing, draw_range, draw_reach, draw_reading
from skirmish.ui.battle.pieces.held import (
    DraggedFigures,
    HeldFigures,
    Landing,
    NewFigures,
    WheeledFigures,
)
from skirmish.ui.battle.pieces.limit import MoveLimit
from skirmish.ui.battle.pieces.selection import Selection, handles_of, in_box
from skirmish.ui.battle.wheel_handles import HANDLE_RADIUS, TURN_KEYS, WheelHandle
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, Tool
from skirmish.ui.input import keyboard

_DRAG, _PICK, _ONE = "Drag a piece", "Click a piece", "Ctrl + drag"
_WAYPOINT, _OVERLAP, _PUT_DOWN = "Right-click or W", "Hold Shift", "Click a spot"
_HANDLE, _FACE = "Drag a handle", "Right-click a spot"


class PieceTool(Tool):
    drags_figures = True

    def __init__(self, commander: Commander) -> None:
        self.commander, self.selection, self.limit = commander, Selection(commander), MoveLimit()
        self._held: HeldFigures | None = None
        self._box_corner: Point | None = None
        self._dropped_on: Figure[Any] | None = None  # until the pointer leaves it
        self._turn = commander.table.turn
        self._handle_reach = 0.5  # in inches, at the zoom of the last frame
        self._handles: tuple[object, list[WheelHandle]] = (None, [])
        self._cohesion = CohesionOverlay(commander.session)

    # Gestures

    @property
    def holding(self) -> bool:
        return self._held is not None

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
        if not self.commander.may_change(figures):
            raise Refusal("That is your friend's to move")
        self.selection.pick(figures)
        self._held = DraggedFigures(self.commander.table, figures, grip or figures[0].at)

    def bring(self, command_at: Callable[[Point], Arrival]) -> None:
        """Have figures that are not on the table follow the pointer, until a click."""
        self._held = NewFigures(self.commander.table, command_at)
        self.selection.pick([])

    def start_drag(self, origin: Cursor) -> None:
        if self._held:
            return
        if handle := self._handle_at(origin):
            self._held = WheeledFigures(self.commander.table, self.selection.figures, handle)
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
        if self._held:
            self.drop(cursor)
        elif self._handle_at(cursor):
            self.start_drag(cursor)
        elif not cursor.figure:
            self.selection.pick([])
        else:
            (self.selection.toggle if cursor.shift else self.selection.click)(cursor.figure)
            self.used |= {_PICK}

    def right_click(self, cursor: Cursor) -> None:
        if self._landing(cursor) and isinstance(self._held, DraggedFigures):
            self._held.add_waypoint()
            self.used |= {_WAYPOINT}
        elif not self._held and (figures := self.selection.figures):
            self.turn(figures, bearing(Extent.of(figures).middle, cursor.at) - figures[0].facing)
            self.used |= {_FACE}

    def key(self, event: Event) -> bool:
        held, shift = self._held, bool(event.mod & pygame.KMOD_SHIFT)
        if angle := TURN_KEYS.get(event.key):
            if shift or self.commander.table.map.grid:
                angle = math.copysign(math.tau / 4, angle)
            if isinstance(held, DraggedFigures):
                held.turn(angle)
            elif not held and (figures := self.targets()):
                self.turn(figures, angle)
        elif event.key == pygame.K_q:
            self.limit.cycle()
        elif isinstance(held, DraggedFigures) and event.key == pygame.K_w and self.cursor:
            self.right_click(self.cursor)
        elif isinstance(held, DraggedFigures) and event.key == pygame.K_BACKSPACE:
            held.drop_waypoint()
        else:
            return False
        return True

    def cancel(self) -> bool:
        busy = bool(self._held or self._box_corner)
        self._held = self._box_corner = None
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
        if self._held and self._held.is_outdated(self.commander.table):
            self._held = None
        if not (self._held and cursor):
            return None
        limit = self.limit.of(self._held.group.figures)
        return self._held.landing(cursor.at, limit, snap=not cursor.shift)

    def _put_down(self, landing: Landing, cursor: Cursor) -> None:
        held = self._held
        if not (landing.problem and isinstance(held, NewFigures)):  # those stay in the hand
            self._held = None
        if landing.problem:
            raise Refusal(landing.problem)
        standing = self.commander.table.figures
        if any(each != standing.get(each.id) for each in landing.figures):
            self.commander.act_for(landing.figures[0].side)
            self.commander.apply(landing.command)
        self.selection.pick(landing.figures)
        self._dropped_on = cursor.figure
        self.used |= {_HANDLE if isinstance(held, WheeledFigures) else _DRAG}
        self.used |= {_OVERLAP} if cursor.shift else set()

    def _shown_handles(self) -> list[WheelHandle]:
        figures = self.selection.figures
        if self._held or not figures or self.commander.table.map.grid:
            return []
        if not self.commander.may_change(figures):
            return []
        if self._handles[0] != (key := (figures, self._handle_reach)):
            self._handles = key, handles_of(figures, self._handle_reach)
        return self._handles[1]

    def _handle_at(self, cursor: Cursor) -> WheelHandle | None:
        return next((each for each in self._shown_handles() if each.is_under(cursor.at)), None)

    # What the screen shows

    def gestures(self) -> Gestures:
        if isinstance(self._held, NewFigures):
            return [(_PUT_DOWN, "set it down"), ("Esc", "stop")]
        if self._held:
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
        if not (self.cursor and landing):
            return None
        if landing.problem:
            return Callout(self.cursor.at, problem=landing.problem)
        if isinstance(self._held, DraggedFigures) and self.limit.lacks_move(landing.figures):
            return Callout(self.cursor.at, Tip("It has no move. Click the limit to give it one."))
        return None

    def measurement(self) -> tuple[Point, Point, str] | None:
        """The length of the move in hand, or else the range to the enemy that is pointed at."""
        table = self.commander.table
        if table.map.grid:
            return None
        if (landing := self._landing(self.cursor)) and landing.length:
            return landing.path[-2], landing.path[-1], table.measures.text(landing.length)
        return self._range()

    def _range(self) -> tuple[Point, Point, str] | None:
        """The ends and the reading of a ruler from the nearest picked piece to a pointed enemy."""
        table, target = self.commander.table, self.pointed
        if not (table.is_free and target) or self._held or self._dropped_on:
            return None
        picked = self.selection.figures
        if not picked or any(each.side == target.side for each in picked):
            return None
        nearest = min(picked, key=lambda each: each.footprint.gap(target.footprint))
        ruler = Ruler(nearest.id, target.id)
        return *ruler.line(table), ruler.reading(table)

    def draw_under(self, pen: Pen) -> None:
        if isinstance(held := self._held, DraggedFigures) and not pen.grid:
            draw_reach(pen, held, self.limit.of(held.group.figures))

    def draw_over(self, pen: Pen) -> None:
        self._handle_reach = HANDLE_RADIUS * pen.ui.scale / pen.camera.scale
        is_dragged, table = isinstance(self._held, DraggedFigures), self.commander.table
        if landing := self._landing(self.cursor):
            draw_landing(pen, landing, with_stops=is_dragged)
        else:
            for figure in self.selection.figures:
                pen.halo(figure)
        self._cohesion.draw(pen, landing.figures if landing else (), self.selection)
        if landing and self.cursor and not pen.grid:
            pointer = None if is_dragged else self.cursor.at
            draw_reading(pen, table, landing, self.limit.of(landing.figures), pointer)
        if measured := self._range():
            draw_range(pen, *measured)
        for handle in self._shown_handles():
            handle.draw(pen, lit=bool(self.cursor and handle.is_under(self.cursor.at)))
        if self._box_corner and self.cursor:
            pen.box(self._box_corner, self.cursor.at, GOLD)
