"""Painting and erasing the squares of a grid."""

from dataclasses import replace

from skirmish.geometry import area_edits
from skirmish.geometry.map import Square, square_at
from skirmish.geometry.points import Point
from skirmish.ui.art.palette import BAD, IVORY
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.table.tools.layer import Layer, ShapeTool


class BrushTool(ShapeTool):
    title, letter = "Paint", "p"
    advice = "Click a square, or drag across many."
    erases = False

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._stroke: dict[Square, None] = {}
        self._last: Point | None = None

    def gestures(self) -> Gestures:
        return (("Right-click", "erase a square"), ("Esc", "select"))

    def start_drag(self, origin: Cursor) -> None:
        self._last = self.snap(origin)
        self.hover(self.cursor)

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if cursor and self._last:
            start, self._last = self._last, self.snap(cursor)
            self._stroke |= dict.fromkeys(area_edits.squares_along(start, self._last))

    def click(self, cursor: Cursor) -> None:
        self._paint_square(cursor, erase=self.erases)

    def right_click(self, cursor: Cursor) -> None:
        self._paint_square(cursor, erase=True)

    def drop(self, cursor: Cursor) -> None:
        squares = self._stroke
        if self.cancel():
            self.layer.paint(squares, erase=self.erases)

    def cancel(self) -> bool:
        squares, self._stroke, self._last = self._stroke, {}, None
        return bool(squares)

    def draw_under(self, pen: Pen) -> None:
        if self.erases:
            for x, y in self._stroke:
                pen.polygon(area_edits.box((x, y), (x + 1, y + 1)), BAD, 120)
        elif self._stroke:
            self.layer.draw(pen, replace(self.layer.new_shape(), squares=tuple(self._stroke)))

    def draw_over(self, pen: Pen) -> None:
        if self.cursor and self.editor.map.holds(self.cursor.at, 0):
            x, y = square_at(self.snap(self.cursor))
            pen.box((x, y), (x + 1, y + 1), BAD if self.erases else IVORY)

    def _paint_square(self, cursor: Cursor, *, erase: bool) -> None:
        if self.editor.map.holds(cursor.at, 0):
            self.layer.paint([square_at(self.snap(cursor))], erase=erase)


class EraseTool(BrushTool):
    title, letter = "Erase", "x"
    erases = True

    def gestures(self) -> Gestures:
        return (("Esc", "select"),)
