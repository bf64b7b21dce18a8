"""A campaign in the window, from the title screen to its chronicle."""

import os
from threading import Event

from skirmish.campaigns import battles
from skirmish.campaigns.saves import saved_campaigns
from skirmish.missions import generator
from skirmish.storage import catalog
from skirmish.ui import navigation
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit import progress
from tests.campaigns.small import finish, open_battle, saved, write
from tests.ui.screens import begun


def restart(window):
    """Come back as after a kill: with nothing but the files."""
    window.app.home()
    window.settle()
    window.click("Campaigns")
    window.click("Continue")
    window.settle()


def fight(window, button="To battle"):
    window.click(button)
    finish(window.screen.session)


def test_a_campaign_is_played_through_and_a_kill_at_any_screen_loses_nothing(window):
    window.show(TitleScreen())
    window.drop(write())
    window.click("Warband's name")
    window.key("end")
    window.type(" of ours")
    window.click("Begin")
    restart(window)
    assert window.sees("Band of ours")
    window.click("To battle")
    restart(window)
    fight(window, "Back to the battle")
    for _ in range(2):
        restart(window)
        assert window.sees("Hurrah.")
    window.click("Continue")
    window.click("Spend…")
    window.click("Ada")
    window.click("Save 6+ (1 XP)")
    window.click("Recruit with 6 loot")
    window.click("Hire for 4")
    restart(window)
    run = window.screen.camp.run
    assert (run.member("ada").upgrades, run.progress.loot, len(run.living)) == (("save",), 2, 5)
    window.click("Right")
    fight(window)
    restart(window)
    window.click("Read the chronicle")
    assert window.sees("Campaign lost · 1 of 2 battles won")
    assert "Export the chronicle" in window.labels
    assert "Next battle" not in window.labels


def test_a_campaign_that_is_cancelled_while_its_battles_are_checked_is_not_saved(
    window, monkeypatch
):
    window.show(TitleScreen())
    window.drop(write())
    cancelled = Event()
    monkeypatch.setattr(progress, "_SECONDS_A_FRAME", 0)
    monkeypatch.setattr(battles, "scenario_for", lambda run, choice: cancelled.wait(30))
    window.click("Begin")
    window.click("Cancel")
    cancelled.set()
    window.settle()
    assert "Begin" in window.labels
    assert not list(saved_campaigns())


def test_the_end_of_a_battle_that_was_opened_by_itself_leads_to_its_campaign(window):
    window.show(TitleScreen())
    navigation.open_save(window.app, finish(open_battle(saved())).path)
    window.settle()
    if "On with the campaign" not in window.labels:
        window.key("space")
        window.settle()
    assert "Rematch" not in window.labels
    window.click("On with the campaign")
    assert window.sees("Victory")
    assert window.sees("Loot: 6 points")


def test_a_generated_battle_is_shown_and_begun(window, monkeypatch):
    monkeypatch.setattr(battles, "MISSION_EFFORT", 0.001)
    monkeypatch.setattr(generator, "_MIN_BATTLES", 0)
    window.show(TitleScreen())
    window.click("Campaigns")
    window.click("The Summer War")
    window.click("Begin")
    window.settle()
    window.click("To battle")
    (save,) = saved_campaigns()
    assert window.screen.session.scenario.sides[0].army.labels == save.read().army.labels


def test_a_deleted_campaign_can_be_brought_back(window):
    saved()
    window.show(TitleScreen())
    window.click("Campaigns")
    window.click("Delete")
    assert not saved_campaigns()
    window.click("Undo")
    assert len(saved_campaigns()) == 1


def press_continue(window):
    window.show(TitleScreen())
    window.settle()
    window.click("Continue")
    window.settle()


def test_continue_opens_the_campaign_or_the_battle_that_was_played_last(window):
    campaign = saved()
    session = begun(catalog.load_scenario("first-clash"))
    os.utime(campaign.path / "progress.json", (1, 1))
    press_continue(window)
    assert window.screen.session.path == session.path
    os.utime(session.path, (0.5, 0.5))
    press_continue(window)
    assert "To battle" in window.labels


def test_continue_counts_a_campaign_battle_that_ended_after_another_was_left(window):
    campaign = saved()
    battle = open_battle(campaign)
    os.utime(campaign.path / "progress.json", (1, 1))
    os.utime(begun(catalog.load_scenario("first-clash")).path, (2, 2))
    finish(battle)
    press_continue(window)
    assert window.sees("Hurrah.")


def test_continue_is_not_offered_for_a_damaged_campaign(window):
    (saved().path / "progress.json").write_text("{")
    window.show(TitleScreen())
    window.settle()
    assert "Continue" not in window.labels
