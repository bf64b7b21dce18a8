"""The buttons at the right of the table, and the question above them."""

from collections.abc import Callable, Sequence

from pygame import FRect

from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import GOLD, IVORY, PANEL, SIDES, WHITE, mix
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ROW, _NOTED_ROW, _GAP, _MAX_ROWS = 32, 48, 5, 6


def draw_item(ui: Ui, rect: FRect, item: MenuItem, *, noted: bool = False) -> None:
    note, tip = (item.note, "") if noted else ("", item.note)
    button(ui, rect, item.label, item.action, note=note, tip=tip, on=item.on)


def draw_big_button(ui: Ui, box: FRect, item: MenuItem) -> None:
    note = " · ".join(filter(None, ("Space", item.note))) if item.action else item.note
    button(ui, box, item.label, item.action, variant="primary", note=note)
    ui.keep_visible = box  # after a click on a real die, a tip could cover the button


def draw_side_to_play(ui: Ui, box: FRect, side: int, army: str) -> None:
    color = SIDES[side].bright
    ui.panel(box, mix(PANEL, color, 0.25), None, 0)
    ui.panel((box.left, box.bottom - 3, box.width, 3), color, None, 0)
    ui.text(inset(box, 10, 0), f"{army} to play", 15, WHITE, "bold", "center")


class ButtonStack:
    """A tool's buttons, two to a row if their labels are short enough."""

    def __init__(self) -> None:
        self._pane = ScrollPane("More buttons")
        self.pointed: MenuItem | None = None

    def draw(self, ui: Ui, column: Column, items: Sequence[MenuItem], *, noted: bool) -> None:
        """Draw the buttons. If `noted`, up to three show their notes in place of tips."""
        self.pointed = None
        if not items:
            return
        noted &= len(items) <= 3 and any(each.note for each in items)
        paired = all(ui.width_of(each.label) + 22 < column.width / 2 for each in items)
        per_row, row_height = 2 if paired and not noted else 1, _NOTED_ROW if noted else _ROW
        rows = [items[start : start + per_row] for start in range(0, len(items), per_row)]
        height = min(len(rows), _MAX_ROWS + 0.5) * (row_height + _GAP) - _GAP
        with self._pane.open(ui, column.take_last(height + 0.01, 7), _GAP) as inside:
            for row in rows:
                cells = across(inside.take(row_height), *[None] * len(row), gap=_GAP)
                for cell, item in zip(cells, row, strict=True):
                    draw_item(ui, cell, item, noted=noted)
                    if ui.px(cell).clip(ui.surface.get_clip()).collidepoint(ui.controls.pointer):
                        self.pointed = item


def draw_faces(ui: Ui, column: Column, faces: int, pick: Callable[[int], Callback]) -> None:
    """Draw a die to click for each face."""
    size = min(52, (column.width - _GAP * (faces - 1)) / faces)
    cells = across(column.take_last(size, 8), *[None] * faces, gap=_GAP)
    for face, cell in enumerate(cells, start=1):
        touch = ui.add(Control(f"Die {face}", ui.px(cell), pick(face)))
        color = mix(GOLD, WHITE, 0.3) if touch.pointed else IVORY
        picture = dice.face(face, round((size - 4) * ui.scale), color)
        shapes.centered(ui.surface, picture, ui.px(cell).center)


def draw_question(ui: Ui, column: Column, text: str, time_left: float | None = None) -> None:
    """Draw the question that the buttons answer, with a bar for any time limit."""
    box = column.take_last(ui.height_of(text, column.width - 12, 15) + 8, 4)
    ui.paragraph(inset(box, 6, 0), text, 15, GOLD, "center")
    if time_left is not None:
        ui.panel(
            centered((box.left, box.bottom - 3, box.width, 3), box.width * time_left, 3),
            GOLD,
            None,
            1.5,
        )
