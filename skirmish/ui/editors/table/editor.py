"""An editor with a table in the middle, between the two panels of its current tab."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import pygame
from pygame import Event, FRect

from skirmish.geometry.map import Map
from skirmish.storage.images.pictures import SUFFIXES
from skirmish.tabletop.figures import Figure
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint
from skirmish.ui.board.tools.help import KeyList, draw_help
from skirmish.ui.board.tools.pointer import Pointer
from skirmish.ui.board.view import TableView
from skirmish.ui.board.zoom_buttons import draw_zoom_buttons
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.editor import Editor
from skirmish.ui.editors.table.keys import KEYS
from skirmish.ui.editors.table.tab import PANEL_WIDTH, Tab
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import ARROWS, ENTER
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.screen import soonest
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")

GAP = 10


class TableEditor(Editor[T]):
    tab: Tab

    def __init__(self, draft: Draft[T]) -> None:
        super().__init__(draft)
        self.view = TableView(self.map, self.game.ground, self.game.effects)
        self.pointer = Pointer(self.view, self.figures)
        self._drawn_value = draft.value

    @property
    @abstractmethod
    def map(self) -> Map:
        """The map as the draft has it now."""

    @abstractmethod
    def set_map(self, map: Map, run: Hashable = None) -> None:
        """Change the draft's map. `run` is as for `Draft.change`."""

    @abstractmethod
    def add_picture(self, path: Path) -> None:
        """Put a picture under the terrain."""

    @abstractmethod
    def draw_around_tab(self, ui: Ui, left: Column, right: Column) -> None:
        """Draw what the editor shows with every tab, taking rows from the two columns."""

    @property
    def unit(self) -> float:
        """The inches of the table that one interface unit covers."""
        return self.app.scale / self.view.camera.scale

    def figures(self) -> Sequence[Figure[Any]]:
        return ()

    def tints(self) -> Sequence[Tint]:
        return ()

    def draw_table(self, pen: Pen) -> None:
        """Draw over the terrain."""

    def draw(self, ui: Ui) -> None:
        body, tools = self.draw_header(ui, 96)
        widths = (self.tab.left_width, None, PANEL_WIDTH)
        left, middle, right = (Column(each, GAP) for each in across(body, *widths, gap=GAP))
        self._place_table(ui, middle.rest)
        foot = left.take_last(30).move_to(width=PANEL_WIDTH)
        keys, zoom = across(foot, 76, None, gap=5)
        send = partial(self.draft.document_type.export, self.draft.value)
        tip = "As one file that needs no other, to send to a friend"
        button(ui, tools, "Export…", send, tip=tip)
        self.draw_around_tab(ui, left, right)
        self.tab.draw_left(ui, left)
        if left.rest.height > 60:
            tool = self.tab.tool
            draw_help(ui, left.rest, tool.title, tool.advice, tool.gestures())
        self.tab.draw_right(ui, right.rest)
        button(ui, keys, "Keys", self._show_keys, tip="?")
        draw_zoom_buttons(ui, zoom, self.view.camera)
        self._draw_middle(ui)

    def handle(self, event: Event) -> bool:
        if self.pointer.move_camera(event):
            return True
        if event.type == pygame.KEYDOWN:
            return self._key(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.draft.end_run()
            self.app.ui.controls.focus = None
        self.pointer.mouse(event, self.tab.tool)
        return True

    def update(self, seconds: float) -> float | None:
        delays = (super().update(seconds), self.pointer.update(seconds))
        return soonest(delays)

    def back(self) -> None:
        """Leave at once, as the Back button does. Escape cancels a gesture first, in `_key`."""
        self._cancel_gesture()
        super().back()

    def dropped(self, path: Path) -> bool:
        if taken := path.suffix.lower() in SUFFIXES:
            self.add_picture(path)
        return taken

    def _cancel_gesture(self) -> bool:
        self.pointer.forget_press()
        return self.tab.tool.cancel()

    def _key(self, event: Event) -> bool:
        tool, controls = self.tab.tool, self.app.ui.controls
        if event.key == pygame.K_ESCAPE:
            return self._cancel_gesture() or self.tab.step_back()
        if event.key == keyboard.HELP:
            self._show_keys()
            return True
        if controls.by_keyboard and controls.focus and event.key in (*ARROWS, *ENTER):
            return False
        if tool.shortcut(event) or super().handle(event):
            return True
        if self.tab.key(event):
            controls.focus = None  # so that the arrows and Enter go to the table
            return True
        return self.pointer.key(event, tool, 0)

    def _place_table(self, ui: Ui, rect: FRect) -> None:
        if self.draft.value is not self._drawn_value:  # an undo must cancel a drag of the old shape
            self._drawn_value = self.draft.value
            self.pointer.forget_press(self.tab.tool)
        shown = self.tab.tool.map_to_paint(self.map)
        if shown != self.view.map:
            self.view.show(shown)
        self.view.place(ui, rect)
        self.pointer.refresh(self.tab.tool)

    def _draw_middle(self, ui: Ui) -> None:
        tool, clip = self.tab.tool, ui.surface.get_clip()
        pen = self.view.draw(ui, self.tints())
        ui.surface.set_clip(self.view.camera.viewport)
        tool.draw_under(pen)
        self.tab.draw_table(pen)
        self.draw_table(pen)
        tool.draw_over(pen)
        self.view.finish(pen)
        self.pointer.draw_crosshairs(pen)
        ui.surface.set_clip(clip)
        self.pointer.draw_callout(pen, tool)

    def _show_keys(self) -> None:
        self.app.push(KeyList(KEYS))
