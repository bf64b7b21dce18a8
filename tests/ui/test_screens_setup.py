"""Setting up a battle, and asking whether it is fair."""

from dataclasses import replace
from random import Random

import pytest

from skirmish.analysis.totals import Totals
from skirmish.engine.objectives import Hold, Kill
from skirmish.games import game_named
from skirmish.storage import catalog
from skirmish.tabletop.armies import Entry
from skirmish.ui.common.plan import Plan
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.setup import fairness
from skirmish.ui.setup.screen import SetupScreen
from tests.ui.screens import click, with_first_army


def test_every_choice_of_the_set_up_reaches_the_battle(title):
    army, table = catalog.load_army("dragon-horde"), catalog.load_map("ruined-abbey")
    click(title, "Scenarios", "Set up…", "First side's army", army.name, "Map", table.name)
    click(title, "First player", "Passive", "Second player", "Person", "Second side's real dice")
    click(title, "Blasts harm friends", "Begin the battle")
    session = title.screen.session
    assert (session.scenario.sides[0].army, session.scenario.map) == (army, table)
    assert (session.players, session.real_dice) == (("passive", "human"), {1})
    assert not session.scenario.options.blasts_harm_friends
    assert session.name == "First clash (custom)"


def test_small_armies_are_not_held_to_the_budget_of_an_army_that_was_swapped_out(title, clash):
    game = game_named("fantasy")
    one, other = (game.random_army(Random(seed), 50) for seed in (1, 2))
    plan = Matchup(game, clash.sides[1].army, 100).plan(one, "recruit").with_army(1, other)
    title.show(SetupScreen(plan))
    assert plan.scenario.points == 50
    assert not title.sees("Breaks a limit")


def test_a_battle_named_for_its_armies_follows_a_change_of_army(title, clash):
    one, other = clash.army_names
    title.show(SetupScreen(Plan.of(replace(clash, name=f"{one} against {other}"), "recruit")))
    click(title, "Second side's army", "Dragon Horde", "Begin the battle")
    assert title.screen.session.name == f"{one} against Dragon Horde"


def test_ones_own_armies_come_first_and_a_file_is_never_out_of_sight(title, home):
    (home / "armies").mkdir(parents=True)
    for number in range(20):
        (home / "armies" / f"zealots-{number:02}.csv").write_text("name\nHermit")
    click(title, "Scenarios", "Set up…", "First side's army")
    assert title.sees("From a file…")
    assert title.sees("A random army")
    assert not title.sees("Barrow Legion")


def test_a_path_can_be_typed_as_soon_as_a_file_is_asked_for(title, tmp_path):
    (tmp_path / "zoë.csv").write_text("name\nHermit")
    click(title, "Scenarios", "Set up…", "First side's army", "From a file…")
    title.type(str(tmp_path / "zoë.csv"))
    title.key("return")
    assert title.sees("Hermit")


def test_the_set_up_offers_two_people_no_change_of_sides(title, clash):
    title.show(SetupScreen(Plan.of(clash, "human")))
    assert "Begin the battle" in title.labels
    assert "Change sides" not in title.labels


def test_changing_sides_takes_the_real_dice_along(title, clash):
    click(title, "Scenarios", "Set up…", "First side's real dice", "Change sides")
    title.key("return")
    session = title.screen.session
    assert (session.scenario, session.players, session.real_dice) == (
        clash,
        ("recruit", "human"),
        {1},
    )


def test_dealt_armies_are_two_different_legal_ones(title):
    click(title, "Scenarios", "Set up…", "Deal the armies", "Random terrain", "Begin the battle")
    session = title.screen.session
    one, other = (side.army for side in session.scenario.sides)
    assert one != other
    assert session.game.problems(one) == session.game.problems(other) == []


def test_house_prices_change_the_points_and_an_illegal_army_still_plays(title, home):
    (home / "prices").mkdir(parents=True)
    (home / "prices" / "dear-bows.toml").write_text("range = [9, 9, 9, 9, 9]")
    click(title, "Scenarios", "Set up…")
    assert not title.sees("Breaks a limit")
    click(title, "Prices", "Dear bows")
    assert title.sees("Breaks a limit")
    title.click("Begin the battle")
    assert title.screen.session.scenario.prices["range"] == (9,) * 5


def test_an_army_that_does_not_fit_is_refused_with_the_reason(title, clash):
    giant = replace(clash.sides[0].army.entries[0].profile, base=5)
    crowded = with_first_army(clash, entries=(Entry(giant, 40),))
    screen = title.show(SetupScreen(Plan.of(crowded, "recruit")))
    title.click("Begin the battle")
    assert title.screen is screen
    assert title.sees("do not fit in its deployment zone")


def test_objectives_leave_and_come_back_with_their_figures_and_ground(clash):
    one, other = clash.sides
    kill = Kill(figure=other.army.entries[0].profile.name)
    hold = Hold(points=((1, 1), (5, 1), (5, 5)))
    plan = Plan.of(replace(clash, sides=(replace(one, objectives=(kill, hold)), other)), "recruit")
    assert plan.with_army(1, one.army).scenario.sides[0].objectives == (hold,)
    assert replace(plan, map=replace(clash.map, areas=())).scenario.sides[0].objectives == (kill,)
    assert plan.with_army(1, one.army).with_army(1, other.army).scenario == plan.original


def test_an_unfair_fight_is_found_out_until_it_is_changed(title, clash, monkeypatch):
    monkeypatch.setattr(fairness, "_GAMES", 6)
    monkeypatch.setattr(fairness, "_SECONDS", 60)
    lone = with_first_army(clash, entries=(replace(clash.sides[0].army.entries[0], count=1),))
    title.show(SetupScreen(Plan.of(lone, "recruit")))
    title.click("Is this fight fair?")
    title.settle()
    assert title.sees(f"No: it favors {clash.sides[1].army.name}")
    title.click("Random terrain")
    assert not title.sees("it favors")


@pytest.mark.parametrize(
    ("wins", "answer"), [([52, 48], "Yes"), ([68, 32], "Not quite"), ([8, 1], "Too few")]
)
def test_the_verdict_allows_for_luck(clash, wins, answer):
    tally = Totals(sum(wins), wins, wins)
    assert fairness.verdict(tally, clash)[0].startswith(answer)
