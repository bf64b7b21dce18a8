"""What must hold at the table in every game."""

import math

import pytest

from skirmish.engine.prompts import Moving, Targeting
from skirmish.games import game_named, game_names
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.table.geometry import ahead
from skirmish.ui.battle.ending import ResultDialog
from tests.ui.battle_table import Table, skirmish

PEOPLE = ("human", "human")


def first_battle(window, name, players):
    return Table(window, game_named(name).first_scenario, players)


def named_by(prompt):
    names = {*prompt.about, *(offer.figure for offer in prompt.offers() if offer.figure)}
    if isinstance(prompt, Moving):
        names |= {*prompt.movable(), *(n for tie in prompt.links(prompt.movable()) for n in tie)}
    if isinstance(prompt, Targeting):
        names |= {*prompt.targets, *(n for found in prompt.targets.values() for n in found)}
    return names


@pytest.mark.parametrize("name", game_names())
def test_the_big_button_always_goes_on_and_the_fallen_take_no_part(window, name):
    table = first_battle(window, name, ("human", "recruit"))
    while prompt := table.prompt:
        gone = {each.figure.id for each in table.battle.departures}
        assert not gone & {*table.screen.playback.figures, *table.screen.tool.waiting()}
        assert not (prompt.settled and gone & named_by(prompt))
        moment = table.sitting.moment
        table.key("space")
        assert table.sitting.moment != moment
    window.step()
    assert table.battle.departures
    window.click((2, 2))  # meant to skip the last animation
    assert isinstance(window.screen, ResultDialog)


@pytest.mark.parametrize("name", game_names())
def test_undo_gives_back_the_state_and_the_picture(window, name):
    table, tried = first_battle(window, name, PEOPLE), set()
    while not isinstance(table.prompt, Targeting):
        table.advance(tried) or table.press()
    figures, picture = dict(table.battle.figures), table.picture()
    table.press()
    assert table.picture() != picture
    table.press("Undo")
    assert (table.battle.figures, table.picture()) == (figures, picture)


@pytest.mark.parametrize(("own", "other"), [(0.5, 3), (1, 1), (2, 0.75)])
def test_a_charge_leaves_no_gap_at_any_angle(window, own, other):
    charger, target = (FantasyProfile(name="Base", move=6, base=each) for each in (own, other))
    ring = [(charger, ahead((18, 18), 0.1 + math.tau * n / 7, 6)) for n in range(7)]
    table = Table(window, skirmish([*ring, (charger, (33, 33))], [(target, (18, 18))]))
    for number in range(1, 8):
        table.drag(f"a{number}", "b1")
        assert table[f"a{number}"].gap(table["b1"]) == pytest.approx(0, abs=1e-6)
        table.press("Undo")
