"""Setting up a free table from the title screen."""

import pygame
import pytest

from skirmish.engine.free_table import FREE
from skirmish.engine.setup import initial_state
from skirmish.storage import catalog
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit import progress
from tests.free.driver import FreeDriver
from tests.free.tables import RIDERS
from tests.storage.rosters import FLEET


@pytest.fixture
def setup(window):
    window.show(TitleScreen())
    window.click("Free table")
    return window


def test_a_new_table_gets_its_size_sides_and_armies(setup, tmp_path):
    (tmp_path / "imps.toml").write_text('rules = "free"\nfigures = [{ name = "Imp", count = 2 }]')
    for label in ("Bare table", "3", "Centimeters", "Size", "Another size…"):
        setup.click(label)
    setup.type("127 x 254")
    setup.key("return")
    setup.click("Army 1")
    setup.click("Barrow Legion")
    setup.drop(tmp_path / "imps.toml")
    setup.click("Begin")
    table = setup.screen.session.battle
    assert (table.map.width, table.map.height, table.map.areas) == (50, 100, ())
    assert [len(each) for each in table.armies] == [catalog.load_army("barrow-legion").size, 2, 0]
    assert table.scenario.name == "Barrow Legion against imps"
    assert table.figures["a1"].profile.stats


def test_a_ready_table_can_be_played_on_a_dropped_map(setup):
    setup.click("Harvest Moor")
    setup.drop(catalog.maps("fantasy")[0].path)
    setup.click("Begin")
    table = setup.screen.session.battle
    assert (table.map.name, len(table.figures)) == (catalog.maps("fantasy")[0].value.name, 52)


def test_a_position_is_kept_as_a_table_and_deleted(window):
    table = FreeDriver(window, RIDERS)
    for label in ("Menu", "Save as a table", "Save", "Menu", "Leave the table", "Free table"):
        table.press(label)
    for label in ("Test, turn 1", "Delete this table", "Delete"):
        window.click(label)
    assert [each.own for each in catalog.scenarios("free")] == [False, False]
    assert "Test, turn 1" not in window.labels


@pytest.mark.parametrize(("name", "sides"), [("harvest-moor", 2), ("abbey-relics", 3)])
def test_a_ready_table_has_room_for_every_piece(name, sides):
    scenario = catalog.load_scenario(name)
    assert (len(scenario.sides), initial_state(FREE, scenario).departures) == (sides, ())


def test_lists_that_are_dropped_together_wait_for_one_that_is_slow(setup, tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_A_FRAME", 0)
    for name in ("Elves", "Rivals"):
        (path := tmp_path / f"{name}.txt").write_text(FLEET.replace("Picket -", f"{name} -"))
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    for label in ("Keep this army", "Keep this army", "Begin"):
        setup.step()
        setup.settle()
        setup.click(label)
    setup.settle()
    assert setup.screen.session.scenario.name == "Elves against Rivals"
