"""What the menu screens have in common: a heading, a way back, and boxes with titles."""

from pygame import FRect
from pygame.typing import RectLike

from skirmish.tabletop.seats import HUMAN
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, PANEL, RAISED, TEXT
from skirmish.ui.toolkit.buttons import chevron
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

_LARGEST = (1640, 1000)


class Page(Screen):
    def frame(self, ui: Ui, title: str, tools: float = 0) -> tuple[FRect, FRect]:
        """Clear the window and head it. Returns the body, and `tools` units of the heading."""
        ui.surface.fill(BACKGROUND)
        whole = centered(ui.rect, *map(min, ui.rect.size, _LARGEST))
        column = Column(inset(whole, 20, 16), 14)
        back, words, right = across(column.take(40), 92, None, tools, gap=18)
        touch = ui.add(Control("Back", ui.px(back), self.back))
        ui.panel(back, RAISED if touch.pointed else PANEL, radius=8)
        chevron(ui, (back.left + 22, back.centery), (-1, 0), MUTED)
        ui.text(back.move(36, 0).clip(back), "Back", color=TEXT)
        ui.text(words, title, 26, GOLD, "title")
        return column.rest, right


def box(ui: Ui, rect: RectLike, title: str = "") -> Column:
    ui.panel(rect)
    column = Column(inset(rect, 16, 14))
    if title:
        heading(ui, column, title)
    return column


def heading(ui: Ui, column: Column, title: str) -> None:
    ui.text(column.take(24, 4), title, 15, GOLD, "bold")


def against(player: str) -> str:
    return f"against {'a friend' if player == HUMAN else player_title(player)}"


def player_title(player: str) -> str:
    if player == HUMAN:
        return "Person"
    return player if ":" in player else player.capitalize()
