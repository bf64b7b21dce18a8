"""What the editors' tools have in common, and the layer of shapes that they work on."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import shapely
from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map, Square
from skirmish.geometry.points import Point
from skirmish.geometry.region import shape_of
from skirmish.storage.formats.shapes import outline
from skirmish.storage.where import Where
from skirmish.ui.art.palette import INK, Color
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import Cursor, Tool

if TYPE_CHECKING:
    from skirmish.ui.editors.maps.table_editor import TableEditor


class EditTool(Tool):
    advice = ""
    letter = ""  # the key that takes it up

    def shown(self, table: Map) -> Map:
        """The ground to paint while this is in use."""
        return table

    def shortcut(self, event: Event) -> bool:
        """A key that it takes ahead of the editor and the cross-hairs."""
        return False


class Layer(ABC):
    """Some shapes on the table: the terrain, a deployment zone, or ground to hold."""

    def __init__(self, bench: "TableEditor[Any]") -> None:
        self.bench = bench

    @property
    @abstractmethod
    def shapes(self) -> Sequence[Area]:
        """In the order that they were made."""

    @property
    @abstractmethod
    def picked(self) -> int | None:
        """The number of the one that has handles."""

    @abstractmethod
    def pick(self, number: int | None) -> None:
        """Give the handles to another."""

    @abstractmethod
    def add(self, area: Area) -> None:
        """Take a newly drawn shape."""

    @abstractmethod
    def put(self, area: Area, run: Hashable = None) -> None:
        """Replace the picked one."""

    @abstractmethod
    def paint(self, squares: Collection[Square], *, erase: bool) -> None:
        """Take a stroke on a grid."""

    @abstractmethod
    def draw(self, pen: Pen, area: Area, shift: Point = (0, 0)) -> None:
        """A shape that is in hand, that far from where it lies."""

    def fresh(self) -> Area:
        """A new one, which has no shape yet."""
        return Area("")

    def without_picked(self, table: Map) -> Map:
        return table

    @property
    def held(self) -> Area | None:
        return None if self.picked is None else self.shapes[self.picked]

    def sound(self, area: Area) -> Area:
        """The area as its file would give it back, or a `Refusal`."""
        table = self.bench.table
        if table.grid:
            if area_edits.on_table(area, table) != area:
                raise Refusal("It would not fit on the table there")
            return area
        with in_a_sentence() as where:
            return replace(area, points=outline(area.points, table, where))

    def flaw(self, area: Area) -> str:
        try:
            self.sound(area)
        except Refusal as refusal:
            return str(refusal)
        return ""


class ShapeTool(EditTool):
    def __init__(self, layer: Layer) -> None:
        self.layer, self.bench = layer, layer.bench

    def place_of(self, cursor: Cursor) -> Point:
        """On the table, and with Shift on a whole inch."""
        table = self.bench.table
        at = (round(cursor.at[0]), round(cursor.at[1])) if cursor.shift else cursor.at
        return area_edits.rounded(table.nearest_place(at, 0.5 if table.grid else 0))


@contextmanager
def in_a_sentence() -> Iterator[Where]:
    """Turn what a file's reader says of a shape into words to show beside the shape."""
    try:
        yield Where("")
    except Refusal as refusal:
        cause = str(refusal).partition(" near ")[0]  # the picture shows where
        raise Refusal(cause[0].upper() + cause[1:]) from refusal


def trace(pen: Pen, area: Area, color: Color, width: float = 2) -> None:
    """An area's outline, which shows on any ground."""
    if area.squares:
        rings = shapely.get_rings(shapely.get_parts(shape_of(area).simplify(0)))
        lines = [list(map(tuple, shapely.get_coordinates(ring))) for ring in rings]
    else:
        lines = [[*area.points, *area.points[:1]]]
    for line in lines:
        stroke(pen, line, color, width)


def stroke(pen: Pen, line: Sequence[Point], color: Color, width: float = 2) -> None:
    shade = pen.ui.scale / pen.camera.scale
    pen.line([(x + shade, y + shade) for x, y in line], INK, width)
    pen.line(line, color, width)


def measures(area: Area) -> str:
    left, top, right, bottom = area_edits.bounds_of(area)
    mark = "" if area.squares else '"'
    return f"{round(right - left, 1):g}{mark} by {round(bottom - top, 1):g}{mark}"
