"""A deployment zone, or ground to hold, as a layer of one shape for the tools."""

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
from skirmish.ui.editors.maps.tab import Tab, take_by_letter, tool_buttons
from skirmish.ui.editors.maps.table_editor import TableEditor
from skirmish.ui.editors.maps.tools.drawing import Box, Corners, Freehand
from skirmish.ui.editors.maps.tools.painting import Brush, Eraser
from skirmish.ui.editors.maps.tools.selecting import Selector
from skirmish.ui.editors.maps.tools.tool import EditTool, Layer, in_a_sentence
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui


class Mark(Layer):
    """Drawing a new outline replaces the old one."""

    def __init__(
        self,
        bench: TableEditor[Any],
        outline: Callable[[], Polyline],
        change: Callable[[Polyline, Hashable], object],
    ) -> None:
        super().__init__(bench)
        self.outline, self._change = outline, change
        self.color: Color = GOLD

    @property
    def shapes(self) -> Sequence[Area]:
        table, outline = self.bench.table, self.outline()
        if outline and table.grid:
            return [_squares(outline, table.width, table.height)]
        return [Area("", outline)] if outline else []

    @property
    def picked(self) -> int | None:
        return 0 if self.outline() else None

    def pick(self, number: int | None) -> None:
        """It keeps its handles."""

    def add(self, area: Area) -> None:
        self.put(area)

    def put(self, area: Area, run: Hashable = None) -> None:
        area, table = self.sound(area), self.bench.table
        with in_a_sentence() as where:
            outline = area.points or outline_of_squares(area.squares, table, where)
        self._change(outline, run)

    def paint(self, squares: Collection[Square], *, erase: bool) -> None:
        had = set(self.held.squares if self.held else ())
        if not (left := had - set(squares) if erase else had | set(squares)):
            raise Refusal("It needs at least one square")
        self.put(area_edits.with_squares(self.fresh(), left))

    def draw(self, pen: Pen, area: Area, shift: Point = (0, 0)) -> None:
        area = area_edits.moved(area, *shift)
        boxes = (area_edits.box((x, y), (x + 1, y + 1)) for x, y in area.squares)
        for corners in (area.points, *boxes):
            shapes.polygon(pen.surface, self.color, list(map(pen.camera.pixel, corners)), 70)


class MarkDesk(Tab):
    """It has a mark's tools while there is a mark, and else a tool of its own."""

    def __init__(self, mark: Mark, called: str, otherwise: EditTool) -> None:
        kinds = (Box, Brush, Eraser) if mark.bench.table.grid else (Box, Corners, Freehand)
        advice = f"Reshape {called}, or draw it anew with another tool."
        self._tools = [Selector(mark, advice), *(kind(mark) for kind in kinds)]
        self.mark, self._otherwise, self.tool = mark, otherwise, otherwise

    def follow_mark(self) -> None:
        """The mark can come or go by any change, and by an undo."""
        if bool(self.mark.outline()) == (self.tool is self._otherwise):
            self.take(self._tools[0] if self.mark.outline() else self._otherwise)

    def draw_tools(self, ui: Ui, rows: Column) -> None:
        tool_buttons(ui, rows, self, self._tools)

    def key(self, event: Event) -> bool:
        return bool(self.mark.outline()) and take_by_letter(self, self._tools, event)

    def put_down(self) -> bool:
        if drawing := self.tool in self._tools[1:]:
            self.take(self._tools[0])
        return drawing


@lru_cache(maxsize=8)
def _squares(outline: Polyline, width: float, height: float) -> Area:
    return Area("", squares=tuple(squares_within(outline, Map("", width, height))))
