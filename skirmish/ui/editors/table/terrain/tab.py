"""The terrain tab: the kinds of terrain, the tools that draw them, and the ready shapes."""

from functools import cache, partial
from random import Random
from typing import Any

import pygame
from pygame import Event, FRect

from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map, Mat
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import GOLD, MUTED, PANEL, RAISED, TEXT, mix
from skirmish.ui.board.pen import Pen
from skirmish.ui.common import scenes
from skirmish.ui.common.page import box, heading
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.tab import EditTool, Tab, in_rows
from skirmish.ui.editors.table.terrain.area_panel import AreaPanel
from skirmish.ui.editors.table.terrain.layer import TerrainLayer
from skirmish.ui.editors.table.terrain.map_panel import MapPanel
from skirmish.ui.editors.table.tools.drawing import BoxTool, CornersTool, FreehandTool, StampTool
from skirmish.ui.editors.table.tools.layer import draw_outline
from skirmish.ui.editors.table.tools.lines import DoorTool, LineTool
from skirmish.ui.editors.table.tools.painting import BrushTool, EraseTool
from skirmish.ui.editors.table.tools.selecting import SelectTool
from skirmish.ui.input.keyboard import COMMAND
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ROW, _TILE = 32, 58
_STANDS_IN = {"ford": ("river",), "bridge": ("river",), "door": ("wall",)}
_BLOCK_RADII = {"house": 2, "field": 3.5}  # inches; these kinds are stamped as rectangles
_KINDS_ACROSS = 5
_KIND_KEYS = 9  # the first kinds have the keys 1 to 9


class TerrainTab(Tab):
    def __init__(self, editor: TableEditor[Any], choose_map: Callback | None = None) -> None:
        self._editor, self._layer = editor, TerrainLayer(editor)
        self._selector, self._stamp = SelectTool(self._layer), StampTool(self._layer)
        self._line, self._door = LineTool(self._layer), DoorTool(self._layer)
        types = (
            (BrushTool, BoxTool, EraseTool)
            if editor.map.grid
            else (CornersTool, FreehandTool, BoxTool)
        )
        self._tools: list[EditTool] = [self._selector, *(each(self._layer) for each in types)]
        self._tools += [] if editor.map.grid else [self._line]
        # The tool that picking a kind takes up, unless the kind is drawn as a line.
        self._drawing_tool = self._tools[1] if editor.map.grid else self._stamp
        self.tool = self._selector if editor.map.areas else self._drawing_tool
        self._area_panel = AreaPanel(self._layer, self._selector)
        self.map_panel = MapPanel(editor, self, self._layer, choose_map)
        self._pane = ScrollPane("Area and table")

    def use_tool(self, tool: EditTool) -> None:
        super().use_tool(tool)
        kind = self._layer.kind
        if tool is self._line:
            self._layer.kind = kind if KINDS[kind].thickness and kind != "door" else "wall"
        elif self._is_drawing and tool is not self._door:
            self._layer.kind = "wall" if kind == "door" else kind
            self._drawing_tool = tool

    @property
    def _is_drawing(self) -> bool:
        tools = (self._stamp, self._door, *self._tools[1:])
        return self.tool in tools and not isinstance(self.tool, EraseTool)

    def step_back(self) -> bool:
        if self.tool is not self._selector:
            self.use_tool(self._selector)
        elif self._layer.selected_shape:
            self._layer.select(None)
        else:
            return False
        return True

    def key(self, event: Event) -> bool:
        kinds, number = self._editor.game.kinds, event.key - pygame.K_1
        if event.mod & COMMAND or event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            return self._area_panel.key(event)
        if 0 <= number < min(len(kinds), _KIND_KEYS):
            self._use_kind(kinds[number])
        elif event.key == ord(self._stamp.letter) and not self._editor.map.grid:
            names = list(area_edits.STAMPS)
            place = names.index(self._stamp.name) + (self.tool is self._stamp)
            self._use_stamp(names[place % len(names)])
        else:
            return self.use_tool_by_letter(self._tools, event)
        return True

    def draw_left(self, ui: Ui, column: Column) -> None:
        kinds, grid = self._editor.game.kinds, self._editor.map.grid
        kind_rows, tool_rows = -(-len(kinds) // _KINDS_ACROSS), -(-len(self._tools) // 3)
        height = 78 + kind_rows * (_TILE + 6) + tool_rows * (_ROW + 6) + (0 if grid else _ROW + 28)
        rows = box(ui, column.take(height))
        heading(ui, rows, "Terrain")
        for cell, kind in zip(in_rows(rows, len(kinds), _TILE, _KINDS_ACROSS), kinds, strict=True):
            self._draw_kind(ui, cell, kind)
        heading(ui, rows, "Tools")
        self.draw_tool_buttons(ui, rows, self._tools, 3)
        if not grid:
            ui.text(rows.take(18, 2), "Or stamp a ready shape", 12, MUTED)
            cells = across(rows.take(_ROW + 2), *[None] * len(area_edits.STAMPS), gap=4)
            for cell, name in zip(cells, area_edits.STAMPS, strict=True):
                self._draw_stamp(ui, cell, name)

    def draw_right(self, ui: Ui, rect: FRect) -> None:
        with self._pane.open(ui, box(ui, rect).rest, 6) as rows:
            self.map_panel.draw(ui, rows)
            rule = rows.take(9, 4)
            ui.line(rule.midleft, rule.midright)
            if area := self._layer.selected_shape:
                self._area_panel.draw(ui, rows, area)
            else:
                words = "Draw or select an area to name it and set what it does."
                ui.paragraph(rows.take(40), words, 13, MUTED)

    def draw_table(self, pen: Pen) -> None:
        if (area := self._layer.selected_shape) and self.tool is not self._selector:
            draw_outline(pen, area, GOLD, 1.5)

    def _draw_kind(self, ui: Ui, cell: FRect, kind: str) -> None:
        game, on = self._editor.game, kind == self._layer.kind and self._is_drawing
        effects, key = ", ".join(game.effects(Area(kind))), game.kinds.index(kind) + 1
        tip = f"{effects.capitalize() or 'Open ground'}{f' ({key})' if key <= _KIND_KEYS else ''}"
        _draw_tile(ui, cell, kind.title(), partial(self._use_kind, kind), on=on, tip=tip)
        parts = Column(inset(cell, 1, 3), 0)
        sample = _sample(kind, self._editor.map.mat, grid=game.grid)
        scenes.draw_scene(ui, parts.take(_TILE - 21), scenes.Scene(sample, game.ground))
        ui.text(parts.rest, kind.title(), 12, GOLD if on else TEXT, align="center")

    def _draw_stamp(self, ui: Ui, cell: FRect, name: str) -> None:
        on = self.tool is self._stamp and name == self._stamp.name
        tip = f"Stamp: {name.lower()} (S)"
        _draw_tile(ui, cell, name, partial(self._use_stamp, name), on=on, tip=tip)
        corners = area_edits.STAMPS[name](Random(7))
        icon = area_edits.stamped(corners, ui.px(cell).center, 9.5 * ui.scale)
        shapes.polygon(ui.surface, GOLD if on else MUTED, icon)

    def _use_kind(self, kind: str) -> None:
        if kind in _BLOCK_RADII:
            self._stamp.choose("Block", _BLOCK_RADII[kind])
        elif self._layer.kind in _BLOCK_RADII:
            self._stamp.choose("Patch")
        self._layer.kind, tool = kind, self._drawing_tool
        if KINDS[kind].thickness and not self._editor.map.grid:
            tool = self._door if kind == "door" else self._line
        if self.tool is not tool:
            self.use_tool(tool)

    def _use_stamp(self, name: str) -> None:
        self._stamp.choose(name)
        self.use_tool(self._stamp)


def _draw_tile(ui: Ui, cell: FRect, label: str, action: Callback, *, on: bool, tip: str) -> None:
    touch = ui.add(Control(label, ui.px(cell), action, tip=tip))
    face, border = (mix(PANEL, GOLD, 0.16), GOLD) if on else (RAISED, None)
    ui.panel(cell, hover_color(face, touch), border, 8)


@cache
def _sample(kind: str, mat: Mat | None, *, grid: bool) -> Map:
    """A tiny map that shows a kind, over whatever it usually stands in."""
    kinds = [*_STANDS_IN.get(kind, ()), kind]
    if grid:
        return Map("", 1, 1, tuple(Area(each, squares=((0, 0),)) for each in kinds), grid, mat=mat)
    return Map("", 4, 4, tuple(map(_sample_area, kinds)), mat=mat)


def _sample_area(kind: str) -> Area:
    if kind == "door":
        return Area(kind, line=((1, 2), (3, 2)))
    if kind in ("ford", "bridge"):
        return Area(kind, line=((2, 0.4), (2, 3.6)), thickness=1.8)
    if thickness := KINDS[kind].thickness:
        return Area(kind, line=((-1, 2), (5, 2)), thickness=min(thickness, 2))
    if kind in ("hill", "rock", "ruin"):  # these are known by their edges
        return Area(kind, area_edits.box((0.3, 0.6), (3.7, 3.7)))
    corners = ((0.5, 1.2), (3.5, 3.4)) if kind == "house" else ((-0.6, -0.6), (4.6, 4.6))
    return Area(kind, area_edits.box(*corners))
