"""Painting and erasing the squares of a grid."""

from dataclasses import replace

from skirmish.geometry import area_edits
from skirmish.geometry.map import Square, square_at
from skirmish.geometry.points import Point
from skirmish.ui.art.palette import BAD, IVORY
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.maps.tools.tool import Layer, ShapeTool


class Brush(ShapeTool):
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
        self._last = self.place_of(origin)
        self.hover(self.cursor)

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if cursor and self._last:
            start, self._last = self._last, self.place_of(cursor)
            self._stroke |= dict.fromkeys(area_edits.squares_along(start, self._last))

    def click(self, cursor: Cursor) -> None:
        self._touch(cursor, erase=self.erases)

    def right_click(self, cursor: Cursor) -> None:
        self._touch(cursor, erase=True)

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
            self.layer.draw(pen, replace(self.layer.fresh(), squares=tuple(self._stroke)))

    def draw_over(self, pen: Pen) -> None:
        if self.cursor and self.bench.table.holds(self.cursor.at, 0):
            x, y = square_at(self.place_of(self.cursor))
            pen.box((x, y), (x + 1, y + 1), BAD if self.erases else IVORY)

    def _touch(self, cursor: Cursor, *, erase: bool) -> None:
        if self.bench.table.holds(cursor.at, 0):
            self.layer.paint([square_at(self.place_of(cursor))], erase=erase)


class Eraser(Brush):
    title, letter = "Erase", "x"
    erases = True

    def gestures(self) -> Gestures:
        return (("Esc", "select"),)
