"""The terrain of a map, as a layer for the tools."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map, Square
from skirmish.geometry.points import Point
from skirmish.storage.formats.maps import MAX_AREAS
from skirmish.ui.art import terrain
from skirmish.ui.art.view import View
from skirmish.ui.board.pen import Pen
from skirmish.ui.editors.maps.table_editor import TableEditor
from skirmish.ui.editors.maps.tools.tool import Layer


class Ground(Layer):
    def __init__(self, bench: TableEditor[Any]) -> None:
        super().__init__(bench)
        self.kind = bench.game.kinds[0]
        self._picked: int | None = None

    @property
    def shapes(self) -> Sequence[Area]:
        return self.bench.table.areas

    @property
    def picked(self) -> int | None:
        """After an undo it may be gone."""
        gone = self._picked is None or self._picked >= len(self.shapes)
        return None if gone else self._picked

    def pick(self, number: int | None) -> None:
        self._picked = number
        self.bench.draft.end_run()

    def fresh(self) -> Area:
        return Area(self.kind)

    def add(self, area: Area) -> None:
        if area.squares:
            self.paint(area.squares, erase=False)
        else:
            self.append(area)

    def append(self, area: Area) -> None:
        self._lay((*self.shapes, self.sound(area)))
        self._picked = len(self.shapes) - 1

    def put(self, area: Area, run: Hashable = None) -> None:
        areas = (self.sound(area) if n == self.picked else a for n, a in enumerate(self.shapes))
        self._lay(tuple(areas), run)

    def remove(self) -> None:
        self.bench.lay(self.without_picked(self.bench.table))
        self._picked = None

    def paint(self, squares: Collection[Square], *, erase: bool) -> None:
        areas, kind, square = self.shapes, self.kind, next(iter(squares))
        self._lay(
            area_edits.erased(areas, squares) if erase else area_edits.painted(areas, kind, squares)
        )
        there = (n for n, a in enumerate(self.shapes) if a.kind == kind and square in a.squares)
        self._picked = next(there, None)

    def without_picked(self, table: Map) -> Map:
        return replace(table, areas=tuple(a for n, a in enumerate(table.areas) if n != self.picked))

    def draw(self, pen: Pen, area: Area, shift: Point = (0, 0)) -> None:
        table, camera, clip = self.bench.table, pen.camera, pen.surface.get_clip()
        cloth = View(camera.scale, camera.offset).pixels((0, 0, table.width, table.height))
        pen.surface.set_clip(cloth.clip(clip))
        terrain.paint_area(
            pen.surface,
            area,
            self.bench.game.ground,
            View(camera.scale, camera.pixel(shift)),
            scenery=not table.underlay or table.underlay.scenery,
        )
        pen.surface.set_clip(clip)

    def _lay(self, areas: tuple[Area, ...], run: Hashable = None) -> None:
        if len(areas) > MAX_AREAS:
            raise Refusal(f"A map has at most {MAX_AREAS} areas")
        self.bench.lay(replace(self.bench.table, areas=areas), run)
