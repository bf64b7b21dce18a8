"""A layer is a set of shapes that the tools edit, such as the terrain or a deployment zone."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import shapely

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map, Square
from skirmish.geometry.points import Point, length_of
from skirmish.geometry.region import shape_of
from skirmish.storage.formats.shapes import line_from, outline
from skirmish.storage.where import Where
from skirmish.ui.art.palette import INK, Color
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.tab import EditTool


class Layer(ABC):
    def __init__(self, editor: TableEditor[Any]) -> None:
        self.editor = editor

    @property
    @abstractmethod
    def shapes(self) -> Sequence[Area]:
        """The layer's shapes, in the order in which they were made."""

    @property
    @abstractmethod
    def selected_index(self) -> int | None:
        """The index of the selected shape, if there is one."""

    @abstractmethod
    def select(self, index: int | None) -> None:
        """Select a shape by its index, or none."""

    @abstractmethod
    def add(self, area: Area) -> None:
        """Add a newly drawn shape."""

    @abstractmethod
    def replace_selected(self, area: Area, run: Hashable = None) -> None:
        """Replace the selected shape. `run` is as for `Draft.change`."""

    @abstractmethod
    def paint(self, squares: Collection[Square], *, erase: bool) -> None:
        """Paint or erase some squares of a grid."""

    @abstractmethod
    def draw(self, pen: Pen, area: Area, shift: Point = (0, 0)) -> None:
        """Draw a shape that is being made or dragged, moved by `shift`."""

    def new_shape(self) -> Area:
        """An area for a tool to give an outline or squares to."""
        return Area("")

    def without_selected(self, map: Map) -> Map:
        return map

    @property
    def selected_shape(self) -> Area | None:
        return None if self.selected_index is None else self.shapes[self.selected_index]

    def checked(self, area: Area) -> Area:
        """An area as its file would give it back. Raises a `Refusal` if it is not valid."""
        map = self.editor.map
        if map.grid:
            if area_edits.on_table(area, map) != area:
                raise Refusal("It would not fit on the table there")
            return area
        with short_refusals() as where:
            if area.line:
                return replace(area, line=line_from(area.line, map, where))
            return replace(area, points=outline(area.points, map, where))

    def problem(self, area: Area) -> str:
        try:
            self.checked(area)
        except Refusal as refusal:
            return str(refusal)
        return ""


class ShapeTool(EditTool):
    def __init__(self, layer: Layer) -> None:
        self.layer, self.editor = layer, layer.editor

    def snap(self, cursor: Cursor) -> Point:
        """The point of the table that is nearest the cursor. With Shift, it is a whole inch."""
        map = self.editor.map
        at = (round(cursor.at[0]), round(cursor.at[1])) if cursor.shift else cursor.at
        return area_edits.rounded(map.nearest_place(at, 0.5 if map.grid else 0))


@contextmanager
def short_refusals() -> Iterator[Where]:
    """Shorten a file reader's refusal of a shape, to show it beside that shape."""
    try:
        yield Where("")
    except Refusal as refusal:
        cause = str(refusal).partition(" near ")[0]  # the player can see where
        raise Refusal(cause[0].upper() + cause[1:]) from refusal


def draw_outline(pen: Pen, area: Area, color: Color, width: float = 2) -> None:
    if area.squares or area.line:
        rings = shapely.get_rings(shapely.get_parts(shape_of(area).simplify(0)))
        lines = [list(map(tuple, shapely.get_coordinates(ring))) for ring in rings]
    else:
        lines = [[*area.points, *area.points[:1]]]
    for line in lines:
        draw_line(pen, line, color, width)


def draw_line(pen: Pen, line: Sequence[Point], color: Color, width: float = 2) -> None:
    """Draw a line with a shadow, so that it shows on any ground."""
    shade = pen.ui.scale / pen.camera.scale
    pen.line([(x + shade, y + shade) for x, y in line], INK, width)
    pen.line(line, color, width)


def draw_label(pen: Pen, at: Point, text: str) -> None:
    """Draw a label just above a point, clear of the pointer."""
    pen.tag(at, text, lift=22 * pen.ui.scale)


def size_text(area: Area) -> str:
    if area.line:
        return f'{round(length_of(area.line), 1):g}" long'
    left, top, right, bottom = area_edits.bounds_of(area)
    mark = "" if area.squares else '"'
    return f"{round(right - left, 1):g}{mark} by {round(bottom - top, 1):g}{mark}"
