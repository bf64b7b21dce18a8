"""Files that are dropped on the window, and the screen on which a sheet's army is checked."""

from random import Random

import pygame
import pytest

from skirmish.storage import catalog
from skirmish.storage.spreadsheets.interpretation import UNCLEAR
from skirmish.ui.editors.army.builder import ArmyBuilder
from skirmish.ui.menus.title import TitleScreen
from tests.editors.test_army_builder import CTRL, first, red_and_blue
from tests.storage.test_sheet_layouts import SHEETS

KEEP = "Keep this army"


def drop(window, path, text=None):
    if text is not None:
        path.write_text(text)
    window.show(TitleScreen())
    window.drop(path)


def kept(window, *clicks):
    for label in (*clicks, KEEP):
        window.click(label)
    assert isinstance(window.screen, ArmyBuilder)
    return window.screen.army


def retype(window, text):
    window.type(text)
    window.key("return")


def test_a_dropped_sheet_is_shown_then_kept_and_exported_again(window, tmp_path, home):
    drop(window, tmp_path / "Box.csv", 'My box\nName;Qty;Move;Save;Photo\nGuard;3;6";4+;g.jpg\n')
    assert window.sees("column E ('Photo'): notes")
    assert not list(home.rglob("*.json"))
    army = kept(window)
    assert [(p.name, p.move, p.save) for p in army.profiles] == [("Guard", 6, 4)] * 3
    window.click("Export…")
    window.click("A spreadsheet (CSV)")
    window.post(pygame.TEXTINPUT, text=str(tmp_path / "out.csv"))
    window.key("return")
    assert catalog.load_army(tmp_path / "out.csv") == army


def test_an_army_with_an_open_question_cannot_be_kept(window):
    drop(window, SHEETS / "catalog.xlsx")
    window.click(KEEP)
    assert window.sees("'Dragon' has no count")
    assert kept(window, "For all", "Leave it out").size == 7


def test_tabs_are_asked_about(window):
    drop(window, SHEETS / "tabs-b.xlsx")
    assert kept(window, "Name", "They are one army").size == 7


def test_the_game_is_asked_for_and_can_be_changed(window, tmp_path):
    drop(window, tmp_path / "host.csv", "name,count,type\nBows,2,archers\n")
    assert window.sees("looks like a MicroBattle army")
    window.click("6-4-6 Skirmish")
    assert window.sees("column C ('type'): words of your own")
    assert kept(window, "MicroBattle").profiles[0].range == 2


def test_rows_columns_cells_and_counts_are_corrected(window, tmp_path):
    drop(window, tmp_path / "a.csv", "Name,Move,Points\n2 x Orc,6,3\nElf,9,2\nBat,12,1\n")
    for label in ("More: Count in row 2", "Change row 4", "Leave it out", "Column C", "Range"):
        window.click(label)
    window.click("Type it…")
    retype(window, "12")
    window.click("Cell A3")
    retype(window, "High elf")
    entries = kept(window).entries
    assert [(e.count, e.profile.name, e.profile.range) for e in entries] == [
        (3, "Orc", 3),
        (1, "High elf", 12),
    ]


def test_a_correction_is_undone_and_is_not_lost_by_a_slip(window, tmp_path):
    drop(window, tmp_path / "a.csv", "Name,Qty\nOrc,2\n")
    window.click("More: Count in row 2")
    window.click("More: Count in row 2")
    window.key("z", mod=CTRL)
    window.key("escape")
    assert window.sees("Your 1 correction will be lost")
    assert kept(window, "Cancel").size == 3


def test_a_mended_sheet_is_read_again(window, tmp_path):
    drop(window, sheet := tmp_path / "host.csv", "name,dodge\nGuard,7\n")
    window.step(60)
    assert window.sees("Row 2, column B")
    sheet.write_text("name,dodge\nGuard,2\n")
    assert kept(window, "Read again").profiles[0].dodge == 2


def test_questions_are_answered_from_the_keyboard(window, tmp_path):
    drop(window, tmp_path / "host.csv", "Unit,W,Dodge\nGuard,3,1\n")
    window.key("return", "return")
    assert window.screen.army.profiles[0].wounds == 3


def test_a_question_far_down_and_far_right_is_brought_into_view(window, tmp_path):
    rows = [f"Orc,1,{'long words of mine,' * 12}{7 if n == 400 else 6}" for n in range(500)]
    drop(window, tmp_path / "a.csv", "\n".join([f"Name,Qty,{'Notes,' * 12}Move", *rows]))
    assert "Cell O402" in window.labels
    assert kept(window, '9"').entries[400].profile.move == 9


def test_a_sheet_of_ones_own_that_has_questions_is_opened_from_the_list(window, home):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "mine.csv").write_text("Name,Qty,Move\nOrc,2,6\nDragon,,12\n")
    window.show(TitleScreen())
    for label in ("Armies", "mine.csv", "Open"):
        window.click(label)
    assert kept(window, "Leave it out").size == 2


def test_figures_get_the_miniatures_that_their_names_suggest(window, tmp_path):
    names = ["Goblin spearmen", "Dire wolves", "Giant bat", "Orc warrior", "Grimtooth"]
    drop(window, tmp_path / "host.csv", "name,dodge\n" + "".join(f"{n},1\n" for n in names))
    bodies = [profile.miniature.body for profile in kept(window).profiles]
    assert bodies == ["goblin", "wolf", "bat", "orc", "human"]


def test_units_with_no_type_get_fitting_miniatures_too(window, tmp_path):
    drop(window, tmp_path / "host.csv", "name,move\nTanks,D3\nRifles,D2\n")
    window.key("return")
    assert [each.miniature.name for each in kept(window).profiles] == ["armor", "riflemen"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("host.ods", "save it as .xlsx or CSV"),
        ("scan.TIFF", "Save it as JPEG or PNG"),
        ("rules.pdf", "This is a PDF"),
        ("README", "can open a saved battle"),
    ],
)
def test_a_file_that_cannot_be_opened_is_named_for_what_it_is(window, tmp_path, name, advice):
    drop(window, tmp_path / name, "%PDF")
    assert window.sees(advice)
    assert not window.sees("not a saved battle")


def test_a_photo_dropped_on_an_empty_army_becomes_its_first_figure(window, tmp_path):
    window.show(TitleScreen())
    window.click("Armies")
    window.click("New army")
    builder = window.screen
    window.drop(red_and_blue(tmp_path / "knight.JPG"))
    window.settle()
    window.click("Use this")
    assert first(builder).picture


@pytest.mark.parametrize("name", ["tabs-b.xlsx", "2x-qty1.csv", "merged-name.xlsx"])
def test_no_run_of_clicks_makes_an_army_of_a_row_that_is_still_unclear(window, name):
    drop(window, SHEETS / name)
    review, random = window.screen, Random(name)
    for _ in range(25):
        controls = window.app.ui.controls.all
        usable = [c for c in controls if c.action and c.label not in ("Back", KEEP)]
        random.choice(usable).action()
        window.step()
        unclear = [row for row in review.reading.rows if row.kind == UNCLEAR]
        assert review.reading.questions or not unclear
