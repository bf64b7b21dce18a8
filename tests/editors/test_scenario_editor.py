"""Making, sending and receiving scenarios through real window events."""

import tomllib
from dataclasses import replace
from random import Random

import pygame
import pytest

from skirmish.engine.objectives import Escape, Kill, Protect, Survive
from skirmish.games import game_names
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area
from skirmish.storage import catalog
from skirmish.tabletop.commands import Remove
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.menus.title import TitleScreen
from tests.editors.editor_driver import SHIFT, EditorDriver, enter, is_red, new_scenario, photo
from tests.ui.battle_table import TableDriver


@pytest.fixture
def driver(window):
    return new_scenario(window)


def saved(driver):
    driver.save()
    scenario = catalog.load_scenario(driver.editor.draft.path)
    assert scenario == driver.value
    return scenario


def test_armies_edges_and_zones_are_set(driver):
    army = catalog.load_army("kings-host")
    driver.press("Armies", "Second side", "Army", army.name, "South", "A zone")
    driver.box((2, 24), (30, 34))
    first, second = saved(driver).sides
    assert (first.edge, second.edge, second.army) == ("north", "south", army)
    assert second.zone == ((2, 24), (30, 24), (30, 34), (2, 34))


def test_play_names_the_opponent_as_the_list_of_scenarios_does(window):
    window.app.change_settings(opponent="human")
    new_scenario(window)
    assert window.sees("against a friend")


def test_a_zone_that_is_too_small_stops_play_and_says_why(driver, window):
    driver.press("Armies", "A zone")
    driver.box((2, 30), (4, 32))
    driver.press("Play")
    assert window.screen is driver.editor
    assert window.sees("do not fit in its deployment zone")
    driver.press("Fixed places", "Play")
    assert isinstance(window.screen, BattleScreen)


def test_a_grids_zone_is_painted_in_one_piece(window):
    driver = new_scenario(window, "microbattle")
    driver.press("Armies", "A zone")
    driver.box((0.2, 7.2), (3.2, 9.2))
    driver.press("Paint")
    driver.click((4.5, 9.5), (6.5, 5.5))
    assert window.sees("should join side to side")
    assert area_edits.bounds_of(Area("", saved(driver).sides[0].zone)) == (0, 7, 5, 10)


@pytest.mark.parametrize("game", game_names())
def test_a_dragged_figure_starts_there_and_never_on_another(window, game):
    driver = new_scenario(window, game)
    driver.press("Armies")
    one, other = driver.editor.figures()[:2]
    driver.drag(one.at, other.at)
    assert window.sees(f"would overlap {other.label}")
    assert not driver.value.sides[0].places
    driver.drag(one.at, (3.5, 5.5) if driver.map.grid else (9, 18))
    place = saved(driver).sides[0].places[0]
    assert place == pytest.approx((3.5, 5.5) if driver.map.grid else (9, 18), abs=0.1)
    driver.press("Play")
    assert window.screen.session.battle.figures[one.id].at == place


def test_a_boxed_group_moves_together(driver):
    driver.press("Armies")
    before = [each.at for each in driver.editor.figures() if each.side == 0]
    driver.drag((1, 28), (35, 35.5))
    driver.drag(before[0], (before[0][0], before[0][1] - 10))
    after = [(x, y + 10) for x, y in driver.value.sides[0].places]
    assert sum(after, ()) == pytest.approx(sum(before, ()), abs=0.1)


@pytest.mark.parametrize("game", game_names())
def test_every_kind_of_objective_is_set(window, game):
    driver = new_scenario(window, game)
    own, enemy = (side.army.entries[0].profile.name for side in driver.value.sides)
    driver.press("Objectives", "Add an objective", "Hold ground", "Less: Turn")
    driver.write("Ground's name", "the well")
    driver.drag(area_edits.center_of(Area("", driver.value.sides[0].objectives[0].points)), (3, 3))
    driver.press("The same for the enemy")
    driver.press("Add an objective", "Escape", "More: How many", "East")
    driver.press("Add an objective", "Kill", "Figure", enemy)
    driver.press("Add an objective", "Protect", "Figure", own)
    driver.press(("Add an objective", 1), "Survive", "More: Turn")
    first, second = saved(driver).sides
    hold, *others = first.objectives
    assert (hold.name, hold.turn) == ("the well", 5)
    assert area_edits.center_of(Area("", hold.points)) == pytest.approx((3, 3), abs=0.1)
    assert others == [
        Escape(edge="east", count=2),
        Kill(figure=enemy),
        Protect(figure=own, turn=6),
    ]
    assert second.objectives == (hold, Survive(turn=7))


def test_another_army_takes_its_objectives_with_it_until_undone(driver, window):
    driver.press("Objectives", "Add an objective", "Protect", "Armies", "Fixed places")
    before = driver.value
    driver.press("Army", catalog.load_army("dragon-horde").name)
    assert window.sees("No longer possible")
    assert not saved(driver).sides[0].objectives
    driver.undo()
    assert driver.value == before


def test_the_terms_and_the_briefing_are_set(driver, window):
    driver.press("Terms", "More: Turn limit", "More: Turn limit", "Blasts harm friends")
    driver.write("Points", "150x")
    assert window.sees("should be a whole number")
    assert window.screen.scenario.points == 100
    window.key("backspace")
    driver.press("Briefing")
    window.type('Hold "the" ford\\')
    window.key("return")
    window.post(pygame.TEXTINPUT, text="or else. " * 12)
    window.key("up", "up", "up", "up", "home")
    window.key("right", "right", "right", "right", mod=SHIFT)
    window.type("Take")
    scenario = saved(driver)
    assert (scenario.turn_limit, scenario.points) == (7, 150)
    assert not scenario.options.blasts_harm_friends
    assert scenario.briefing == 'Take "the" ford\\\n' + ("or else. " * 12).strip()
    driver.undo()
    assert not driver.value.briefing


def test_dealt_armies_are_saved_by_name(driver):
    driver.press("Terms", "Deal the armies")
    assert len(saved(driver).deck) > 2
    assert "border-levy" in tomllib.loads(driver.editor.draft.path.read_text("utf-8"))["pool"]


def test_leaving_a_battle_comes_back_to_the_editor(driver, window):
    driver.click((18, 18))
    driver.press("Play", "Menu", "Leave the battle", "Undo")
    assert window.screen is driver.editor
    assert not driver.areas


def test_a_file_keeps_its_comments_and_the_names_of_unchanged_parts(window, home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "few.csv").write_text("name,count\nGuard,3\n")
    path = home / "scenarios" / "raid.toml"
    path.write_text(
        '# For Sunday\nname = "Raid"\nmap = "marsh-road"\n\n[[sides]]\narmy = "few.csv"  # mine\n\n'
        '# The guests\n[[sides]]\narmy = "marsh-raiders"\n'
    )
    driver = enter(window, "Scenarios", "fantasy", "Raid", "Edit")
    driver.press("Terms", "More: Turn limit")
    saved(driver)
    assert 'map = "marsh-road"' in path.read_text()
    driver.press("Terrain", "Rock")
    driver.click((18, 18))
    saved(driver)
    for words in ("# For Sunday", 'army = "few.csv"  # mine', "# The guests", "[[map.areas]]"):
        assert words in path.read_text()


def test_an_edited_bundled_scenario_is_a_copy_and_is_picked(window):
    bundled = catalog.load_scenario("first-clash")
    driver = enter(window, "Scenarios", "fantasy", "Edit")
    driver.press("Terms", "More: Turn limit", "Back", "Keep as a draft")
    assert window.sees("1 unsaved draft")
    driver.press("Manage", "Edit")
    EditorDriver(window).press("Back", "Save and leave", "Back")
    assert catalog.load_scenario("first-clash") == bundled
    assert window.screen.plan.scenario == replace(bundled, name="First clash 2", turn_limit=6)


def test_one_file_carries_a_scenario_to_another_computer(driver, window, tmp_path, monkeypatch):
    (tmp_path / "own.toml").write_text('[[figures]]\nname = "Me"\npicture = "me.png"\n')
    photo(tmp_path / "me.png")
    window.drop(tmp_path / "me.png")
    window.settle()
    window.drop(tmp_path / "own.toml")
    driver.press("Export…")
    driver.answer(tmp_path / "sent.toml")
    sent = driver.value
    assert sent.sides[0].army.entries[0].profile.picture
    window.app.quit()
    for name in ("me.png", "own.toml"):
        (tmp_path / name).unlink()
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "friend"))
    window.show(TitleScreen())
    window.click("Scenarios")
    window.drop(tmp_path / "sent.toml")
    window.drop(tmp_path / "sent.toml")
    (tmp_path / "sent.toml").unlink()
    assert [each.value for each in catalog.scenarios() if each.own] == [sent]
    window.click("Play")
    assert is_red(EditorDriver(window).color((5, 18)))


def test_a_broken_scenario_is_not_taken_in(window, tmp_path):
    (tmp_path / "bad.toml").write_text('[[sides]]\narmy = "nobody"\n[[sides]]\narmy = "nobody"\n')
    window.show(TitleScreen())
    window.drop(tmp_path / "bad.toml")
    assert window.sees("no army of that name")
    assert not any(each.own for each in catalog.scenarios())


@pytest.mark.parametrize("name", ["last-shuttle", "crow-field", "first-clash"])
def test_a_position_with_losses_is_saved_as_a_scenario(window, name):
    table = TableDriver(window, name)
    while not table.battle.turn:
        table.press()
    for figure in Random(1).sample(list(table.battle.armies[0]), len(table.battle.armies[0]) - 2):
        table.session.apply(Remove((figure,), False))
    window.click("Menu")
    window.click("Save as a scenario")
    EditorDriver(window).answer("Late in the day")
    scenario = catalog.load_scenario("late-in-the-day")
    assert {at for side in scenario.sides for at in side.places} == {
        each.at for each in table.battle.figures.values()
    }


def test_a_dropped_scenario_tells_what_was_left_out_of_its_sheet(window, tmp_path):
    (tmp_path / "orcs.csv").write_text("Name,Qty\nOrc,2\nTotal,2")
    (tmp_path / "raid.toml").write_text('[[sides]]\narmy = "orcs.csv"\n' * 2)
    window.show(TitleScreen())
    window.drop(tmp_path / "raid.toml")
    shown = [toast.text for toast in window.app.toasts.shown]
    assert "Left out of orcs.csv (a total): row 3 ('Total')" in shown
