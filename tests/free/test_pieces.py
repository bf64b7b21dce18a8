"""Changing, adding and removing pieces in the window."""

import pygame
import pytest

from skirmish.geometry.bases import Base
from skirmish.storage.files.writing import write_bytes
from skirmish.tabletop.units import unit_of
from tests.editors.editor_driver import photo
from tests.free.driver import FreeDriver
from tests.free.tables import RIDERS

CAPTAIN = "a14"


@pytest.fixture
def table(window):
    return FreeDriver(window, RIDERS, RIDERS)


def fill(window, **fields):
    for label, text in fields.items():
        window.click(label)
        window.key("a", mod=pygame.KMOD_CTRL)
        window.type(text)


def test_keys_wound_activate_mark_and_remove_the_piece_that_is_pointed_at(table, window):
    table.point(CAPTAIN)
    table.key("x", "x", "a", "i")
    table.press("A new marker…")
    window.type("Fire 2")
    table.key("return")
    assert (table[CAPTAIN].wounds, table[CAPTAIN].marks) == (1, {"activated", "Fire 2"})
    table.point(CAPTAIN)
    table.key("x")
    assert CAPTAIN not in table.battle.figures
    table.press("Bring on")
    table.press("Captain")
    table.click((24, 24))
    assert (table[CAPTAIN].wounds, table[CAPTAIN].marks) == (1, {"Fire 2"})


def test_a_unit_is_raised_hidden_held_in_reserve_and_copied(table, window):
    table.click("a1")
    table.press("Height")
    window.type("3")
    table.key("return")
    table.press("Hide")
    table.point("a2")
    assert (table["a2"].height, table["a2"].is_face_down) == (3, True)
    assert not window.sees("Rider 2")
    table.press("Copy")
    table.click((24, 24))
    assert len(table.battle.armies[0]) == 17
    table.press("Reserve")
    assert [each.id for each in table.battle.reserve(0)] == ["a15", "a16", "a17"]


def test_pieces_join_and_leave_a_unit(table):
    table.click("a1")
    table.click(CAPTAIN, mod=pygame.KMOD_SHIFT)
    table.press("Unit")
    table.press("All join Lancers")
    assert len(unit_of(table.battle, table[CAPTAIN])) == 4
    table.press("Unit")
    table.press("Stand alone")
    assert len(unit_of(table.battle, table["a1"])) == 1


def test_a_card_is_typed_in_and_a_bad_value_loses_nothing(table, window):
    table.click(CAPTAIN)
    table.press("Card")
    fill(window, Base="60x35mm", Wounds="0", Move="15cm", Values="Armor 10")
    table.press("Rectangle")
    table.press("Done")
    assert window.sees("wounds")
    assert table[CAPTAIN].max_wounds == 3
    fill(window, Wounds="5")
    table.press("Done")
    captain = table[CAPTAIN]
    assert captain.base == Base(2.3622, 1.378, "rectangle")
    assert (captain.wounds, captain.profile.move) == (5, pytest.approx(15 / 2.54, abs=1e-3))
    assert (captain.profile.stats, captain.profile.notes) == ((("Armor", "10"),), "Brave")


def test_a_value_of_several_lines_keeps_them_when_another_is_typed(window):
    stats = {"Weapons": 'Rifle: 24"\nKnife', "Hit: far": "4+", "Rules": "Slow " * 790 + "end"}
    table = FreeDriver(window, {"figures": [{"name": "Guard", "stats": stats}]})
    table.click("a1")
    table.press("Card")
    window.app.ui.controls.focus = "Values", 0
    window.step()
    for line in ("Gear: rope", " lamp"):
        window.key("return")
        window.type(line)
    table.press("Done")
    assert dict(table["a1"].profile.stats) == stats | {"Gear": "rope\nlamp"}


def test_new_pieces_on_an_empty_table_form_a_unit(window):
    table = FreeDriver(window, {"name": "Nobody"})
    table.key("p")
    window.type("Guard")
    for label in ("More: How many", "More: How many", "Done"):
        table.press(label)
    table.click((24, 24))
    assert [each.label for each in unit_of(table.battle, table["a1"])][2] == "Guard 3"


def test_a_dropped_photo_goes_on_the_picked_pieces(table, window, tmp_path):
    table.click("a1")
    window.drop(photo(tmp_path / "rider.png"))
    window.settle()
    table.press("Use this")
    assert table["a3"].profile.picture
    assert not table[CAPTAIN].profile.picture


def test_a_dropped_army_joins_a_side(table, window, tmp_path):
    write_bytes(tmp_path / "a.toml", b'rules = "free"\nfigures = [{ name = "Imp", count = 2 }]')
    window.drop(tmp_path / "a.toml")
    table.press("Riders (north)")
    assert table["b16"].label == "Imp 2"


def test_escape_closes_the_tools_panel_before_it_opens_the_menu(table, window):
    window.click("Tools")
    window.key("escape")
    assert window.screen is table.screen
    assert "Cone" not in window.labels
    window.key("escape")
    assert window.screen.is_dialog
