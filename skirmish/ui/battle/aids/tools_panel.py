"""The panel with everything in the box but the dice."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.aids.rows import GAP
from skirmish.ui.battle.aids.tabs import CardsTab, CountersTab, SoloTab, Tab, TablesTab
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.panels.floating import draw_icon_button
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import segments
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_PER_ROW, _ICON_ROW, _TABS = 5, 46, 30
_TOP = 2 * _ICON_ROW + _TABS + 3 * GAP + 4
_MIN_TAB_HEIGHT, _MAX_TAB_HEIGHT = 64, 250


class ToolsPanel:
    title = "Tools"

    def __init__(self, screen: AidScreen, tools: Callable[[], Mapping[str, MenuItem]]) -> None:
        """`tools` gives the buttons of the tools for the table, by the names of their icons."""
        self._tools, self.cards = tools, CardsTab(screen)
        self._tabs: dict[str, Tab] = {
            "Counters": CountersTab(screen),
            "Cards": self.cards,
            "Tables": TablesTab(screen),
            "Solo": SoloTab(),
        }
        self._tab, self._tab_height = "Counters", 0.0
        self._pane = ScrollPane("Tab", stop=False)

    def height(self, commander: Commander, room: float) -> float:
        return min(room, _TOP + min(_MAX_TAB_HEIGHT, self._tab_height) + 1)

    def least_height(self, commander: Commander) -> float:
        """The height below which the tab would have too little room to scroll in."""
        return self.height(commander, _TOP + _MIN_TAB_HEIGHT)

    def draw(self, ui: Ui, room: FRect, commander: Commander) -> None:
        column, tools = Column(room, GAP), list(self._tools().items())
        for cell, (icon, item) in column.take_grid(tools, _PER_ROW, _ICON_ROW, 1):
            draw_icon_button(ui, cell, icon, item, captioned=True)
        titles, choose = {name: name for name in self._tabs}, partial(setattr, self, "_tab")
        segments(ui, column.take(_TABS, GAP + 4), "Tools' tab", titles, self._tab, choose)
        with self._pane.open(ui, column.rest, GAP) as inside:
            top = inside.rest.top
            self._tabs[self._tab].draw(ui, inside, commander)
            height = round(inside.rest.top - top - GAP)
        ui.needs_redraw |= height != self._tab_height
        self._tab_height = height
