"""Rows that several of the toolbox's panels draw."""

from pygame import FRect

from skirmish.ui.battle.panels.floating import draw_icon_button
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.ui import Ui

ROW, GAP = 28, 4


def draw_removable(ui: Ui, row: FRect, label: str, action: Callback, remove: Callback) -> bool:
    """Draw a button with a cross beside it. Returns whether the button is pointed at."""
    rest = draw_cross(ui, row, label, remove)
    button(ui, rest, label, action)
    return ui.px(rest).clip(ui.surface.get_clip()).collidepoint(ui.controls.pointer)


def draw_cross(ui: Ui, row: FRect, name: str, remove: Callback) -> FRect:
    """Draw a cross that takes something away at the right of a row, and return the rest."""
    rest, cross = across(row, None, 20, gap=1)
    label = f"Take away {name}"
    box = inset(cross, 0, (row.height - 22) / 2)
    draw_icon_button(ui, box, "close", MenuItem(label, remove, label))
    return rest


def draw_buttons(ui: Ui, row: FRect, *items: MenuItem) -> None:
    for cell, item in zip(across(row, *[None] * len(items), gap=GAP), items, strict=True):
        button(ui, cell, item.label, item.action, tip=item.note, on=item.on)
