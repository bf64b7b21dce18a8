"""The list of prizes, the form for one, and the tool that puts it on the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import dist

from skirmish.engine.prizes import PRIZE_MODELS, Prize
from skirmish.engine.scenario import Scenario
from skirmish.geometry.area_edits import rounded
from skirmish.geometry.points import Point
from skirmish.storage.formats.prizes import MAX_PRIZES
from skirmish.text import capitalized
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import GOLD, IVORY, RAISED
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.common.prizes import draw_loose_prize, prize_picture
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.extras.section import Section
from skirmish.ui.editors.scenarios.fields import Fields
from skirmish.ui.editors.table.tab import EditTool, in_rows
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Control

_MAX_MOVE = 24
_NEAR = 14  # units from a prize within which the pointer takes it, however small it is drawn


class PrizeSection(Section[Prize]):
    noun, max_count = "prize", MAX_PRIZES
    add_label = "Add a prize"

    @property
    def parts(self) -> Sequence[Prize]:
        return self.editor.scenario.prizes

    def with_parts(self, parts: tuple[Prize, ...]) -> Scenario:
        return replace(self.editor.scenario, prizes=parts)

    def new(self) -> Prize:
        return edits.new_prize(self.editor.scenario)

    def describe(self, part: Prize) -> str:
        return capitalized(part.name) + (f", with {part.carrier}" if part.carrier else "")

    def draw_form(self, fields: Fields, part: Prize) -> None:
        scenario, ui = self.editor.scenario, fields.ui
        fields.name("Prize's name", self._rename)
        cells = in_rows(fields.rows, len(PRIZE_MODELS), 40, 4)
        for cell, model in zip(cells, PRIZE_MODELS, strict=True):
            choose = partial(self.change, model=model)
            state = ui.add(Control(model.title(), ui.px(cell), choose, tip=model.title()))
            ui.panel(cell, hover_color(RAISED, state), GOLD if model == part.model else None, 8)
            picture = prize_picture(model, round(34 * ui.scale))
            shapes.centered(ui.surface, picture, ui.px(cell).center)
        spelled = "{}" if scenario.map.grid else '{}"'
        fields.number("Carrier's move", "max_move", range(1, _MAX_MOVE + 1), "Usual", spelled)
        fields.side("Taken by")
        sides = scenario.sides if part.side is None else [scenario.sides[part.side]]
        labels = [label for side in sides for label in side.army.labels if not scenario.deck]
        fields.choice("Starts with", "carrier", {None: "Nobody"} | {it: it for it in labels})
        objectives = (each for side in scenario.sides for each in side.objectives)
        if all(each.prize != part.name for each in objectives):
            fields.note("To fight over it, add “Carry off” or “Keep” under Objectives.")

    def _rename(self, name: str) -> None:
        renamed = edits.with_prize_renamed(self.editor.scenario, self.index, name)
        self.editor.change_and_prune(renamed, "prize's name")


class PrizeTool(EditTool):
    title = "Place the prize"
    advice = "Drag a prize, or click where the selected one is to lie."

    def __init__(self, section: PrizeSection) -> None:
        self._section, self._editor, self._dragging = section, section.editor, False

    def start_drag(self, origin: Cursor) -> None:
        self._dragging = self._select_at(origin.at)

    def drop(self, cursor: Cursor) -> None:
        if self.cancel():
            self._put(cursor)

    def click(self, cursor: Cursor) -> None:
        if not self._select_at(cursor.at):
            self._put(cursor)

    def cancel(self) -> bool:
        was_dragging, self._dragging = self._dragging, False
        return was_dragging

    def draw_over(self, pen: Pen) -> None:
        prize = self._section.selected
        if prize and self._dragging and self.cursor:
            draw_loose_prize(pen, prize.model, self._spot(self.cursor))
        elif prize and prize.is_loose:
            pen.disc(prize.at, 0.5 if pen.grid else 1.3, IVORY, 30)

    def _select_at(self, at: Point) -> bool:
        """Select the prize under a point, and return whether there is one."""
        for index, prize in enumerate(self._section.parts):
            if prize.is_loose and dist(prize.at, at) <= max(0.6, _NEAR * self._editor.unit):
                self._section.select(index)
                return True
        return False

    def _spot(self, cursor: Cursor) -> Point:
        return rounded(self._editor.map.nearest_place(cursor.at, 0.5))

    def _put(self, cursor: Cursor) -> None:
        self._section.change(at=self._spot(cursor), carrier=None)
