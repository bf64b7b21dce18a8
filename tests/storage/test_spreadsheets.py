import io
import zipfile
from dataclasses import replace
from random import Random

import pytest

from skirmish.engine.setup import sample_card
from skirmish.games import game_named, game_names
from skirmish.storage import catalog
from skirmish.storage.catalog import load_army
from skirmish.storage.keys import changed_values
from skirmish.storage.spreadsheets.export import army_csv
from skirmish.tabletop.armies import Entry

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(*sheets, merged="Z1:Z2"):
    """Each sheet is a dict of cells by reference. A cell in angle brackets is raw XML."""

    def cell(at, value):
        if not isinstance(value, str):
            return f'<c r="{at}"><v>{value}</v></c>'
        if value.startswith("<"):
            return f'<c r="{at}">{value}</c>'
        return f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>'

    numbers = range(len(sheets))
    names = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{LINKS}/worksheet" Target="worksheets/s{n}.xml"/>'
        for n in numbers
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as book:
        start = f'<Relationship Id="r" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{start}</Relationships>")
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{names}</sheets></workbook>',
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for n, cells in enumerate(sheets):
            data = f"<sheetData><row>{''.join(map(cell, cells, cells.values()))}</row></sheetData>"
            data += f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>'
            book.writestr(
                f"xl/worksheets/s{n}.xml", f'<worksheet xmlns="{MAIN}">{data}</worksheet>'
            )
    return content.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "name,count,move\nOrc,2,6",
        '\ufeffMy orcs, painted\r\n\r\nMOVE;Qty;Figure\r\n;;\r\n6";2x;Orc\r\n;2;Total\r\n',
        "Name\tCount\tMove (in)\tPts each\tColor scheme\nOrc\t2\t6.0\t2\tgreen\n\t2\t\t4",
        "sep=;\n#;name;count;move\n1;Orc;2;6 in\n2;Troll;0;9\n# bought in May",
        "Unit;No.;Mv\nOrc;2;6",
        "Model,#,Movement,Type\nOrc,2,6,brute",
        "Name,Qty,Move,Wounds,Type\nOrc,2,6,1,Infantry",
        "name, count, move\nOrc, 2, 6E+00\nname, count, move\nTOTAL:, 2, 6",
    ],
)
def test_sheets_as_players_keep_them(write, text):
    (entry,) = load_army(write("orcs.csv", text)).entries
    assert (entry.profile.name, entry.count, entry.profile.move) == ("Orc", 2, 6)


@pytest.mark.parametrize(
    ("title", "cell", "key", "value"),
    [
        ("Range", "9”", "range", 9),
        ("Save", "4+", "save", 4),
        ("Save", "none", "save", None),
        ("Save", "-", "save", None),
        ("Hit bonus", "+2", "hit_bonus", 2),
        ("Hit bonus", "4+", "hit_bonus", 2),
        ("Move (cm)", "23", "move", 9),
        ("Base", "1 1/2", "base", 1.5),
        ("Dmg", "2", "damage", 2),
        ("Base", "32mm", "base", 1.2598),
        ("Base (mm)", "32", "base", 1.2598),
        ("Base", "1,5", "base", 1.5),
        ("Long-reach", "X", "long_reach", True),
        ("Flight", "Yes", "flight", True),
        ("Flight", "FALSE", "flight", False),
        ("Moving fire", "Half", "moving_fire", "half"),
        ("Moving fire", "no", "moving_fire", None),
    ],
)
def test_cells_mean_what_a_player_means(write, title, cell, key, value):
    (profile,) = load_army(write("a.csv", f"Name;{title}\nOrc;{cell}")).profiles
    assert getattr(profile, key) == value


@pytest.mark.parametrize("title", ["Hit", "To hit"])
def test_a_sheet_may_be_copied_from_the_cards(write, title):
    rows = ['Orc;6";4+;5+;2;+1', 'Imp;3";6+;–;1;+0', 'Elf;9";+3;-;1;+2', 'Rat;3";-;-;1;-']
    army = load_army(write("a.csv", "\n".join([f"Name;Move;{title};Save;Wounds;Morale", *rows])))
    assert [each.hit_bonus for each in army.profiles] == [2, 0, 3, 0]


def cards_of(army):
    return [(e.count, e.profile.name, card_of(army, e.profile)) for e in army.entries]


def card_of(army, profile):
    card = sample_card(game_named(army.rules), profile)
    return card.stats, card.traits


@pytest.mark.parametrize("rules", game_names())
def test_every_bundled_army_can_be_typed_from_its_cards(write, rules):
    for army in (each.value for each in catalog.armies(rules)):
        titles = [name.replace("Fly", "Move") for _, name in card_of(army, army.profiles[0])[0]]
        rows = [["Figure", *titles, "Special"]]
        for count, name, (stats, traits) in cards_of(army):
            numbers = ["Fly " * (title == "Fly") + value for value, title in stats]
            rows.append([f"{count} × {name}", *numbers, ", ".join(traits)])
        typed = load_army(write("a.csv", "\n".join(map("\t".join, rows))), rules)
        assert cards_of(typed) == cards_of(army)
        assert game_named(rules).army_cost(typed) == game_named(rules).army_cost(army)


@pytest.mark.parametrize(
    "text",
    [
        "Name;Move;Abilities\nImp;9;flying, regen and dodge +2",
        "Name;Traits;Upgrades\nImp;Fly 9 in / Regenerates;Dodge: 2\n",
        'Name;Fly;Special rules\nImp;9";"Regenerates\nDodge 2"',
        "Name;Move;Dodge;Abilities;Special\nImp;Fly 9;2;Dodge 2 · Regenerates;None",
    ],
)
def test_abilities_in_a_players_own_spelling(write, text):
    (imp,) = load_army(write("a.csv", text)).profiles
    assert changed_values(imp) == {
        "name": "Imp",
        "move": 9,
        "flight": True,
        "dodge": 2,
        "regenerates": True,
    }


@pytest.mark.parametrize(
    "name",
    [
        *("3 × Wolf", "3x Wolf", "3xWolf", "Wolf x3", "Wolf, × 3", "Wolf (x3)", "Wolf (3x)"),
        *("**3 × Wolf**", "- 3x Wolf", "• _Wolf x3_", "3 x **Wolf**", "**Wolf** x3"),
    ],
)
def test_a_count_on_either_side_of_a_name(write, name):
    (entry,) = load_army(write("a.csv", f"```\nName;Move\n---;---\n{name};9\n```")).entries
    assert (entry.count, entry.profile.name) == (3, "Wolf")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Name;Move\n4x4 truck;9", "4x4 truck"),
        ("Name;Weapon\nLynx 3;none\nLynx 1;Sword", "Lynx 3"),
        ("Name;Move\n1 x 25 pounder;3", "25 pounder"),
        ("Name;Qty;Move\n1 x Droid x3;;3", "Droid x3"),
        ("Name;Qty\nLynx 3;1", "Lynx 3"),
        ("Name\nOrc #3", "Orc #3"),
        ("Name\nHermit\n6 x Goat", "Hermit"),
    ],
)
def test_a_name_that_holds_no_count_is_one_figure(write, text, name):
    entry = load_army(write("a.csv", text)).entries[0]
    assert (entry.count, entry.profile.name) == (1, name)


def test_words_that_one_value_explains_add_no_other(write):
    text = "Name;Special\nHorse;Attacks after a full move, Attacks again after advancing"
    (horse,) = load_army(write("a.csv", text), "microbattle").profiles
    assert changed_values(horse) == {"name": "Horse", "class": "cavalry"}


@pytest.mark.parametrize(("move", "fight"), [('6"', "none"), ("fast", "normal")])
def test_a_dash_is_none_in_a_sheet_copied_from_the_cards(write, move, fight):
    sheet = write("a.csv", f"Name;Move;Fight\nChild;{move};-\n;-;-")
    (child,) = load_army(sheet, "six-four-six").profiles
    assert (child.move, child.fight) == ("fast", fight)


def test_a_rules_column_or_the_caller_names_the_game(write):
    text = "Name,Type,Attack,Move\nGuard,Heavy infantry,−1,d3"
    by_caller = load_army(write("a.csv", text), "microbattle")
    text = text.replace("Name", "Rules,Name").replace("Guard", "MicroBattle,Guard")
    assert load_army(write("a.csv", text)) == by_caller
    (guard,) = by_caller.profiles
    assert (guard.attack, guard.defense, guard.move) == (-1, 1, "D3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Orcs\n\nname,move\nOrc,7", "row 4, column B ('move'): should be 3, 6, 9, 12 or 15"),
        ("name,wounds\nOrc,+1", "could be a bonus"),
        ("name,hit_bonus\nOrc,7+", "should be a roll from 1+ to 6+, not '7+'"),
        ("name,morale\nOrc,4+", "looks like a roll to beat; write a bonus"),
        ("name,wounds\nOrc,4+", "looks like a roll to beat; write a plain number"),
        ("name,base\nOrc,32", """a base is 0.25" to 12" wide"""),
        ("name,moving_fire\nOrc,x", "'half' or 'full'"),
        ("name,wounds\nOrc,3/3", "whole number"),
        ("name,move (cm)\nOrc,10", "should be 3, 6, 9, 12 or 15"),
        ("name,base\nOrc,75x42mm", "bases are round in this game; use 56mm"),
        ("name,count\nOrc,2.5", "whole number"),
        ("name,count\nOrc,501", "limit of 500"),
        ("name,movee\nOrc,fast", "column B ('movee'): its title is unknown, and it holds 'fast'"),
        ("name,armour\nOrc,6+\nElf,4+", "title it save, or put"),
        ("name,speed\nOrc,6", "column B ('speed'): its title is unknown"),
        ("name;M\nOrc;6\nBat;Fly 12\nElf;9", "title it move"),
        ("name;Shoots\nOrc;half\nElf;full", "title it moving_fire, or put"),
        ("rules;name;M\nmicrobattle;Horse;D3", "title it move, or put"),
        ("rules;name;Role\nmicrobattle;Guard;Heavy infantry", "title it type, or put"),
        ("name;Pace\nOrc;6\nRider;12 (mounted)", "column B ('Pace'): its title is unknown"),
        ("name,wounds,To hit\nOrc,1,4", "could be a roll or a bonus; write 4+ or +4"),
        ("No.,name\n8,Orc\n2,Elf", "title it count"),
        ("name,No.\nOrc,1\nElf,2", "column B ('No.'): its title is unknown"),
        ("name,count,type\nLegion,4,Heavy infantry", "`--rules microbattle`"),
        ("name,attack,defense\nLegion,1,1", "`--rules microbattle`"),
        ("name,fight,big gun\nMarine,1,x", "`--rules six-four-six`"),
        ("name,move,hit,save\nMarine,fast,4+,5+", "`--rules six-four-six`"),
        ("name,move,range,hit,defend\nTanks,D3,3,3+,4+", "`--rules microbattle`"),
        ("name,special\nOrc,Heals / Berserk", "row 2, column B ('special'): Fantasy Skirmish has"),
        ("name,special\nOrc,Long raech", "did you mean 'long reach'?"),
        ("name,special\nOrc,no flight", "has no 'no flight'"),
        ("name,special\nOrc,Wounds +1", "has no 'Wounds +1'"),
        ("name,range,special\nOrc,6,Range 9", "'Range 9' disagrees with the rest of its row"),
        ("name,gear\nOrc,Long reach", "title it abilities"),
        ("name,special\nOrc,Heals,Dodge 1", "column C: it has no title"),
        ("name,special\nOrc,Heals\n,Dodge 1", "row 3: the figure has no name"),
        ("name,move\nOrc,6,9", "column C: it has no title, and it holds '9'"),
        ("name,move,Move\nOrc,6,9", "repeats column B"),
        ("name,move\n,6", "row 2: the figure has no name"),
        ("name,count\nHeroes\nOrc,2", "'Heroes' may be a heading"),
        ("name,move\nHeroes\n2 x Orc,6", "'Heroes' may be a heading"),
        ("name,move\n6 Orcs,6", "may hold a count; write '6 x Orcs' or '1 x 6 Orcs'"),
        ("name,move\nOrcs (6),6", "write '6 x Orcs' or '1 x Orcs (6)'"),
        ("name,move\nOrcs X6,6", "write '6 x Orcs' or '1 x Orcs X6'"),
        ("name,move\nOrc,#REF!", "holds #REF!"),
        ('name,move,notes\nOrc,6,"big\nTroll,9,', "quotation mark"),
        ("name,army\nOrc,Mine\nElf,Yours", "a sheet holds one army"),
        pytest.param("name,count\n" + "Orc,1\n" * 30_000, "50,000 filled cells", id="long"),
        pytest.param("name" + ",x" * 200, "limit of 200 columns", id="wide"),
        ("Orc,2,6", "no row of column titles"),
    ],
)
def test_nothing_is_misread_silently(refused, text, cause):
    assert cause in refused(load_army, text, "bad.csv")


ORCS = {"B3": "Name", "C3": "Count", "D3": "Cost", "B4": "Orc", "C4": "<f>1+1</f><v>2</v>"}


def test_a_workbooks_army_may_be_on_any_sheet(write):
    book = workbook({"A1": "Read me"}, ORCS | {"D4": "<f>C4*2</f>"})
    (entry,) = load_army(write("orcs.XLSX", book)).entries
    assert (entry.profile.name, entry.count) == ("Orc", 2)


def test_a_merged_cell_belongs_to_each_of_its_rows(write):
    cells = ORCS | {"E3": "Move", "E4": 9, "B5": "Elf", "C5": 1}
    army = load_army(write("a.xlsx", workbook(cells, merged="E4:E6")))
    assert [profile.move for profile in army.profiles] == [9, 9, 9]


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        (workbook(ORCS | {"C4": 1.5}), "sheet 'S0', row 4, column C ('Count'): should be"),
        (workbook(ORCS | {"C4": "<f>1+1</f>"}), "a formula with no value"),
        (workbook(ORCS | {"XFD1048576": 1}), "limit of 1,000,000 cells"),
        (workbook(ORCS, ORCS), "both hold an army"),
        (workbook(ORCS)[:200], "not a readable xlsx"),
    ],
    ids=range(5),
)
def test_a_bad_workbook_is_refused_with_its_cause(refused, book, cause):
    assert cause in refused(load_army, book, "bad.xlsx")


@pytest.mark.parametrize("rules", game_names())
def test_an_exported_army_reads_back(write, rules):
    for seed in range(5):
        army = game_named(rules).random_army(Random(seed))
        assert load_army(write("a.csv", army_csv(army))) == army


@pytest.mark.parametrize("name", ["=1+1", "-ish", "'Tis I", '@home; "x", y', "Total", "# 1"])
def test_any_name_is_exported_as_text(write, name):
    army = load_army("border-levy")
    army = replace(army, entries=(Entry(replace(army.profiles[0], name=name)),))
    assert army_csv(army).splitlines()[1].lstrip(b'"')[:1] not in b"=+-@"
    assert load_army(write("a.csv", army_csv(army))) == army
