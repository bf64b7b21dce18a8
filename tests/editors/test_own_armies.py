"""A player's own armies, budget and prices go with them from screen to screen."""

import pytest

from skirmish.storage.files.writing import write_bytes
from skirmish.storage.settings import load_settings
from skirmish.ui.menus.title import TitleScreen

GUARDS = '{ name = "Guard", count = 12, move = 6, dodge = 1, save = 6 }'


@pytest.fixture
def title(window, home):
    """The title screen, for a player who has two armies of 48 points."""
    for name in ("Reds", "Blues"):
        army = f'name = "{name}"\nfigures = [{GUARDS}]'
        write_bytes(home / "armies" / f"{name.lower()}.toml", army.encode())
    window.show(TitleScreen())
    return window


def click(window, *labels):
    for label in labels:
        window.click(label)


def test_a_small_army_is_judged_at_its_own_budget(title):
    click(title, "Armies", "Reds")
    assert not title.sees("at least 50")
    title.click("Edit")
    assert title.sees("48 of 50")


def test_a_broken_limit_names_the_budget_that_the_army_is_judged_at(title, home):
    army = 'name = "Pet"\nfigures = [{ name = "Dragon", move = 12, flight = true, wounds = 4 }]'
    write_bytes(home / "armies" / "pet.toml", army.encode())
    click(title, "Armies", "Pet")
    assert title.sees("Breaks a limit for 25 points")
    title.click("Play")
    assert title.sees("Breaks a limit for 25 points")


def test_an_army_is_played_against_the_players_other_one(title):
    click(title, "Armies", "Reds", "Play")
    scenario = title.screen.plan.scenario
    assert (scenario.name, scenario.points) == ("Reds against Blues", 50)


def test_the_enemy_follows_the_budget_until_one_is_chosen(title):
    click(title, "Armies", "New army", "Add the first figure", "Plain figure", "Less: Budget")
    matchup = title.screen.matchup
    assert 70 <= matchup.game.army_cost(matchup.enemy) <= 75
    title.click("Less: Budget")
    assert matchup.enemy.name in ("Reds", "Blues")
    click(title, "Enemy", "Dragon Horde", "Less: Budget")
    assert matchup.enemy.name == "Dragon Horde"


def test_a_scenario_with_both_armies_changed_takes_their_names_and_budget(title):
    click(title, "Scenarios", "Set up…", "First side's army", "Reds")
    assert not title.sees("Breaks a limit")
    click(title, "Second side's army", "Blues")
    scenario = title.screen.plan.scenario
    assert (scenario.name, scenario.points) == ("Reds against Blues", 50)


def test_the_chosen_prices_are_kept_for_rosters_and_maps_but_not_scenarios(title, home):
    write_bytes(home / "prices" / "dear.toml", b"figure = 2")
    click(title, "Armies", "Reds", "Prices", "Dear")
    assert title.sees("12 figures · 60 points")
    assert load_settings().prices == "dear"
    click(title, "Back", "Maps", "Play on it")
    assert title.screen.plan.prices == {"figure": (2,)}
    assert {army.name for army in title.screen.plan.armies} == {"Reds", "Blues"}
    click(title, "Back", "Back", "Scenarios")
    assert title.screen.plan.prices is None
    (home / "prices" / "dear.toml").unlink()
    click(title, "Back", "Armies", "Reds")
    assert title.sees("12 figures · 48 points")


def test_a_scenario_is_tried_for_fairness_in_its_editor(title, monkeypatch):
    monkeypatch.setattr("skirmish.ui.setup.fairness._GAMES", 2)
    monkeypatch.setattr("skirmish.ui.setup.fairness._SECONDS", 600)
    click(title, "Maps", "Edit", "Make a scenario", "Is this fight fair?")
    title.settle()
    assert title.sees("2 battles between recruits")
    title.click("Play more battles")
    title.settle()
    assert title.sees("4 battles between recruits")


def test_the_builder_has_room_for_the_name_of_the_favorite(title, monkeypatch):
    said = "Not quite: it favors Wildwood Wardens"
    monkeypatch.setattr("skirmish.ui.setup.fairness._GAMES", 2)
    monkeypatch.setattr("skirmish.ui.setup.fairness.verdict", lambda *_: (said, (0, 0, 0)))
    click(title, "Armies", "Edit", "Is this fight fair?")
    title.settle()
    assert title.sees(said)


def test_a_map_is_tried_out_as_it_was_set_up_and_the_editor_waits_behind(title):
    click(title, "Maps", "Edit")
    editor = title.screen
    click(title, "Play", "First side's real dice", "Begin the battle")
    assert title.screen.session.real_dice == {0}
    assert title.app.screens[-2] is editor
