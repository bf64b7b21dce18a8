"""Things that a player can ask for with a button or a key, and the stack of them at the right."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import GOLD, IVORY, PANEL, SIDES, WHITE, mix
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ROW, _NOTED_ROW, _GAP, _MOST_ROWS = 32, 48, 5, 6


class MenuItem(NamedTuple):
    label: str
    action: Callback | None = None  # greyed out without one
    note: str = ""
    on: bool = False
    figure: str | None = None  # lights up while the button is pointed at

    def run(self) -> None:
        if self.action:
            self.action()


def draw_item(ui: Ui, rect: FRect, command: MenuItem, *, noted: bool = False) -> None:
    note, tip = (command.note, "") if noted else ("", command.note)
    button(ui, rect, command.label, command.action, note=note, tip=tip, on=command.on)


def draw_big_button(ui: Ui, column: Column, command: MenuItem) -> None:
    note = " · ".join(filter(None, ("Space", command.note))) if command.action else command.note
    box = column.take_last(62)
    button(ui, box, command.label, command.action, variant="primary", note=note)
    ui.keep_visible = box  # a click on a real die leaves the pointer on whatever comes just above


def draw_whose_go(ui: Ui, box: FRect, side: int, army: str) -> None:
    color = SIDES[side].bright
    ui.panel(box, mix(PANEL, color, 0.25), None, 0)
    ui.panel((box.left, box.bottom - 3, box.width, 3), color, None, 0)
    ui.text(inset(box, 10, 0), f"{army} to play", 15, WHITE, "bold", "center")


class ButtonStack:
    """Buttons in rows, two abreast where their labels allow."""

    def __init__(self) -> None:
        self._pane = ScrollPane("More buttons")
        self.pointed: MenuItem | None = None

    def draw(self, ui: Ui, column: Column, commands: Sequence[MenuItem], *, noted: bool) -> None:
        """If `noted`, a short stack has its notes on the buttons, and not in tips."""
        self.pointed = None
        if not commands:
            return
        noted &= len(commands) <= 3 and any(each.note for each in commands)
        paired = all(ui.width_of(each.label) + 22 < column.width / 2 for each in commands)
        abreast, tall = 2 if paired and not noted else 1, _NOTED_ROW if noted else _ROW
        rows = [commands[start : start + abreast] for start in range(0, len(commands), abreast)]
        height = min(len(rows), _MOST_ROWS + 0.5) * (tall + _GAP) - _GAP
        with self._pane.open(ui, column.take_last(height + 0.01, 7), _GAP) as inside:
            for row in rows:
                cells = across(inside.take(tall), *[None] * len(row), gap=_GAP)
                for cell, command in zip(cells, row, strict=True):
                    draw_item(ui, cell, command, noted=noted)
                    if ui.px(cell).clip(ui.surface.get_clip()).collidepoint(ui.controls.pointer):
                        self.pointed = command


def draw_faces(ui: Ui, column: Column, faces: int, pick: Callable[[int], Callback]) -> None:
    """A die for each face, to click."""
    size = min(52, (column.width - _GAP * (faces - 1)) / faces)
    cells = across(column.take_last(size, 8), *[None] * faces, gap=_GAP)
    for face, cell in enumerate(cells, start=1):
        touch = ui.add(Control(f"Die {face}", ui.px(cell), pick(face)))
        color = mix(GOLD, WHITE, 0.3) if touch.pointed else IVORY
        picture = dice.face(face, round((size - 4) * ui.scale), color)
        shapes.centered(ui.surface, picture, ui.px(cell).center)


def draw_question(ui: Ui, column: Column, words: str, left: float | None = None) -> None:
    """What the buttons below answer, with the share of its time that is left."""
    box = column.take_last(ui.height_of(words, column.width - 12, 15) + 8, 4)
    ui.paragraph(inset(box, 6, 0), words, 15, GOLD, "center")
    if left is not None:
        ui.panel(
            centered((box.left, box.bottom - 3, box.width, 3), box.width * left, 3), GOLD, None, 1.5
        )
