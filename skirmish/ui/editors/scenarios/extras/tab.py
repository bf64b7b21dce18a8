"""The tab that lists a scenario's prizes, reserves and events, with a form for the selected one."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect

from skirmish.geometry.points import Polyline
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.common.page import box, heading
from skirmish.ui.editors.scenarios.extras.events import EventSection
from skirmish.ui.editors.scenarios.extras.prizes import PrizeSection, PrizeTool
from skirmish.ui.editors.scenarios.extras.reserves import ReserveSection
from skirmish.ui.editors.scenarios.extras.section import Section
from skirmish.ui.editors.scenarios.fields import Fields, draw_list_row
from skirmish.ui.editors.scenarios.outlines import OutlineLayer, OutlineTab
from skirmish.ui.editors.table.tab import EditTool
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor

_ABOUT = (
    "A prize is a thing that figures pick up and carry. A reserve is a part of an army that "
    "arrives later. An event shows a message, calls reserves, or changes the weather or the table."
)


class _IdleTool(EditTool):
    title = "Extras"
    advice = "These are house rules. The weather is under Terms."


class ExtrasTab(OutlineTab):
    def __init__(self, editor: "ScenarioEditor") -> None:
        self._editor, self._prizes = editor, PrizeSection(editor)
        reserves = (ReserveSection(editor, side) for side in (0, 1))
        self._sections: list[Section[Any]] = [self._prizes, *reserves, EventSection(editor)]
        self._section: Section[Any] = self._prizes
        self._idle_tool, self._prize_tool = _IdleTool(), PrizeTool(self._prizes)
        layer = OutlineLayer(editor, lambda: self._section.outline(), self._reshape)
        super().__init__(layer, "the ground", self._idle_tool)
        self._list, self._form = ScrollPane("Extras list"), ScrollPane("Extras form")

    def draw_left(self, ui: Ui, column: Column) -> None:
        has_prize = self._section is self._prizes and self._prizes.selected
        self.other_tool = self._prize_tool if has_prize else self._idle_tool
        self.update_tool()
        with self._list.open(ui, box(ui, column.take(column.rest.height - 96)).rest, 6) as rows:
            for section in self._sections:
                ui.text(rows.take(22, 2), section.title, 15, GOLD, "title")
                for index, part in enumerate(section.parts):
                    on = section is self._section and index == section.index
                    select = partial(self._select, section, index)
                    draw_list_row(ui, rows, section.describe(part), select, on=on)
                button(ui, rows.take(30, 8), section.add_label, partial(self._add, section))

    def draw_right(self, ui: Ui, rect: FRect) -> None:
        column, section = box(ui, rect), self._section
        if (part := section.selected) is None:
            heading(ui, column, "Extras")
            ui.paragraph(column.rest, _ABOUT, 13, MUTED)
            return
        label = f"Remove the {section.noun}"
        button(ui, column.take_last(32), label, section.remove, variant="danger")
        with self._form.open(ui, column.rest, 5) as rows:
            section.draw_form(Fields(self._editor, ui, rows, part, section.change), part)
            if section.outline():
                self.draw_tools(ui, rows)

    def _reshape(self, outline: Polyline, run: Hashable) -> None:
        self._section.reshape(outline, run)

    def _add(self, section: Section[Any]) -> None:
        section.add()
        self._select(section, len(section.parts) - 1)

    def _select(self, section: Section[Any], index: int) -> None:
        self.tool.cancel()
        self._editor.draft.end_run()
        self._section, self._form.offset = section, 0
        section.select(index)
