"""Fights in the window: the panel, stepping and skipping, the decisive die and the tally."""

from dataclasses import replace

import pygame
import pytest

from skirmish.engine.answers import Targets
from skirmish.session.session import Session
from skirmish.ui.battle.replay_screen import ReplayScreen
from skirmish.ui.battle.result import ResultDialog
from skirmish.ui.battle.screen import BattleScreen
from tests.ui.battle_table import OGRE, SPEAR, TableDriver, skirmish

CHAMPION = replace(OGRE, name="Champion", hit_bonus=5, morale=9, base=1)
VICTIM = replace(SPEAR, name="Victim")
FAR = replace(OGRE, name="Far", wounds=9)
SPOILERS = ("Report", "Replay", "Try again from here")
PEOPLE = ("human", "human")


def two_knots(window, fights="play", **more):
    """A battle in which two champions have been told to slay a victim each."""
    south = [(CHAMPION, (8, 19)), (CHAMPION, (28, 19))]
    north = [(VICTIM, (8, 18)), (VICTIM, (28, 18)), (FAR, (3, 3))]
    window.app.settings = replace(window.app.settings, fights=fights)
    table = TableDriver(window, skirmish(south, north), animation="normal", **more)
    window.key("space")
    return until_fight(table)


def until_fight(table):
    while table.session.bot_to_play:
        table.session.play_bot()
    table.window.step()
    return table


def test_a_fight_tells_its_result_only_once_the_dice_have_landed(window):
    playback = two_knots(window).screen.playback
    assert window.sees("Fight 1 of 2")
    assert window.sees("Champion 1")
    assert not window.sees("slain")
    window.step(playback.animation.seconds * 0.6)
    assert window.sees("Victim 1 slain")
    assert "b1" in playback.figures
    window.step(playback.animation.seconds * 0.5)
    assert window.sees("Fight 2 of 2")
    assert ("b1" in playback.figures, "b2" in playback.figures) == (False, True)


def test_stepping_waits_at_each_fight_and_the_window_sleeps(window):
    two_knots(window, "step")
    steps = {"Fight 1 of 2": "Next fight", "Fight 2 of 2": "Next fight", "Stands": "Go on"}
    for title, button in steps.items():
        window.settle(0.5)
        window.step(60)
        assert window.sees(title)
        assert window.app.timeout is None
        window.click(button)
    assert not window.sees("Stands")


def test_skipped_fights_leave_the_tally_until_play_goes_on(window):
    table = two_knots(window, "skip")
    assert not window.sees("Fight 1")
    table.settle()
    window.step(60)
    assert window.sees("2 slain")
    table.drag("a1", (8, 22))
    assert not window.sees("2 slain")


def test_a_turn_whose_last_decision_logs_nothing_still_ends_with_its_tally(window):
    south = [(replace(CHAMPION, range=9), (8, 24)), (SPEAR, (28, 19))]
    north = [(VICTIM, (8, 18)), (replace(SPEAR, wounds=9), (28, 18))]
    table = TableDriver(window, skirmish(south, north), PEOPLE)
    while table.battle.phase != "melee":
        table.press()
    table.screen.controller.answer(Targets(()))
    table.screen.controller.answer(Targets(()))
    table.settle()
    assert window.sees("1 slain")


def test_the_rest_of_a_huge_melee_is_shown_as_pools_of_dice(window):
    spots = [(2 + 4 * x, 12 + 5 * y) for x in range(8) for y in range(3)]
    south, north = ([(SPEAR, (x, y + step)) for x, y in spots] for step in (1, 0))
    table = TableDriver(window, skirmish(south, north), animation="normal")
    window.key("space")
    playback = until_fight(table).screen.playback
    while playback.fight.number < playback.fight.count:
        window.step(playback.animation.seconds)
    window.step(playback.animation.seconds * 0.7)
    assert window.sees("17 attacks")
    assert window.sees("Slain: ")


def test_a_narrow_card_shows_a_long_result_whole(window):
    spots = [(4 + 4 * x, 0.6) for x in range(5)]
    north = [*((replace(VICTIM, wounds=5, morale=0), at) for at in spots), (FAR, (34, 20))]
    south = [(CHAMPION, (x, y + 1)) for x, y in spots]
    table = TableDriver(window, skirmish(south, north), animation="normal")
    window.key("space")
    playback = until_fight(table).screen.playback
    while not any("flees the table" in each.consequences for each in playback.fight.attempts):
        window.step(playback.animation.seconds)
    window.step(playback.animation.seconds * 0.7)
    assert "the table" in window.app.ui.drawn_text
    assert not window.sees("…")


def test_the_replay_shows_the_same_fights_and_holds_each_step(window):
    table = two_knots(window)
    table.settle()
    screen = window.show(ReplayScreen(table.session.record))
    window.key("space")
    while not window.sees("Fight 2 of 2"):
        assert screen.playing
        window.step(0.3)
    screen.go_to(next(n for n, it in enumerate(screen.replay.steps) if "slain" in it.report.title))
    window.step(60)
    assert window.sees("Victim 1 slain")


def at_army_morale(window, seed):
    """A battle whose army morale die waits for the player, who has just lost their champion."""
    south = [(replace(CHAMPION, hit_bonus=0, wounds=1), (18, 19)), (SPEAR, (3, 33))]
    session = Session.begin(skirmish(south, [(CHAMPION, (18, 18))]), PEOPLE, seed, autosave=False)
    while session.battle.turn == 1 and session.prompt:
        session.answer(session.prompt.proposal())
    window.app.settings = replace(window.app.settings, mute=True, panels=("log",))
    screen = window.show(BattleScreen(session, show_from=1))
    window.key("space")
    window.settle(0.5)
    return screen


def test_the_decisive_die_waits_and_nothing_gives_it_away(window):
    seen = {}
    for seed in range(12):
        screen = at_army_morale(window, seed)
        broke = screen.session.outcome is not None
        window.key("h")
        window.step(60)
        assert window.sees("South must roll 5 or more")
        assert not any(map(window.sees, ("Army morale holds", "Army morale breaks")))
        panel = window.app.ui.controls.named(("Fight panel", 0)).rect
        picture = pygame.image.tobytes(window.screenshot().subsurface(panel), "RGB")
        seen[broke] = picture
        window.key("escape")
        assert not any(window.app.ui.controls.named((it, 0)).focusable for it in SPOILERS)
        window.key("escape")
        version = screen.session.version
        window.click("Throw")
        window.step(1.5)
        assert window.sees("The army breaks" if broke else "The army fights on")
        assert screen.session.version == version
        if len(seen) == 2:
            break
    assert seen[True] == seen[False]


@pytest.mark.parametrize(
    ("players", "heading"),
    [
        (("human", "recruit"), "Victory in"),
        (("recruit", "human"), "Defeat in"),
        (PEOPLE, "Victory for South"),
    ],
)
def test_the_result_speaks_to_the_player(window, players, heading):
    table = TableDriver(window, skirmish([(CHAMPION, (18, 19))], [(VICTIM, (18, 18))]), players)
    table.play_out()
    window.settle()
    assert isinstance(window.screen, ResultDialog)
    assert window.sees(heading)


def test_a_real_die_is_asked_for_in_the_fight_panel(window):
    duel = skirmish([(OGRE, (18, 20))], [(OGRE, (18, 18))])
    table = TableDriver(window, duel, PEOPLE, real_dice={0, 1})
    table.key("6", "1", "space", "space")
    assert window.sees("hit 6+")
    panel = window.app.ui.controls.named(("Fight panel", 0)).rect
    assert panel.collidepoint(window.find("Die 6"))
    table.press("Die 6")
    assert table.reports[-1].rolls[0].passed


@pytest.mark.parametrize("gap", [0.1, 0.3, 0.6])
def test_a_player_who_keeps_pressing_sees_the_prompt_and_then_gets_on(window, gap):
    apart = skirmish([(SPEAR, (18, 30))], [(SPEAR, (18, 3))])
    table = TableDriver(window, apart, PEOPLE, animation="normal")
    window.key("space", "space")
    moment, waited = table.session.version, 0
    while table.session.version == moment:
        assert waited < 2.2
        assert waited == 0 or waited > 1.45 or window.sees("Hold all next")
        window.key("space")
        window.step(gap)
        waited += gap
    assert waited > 1.5
