"""Spreadsheets that are dropped on the window."""

import pygame
import pytest

from skirmish.files import catalog
from skirmish.ui.screens.title import TitleScreen
from skirmish.ui.workshop.army.builder import ArmyBuilder


def drop(window, path, text):
    path.write_text(text)
    window.show(TitleScreen())
    window.drop(path)


def test_a_dropped_sheet_opens_and_is_exported_again(window, tmp_path):
    sheet = tmp_path / "My box.csv"
    sheet.write_text('My box\nName;Qty;Move;Save;Photo\nGuard;3;6";4+;guard.jpg\n')
    window.show(TitleScreen())
    window.drop(sheet)
    assert isinstance(window.screen, ArmyBuilder)
    army = window.screen.army
    assert [(p.name, p.move, p.save) for p in army.profiles] == [("Guard", 6, 4)] * 3
    window.click("Export…")
    window.click("A spreadsheet (CSV)")
    window.post(pygame.TEXTINPUT, text=str(tmp_path / "out.csv"))
    window.key("return")
    assert catalog.load_army(tmp_path / "out.csv") == army


def test_a_sheet_that_suits_several_games_asks_which(window, tmp_path):
    (tmp_path / "host.csv").write_text("name,count,type\nBows,2,archers\n")
    window.show(TitleScreen())
    window.drop(tmp_path / "host.csv")
    window.click("MicroBattle")
    assert window.screen.army.profiles[0].range == 2


def test_a_fault_stays_in_view_until_the_sheet_is_mended(window, tmp_path):
    drop(window, sheet := tmp_path / "host.csv", "name,dodge\nGuard,7\n")
    window.step(60)
    assert window.sees("Row 2, column B")
    sheet.write_text("name,dodge\nGuard,2\n")
    window.click("Try again")
    assert window.screen.army.profiles[0].dodge == 2


@pytest.mark.parametrize(
    "text",
    [
        "name,type\nBows,archers\nHorse,cavalery\n",
        "name,type,defend\nBows,archers,3+\nHorse,cavalery,4+\n",
        "name,type,rules\nBows,archers,microbattle\nHorse,cavalery,\n",
    ],
)
def test_a_fault_is_told_as_the_game_that_the_sheet_is_for(window, tmp_path, text):
    window.show(TitleScreen())
    (tmp_path / "host.csv").write_text(text)
    window.drop(tmp_path / "host.csv")
    assert window.sees("unknown type")


def test_an_initial_offers_its_own_key_first(window, tmp_path):
    drop(window, tmp_path / "host.csv", "Unit,W,Dodge\nGuard,3,1\n")
    window.key("return")
    assert window.screen.army.profiles[0].wounds == 3


def test_unknown_columns_are_asked_about(window, tmp_path):
    drop(window, tmp_path / "host.csv", "Unit,Armour,Dodge,Shelf,\nGuard,4+,1,3,x\n")
    assert window.sees("“Armour”")
    assert {"Save", "Wounds", "Morale"} & {*window.labels} == {"Save"}
    for answer in ("Save", "Leave it out", "Flight"):
        window.click(answer)
    (guard,) = window.screen.army.profiles
    assert (guard.save, guard.wounds, guard.flight) == (4, 1, True)


def test_figures_get_the_emblems_that_their_names_suggest(window, tmp_path):
    names = ["Goblin spearmen", "Dire wolves", "Giant bat", "Orc warrior", "Grimtooth"]
    drop(window, tmp_path / "host.csv", "name,dodge\n" + "".join(f"{n},1\n" for n in names))
    sprites = [profile.sprite for profile in window.screen.army.profiles]
    assert sprites == ["spearman", "wolf", "bat", "orc", "plain"]


def test_units_with_no_type_get_emblems_too(window, tmp_path):
    drop(window, tmp_path / "host.csv", "name,move\nTanks,D3\nRifles,D2\n")
    assert [profile.sprite for profile in window.screen.army.profiles] == ["armor", "riflemen"]


def test_a_fault_names_the_game_that_the_sheet_was_read_for(window, tmp_path):
    drop(window, tmp_path / "host.csv", "name,move\nGuard,7\n")
    assert window.sees("It was read as a Fantasy Skirmish army")


def test_another_kind_of_workbook_is_to_be_saved_as_xlsx(window, tmp_path):
    drop(window, tmp_path / "host.ods", "PK")
    assert window.sees("save it as .xlsx or CSV")
