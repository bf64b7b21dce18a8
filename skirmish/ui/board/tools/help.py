"""Help with the controls: the panel of a tool's gestures, and the dialog that lists all keys."""

from collections.abc import Mapping, Sequence

import pygame
from pygame import Event, FRect

from skirmish.system import key_names
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

Gestures = Sequence[tuple[str, str]]  # each is a gesture or a key, and what it does

_ROW, _HEADING = 24, 38


def draw_help(ui: Ui, box: FRect, heading: str, text: str, gestures: Gestures) -> None:
    ui.panel(box)
    column = Column(inset(box, 14, 8), 0)
    ui.text(column.take(26), heading, 15, GOLD, "bold")
    if text:
        column.take(ui.paragraph((*column.rest.topleft, column.width, 60), text, 13), 4)
    rows = gestures[: max(0, int(column.rest.height / 20))]
    height = min(26, column.rest.height / max(1, len(rows)))
    for gesture, effect in rows:
        row = column.take(height)
        row.width -= ui.text(row, effect, 12, MUTED, align="right") + 6
        ui.text(row, key_names(gesture), 12)


class KeyList(Dialog):
    """Groups of keys under their headings, in two columns."""

    def __init__(self, groups: Mapping[str, Gestures]) -> None:
        half = len(groups) // 2
        self._halves = list(groups.items())[:half], list(groups.items())[half:]

    def handle(self, event: Event) -> bool:
        if closes := event.type == pygame.KEYDOWN and event.key == keyboard.HELP:
            self.back()
        return closes

    def draw(self, ui: Ui) -> None:
        height = max(sum(_HEADING + _ROW * len(rows) for _, rows in half) for half in self._halves)
        body = self.frame(ui, "Keys", 800, height + 56)
        self.draw_buttons(ui, body, "Close", self.back, cancel="")
        for box, half in zip(across(body.rest, None, None, gap=44), self._halves, strict=True):
            column = Column(box, 0)
            for heading, rows in half:
                ui.text(column.take(_HEADING).move(0, 4), heading, 15, GOLD, "bold")
                for keys, effect in rows:
                    row = column.take(_ROW)
                    ui.text(row, key_names(keys), 13.5)
                    ui.text(row, effect, 13.5, MUTED, align="right")
