"""Turns the mouse, or the keys that stand in for it, into a tool's gestures."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.palette import INK, IVORY
from skirmish.ui.battle.panels.callout import Callout
from skirmish.ui.battle.tools.tool import Spot, Tool
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.view import TableView
from skirmish.ui.toolkit.controls import ARROWS, ENTER

_SLACK = 6  # units that a click may wander before it is a drag
_COMPLAINT_SECONDS = 4


class Pointer:
    """A refusal of a gesture is shown beside the spot where it was made."""

    def __init__(self, view: TableView, figures: Callable[[], Sequence[Figure[Any]]]) -> None:
        self._view, self._figures = view, figures
        self.spot: Spot | None = None
        self.complaint: Callout | None = None
        self._complaint_left = 0.0
        self._pixel: Point = (-1, -1)
        self._cursor: Point | None = None  # where the keys have put it, until the mouse moves
        self._press: tuple[Point, Spot] | None = None
        self._dragging = False

    @property
    def pixel(self) -> Point:
        return self._view.camera.pixel(self._cursor) if self._cursor else self._pixel

    @property
    def dragging_on_table(self) -> bool:
        return self._dragging and self._view.camera.viewport.collidepoint(self._pixel)

    def refresh(self, tool: Tool) -> None:
        """Tell the tool what is under the pointer now. The table may have moved under it."""
        camera = self._view.camera
        self.spot = None
        if self._cursor or self._press or camera.viewport.collidepoint(self._pixel):
            at = self._cursor or camera.point(self._pixel)
            shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
            self.spot = Spot(at, self._view.figure_at(self._figures(), at), shift)
        tool.point(self.spot)

    def let_go(self, tool: Tool | None = None) -> None:
        """Forget a press, so that its release does nothing. A tool's drag is called off."""
        if tool and self._dragging:
            tool.cancel()
        self._press, self._dragging = None, False

    def update(self, seconds: float) -> float | None:
        self._complaint_left -= seconds
        if self._complaint_left <= 0:
            self.complaint = None
        return self._complaint_left if self.complaint else None

    def callout(self, tool: Tool) -> Callout | None:
        """A complaint gives way once the pointer has moved on to something else."""
        if self.complaint and self.spot and self.spot.at == self.complaint.at:
            return self.complaint
        return tool.callout() or self.complaint

    def mouse(self, event: Event, tool: Tool) -> None:
        if event.type == pygame.WINDOWLEAVE and not self._press:
            self._pixel = (-1, -1)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pixel, self._cursor = event.pos, None
            self.refresh(tool)
            if spot := self.spot:
                self._attempt(lambda: self._gesture(event, tool, spot))

    def key(self, event: Event, tool: Tool, side: int) -> bool:
        """Say whether a key was one of the pointer's or the tool's."""
        if event.key in ARROWS:
            self._nudge(ARROWS[event.key], fine=bool(event.mod & pygame.KMOD_SHIFT))
        elif event.key in (pygame.K_n, pygame.K_e):
            waiting = set(tool.waiting())
            own = [each for each in self._figures() if each.id in waiting]
            own = own or [each for each in self._figures() if each.side == side]
            enemies = [each for each in self._figures() if each.side != side]
            self._visit(own if event.key == pygame.K_n else enemies, tool, event)
        elif event.key in ENTER and self._cursor and self.spot:
            shift = bool(event.mod & pygame.KMOD_SHIFT)
            self._attempt(partial(tool.click, self.spot._replace(shift=shift)))
        else:
            return self._attempt(lambda: tool.key(event))
        self.refresh(tool)
        return True

    def draw(self, pen: Pen) -> None:
        """The cross-hairs of the keyboard's pointer."""
        if self._cursor:
            (x, y), arm = self._cursor, 11 * pen.ui.scale / pen.camera.scale
            for color, width in ((INK, 4), (IVORY, 2)):
                for east, south in ARROWS.values():
                    inner = (x + east * arm / 2, y + south * arm / 2)
                    pen.line((inner, (x + east * arm * 1.4, y + south * arm * 1.4)), color, width)

    def _gesture(self, event: Event, tool: Tool, spot: Spot) -> None:
        slack = _SLACK * self._view.unit
        if self._press and not self._dragging and math.dist(self._press[0], event.pos) > slack:
            self._dragging = True
            tool.start_drag(self._press[1])
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.complaint = None
            if event.button == pygame.BUTTON_LEFT:
                self._press, self._dragging = (event.pos, spot), False
            elif event.button == pygame.BUTTON_RIGHT:
                tool.right_click(spot)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(tool, spot)

    def _release(self, tool: Tool, spot: Spot) -> None:
        press, dragging = self._press, self._dragging
        self.let_go()
        if dragging:
            tool.drop(spot)
        elif press:
            tool.click(spot)

    def _attempt(self, gesture: Callable[[], object]) -> bool:
        try:
            return bool(gesture())
        except Refusal as refusal:
            if self.spot is None:
                raise
            self.complaint = Callout(self.spot.at, problem=str(refusal))
            self._complaint_left = _COMPLAINT_SECONDS
            return True

    def _nudge(self, way: Point, *, fine: bool) -> None:
        table = self._view.map
        step = (0.3 if fine else 1) if table.grid else (0.1 if fine else 0.5)
        x, y = self.spot.at if self.spot else self._view.camera.center
        if table.grid and not (fine or self._cursor):
            x, y = table.nearest_place((x, y), 0.5)
        east, south = x + way[0] * step, y + way[1] * step
        self._go((min(max(east, 0), table.width), min(max(south, 0), table.height)))

    def _visit(self, figures: list[Figure[Any]], tool: Tool, event: Event) -> None:
        """Go to the next of some figures: from the nearest to the one in hand, if any is."""
        held = [each for each in self._figures() if each.id in tool.in_hand()[:1]]
        if held and event.key == pygame.K_e:
            figures.sort(key=held[0].gap)
        here = self.spot.figure if self.spot else None
        step = -1 if event.mod & pygame.KMOD_SHIFT else 1
        if figures:
            place = figures.index(here) + step if here in figures else min(0, step)
            self._go(figures[place % len(figures)].at)

    def _go(self, at: Point) -> None:
        self._cursor, self.complaint = at, None
        self._view.camera.reveal(at)
