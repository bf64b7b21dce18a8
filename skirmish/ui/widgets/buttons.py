"""Things to press."""

from typing import Literal

import pygame
from pygame.typing import RectLike

from skirmish.ui.widgets import theme
from skirmish.ui.widgets.controls import Action, Control
from skirmish.ui.widgets.ui import Ui

Look = Literal["plain", "primary", "quiet", "danger"]


def button(
    ui: Ui,
    rect: RectLike,
    label: str,
    action: Action | None,
    *,
    look: Look = "plain",
    note: str = "",
    tip: str = "",
    on: bool = False,
) -> None:
    """Without an action it is greyed out. `on` lights it, as a tool in use."""
    ui.add(Control(label, ui.px(rect), action, tip=tip))
    pygame.draw.rect(ui.surface, theme.RAISED, ui.px(rect), border_radius=8)
    ui.text(rect, label)
