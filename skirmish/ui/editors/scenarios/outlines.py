"""Editing a single outline of a scenario: a deployment zone, or an objective's ground."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from typing import Any

from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map, Square
from skirmish.geometry.points import Point, Polyline
from skirmish.storage.formats.shapes import outline_of_squares, squares_within
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import GOLD, Color
from skirmish.ui.board.pen import Pen
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.tab import EditTool, Tab
from skirmish.ui.editors.table.tools.drawing import BoxTool, CornersTool, FreehandTool
from skirmish.ui.editors.table.tools.layer import Layer, short_refusals
from skirmish.ui.editors.table.tools.painting import BrushTool, EraseTool
from skirmish.ui.editors.table.tools.selecting import SelectTool
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui


class OutlineLayer(Layer):
    """A layer of at most one shape, which is always selected. A new one replaces the old."""

    def __init__(
        self,
        editor: TableEditor[Any],
        outline: Callable[[], Polyline],
        change: Callable[[Polyline, Hashable], object],
    ) -> None:
        super().__init__(editor)
        self.outline, self._change = outline, change
        self.color: Color = GOLD

    @property
    def shapes(self) -> Sequence[Area]:
        map, outline = self.editor.map, self.outline()
        if outline and map.grid:
            return [_squares(outline, map.width, map.height)]
        return [Area("", outline)] if outline else []

    @property
    def selected_index(self) -> int | None:
        return 0 if self.outline() else None

    def select(self, index: int | None) -> None:
        """Do nothing, since the one shape stays selected."""

    def add(self, area: Area) -> None:
        self.replace_selected(area)

    def replace_selected(self, area: Area, run: Hashable = None) -> None:
        area, map = self.checked(area), self.editor.map
        with short_refusals() as where:
            outline = area.points or outline_of_squares(area.squares, map, where)
        self._change(outline, run)

    def paint(self, squares: Collection[Square], *, erase: bool) -> None:
        had = set(self.selected_shape.squares if self.selected_shape else ())
        if not (left := had - set(squares) if erase else had | set(squares)):
            raise Refusal("It needs at least one square")
        self.replace_selected(area_edits.with_squares(self.new_shape(), left))

    def draw(self, pen: Pen, area: Area, shift: Point = (0, 0)) -> None:
        area = area_edits.moved(area, *shift)
        boxes = (area_edits.box((x, y), (x + 1, y + 1)) for x, y in area.squares)
        for corners in (area.points, *boxes):
            shapes.polygon(pen.surface, self.color, list(map(pen.camera.pixel, corners)), 70)


class OutlineTab(Tab):
    """A tab with the shaping tools while its layer has an outline, and else `other_tool`."""

    def __init__(self, layer: OutlineLayer, noun: str, other_tool: EditTool) -> None:
        types = (
            (BoxTool, BrushTool, EraseTool)
            if layer.editor.map.grid
            else (BoxTool, CornersTool, FreehandTool)
        )
        advice = f"Reshape {noun}, or draw it anew with another tool."
        self._tools = [SelectTool(layer, advice), *(each(layer) for each in types)]
        self.layer, self.other_tool, self.tool = layer, other_tool, other_tool

    def update_tool(self) -> None:
        """Switch tools if a change or an undo has added or removed the outline."""
        tools = self._tools if self.layer.outline() else [self.other_tool]
        if self.tool not in tools:
            self.use_tool(tools[0])

    def draw_tools(self, ui: Ui, rows: Column) -> None:
        self.draw_tool_buttons(ui, rows, self._tools)

    def key(self, event: Event) -> bool:
        return bool(self.layer.outline()) and self.use_tool_by_letter(self._tools, event)

    def step_back(self) -> bool:
        if drawing := self.tool in self._tools[1:]:
            self.use_tool(self._tools[0])
        return drawing


@lru_cache(maxsize=8)
def _squares(outline: Polyline, width: float, height: float) -> Area:
    return Area("", squares=tuple(squares_within(outline, Map("", width, height))))
