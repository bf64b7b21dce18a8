"""Things that a player can ask for with a button or a key, and the stack of them at the right."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from pygame import FRect

from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import GOLD, IVORY, WHITE, mix
from skirmish.ui.widgets.buttons import button
from skirmish.ui.widgets.controls import Action, Control
from skirmish.ui.widgets.layout import Column, across, inset
from skirmish.ui.widgets.scrolling import Pane
from skirmish.ui.widgets.ui import Ui

_ROW, _GAP, _MOST_ROWS = 32, 5, 6


class Command(NamedTuple):
    label: str
    action: Action | None = None  # greyed out without one
    note: str = ""
    on: bool = False
    figure: str | None = None  # lights up while the button is pointed at


def draw_command(ui: Ui, rect: FRect, command: Command) -> None:
    button(ui, rect, command.label, command.action, tip=command.note, on=command.on)


def draw_big_button(ui: Ui, column: Column, command: Command) -> None:
    note = " · ".join(filter(None, ("Space", command.note))) if command.action else command.note
    button(ui, column.take_last(62), command.label, command.action, look="primary", note=note)


class CommandStack:
    """Buttons in rows, two abreast where their labels allow."""

    def __init__(self) -> None:
        self._pane = Pane("More buttons")
        self.pointed: Command | None = None

    def draw(self, ui: Ui, column: Column, commands: Sequence[Command]) -> None:
        self.pointed = None
        if not commands:
            return
        paired = len(commands) > 1 and all(
            ui.width_of(each.label) + 22 < column.width / 2 for each in commands
        )
        abreast = 2 if paired else 1
        rows = list(zip_longest(*[iter(commands)] * abreast))
        height = min(len(rows), _MOST_ROWS + 0.5) * (_ROW + _GAP) - _GAP
        with self._pane.open(ui, column.take_last(height + 0.01, 7), _GAP) as inside:
            for row in rows:
                present = [each for each in row if each]
                cells = across(inside.take(_ROW), *[None] * len(present), gap=_GAP)
                for cell, command in zip(cells, present, strict=True):
                    draw_command(ui, cell, command)
                    if ui.px(cell).clip(ui.surface.get_clip()).collidepoint(ui.controls.pointer):
                        self.pointed = command


def draw_faces(ui: Ui, column: Column, faces: int, pick: Callable[[int], Action]) -> None:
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
    height = ui.height_of(words, column.width - 24) + 16
    box = column.take_last(height, 6)
    ui.panel(box, border=GOLD)
    ui.paragraph(inset(box, 12, 7), words, align="center")
    if left is not None:
        ui.panel((box.left + 10, box.bottom - 6, (box.width - 20) * left, 3), GOLD, None, 1.5)
