"""Painting and erasing the squares of a grid."""

from dataclasses import replace

from skirmish.geometry import area_edits
from skirmish.geometry.map import Square, square_at
from skirmish.geometry.points import Point
from skirmish.ui.art.palette import BAD, IVORY
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.battle.tools.tool import Spot
from skirmish.ui.board.pen import Pen
from skirmish.ui.editors.maps.tools.tool import Layer, ShapeTool


class Brush(ShapeTool):
    title, letter = "Paint", "p"
    advice = "Click a square, or drag across many."
    erases = False

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._stroke: dict[Square, None] = {}
        self._last: Point | None = None

    def hints(self) -> Hints:
        return (("Right-click", "erase a square"), ("Esc", "select"))

    def start_drag(self, origin: Spot) -> None:
        self._last = self.place_of(origin)
        self.point(self.spot)

    def point(self, spot: Spot | None) -> None:
        super().point(spot)
        if spot and self._last:
            start, self._last = self._last, self.place_of(spot)
            self._stroke |= dict.fromkeys(area_edits.squares_along(start, self._last))

    def click(self, spot: Spot) -> None:
        self._touch(spot, erase=self.erases)

    def right_click(self, spot: Spot) -> None:
        self._touch(spot, erase=True)

    def drop(self, spot: Spot) -> None:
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
        if self.spot and self.bench.table.holds(self.spot.at, 0):
            x, y = square_at(self.place_of(self.spot))
            pen.box((x, y), (x + 1, y + 1), BAD if self.erases else IVORY)

    def _touch(self, spot: Spot, *, erase: bool) -> None:
        if self.bench.table.holds(spot.at, 0):
            self.layer.paint([square_at(self.place_of(spot))], erase=erase)


class Eraser(Brush):
    title, letter = "Erase", "x"
    erases = True

    def hints(self) -> Hints:
        return (("Esc", "select"),)
