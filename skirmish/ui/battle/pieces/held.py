"""What the pointer can hold: figures that it drags, a handle that wheels them, or new figures."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from skirmish.errors import Refusal
from skirmish.geometry.points import TOLERANCE, Point, Polyline, length_of, point_of
from skirmish.tabletop.adding import Arrival
from skirmish.tabletop.commands import Command, MoveFigures
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.manual_moves import Group, turned
from skirmish.tabletop.table import AnyTable
from skirmish.ui.battle.wheel_handles import WheelHandle

_NO_ROOM = "There is no room here"


class Landing(NamedTuple):
    """What would happen if the player let go now."""

    command: Command
    figures: Sequence[Figure[Any]]  # as they would stand
    path: Polyline = ()  # that of the figure that is measured
    length: float | None = None  # the farthest that any figure goes
    problem: str = ""


class HeldFigures(ABC):
    """Some figures in the player's hand. The last landing is kept until its inputs change."""

    def __init__(self, table: AnyTable, figures: Sequence[Figure[Any]]) -> None:
        self.table, self.group = table, Group(table, figures)
        self._last: tuple[object, Landing] | None = None
        self._places = {each.id: each.at for each in figures if each.id in table.figures}

    def is_outdated(self, table: AnyTable) -> bool:
        """Whether a held figure has moved or left the table meanwhile, as by an undo."""
        now = table.figures
        return any(name not in now or now[name].at != at for name, at in self._places.items())

    def landing(self, pointer: Point, limit: float, *, snap: bool) -> Landing:
        if self._last is None or self._last[0] != (pointer, limit, snap):
            self._last = (pointer, limit, snap), self._landing(pointer, limit, snap=snap)
        return self._last[1]

    @abstractmethod
    def _landing(self, pointer: Point, limit: float, *, snap: bool) -> Landing: ...

    def _landing_of(self, move: MoveFigures, measured: int | None = None) -> Landing:
        """The landing of a move. It shows the path of one figure, or else the longest."""
        paths = [(self.table.figures[each.figure].at, *each.stops) for each in move.placements]
        longest = max(paths, key=length_of)
        try:
            figures, problem = move.preview(self.table), ""
        except Refusal as refusal:
            figures, problem = move.arrivals(self.table), str(refusal)
        path = longest if measured is None else paths[measured]
        return Landing(move, figures, path, length_of(longest), problem)


class DraggedFigures(HeldFigures):
    """Figures that follow the pointer, which took hold of them at `grip`."""

    def __init__(self, table: AnyTable, figures: Sequence[Figure[Any]], grip: Point) -> None:
        super().__init__(table, figures)
        self._grip = complex(*grip)
        self._waypoints: list[complex] = []  # each is a shift from where the figures stand
        self._shift = 0j  # of the last landing

    @property
    def last_stop(self) -> tuple[Point, float]:
        """The leader's last waypoint, or its start, and how far it has gone to get there."""
        shifts = [0j, *self._waypoints]
        gone = sum(abs(after - before) for before, after in pairwise(shifts))
        return point_of(complex(*self.group.figures[0].at) + shifts[-1]), gone

    def add_waypoint(self) -> None:
        self._waypoints.append(self._shift)
        self._last = None

    def drop_waypoint(self) -> None:
        self._waypoints, self._last = self._waypoints[:-1], None

    def turn(self, angle: float) -> None:
        """Turn the figures in the hand about their leader."""
        figures = self.group.figures
        self.group, self._last = Group(self.table, turned(figures, figures[0].at, angle)), None

    def _landing(self, pointer: Point, limit: float, *, snap: bool) -> Landing:
        start, reach = (0j, *self._waypoints)[-1], max(0, limit - self.last_stop[1])
        self._shift = self.group.dragged(complex(*pointer) - self._grip, start, reach, snap=snap)
        last = [self._shift] if abs(self._shift - start) > TOLERANCE or not self._waypoints else []
        landing = self._landing_of(self.group.along([*self._waypoints, *last]), 0)
        if snap and self.group.overlaps(self._shift):
            return landing._replace(problem=_NO_ROOM)
        return landing


class WheeledFigures(HeldFigures):
    """Figures that turn about a pivot, until a handle points toward the pointer."""

    def __init__(self, table: AnyTable, figures: Sequence[Figure[Any]], handle: WheelHandle):
        super().__init__(table, figures)
        self.handle = handle

    def _landing(self, pointer: Point, limit: float, *, snap: bool) -> Landing:
        pivot, angle = self.handle.pivot, self.handle.angle_to(pointer)
        angle = math.radians(round(math.degrees(angle)))  # so that a right angle can be hit
        return self._landing_of(self.group.wheeled(pivot, angle, limit, snap=snap))


class NewFigures(HeldFigures):
    """Figures that are not on the table yet. `command_at` puts them down round a spot."""

    def __init__(self, table: AnyTable, command_at: Callable[[Point], Arrival]) -> None:
        super().__init__(table, command_at((0, 0)).arrivals(table))
        self._command_at = command_at

    def _landing(self, pointer: Point, limit: float, *, snap: bool) -> Landing:
        shift = self.group.dragged(complex(*pointer), None, snap=snap)
        command, figures = self._command_at(point_of(shift)), self.group.shifted(shift)
        if self.table.is_free:
            return Landing(
                command, figures, problem=_NO_ROOM * (snap and self.group.overlaps(shift))
            )
        try:
            return Landing(command, command.preview(self.table))
        except Refusal as refusal:
            return Landing(command, figures, problem=str(refusal))
