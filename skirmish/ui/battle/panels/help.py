"""Whose go it is, and what the pointer can do about it."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.system import key_names
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

Hints = Sequence[tuple[str, str]]  # a gesture, and what it does
HELP_HEIGHT = 136  # the least that the armies leave for it


def draw_help(ui: Ui, box: FRect, heading: str, title: str, hints: Hints) -> None:
    ui.panel(box)
    column = Column(inset(box, 14, 8), 0)
    ui.text(column.take(26), heading, 15, GOLD, "bold")
    if title:
        column.take(ui.paragraph((*column.rest.topleft, column.width, 60), title, 13), 4)
    rows = hints[: max(0, int(column.rest.height / 20))]
    height = min(26, column.rest.height / max(1, len(rows)))
    for gesture, effect in rows:
        row = column.take(height)
        row.width -= ui.text(row, effect, 12, MUTED, align="right") + 6
        ui.text(row, key_names(gesture), 12)
