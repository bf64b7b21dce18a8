"""The saved campaign that the tabs of the camp screen show and change."""

from skirmish.campaigns.playthrough import Playthrough
from skirmish.campaigns.saves import Change, SavedCampaign
from skirmish.campaigns.spending import can_spend
from skirmish.ui.toolkit.app import App


class Camp:
    def __init__(self, app: App, saved: SavedCampaign) -> None:
        self.app, self.saved = app, saved
        self.run: Playthrough = saved.read()
        self.tab = "battle"
        self.selected = ""  # the id of the member that the warband's tab shows
        self._can_spend: tuple[Playthrough, bool] | None = None

    @property
    def can_spend(self) -> bool:
        """Whether the warband can pay for a usual upgrade or a recruit. Each frame asks this."""
        if self._can_spend is None or self._can_spend[0] is not self.run:
            self._can_spend = self.run, can_spend(self.run)
        return self._can_spend[1]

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
