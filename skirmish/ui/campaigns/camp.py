"""The saved campaign that the tabs of the camp screen show and change."""

from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.saves import Change, SavedCampaign
from skirmish.ui.toolkit.app import App


class Camp:
    def __init__(self, app: App, saved: SavedCampaign) -> None:
        self.app, self.saved = app, saved
        self.run: Playthrough = saved.read()
        self.tab = "battle"
        self.selected = ""  # the id of the member that the warband's tab shows

    def change(self, change: Change) -> None:
        """Make a change and save it. Even if it is refused, `run` catches up with other windows."""

        def on_latest(latest: Playthrough) -> Playthrough:
            self.run = latest
            return change(latest)

        self.run = self.saved.update(on_latest)

    def show_tab(self, tab: str) -> None:
        self.tab = tab

    def show_member(self, member_id: str) -> None:
        self.tab, self.selected = "warband", member_id
