"""The big button, the other choices above it, and the question that they answer."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, WHITE, Color, mix
from skirmish.ui.battle.panels.floating import draw_floating
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ROW, _NOTED_ROW, _GAP, _MAX_ROWS = 32, 48, 5, 6


def draw_item(ui: Ui, rect: FRect, item: MenuItem, *, noted: bool = False) -> None:
    note, tip = (item.note, "") if noted else ("", item.note)
    button(ui, rect, item.label, item.action, note=note, tip=tip, on=item.on)


def draw_big_button(ui: Ui, box: FRect, item: MenuItem) -> None:
    note = " · ".join(filter(None, ("Space", item.note))) if item.action else item.note
    if ui.width_of(note, 12) > box.width - 16:
        note = item.note
    button(ui, box, item.label, item.action, variant="primary", note=note)
    ui.keep_visible = box  # after a click on a real die, a tip could cover the button


def draw_side_to_play(ui: Ui, box: FRect, army: str, color: Color) -> None:
    draw_floating(ui, box, "Side to play", color, mix(BACKGROUND, color, 0.25))
    ui.text(inset(box, 10, 0), f"{army} to play", 15, WHITE, "bold", "center")


class ButtonStack:
    """A tool's buttons, two to a row if their labels are short enough."""

    def __init__(self) -> None:
        self._pane = ScrollPane("More buttons")
        self.pointed: MenuItem | None = None

    def draw(
        self, ui: Ui, column: Column, items: Sequence[MenuItem], *, noted: bool, numbered: bool
    ) -> None:
        """Draw the buttons. If `noted`, up to three show their notes in place of tips.

        If `numbered`, each shows the digit that presses it.
        """
        self.pointed = None
        if not items:
            return
        noted &= len(items) <= 3 and any(each.note for each in items)
        paired = all(ui.width_of(each.label) + 22 < column.width / 2 for each in items)
        per_row, row_height = 2 if paired and not noted else 1, _NOTED_ROW if noted else _ROW
        rows = [items[start : start + per_row] for start in range(0, len(items), per_row)]
        height = min(len(rows), _MAX_ROWS + 0.5) * (row_height + _GAP) - _GAP
        with self._pane.open(ui, column.take_last(height + 0.01, _GAP), _GAP) as inside:
            for row in rows:
                cells = across(inside.take(row_height), *[None] * len(row), gap=_GAP)
                for cell, item in zip(cells, row, strict=True):
                    draw_item(ui, cell, item, noted=noted)
                    if numbered and (number := items.index(item) + 1) <= 9:
                        ui.text((cell.left + 5, cell.top + 1, 10, 13), str(number), 9.5, MUTED)
                    if ui.px(cell).clip(ui.surface.get_clip()).collidepoint(ui.controls.pointer):
                        self.pointed = item


def draw_question(ui: Ui, column: Column, text: str, time_left: float | None = None) -> None:
    """Draw the question that the buttons answer, with a bar for any time limit."""
    box = column.take_last(ui.height_of(text, column.width - 20, 15) + 18, _GAP)
    draw_floating(ui, box, "Question", GOLD)
    ui.paragraph(inset(box, 10, 8), text, 15, GOLD, "center")
    if time_left is not None:
        track = FRect(box.left, box.bottom - 8, box.width, 3)
        ui.panel(centered(track, (box.width - 20) * time_left, 3), GOLD, None, 1.5)
