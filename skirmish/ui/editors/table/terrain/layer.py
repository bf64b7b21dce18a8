"""The terrain of a map, as a layer for the tools."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import MAX_AREAS, Area, Map, Square
from skirmish.geometry.points import Point
from skirmish.geometry.region import shape_of
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.ui.art.palette import IVORY
from skirmish.ui.art.regions import paint_shape
from skirmish.ui.board.pen import Pen
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.tools.layer import Layer


class TerrainLayer(Layer):
    def __init__(self, editor: TableEditor[Any]) -> None:
        super().__init__(editor)
        self.kind = editor.game.kinds[0]
        self._selected_index: int | None = None

    @property
    def shapes(self) -> Sequence[Area]:
        return self.editor.map.areas

    @property
    def selected_index(self) -> int | None:
        """The index of the selected area, unless an undo has removed that area."""
        gone = self._selected_index is None or self._selected_index >= len(self.shapes)
        return None if gone else self._selected_index

    def select(self, index: int | None) -> None:
        self._selected_index = index
        self.editor.draft.end_run()

    def new_shape(self) -> Area:
        return Area(self.kind)

    def add(self, area: Area) -> None:
        if area.squares:
            self.paint(area.squares, erase=False)
        else:
            self.append(_as_its_kind(area))

    def append(self, area: Area) -> None:
        self._set_areas((*self.shapes, self.checked(area)))
        self._selected_index = len(self.shapes) - 1

    def replace_selected(self, area: Area, run: Hashable = None) -> None:
        areas = (
            self.checked(area) if n == self.selected_index else a for n, a in enumerate(self.shapes)
        )
        self._set_areas(tuple(areas), run)

    def remove(self) -> None:
        self.editor.set_map(self.without_selected(self.editor.map))
        self._selected_index = None

    def paint(self, squares: Collection[Square], *, erase: bool) -> None:
        areas, kind, square = self.shapes, self.kind, next(iter(squares))
        self._set_areas(
            area_edits.erased(areas, squares) if erase else area_edits.painted(areas, kind, squares)
        )
        there = (n for n, a in enumerate(self.shapes) if a.kind == kind and square in a.squares)
        self._selected_index = next(there, None)

    def without_selected(self, map: Map) -> Map:
        return replace(
            map, areas=tuple(a for n, a in enumerate(map.areas) if n != self.selected_index)
        )

    def draw(self, pen: Pen, area: Area, shift: Point = (0, 0)) -> None:
        area = area_edits.moved(_as_its_kind(area), *shift)
        self.editor.view.preview(area)
        paint_shape(pen.surface, pen.camera.view, shape_of(area), IVORY, 30, 1)

    def _set_areas(self, areas: tuple[Area, ...], run: Hashable = None) -> None:
        if len(areas) > MAX_AREAS:
            raise Refusal(f"A map has at most {MAX_AREAS} areas")
        self.editor.set_map(replace(self.editor.map, areas=areas), run)


def _as_its_kind(area: Area) -> Area:
    """The area, but an outline that is drawn for a wall or a hedge becomes a loop of it."""
    if area.points and KINDS[area.kind].is_barrier:
        return replace(area, points=(), line=(*area.points, area.points[0]))
    return area
