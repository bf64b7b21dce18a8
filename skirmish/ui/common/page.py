"""What full-window screens share: a title, a Back button, and boxes with headings."""

from pygame import FRect
from pygame.typing import RectLike

from skirmish.tabletop.seats import BY_POST, HUMAN
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, PANEL, RAISED, TEXT
from skirmish.ui.toolkit.buttons import chevron
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

_MAX_SIZE = (1640, 1000)


class Page(Screen):
    def frame(self, ui: Ui, title: str, tools: float = 0) -> tuple[FRect, FRect]:
        """Draw the background, title and Back button. Returns the body, and the place for tools.

        `tools` is the width to leave free at the right of the title.
        """
        ui.surface.fill(BACKGROUND)
        whole = centered(ui.rect, *map(min, ui.rect.size, _MAX_SIZE))
        column = Column(inset(whole, 20, 16), 14)
        back, words, right = across(column.take(40), 92, None, tools, gap=18)
        state = ui.add(Control("Back", ui.px(back), self.back))
        ui.panel(back, RAISED if state.pointed else PANEL, radius=8)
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
    friends = {HUMAN: "a friend", BY_POST: "a friend by post"}
    return f"against {friends.get(player) or player_title(player)}"


def player_title(player: str) -> str:
    if player in (HUMAN, BY_POST):
        return "Person" if player == HUMAN else "By post"
    return player if ":" in player else player.capitalize()
