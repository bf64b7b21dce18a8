"""The campaigns' part of the tour of every screen."""

from skirmish.ui import navigation
from tests.campaigns.small import finish, open_battle, saved


def campaign_tour(window):
    finish(open_battle(saved()))
    window.app.home()
    navigation.list_campaigns(window.app)
    window.step()
    yield
    for label in ("Continue", "Continue", "Chronicle", "Warband", "Recruit with 6 loot"):
        window.click(label)
        yield
    window.app.home()
