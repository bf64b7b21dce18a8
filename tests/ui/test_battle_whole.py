"""Whole battles through the mouse alone, and what follows their end."""

from statistics import median

import pygame
import pytest

from skirmish.games import game_named, game_names
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves import library
from skirmish.ui.battle.replay_screen import ReplayScreen
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.toolkit import progress
from tests.ui.battle_table import BOW, OGRE, SPEAR, TableDriver, skirmish


@pytest.mark.parametrize("game", game_names())
def test_a_whole_battle_by_mouse_takes_at_most_a_dozen_gestures_a_turn(window, game):
    table = TableDriver(window, game_named(game).first_scenario, ("human", "recruit"))
    gestures = table.play_out()
    assert window.sees(table.session.outcome.text[:40])
    assert any(report.moves for report in table.reports if report.side == 0)
    assert any(report.strikes for report in table.reports if report.side == 0)
    assert median(gestures.values()) <= 12


@pytest.fixture
def finished(window):
    scenario = skirmish([(OGRE, (18, 24)), (BOW, (10, 24))], [(SPEAR, (18, 14))])
    table = TableDriver(window, scenario)
    table.play_out()
    return table


def test_the_end_offers_a_rematch_from_the_other_side(finished, window):
    window.click("Change sides")
    assert window.screen.session.players == ("passive", "human")
    assert window.screen.session.outcome is None
    assert len(window.app.screens) == 2


def test_the_report_is_exported_as_a_page(finished, window, tmp_path):
    window.click("Report")
    assert window.sees("Ogre")
    window.click("Export as a web page")
    window.key("a", mod=pygame.KMOD_CTRL)
    window.type(str(tmp_path / "day.html"))
    window.key("return")
    window.settle()
    assert "data:image/jpeg" in (tmp_path / "day.html").read_text("utf-8")


def test_a_slow_export_shows_its_progress_and_can_be_stopped(
    finished, window, tmp_path, monkeypatch
):
    window.click("Report")
    window.click("Export as a web page")
    window.key("a", mod=pygame.KMOD_CTRL)
    window.type(str(tmp_path / "day.html"))
    monkeypatch.setattr(progress, "_SECONDS_A_FRAME", 0)
    window.key("return")
    assert window.sees("Writing the report")
    window.click("Stop")
    window.settle()
    assert "Export as a web page" in window.labels
    assert not (tmp_path / "day.html").exists()


def test_the_replay_steps_both_ways_jumps_scrubs_and_plays(finished, window):
    window.click("Replay")
    screen, replay = window.screen, window.screen.replay
    last = len(replay.steps) - 1

    def after(*keys):
        window.key(*keys)
        window.settle(0.3)
        assert screen.playback.figures == replay.figures_at(screen.step)
        return screen.step

    assert after("right", "right", "right") == 3
    assert after("left") == 2
    assert after("down") == replay.turn_starts[2]
    assert after("up") == replay.turn_starts[1]
    assert after("end", "right", "down") == last
    assert after("home", "left", "up") == 0
    window.click("Timeline")
    assert screen.step == pytest.approx(last / 2, abs=1)
    assert after("space") == last


def test_a_replay_is_taken_over_from_any_step(finished, window):
    window.show(ReplayScreen(finished.session.record))
    window.key("down")
    window.click("Take over")
    assert window.screen.session.battle.turn == 1
    assert window.screen.session.outcome is None


def test_what_has_not_been_seen_is_shown_first(finished, window):
    window.app.change_settings(animation="normal")
    screen = window.show(BattleScreen(Session.open(finished.session.path), show_from=1))
    assert screen.playback.figures["a1"].at == (18, 24)
    window.settle(0.5)
    while screen.playback.awaits_throw:
        window.key("space")
        window.settle(0.5)
    assert screen.playback.figures == finished.battle.figures


def test_the_menu_saves_branches_and_seats_players(window):
    table = TableDriver(window, skirmish([(OGRE, (18, 24))], [(SPEAR, (18, 14))]))
    for label in ("Menu", "Save under a name", "Save", "Menu", "Save as a scenario", "Save"):
        window.click(label)
    assert "First clash, turn 1" in [each.name for each in library.summaries()]
    assert "First clash, turn 1" in [each.value.name for each in catalog.scenarios()]
    window.click("Menu")
    window.click("Who plays")
    window.click("Person", 1)
    window.click("Real dice 2")
    window.click("Done")
    assert (table.session.players, table.session.real_dice) == (("human", "human"), {1})
    for label in ("Menu", "Try again from here", "Try again"):
        window.click(label)
    assert window.screen.session.seed != table.session.seed
    window.click("Menu")
    window.click("Leave the battle")
    assert len(window.app.screens) == 1


def test_two_people_are_offered_no_change_of_sides(window):
    scenario = skirmish([(OGRE, (18, 24))], [(SPEAR, (18, 20))])
    TableDriver(window, scenario, ("human", "human")).play_out()
    assert "Rematch" in window.labels
    assert "Change sides" not in window.labels


def test_tints_leave_no_trace_on_the_ground(window):
    table = TableDriver(window, skirmish([(OGRE, (3, 33)), (SPEAR, (18, 24))], [(BOW, (18, 14))]))
    table.key("+")
    window.settle(0.2)
    bare = table.picture()
    table.key("t")
    assert table.picture() != bare
    table.click("a2")
    table.key("t", "escape")
    assert table.picture() == bare
