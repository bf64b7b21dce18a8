"""The toolbar at the bottom left, and the view's buttons at the right edge."""

from collections.abc import Mapping

from pygame import FRect

from skirmish.ui.battle.panels.floating import draw_floating, draw_icon_button
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

Items = Mapping[str, MenuItem]  # by the name of the icon

_PADDING = 4
_BUTTON_WIDTH = 48


def toolbar_width(buttons: int) -> float:
    return buttons * _BUTTON_WIDTH + 14


def draw_toolbar(ui: Ui, box: FRect, items: Items) -> None:
    draw_floating(ui, box, "Toolbar")
    cells = across(inset(box, _PADDING), *[None] * len(items), gap=1)
    for cell, (name, item) in zip(cells, items.items(), strict=True):
        draw_icon_button(ui, cell, name, item, captioned=True)


def draw_view_buttons(ui: Ui, room: FRect, items: Items) -> None:
    size = room.width - 2 * _PADDING
    box = room.move_to(height=len(items) * (size + 1) - 1 + 2 * _PADDING)
    draw_floating(ui, box, "View buttons")
    column = Column(inset(box, _PADDING), 1)
    for name, item in items.items():
        draw_icon_button(ui, column.take(size), name, item)
