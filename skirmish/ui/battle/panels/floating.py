"""What the panels that float over the table have in common."""

from pygame import FRect

from skirmish.ui.art import shapes
from skirmish.ui.art.icons import icon
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, RAISED, TEXT, Color, mix
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import FADED, hover_color
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

HEADING_HEIGHT = 44  # with the padding above and below a side panel's content


def draw_floating(
    ui: Ui, box: FRect, label: str, border: Color = RAISED, color: Color = BACKGROUND
) -> None:
    """Draw a panel's background. The table under it takes no clicks, and the view avoids it."""
    ui.add(Control(label, ui.px(box), focusable=False))
    ui.panel(box, color, border, 12)


def draw_side_panel(ui: Ui, box: FRect, title: str, close: Callback) -> FRect:
    """Draw a panel with a title and a button that folds it away. Returns the room inside."""
    draw_floating(ui, box, f"{title} panel")
    column = Column(inset(box, 12, 8), 2)
    heading, cross = across(column.take(26), None, 26)
    ui.text(heading, title, 15, GOLD, "title")
    draw_icon_button(ui, cross.move(4, 0), "close", MenuItem(f"Close the {title.lower()}", close))
    return column.rest


def draw_icon_button(
    ui: Ui, box: FRect, name: str, item: MenuItem, *, captioned: bool = False
) -> None:
    """Draw a button with an icon, and its label under that if it is `captioned`."""
    label, action, tip, on, _ = item
    state = ui.add(Control(label, ui.px(box), action, tip=tip, focusable=action is not None))
    color = FADED if action is None else GOLD if on else TEXT
    if action and (on or state.pointed):
        ui.panel(box, hover_color(mix(BACKGROUND, GOLD, 0.16) if on else RAISED, state), None, 8)
    size = min(20, box.height - 10)
    center = ui.px(centered(box, size, size).move(0, -8 if captioned else 0)).center
    shapes.centered(ui.surface, icon(name, round(size * ui.scale), color), center)
    if captioned:
        ui.text(box.move(0, 13), label, 11, MUTED if color == TEXT else color, align="center")
