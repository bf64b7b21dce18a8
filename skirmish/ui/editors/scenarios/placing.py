"""The tool that puts figures in fixed places, one at a time or in groups."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from skirmish.errors import Refusal
from skirmish.geometry.area_edits import rounded
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.placing import check_group
from skirmish.tabletop.table import Table
from skirmish.ui.art.palette import BAD, GOLD, IVORY
from skirmish.ui.board.look import HELD
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.table.tab import EditTool

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor

Figures = Sequence[Figure[Any]]


class PlaceTool(EditTool):
    title = "Place figures"
    advice = "Drag a figure to where it starts. Its side then has fixed places."
    drags_figures = True

    def __init__(self, editor: "ScenarioEditor") -> None:
        self._editor = editor
        self._selected_ids: list[str] = []
        self._drag_start: Point | None = None
        self._corner: Point | None = None  # the first corner of a selection box

    def gestures(self) -> Gestures:
        return (("Box, or Shift + click", "pick a group"), ("Click, then click", "move it there"))

    def lifted(self) -> Sequence[str]:
        return self._selected_ids if self._drag_start else ()

    def held(self) -> Figures:
        return (
            self._moved(self._drag_start, self.cursor) if self._drag_start and self.cursor else ()
        )

    def click(self, cursor: Cursor) -> None:
        if cursor.figure and cursor.shift:
            self._selected_ids = sorted({*self._selected_ids} ^ {cursor.figure.id})
        elif cursor.figure:
            self._selected_ids = (
                [] if self._selected_ids == [cursor.figure.id] else [cursor.figure.id]
            )
        elif group := self._group:
            self._set_down(self._moved(group[0].at, cursor))
            self._selected_ids = []

    def start_drag(self, origin: Cursor) -> None:
        if origin.figure is None:
            self._corner = origin.at
            return
        if origin.figure.id not in self._selected_ids:
            self._selected_ids = [origin.figure.id]
        self._drag_start = origin.at

    def drop(self, cursor: Cursor) -> None:
        corner, drag_start, self._corner, self._drag_start = (
            self._corner,
            self._drag_start,
            None,
            None,
        )
        if corner:
            (left, right), (top, bottom) = (
                sorted(pair) for pair in zip(corner, cursor.at, strict=True)
            )
            self._selected_ids = [
                each.id
                for each in self._editor.figures()
                if left <= each.at[0] <= right and top <= each.at[1] <= bottom
            ]
        elif drag_start:
            moved = self._moved(drag_start, cursor)
            self._selected_ids = self._selected_ids if len(moved) > 1 else []
            self._set_down(moved)

    def cancel(self) -> bool:
        busy = bool(self._selected_ids or self._corner)
        self._selected_ids, self._drag_start, self._corner = [], None, None
        return busy

    def callout(self) -> Callout | None:
        if self._drag_start and self.cursor:
            problem = self._problem(self._moved(self._drag_start, self.cursor))
            return Callout(self.cursor.at, problem=problem) if problem else None
        return None

    def draw_over(self, pen: Pen) -> None:
        cursor = self.cursor
        if cursor and self._drag_start:
            moved = self._moved(self._drag_start, cursor)
            color = BAD if self._problem(moved) else GOLD
            pen.figures_alike(moved, HELD)
            for figure in moved:
                pen.halo(figure, color)
            return
        for figure in self._group:
            pen.halo(figure)
        if cursor and self._corner:
            pen.box(self._corner, cursor.at, IVORY)
        elif cursor and cursor.figure:
            pen.caption(cursor.figure, cursor.figure.label)

    @property
    def _group(self) -> Figures:
        return [each for each in self._editor.figures() if each.id in self._selected_ids]

    def _moved(self, start: Point, cursor: Cursor) -> Figures:
        map, east, south = self._editor.map, cursor.at[0] - start[0], cursor.at[1] - start[1]
        spots = ((each, rounded((each.at[0] + east, each.at[1] + south))) for each in self._group)
        return [each.changed(at=map.nearest_place(at, each.radius)) for each, at in spots]

    def _problem(self, moved: Figures) -> str:
        editor = self._editor
        table = Table(editor.plan.map, editor.scenario.names_and_edges, editor.figures())
        try:
            check_group(table, moved)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _set_down(self, moved: Figures) -> None:
        if problem := self._problem(moved):
            raise Refusal(problem)
        editor = self._editor
        scenario, figures = editor.scenario, {e.id: e for e in (*editor.figures(), *moved)}
        for side in {each.side for each in moved}:
            places = edits.places_of(scenario, side, figures.values())
            scenario = scenario.with_side(side, places=places, zone=())
            editor.side = side
        editor.draft.change(scenario)
