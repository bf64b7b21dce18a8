"""Quick battle, which shows a generated mission."""

from dataclasses import replace

from skirmish.games import game_named
from skirmish.missions import generator
from skirmish.storage import catalog
from skirmish.storage.files.writing import new_path
from skirmish.storage.formats.armies import army_data
from skirmish.storage.toml_writing import write_toml
from skirmish.ui.menus.quick_battle import QuickBattleScreen
from skirmish.ui.menus.title import TitleScreen


def click(window, *labels):
    for label in labels:
        window.click(label)
        window.settle()


def opened(window):
    window.show(QuickBattleScreen(effort=0))
    window.settle()
    return window.screen


def own_army(name, count=3):
    army = catalog.load_army("marsh-raiders")
    army = replace(army, name=name, entries=(replace(army.entries[0], count=count),))
    write_toml(new_path("armies", name), army_data(army))
    return army


def test_the_title_leads_to_a_mission_that_can_be_played(title, monkeypatch):
    monkeypatch.setattr(generator, "_MIN_BATTLES", 1)
    monkeypatch.setattr(generator, "_MAX_BATTLES", 1)
    click(title, "Quick battle", game_named("microbattle").title, "A friend")
    scenario = title.screen.mission.scenario
    assert title.sees(scenario.name)
    click(title, "Play")
    assert title.screen.session.scenario == scenario
    assert title.screen.session.players == ("human", "human")


def test_the_players_own_army_is_the_first_offered(title):
    army = own_army("Bog Boys")
    assert opened(title).mission.scenario.sides[0].army == army


def test_the_army_and_difficulty_are_remembered(title):
    opened(title)
    click(title, "Hard", "Your army", "Barrow Legion", "Back")
    screen = opened(title)
    assert screen.mission.scenario.sides[0].army.name == "Barrow Legion"
    assert screen.mission.chance < 0.35


def test_another_mission_is_of_the_kind_asked_for(title):
    screen = opened(title)
    click(title, "Kind of mission", "Assault")
    first = screen.mission
    click(title, "Another mission")
    assert first.kind == screen.mission.kind == "storm"
    assert first.scenario != screen.mission.scenario


def test_a_kept_mission_is_among_the_players_scenarios(title):
    scenario = opened(title).mission.scenario
    click(title, "Keep", "Kept")
    assert [each.value for each in catalog.scenarios() if each.own] == [scenario]


def test_an_army_that_is_too_large_is_explained(title):
    own_army("Endless Horde", 200)
    assert opened(title).mission is None
    assert title.sees("Endless Horde has 200 figures")


def test_leaving_stops_the_test_battles(title):
    screen = title.show(QuickBattleScreen(effort=100))
    click(title, "Back")
    assert isinstance(title.screen, TitleScreen)
    assert screen.mission is None
    assert not any(each.is_alive() for each in title.app.workers)
