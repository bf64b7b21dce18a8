"""The pointer turns the mouse, or the keys that move the cross-hairs, into a tool's gestures."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Event, Rect

from skirmish.engine.display import Tip
from skirmish.errors import Refusal
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.palette import INK, IVORY
from skirmish.ui.art.view import turned
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout, draw_callout
from skirmish.ui.board.tools.tool import Cursor, Tool
from skirmish.ui.board.view import TableView
from skirmish.ui.toolkit.controls import ARROWS, ENTER

_DRAG_DISTANCE = 6  # interface units that a press must move to become a drag
_ERROR_SECONDS = 4


class Pointer:
    """If a tool refuses a gesture, the pointer shows the reason beside that spot for a while."""

    def __init__(self, view: TableView, figures: Callable[[], Sequence[Figure[Any]]]) -> None:
        self._view, self.figures = view, figures
        self.cursor: Cursor | None = None
        self.error: Callout | None = None
        self.covered: Sequence[Rect] = ()  # the panels that float over the table, in pixels
        self.rested = math.inf  # seconds since the pointer last moved
        self.moves = 0  # how often it has moved
        self._error_seconds = 0.0
        self._mouse: Point = (-1, -1)  # in pixels
        self._crosshairs: Point | None = None  # in inches; None once the mouse has moved
        self._press: tuple[Point, Cursor] | None = None
        self._dragging = False

    @property
    def pressed(self) -> bool:
        return self._press is not None

    @property
    def dragging(self) -> bool:
        return self._dragging

    @property
    def over_panel(self) -> bool:
        return self._is_on_panel(self._mouse)

    @property
    def by_keyboard(self) -> bool:
        return self._crosshairs is not None

    def is_on_table(self, pixel: Point) -> bool:
        """Whether a pixel is in the table's viewport, and under no panel."""
        return self._view.camera.viewport.collidepoint(pixel) and not self._is_on_panel(pixel)

    def _is_on_panel(self, pixel: Point) -> bool:
        return Rect(pixel, (1, 1)).collidelist(self.covered) >= 0

    def _would_put_back(self, tool: Tool) -> bool:
        """Whether something is being dragged over a panel, where it cannot be dropped."""
        return self._dragging and tool.holding and self.over_panel

    def refresh(self, tool: Tool) -> None:
        """Tell the tool what is under the pointer now, since the table may have moved."""
        camera = self._view.camera
        self.cursor = None
        if self._crosshairs or self._press or self.is_on_table(self._mouse):
            at = self._crosshairs or camera.point(self._mouse)
            shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
            figure = self._view.figure_at(figures := self.figures(), at)
            # A dragged figure must be able to reach the ground behind a tall one.
            if not (figure or self._crosshairs or (self._dragging and tool.drags_figures)):
                figure = self._view.painter.miniature_at(figures, self._mouse)
            self.cursor = Cursor(at, figure, shift)
        tool.hover(None if self._would_put_back(tool) else self.cursor)

    def forget_press(self, tool: Tool | None = None) -> None:
        """Make the button's release do nothing. If a tool is given, cancel its drag too."""
        if tool and self._dragging:
            tool.cancel()
        self._press, self._dragging = None, False

    def update(self, seconds: float) -> float | None:
        self.rested += seconds
        self._error_seconds -= seconds
        if self._error_seconds <= 0:
            self.error = None
        return self._error_seconds if self.error else None

    def move_camera(self, event: Event) -> bool:
        """Pan or zoom, and return whether that uses the event up. Motion also goes to the tool."""
        camera = self._view.camera
        pixel = camera.pixel(self._crosshairs) if self._crosshairs else self._mouse
        return camera.handle(event, pixel) and event.type != pygame.MOUSEMOTION

    def mouse(self, event: Event, tool: Tool) -> None:
        if event.type == pygame.WINDOWLEAVE and not self._press:
            self._mouse = (-1, -1)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            if event.pos != self._mouse:
                self.rested, self.moves = 0, self.moves + 1
            self._mouse, self._crosshairs = event.pos, None
            self.refresh(tool)
            if self.cursor:
                self._attempt(partial(self._send_gesture, event, tool, self.cursor))

    def key(self, event: Event, tool: Tool, side: int) -> bool:
        """Handle a key, and return whether the pointer or the tool used it."""
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        if event.key in ARROWS:
            self._nudge(turned(ARROWS[event.key], -self._view.camera.turns), fine=shift)
        elif event.key == pygame.K_n:
            selectable = set(tool.selectable())
            own = [each for each in self.figures() if each.id in selectable]
            self._go_to_next(own or [each for each in self.figures() if each.side == side], shift)
        elif event.key == pygame.K_e:
            enemies = [each for each in self.figures() if each.side != side]
            if leaders := [each for each in self.figures() if each.id in tool.selected()[:1]]:
                enemies.sort(key=leaders[0].gap)
            self._go_to_next(enemies, shift)
        elif event.key in ENTER and self._crosshairs and self.cursor:
            self._attempt(partial(tool.click, self.cursor._replace(shift=shift)))
        else:
            return self._attempt(partial(tool.key, event))
        self.refresh(tool)
        return True

    def draw_crosshairs(self, pen: Pen) -> None:
        if self._crosshairs:
            (x, y), arm = self._crosshairs, 11 * pen.ui.scale / pen.camera.scale
            for color, width in ((INK, 4), (IVORY, 2)):
                for east, south in ARROWS.values():
                    inner = (x + east * arm / 2, y + south * arm / 2)
                    pen.line((inner, (x + east * arm * 1.4, y + south * arm * 1.4)), color, width)

    def draw_callout(self, pen: Pen, tool: Tool, avoid: Sequence[Rect] = ()) -> None:
        """Draw the last error or the tool's callout, which comes first once the pointer moves."""
        unmoved = self.error and self.cursor and self.cursor.at == self.error.at
        callout = self.error if unmoved else tool.callout() or self.error
        if self.cursor and self._would_put_back(tool):
            callout = Callout(self.cursor.at, Tip("Let go here to put it back"))
        if pen.ui.interactive and callout:
            pen.ui.shows_tip = False
            draw_callout(pen, callout, [*self.covered, *avoid])

    def _send_gesture(self, event: Event, tool: Tool, cursor: Cursor) -> None:
        press, distance = self._press, _DRAG_DISTANCE * self._view.unit
        if press and not self._dragging and math.dist(press[0], event.pos) > distance:
            self._dragging = True
            tool.start_drag(press[1])
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.error = None
            if event.button == pygame.BUTTON_LEFT:
                self._press, self._dragging = (event.pos, cursor), False
            elif event.button == pygame.BUTTON_RIGHT:
                tool.right_click(cursor)
        elif press and event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if self._would_put_back(tool):
                self.forget_press(tool)
                raise Refusal("Put back: it was dropped on a panel")
            gesture = tool.drop if self._dragging else tool.click
            self.forget_press()
            gesture(cursor)

    def _attempt(self, gesture: Callable[[], object]) -> bool:
        try:
            return bool(gesture())
        except Refusal as refusal:
            if self.cursor is None:
                raise
            self.error = Callout(self.cursor.at, problem=str(refusal))
            self._error_seconds = _ERROR_SECONDS
            return True

    def _nudge(self, direction: Point, *, fine: bool) -> None:
        map = self._view.map
        step = (0.3 if fine else 1) if map.grid else (0.1 if fine else 0.5)
        x, y = self.cursor.at if self.cursor else self._view.camera.center
        if map.grid and not (fine or self._crosshairs):
            x, y = map.nearest_place((x, y), 0.5)
        x, y = x + direction[0] * step, y + direction[1] * step
        self._go_to((min(max(x, 0), map.width), min(max(y, 0), map.height)))

    def _go_to_next(self, figures: list[Figure[Any]], backward: bool) -> None:
        here, step = self.cursor.figure if self.cursor else None, -1 if backward else 1
        if figures:
            index = figures.index(here) + step if here in figures else min(0, step)
            self._go_to(figures[index % len(figures)].at)

    def _go_to(self, at: Point) -> None:
        self._crosshairs, self.error = at, None
        self.rested, self.moves = 0, self.moves + 1
        self._view.camera.reveal(at)
