"""A campaign between battles: the choice of the next one, the warband and the chronicle."""

from functools import partial

import pygame
from pygame import Event

from skirmish.campaigns.saves import SavedCampaign
from skirmish.storage.saves.record import Record
from skirmish.ui.campaigns.aftermath_view import AftermathView
from skirmish.ui.campaigns.battle_tab import BattleTab
from skirmish.ui.campaigns.camp import Camp
from skirmish.ui.campaigns.chronicle_tab import ChronicleTab
from skirmish.ui.campaigns.warband_tab import WarbandTab
from skirmish.ui.common.page import Page
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import segments
from skirmish.ui.toolkit.progress import run_short_job
from skirmish.ui.toolkit.ui import Ui

_TITLES = {"battle": "Next battle", "warband": "Warband", "chronicle": "Chronicle"}


def open_campaign(app: App, saved: SavedCampaign, record: Record | None = None) -> None:
    """Show a campaign in place of every screen but the first. `record` is a battle to count."""
    count = partial(saved.count_result, record)
    run_short_job(
        app, "Reading the campaign…", count, lambda _: app.home(CampScreen(Camp(app, saved)))
    )


class CampScreen(Page):
    """Shows the last battle's result until the player has seen it, and then the tabs."""

    def __init__(self, camp: Camp) -> None:
        self.camp = camp
        self._battle_tab, self._aftermath = BattleTab(camp), AftermathView(camp)
        self._tabs = {
            "battle": self._battle_tab.draw,
            "warband": WarbandTab(camp).draw,
            "chronicle": ChronicleTab(camp).draw,
        }

    def enter(self) -> None:
        self.app.attempt(self._catch_up)

    def handle(self, event: Event) -> bool:
        if event.type == pygame.WINDOWFOCUSGAINED:  # another window may have played on
            latest = self.camp.saved.read()
            if latest.progress != self.camp.run.progress:
                self.camp.run = latest
        return False

    def update(self, seconds: float) -> float | None:
        if self.camp.tab == "battle":
            self._battle_tab.prepare()
        return self._aftermath.update(seconds) if self._shows_aftermath else None

    def covered(self) -> None:
        self._battle_tab.stop()

    def close(self) -> None:
        self._battle_tab.stop()

    def draw(self, ui: Ui) -> None:
        camp, run = self.camp, self.camp.run
        if self._shows_aftermath:
            self._aftermath.draw(ui, self.frame(ui, run.progress.name)[0])
            return
        titles = {tab: title for tab, title in _TITLES.items() if tab != "battle" or run.choices}
        camp.tab = camp.tab if camp.tab in titles else "chronicle"
        body, tools = self.frame(ui, run.progress.name, 400)
        segments(ui, tools, "Tab", titles, camp.tab, camp.show_tab)
        self._tabs[camp.tab](ui, body)

    @property
    def _shows_aftermath(self) -> bool:
        progress = self.camp.run.progress
        return progress.has_unseen_result and bool(progress.results)

    def _catch_up(self) -> None:
        self.camp.run = self.camp.saved.count_result()
