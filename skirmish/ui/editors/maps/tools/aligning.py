"""Fitting the picture under a map to the table: sliding it, and scaling it by two points."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from skirmish.errors import Refusal
from skirmish.geometry.area_edits import rounded
from skirmish.geometry.map import Map
from skirmish.geometry.points import Point, between
from skirmish.storage.formats.maps import MAX_UNDERLAY_WIDTH, MIN_UNDERLAY_WIDTH
from skirmish.storage.lengths import length
from skirmish.storage.where import Where
from skirmish.ui.art.palette import GOLD, IVORY
from skirmish.ui.art.view import overlap
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.maps.tools.tool import EditTool, stroke
from skirmish.ui.toolkit.dialogs import TextDialog

if TYPE_CHECKING:
    from skirmish.ui.editors.maps.table_editor import TableEditor

_CLOSEST = 12  # units between the two points


class Aligner(EditTool):
    title = "Line up the picture"
    advice = "To scale it, click two points whose real distance you know."

    def __init__(self, bench: "TableEditor[Any]") -> None:
        self._bench = bench
        self._first: Point | None = None
        self._grabbed: Point | None = None

    def gestures(self) -> Gestures:
        return (("Drag", "slide the picture"), ("Esc", "done"))

    def shown(self, table: Map) -> Map:
        return self._slid(table, self.cursor) if self.cursor else table

    def start_drag(self, origin: Cursor) -> None:
        self._first, self._grabbed = None, origin.at

    def drop(self, cursor: Cursor) -> None:
        table, self._grabbed = self._slid(self._bench.table, cursor), None
        self._bench.lay(in_view(table))

    def click(self, cursor: Cursor) -> None:
        if self._first is None:
            self._first = cursor.at
            return
        now = math.dist(self._first, cursor.at)
        if now < _CLOSEST * self._bench.unit:
            raise Refusal("Click a point further from the first")
        first, self._first = self._first, None
        unit = "squares" if self._bench.table.grid else "inches"

        def scale(typed: str) -> None:
            self._bench.lay(self._scaled(first, now, typed))

        self._bench.app.push(TextDialog(f"How many {unit} apart?", f"{now:.1f}", "Scale", scale))

    def cancel(self) -> bool:
        busy = bool(self._first or self._grabbed)
        self._first = self._grabbed = None
        return busy

    def draw_over(self, pen: Pen) -> None:
        if self._first:
            if self.cursor:
                stroke(pen, (self._first, self.cursor.at), IVORY)
                pen.dot(self.cursor.at, GOLD)
                pen.tag(self.cursor.at, "Click the second point", lift=22 * pen.ui.scale)
            pen.dot(self._first, GOLD)

    def _slid(self, table: Map, cursor: Cursor) -> Map:
        if not (self._grabbed and table.underlay):
            return table
        (x, y), (from_x, from_y) = table.underlay.at, self._grabbed
        at = rounded((x + cursor.at[0] - from_x, y + cursor.at[1] - from_y))
        return replace(table, underlay=replace(table.underlay, at=at))

    def _scaled(self, first: Point, now: float, typed: str) -> Map:
        """The first point stays where it is."""
        table, factor = self._bench.table, length(typed, Where("The distance")) / now
        if old := table.underlay:
            width, at = round(old.width * factor, 2), rounded(between(first, old.at, factor))
            table = replace(table, underlay=replace(old, width=width, at=at))
        return in_view(table)


def in_view(table: Map) -> Map:
    """The map, or a `Refusal` if its picture has gone astray."""
    if not (underlay := table.underlay):
        return table
    if not MIN_UNDERLAY_WIDTH <= underlay.width <= MAX_UNDERLAY_WIDTH:
        limits = f"from {MIN_UNDERLAY_WIDTH} to {MAX_UNDERLAY_WIDTH}"
        raise Refusal(f"The picture would be {underlay.width:g} across; it can be {limits}")
    seen = overlap(underlay.bounds, (0, 0, table.width, table.height))
    if not seen or min(underlay.at) < -MAX_UNDERLAY_WIDTH:
        raise Refusal("The picture would lie off the table")
    return table
