"""The desk where terrain is drawn: its tools, its shapes and its kinds."""

from functools import cache, partial
from random import Random
from typing import Any

import pygame
from pygame import Event, FRect

from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import GOLD, MUTED, PANEL, RAISED, TEXT, mix
from skirmish.ui.board.pen import Pen
from skirmish.ui.common import scenes
from skirmish.ui.common.page import box, heading
from skirmish.ui.editors.maps.area_panel import AreaPanel
from skirmish.ui.editors.maps.ground import Ground
from skirmish.ui.editors.maps.tab import Tab, in_pairs, take_by_letter, tool_buttons
from skirmish.ui.editors.maps.table_editor import TableEditor
from skirmish.ui.editors.maps.table_panel import TablePanel
from skirmish.ui.editors.maps.tools.drawing import Box, Corners, Freehand, Stamp
from skirmish.ui.editors.maps.tools.painting import Brush, Eraser
from skirmish.ui.editors.maps.tools.selecting import Selector
from skirmish.ui.editors.maps.tools.tool import EditTool, trace
from skirmish.ui.input.keyboard import COMMAND
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ROW, _TILE = 32, 42


class TerrainDesk(Tab):
    def __init__(self, bench: TableEditor[Any], choose_map: Callback | None = None) -> None:
        self._bench, self._ground = bench, Ground(bench)
        self._selector, self._stamp = Selector(self._ground), Stamp(self._ground)
        kinds = (Brush, Box, Eraser) if bench.table.grid else (Corners, Freehand, Box)
        self._tools: list[EditTool] = [self._selector, *(kind(self._ground) for kind in kinds)]
        self._drawing = self._tools[1] if bench.table.grid else self._stamp  # the last one used
        self.tool = self._selector if bench.table.areas else self._drawing
        self._area = AreaPanel(self._ground, self._selector)
        self.table_panel = TablePanel(bench, self, self._ground, choose_map)
        self._pane = ScrollPane("Area and table")

    def take(self, tool: EditTool) -> None:
        super().take(tool)
        if tool in (self._stamp, *self._tools[1:]) and not isinstance(tool, Eraser):
            self._drawing = tool

    def put_down(self) -> bool:
        if self.tool is not self._selector:
            self.take(self._selector)
        elif self._ground.held:
            self._ground.pick(None)
        else:
            return False
        return True

    def key(self, event: Event) -> bool:
        kinds, number = self._bench.game.kinds, event.key - pygame.K_1
        if event.mod & COMMAND or event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            return self._area.key(event)
        if 0 <= number < len(kinds):
            self._draw_with(kinds[number])
        elif event.key == ord(self._stamp.letter) and not self._bench.table.grid:
            names = list(area_edits.STAMPS)
            place = names.index(self._stamp.name) + (self.tool is self._stamp)
            self._take_stamp(names[place % len(names)])
        else:
            return take_by_letter(self, self._tools, event)
        return True

    def draw_left(self, ui: Ui, column: Column) -> None:
        kinds, grid = self._bench.game.kinds, self._bench.table.grid
        height = (
            78 + (len(kinds) + 1) // 2 * (_TILE + 6) + 2 * (_ROW + 6) + (0 if grid else _ROW + 28)
        )
        rows = box(ui, column.take(height))
        heading(ui, rows, "Terrain")
        for cell, kind in zip(in_pairs(rows, len(kinds), _TILE), kinds, strict=True):
            self._draw_kind(ui, cell, kind)
        heading(ui, rows, "Tools")
        tool_buttons(ui, rows, self, self._tools)
        if not grid:
            ui.text(rows.take(18, 2), "Or stamp a ready shape", 12, MUTED)
            cells = across(rows.take(_ROW + 2), *[None] * len(area_edits.STAMPS), gap=4)
            for cell, name in zip(cells, area_edits.STAMPS, strict=True):
                self._draw_stamp(ui, cell, name)

    def draw_right(self, ui: Ui, rect: FRect) -> None:
        with self._pane.open(ui, box(ui, rect).rest, 6) as rows:
            self.table_panel.draw(ui, rows)
            rule = rows.take(9, 4)
            ui.line(rule.midleft, rule.midright)
            if area := self._ground.held:
                self._area.draw(ui, rows, area)
            else:
                words = "Draw or select an area to name it and set what it does."
                ui.paragraph(rows.take(40), words, 13, MUTED)

    def draw_table(self, pen: Pen) -> None:
        if (area := self._ground.held) and self.tool is not self._selector:
            trace(pen, area, GOLD, 1.5)

    def _draw_kind(self, ui: Ui, cell: FRect, kind: str) -> None:
        game, on = self._bench.game, kind == self._ground.kind and self.tool is self._drawing
        effects = ", ".join(game.effects(Area(kind)))
        tip = f"{effects.capitalize() or 'No effect in this game'} ({game.kinds.index(kind) + 1})"
        _tile(ui, cell, kind.title(), partial(self._draw_with, kind), on=on, tip=tip)
        picture, words = across(inset(cell, 4), _TILE - 8, None, gap=7)
        scenes.draw_scene(ui, picture, scenes.Scene(_sample(kind, grid=game.grid), game.ground))
        lines = Column(words, 0)
        ui.text(lines.take(18) if effects else words, kind.title(), 14, GOLD if on else TEXT)
        ui.text(lines.rest, effects, 11, MUTED)

    def _draw_stamp(self, ui: Ui, cell: FRect, name: str) -> None:
        on = self.tool is self._stamp and name == self._stamp.name
        tip = f"Stamp: {name.lower()} (S)"
        _tile(ui, cell, name, partial(self._take_stamp, name), on=on, tip=tip)
        corners = area_edits.STAMPS[name](Random(7))
        icon = area_edits.stamped(corners, ui.px(cell).center, 9.5 * ui.scale)
        shapes.polygon(ui.surface, GOLD if on else MUTED, icon)

    def _draw_with(self, kind: str) -> None:
        self._ground.kind = kind
        if self.tool is not self._drawing:
            self.take(self._drawing)

    def _take_stamp(self, name: str) -> None:
        self._stamp.choose(name)
        self.take(self._stamp)


def _tile(ui: Ui, cell: FRect, label: str, action: Callback, *, on: bool, tip: str) -> None:
    touch = ui.add(Control(label, ui.px(cell), action, tip=tip))
    ui.panel(
        cell, hover_color(mix(PANEL, GOLD, 0.16) if on else RAISED, touch), GOLD if on else None, 8
    )


@cache
def _sample(kind: str, *, grid: bool) -> Map:
    if grid:
        return Map("", 1, 1, (Area(kind, squares=((0, 0),)),), grid)
    return Map("", 3.2, 3.2, (Area(kind, area_edits.box((-0.6, -0.6), (3.8, 3.8))),))
