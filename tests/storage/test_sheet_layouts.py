"""Ordinary layouts give the right army or a question, and the answers then give that army."""

from pathlib import Path

import pytest

from skirmish.errors import Refusal
from skirmish.storage.catalog import load_army
from skirmish.storage.spreadsheets.interpretation import GAME, SKIP, TITLES, SheetPart
from skirmish.storage.spreadsheets.reader import Spreadsheet

SHEETS = Path(__file__).parent / "sheets"
OUT = "Leave it out"


def answered(path, choices):
    """The army after each question in turn has been answered with the next of the choices."""
    sheet, answers = Spreadsheet(path), {}
    for choice in choices:
        answers |= sheet.read(answers).questions[0].choices[choice]
    return sheet.read(answers).certain_army()


def check(path, place, choices, size):
    if place:
        with pytest.raises(Refusal) as caught:
            load_army(path)
        assert place in str(caught.value)
    assert answered(path, choices).size == size


SAMPLES = [
    ("2x-qty1.csv", "row 2", ["10 x Spearmen", "10 x Archers"], 20),
    (
        "2x.csv",
        "row 3",
        ["3 x archers", "4 x Knights", "5 x Wolves", "10 x goblins", "6 x Orcs", "3 x Bats"],
        33,
    ),
    ("catalog.xlsx", "row 3: 'Dragon' has no count", [OUT, OUT], 7),
    ("footer.csv", "", [], 7),
    ("headings-noqty.csv", "row 2", [OUT, OUT], 3),
    ("headings-pts.csv", "row 2", [OUT, OUT], 7),
    ("hidden-row.xlsx", "row 3", [OUT], 7),
    ("hidden-tab.xlsx", "", [], 8),
    ("hit-points.csv", "", [], 1),
    ("lookup-tab.xlsx", "sheet 'Costs', row 1", [OUT, OUT], 8),
    ("merged-count.xlsx", "row 3", [OUT], 10),
    ("merged-heading.xlsx", "row 2", [OUT, OUT], 2),
    ("merged-name.xlsx", "", [], 7),
    ("move-cm.csv", "", [], 3),
    ("save-value.csv", "", [], 2),
    ("struck-out.xlsx", "row 3: 'Dragon' is struck out", ["It is a figure"], 8),
    ("subrows.csv", "row 3", [OUT, OUT], 7),
    ("subtotal-labelled.csv", "", [], 12),
    ("tabs-b.xlsx", "sheet 'Heroes', row 1, column A", ["Name", "They are one army"], 7),
    ("total-models.csv", "", [], 15),
    ("total-wounds.csv", "column D", ["Wounds", "Damage"], 1),
    ("two-armies.xlsx", "sheet '100 pts'", ["Use only this tab"], 8),
    ("two-blocks-b.csv", "row 1, column A", ["Name"], 8),
    ("two-blocks-c.csv", "", [], 8),
    ("unit-heading.csv", "row 2", [OUT], 3),
    ("warband-total.csv", "", [], 7),
]


@pytest.mark.parametrize(("name", "place", "choices", "size"), SAMPLES, ids=[s[0] for s in SAMPLES])
def test_a_sample_is_read_rightly_or_asked_about(name, place, choices, size):
    check(SHEETS / name, place, choices, size)


@pytest.mark.parametrize(
    ("name", "choices", "values"),
    [
        ("hit-points.csv", [], {"wounds": 4}),
        ("total-wounds.csv", ["Wounds", "Damage"], {"wounds": 4, "damage": 2}),
        ("save-value.csv", [], {"wounds": 4, "save": 4}),
        ("move-cm.csv", [], {"move": 6}),
    ],
)
def test_a_column_of_numbers_is_never_skipped(name, choices, values):
    profile = answered(SHEETS / name, choices).profiles[0]
    assert {key: getattr(profile, key) for key in values} == values


@pytest.mark.parametrize(
    ("rows", "place", "choices", "size"),
    [
        ("Section,Name,Qty,Move | Heroes,Captain,1,6 | ,Wizard,1,6", "", [], 2),
        ("Player:,Anna | Points limit:,100 |  | Name,Qty,Move | Miner,8,3", "", [], 8),
        ("Name,Bob | Faction,Orcs | Name,Qty | Orc,4", "", [], 4),
        ("Name,Qty,Range | Spearman,6, | Archer,4,9 | Peasant,3,", "", [], 13),
        ("Name,Qty,,Name,Qty | Captain,1,,Orc,5", "column D", [OUT, OUT], 1),
        ("Unit,#,M,Sv,W | Knight,3,9,4+,2 | Squire,5,6,6+,1", "column C", ["Move", "Wounds"], 8),
        ("Name,Qty,Move,,Budget,100 | Captain,1,6,,Spent,32", "column F", [OUT], 1),
        ("Name,Qty,Wounds | Ogre,2,3 | Goblin,8,1 | ,10,4", "row 4", [OUT], 10),
        ("Take?,Name,Qty | x,Captain,1 | x,Spearman,6", "column A", [OUT], 7),
        ("Name,Total,Move | Spearmen,10,6", "column B", ["Count"], 10),
        ("Unit,Size,Move | Spearmen,10,6 | Archers,5,6", "column B", ["Count"], 15),
        ("Name,Qty,Move | Captain,1,6 |  | Carries the banner", "row 4", [OUT], 1),
        ("Name,Move,Range | Archer,6, | Longbow,,12 | Knight,9,", "row 3", [OUT], 2),
        ("Name,Qty,Move | Ogre,2,6 | Goblin,8,6 | Average,5,6", "row 4", [OUT], 10),
        ("Name,Qty,Points | Spearman,6,24 | Captain,1,8 | Gesamt,7,32", "row 4", [OUT], 7),
        ("Name,Qty,Move | My warband,7, | Spearman,6,6 | Captain,1,6", "row 2", [OUT], 7),
        ("Name,Points | Foot,8 | Spearman,4 | Archer,4 | Knight,13", "row 2", [OUT], 3),
        ("Name,Qty,Move | Total Carnage,1,6", "row 2", ["It is a figure"], 1),
        ("Name,Move | 1. Captain,6", "row 2", ["1 x Captain"], 1),
        ("Name,Qty,Move | Lord,1,6 | on warhorse,1,12", "row 3", [OUT], 1),
        ("Name,Qty,Move | Archer,4,6 | Name,Range,Damage | Longbow,12,1", "row 4", [OUT], 4),
        ("Name,Hit | Orc,4", "row 2, column B", ["A roll of 4+"], 1),
        ("Orc,2", "row 1", ["It is a figure", "Name", "Count"], 2),
        ("Name,Qty,Type | Bows,2,archers", "--rules microbattle", ["MicroBattle"], 2),
    ],
)
def test_a_layout_is_read_rightly_or_asked_about(write, rows, place, choices, size):
    check(write("a.csv", rows.replace(" | ", "\n")), place, choices, size)


def test_every_row_and_column_is_read_or_named_as_left_out(write):
    text = "Levy\n#,Name,Qty,Colour,Pts\n1,Orc,2,red,4\n2,Elf,0,,\n# for May\n,Total,2,,4"
    assert dict(Spreadsheet(write("a.csv", text)).read({}).left_out()) == {
        "row 1 ('Levy')": "outside the table",
        "column A ('#')": "row numbers",
        "column D ('Colour')": "words of your own",
        "column E ('Pts')": "your own numbers",
        "row 4 ('Elf')": "a count of 0",
        "row 5 ('# for May')": "a comment",
        "row 6 ('Total')": "a total",
    }


def test_the_fix_that_a_refusal_names_is_enough(write):
    assert load_army(write("a.csv", "Name,Qty,Move\n1 x Total Carnage,,6\n# HEROES")).size == 1


def test_answers_overrule_what_was_read(write):
    sheet = Spreadsheet(write("a.csv", "Name,Qty,Cost\nOrc,2,9\nElf,1,6\nWho,Pace\nBat,12"))
    answers = {
        GAME: "fantasy",
        SheetPart("column", 0, 0, 2): "move",
        SheetPart("count", 0, 1): "5",
        SheetPart("row", 0, 2): SKIP,
        SheetPart("row", 0, 3): TITLES,
        SheetPart("column", 0, 3, 0): "name",
        SheetPart("column", 0, 3, 1): "move",
        SheetPart("cell", 0, 4, 1): "15",
    }
    entries = sheet.read(answers).certain_army().entries
    assert [(e.count, e.profile.name, e.profile.move) for e in entries] == [
        (5, "Orc", 9),
        (1, "Bat", 15),
    ]
