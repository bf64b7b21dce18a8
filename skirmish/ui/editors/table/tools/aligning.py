"""Fitting the picture under a map to the table: sliding, stretching and scaling it."""

import math
from dataclasses import replace
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry.area_edits import box, rounded
from skirmish.geometry.map import Map, Underlay
from skirmish.geometry.points import Point, between
from skirmish.storage.formats.maps import MAX_UNDERLAY_WIDTH, MIN_UNDERLAY_WIDTH
from skirmish.storage.lengths import length
from skirmish.storage.where import Where
from skirmish.ui.art.palette import GOLD, IVORY
from skirmish.ui.art.view import overlap
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.tab import EditTool
from skirmish.ui.editors.table.tools.layer import draw_label, draw_line
from skirmish.ui.toolkit.dialogs import TextDialog

_MIN_DISTANCE = 12  # interface units between the two points
_EDGE_REACH = 7  # interface units from an edge of the picture, within which a press takes it


class AlignTool(EditTool):
    title = "Line up the picture"
    advice = "To scale it, click two points whose real distance you know."

    def __init__(self, editor: TableEditor[Any]) -> None:
        self._editor = editor
        self._first: Point | None = None
        self._drag_start: Point | None = None

    def gestures(self) -> Gestures:
        return (("Drag", "slide the picture"), ("Drag its edge", "stretch it"), ("Esc", "done"))

    def map_to_paint(self, map: Map) -> Map:
        return self._slid(map, self.cursor) if self.cursor else map

    def start_drag(self, origin: Cursor) -> None:
        self._first, self._drag_start = None, origin.at

    def drop(self, cursor: Cursor) -> None:
        map, self._drag_start = self._slid(self._editor.map, cursor), None
        self._editor.set_map(check_underlay(map))

    def click(self, cursor: Cursor) -> None:
        if self._first is None:
            self._first = cursor.at
            return
        distance = math.dist(self._first, cursor.at)
        if distance < _MIN_DISTANCE * self._editor.unit:
            raise Refusal("Click a point further from the first")
        first, self._first = self._first, None
        unit = "squares" if self._editor.map.grid else "inches"

        def scale(typed: str) -> None:
            self._editor.set_map(self._scaled(first, distance, typed))

        self._editor.app.push(
            TextDialog(f"How many {unit} apart?", f"{distance:.1f}", "Scale", scale)
        )

    def cancel(self) -> bool:
        busy = bool(self._first or self._drag_start)
        self._first = self._drag_start = None
        return busy

    def draw_over(self, pen: Pen) -> None:
        if underlay := self.map_to_paint(self._editor.map).underlay:
            frame = box(underlay.bounds[:2], underlay.bounds[2:])
            pen.line((*frame, frame[0]), IVORY, 1.5, dash=5)
        if self._first:
            if self.cursor:
                draw_line(pen, (self._first, self.cursor.at), IVORY)
                pen.dot(self.cursor.at, GOLD)
                draw_label(pen, self.cursor.at, "Click the second point")
            pen.dot(self._first, GOLD)

    def _slid(self, map: Map, cursor: Cursor) -> Map:
        if not (self._drag_start and map.underlay):
            return map
        old, (from_x, from_y) = map.underlay, self._drag_start
        shifts = (cursor.at[0] - from_x, cursor.at[1] - from_y) * 2
        held = self._edges_at(old, self._drag_start)
        if not any(held):
            at = rounded((old.at[0] + shifts[0], old.at[1] + shifts[1]))
            return replace(map, underlay=replace(old, at=at))
        edges = zip(old.bounds, shifts, held, strict=True)
        left, top, right, bottom = (edge + shift * is_held for edge, shift, is_held in edges)
        width, height = (max(MIN_UNDERLAY_WIDTH, round(n, 2)) for n in (right - left, bottom - top))
        stretched = replace(old, at=rounded((left, top)), width=width, height=height)
        return replace(map, underlay=stretched)

    def _edges_at(self, underlay: Underlay, at: Point) -> list[bool]:
        """Whether a point is on the picture's left, top, right and bottom edge."""
        reach = _EDGE_REACH * self._editor.unit
        if not overlap(underlay.bounds, (*at, *at), reach):
            return [False] * 4
        return [
            abs(edge - here) <= reach for edge, here in zip(underlay.bounds, at * 2, strict=True)
        ]

    def _scaled(self, first: Point, distance: float, typed: str) -> Map:
        """The map with its picture scaled about the first point, to the typed distance."""
        map, factor = self._editor.map, length(typed, Where("The distance")) / distance
        if old := map.underlay:
            width, at = round(old.width * factor, 2), rounded(between(first, old.at, factor))
            height = old.height and round(old.height * factor, 2)
            map = replace(map, underlay=replace(old, width=width, height=height, at=at))
        return check_underlay(map)


def check_underlay(map: Map) -> Map:
    """Return the map, or raise a `Refusal` if its picture is too small, too large or off it."""
    if not (underlay := map.underlay):
        return map
    for size in (underlay.width, underlay.height):
        if size is not None and not MIN_UNDERLAY_WIDTH <= size <= MAX_UNDERLAY_WIDTH:
            limits = f"from {MIN_UNDERLAY_WIDTH} to {MAX_UNDERLAY_WIDTH}"
            raise Refusal(f"The picture would be {size:g} across; it can be {limits}")
    visible = overlap(underlay.bounds, (0, 0, map.width, map.height))
    if not visible or min(underlay.at) < -MAX_UNDERLAY_WIDTH:
        raise Refusal("The picture would lie off the table")
    return map
