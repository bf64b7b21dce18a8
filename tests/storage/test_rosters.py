"""Army lists from other programs, and sheets for other games, as armies for the free table."""

import json
from random import Random

import pytest

from skirmish.engine.free_table import FREE
from skirmish.errors import Refusal
from skirmish.storage import catalog
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.lengths import base_text
from skirmish.storage.rosters.formats import open_army_list
from skirmish.storage.spreadsheets.export import army_csv
from skirmish.storage.spreadsheets.interpretation import FIGURE, SKIP
from skirmish.storage.where import Where
from tests.storage.rosters import (
    FLEET,
    PATROL,
    as_xml,
    forge_json,
    numbers,
    roster,
    selection,
    weapon,
    zipped,
)

SQUADS = """Faction;Name;Size;Quality;Equipment;Rules;Costs
Space Orcs;Boss;1;3;Pistol;Hero,Tough(3);50
Space Orcs;Goblin Mob;5;6;Pistols;Shy;30
Space Orcs;Goblin Mob;5;6;Pistols;Shy;30
"""
DATASHEETS = """sheet_id|name|M|WS|W|Cost|models_per_unit|base_size|
01|Chief on Bike|14"|2+|7|115|1|100 x 40mm|
02|Plane|20-60"|5+|2D6|90|0-1|Use model|
03|Lad|5"|3+|1|8|9-29|32|
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt", rules=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_army_list(path, rules).read({})

    return read


def summary(army):
    return [(e.profile.name, e.count, e.profile.unit, e.profile.wounds) for e in army.entries]


def bases(army):
    return [base_text(entry.profile.make_base()) for entry in army.entries]


def of_tree(read, *selections):
    return read(as_xml(roster(*selections)), "a.ros")


def test_army_forge_text_has_copies_joined_heroes_and_nested_brackets(read):
    reading = read(FLEET)
    army = reading.certain_army()
    assert (army.name, army.rules, army.size, FREE.army_cost(army)) == ("Picket", "free", 19, 585)
    assert summary(army) == [
        ("Pilot Lord", 1, "Pickets", 6),
        ("Pickets", 10, "Pickets", 1),
        ("Wardens", 3, "Wardens A", 3),
        ("Wardens", 3, "Wardens B", 3),
        ("Mines", 2, "Mines", 1),
    ]
    assert dict(army.entries[1].profile.stats) == {
        "Quality": "4+",
        "Defense": "5+",
        "Weapons": '9x Needle Rifle (18", A1, AP(2))\n'
        'Big Needle (24", A3, AP(2), Blast(3))\n10x Knife (A1)',
        "Rules": "10x Scout",
    }
    assert reading.remarks == ["The list gives no base for 19 models, so it is guessed"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + FLEET.replace("\n", "\r\n"),
        FLEET.replace("\n\n", "\n"),
        FLEET.replace("\n", "\n\n"),
        "```\n> " + FLEET.replace("\n", "\n> ") + "\n```",
        FLEET.replace(" ", "\xa0").replace("| Joined", "# Joined"),
        FLEET.replace("AP(2), Blast", "AP(2),\nBlast").replace("Hero, ", "Hero,\n"),
    ],
)
def test_pasted_text_gives_the_same_army(read, text):
    assert read(text).certain_army() == read(FLEET).army


def test_what_is_no_unit_is_named_or_asked_about(read):
    chat = read(f"Here is my list!\n{FLEET}\n\nAny advice?")
    assert [place for place, _ in chat.left_out()] == [
        "line 1 ('Here is my list!')",
        "line 15 ('Any advice?')",
    ]
    with pytest.raises(Refusal, match=r"line 12: 'Mines \[2\].* is not like"):
        read(FLEET.replace("| 30pts ", "")).certain_army()
    cut_short = read(FLEET.rpartition("\n")[0])
    assert "The list says 585 points, but its entries add up to 555" in cut_short.remarks


def test_army_forge_json_adds_upgrades_and_follows_joins(read):
    reading = read(forge_json(), "a.json")
    army = reading.certain_army()
    assert FREE.army_cost(army) == 435
    assert summary(army) == [
        ("Old Rust", 1, "Droids A", 6),
        ("Droids", 5, "Droids A", 1),
        ("Droids", 5, "Droids A", 1),
        ("Droids", 5, "Droids B", 1),
        ("Flier", 1, "Flier", 1),
    ]
    assert bases(army)[:2] == ["60x35mm", "32mm"]
    assert army.entries[0].profile.notes == "Calm: Never runs."
    assert dict(army.entries[1].profile.stats)["Weapons"] == '5x Rifle (24", A1, AP(1))'
    assert reading.remarks == ["The list gives no base for 1 model, so it is guessed"]
    in_ranks = read(forge_json(gameSystem="aofr"), "a.json").army.entries[1].profile
    assert (base_text(in_ranks.make_base()), in_ranks.shape) == ("30mm", "rectangle")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ros", as_xml(PATROL)),
        ("a.rosz", as_xml(PATROL)),
        ("a.ROSZ", zipped(as_xml(PATROL))),
        ("a.json", json.dumps({"roster": PATROL})),
    ],
    ids=["xml", "not zipped", "zipped", "json"],
)
def test_a_roster_has_its_models_and_its_total(read, name, content):
    reading = read(content, name)
    army = reading.certain_army()
    assert summary(army) == [
        ("Biker", 2, "Bike Squad", 2),
        ("Leader", 1, "Bike Squad", 3),
        ("Trooper (Piper)", 1, "Troopers", 1),
        ("Trooper", 9, "Troopers", 1),
        ("Scout", 1, "Scout", 4),
    ]
    assert (FREE.army_cost(army), army.other_points) == (234, 25)
    assert [reason for _, reason in reading.left_out()] == ["a setting", "terrain"]
    leader, trooper = army.entries[1].profile, army.entries[3].profile
    assert dict(leader.stats)["Weapons"] == '2x Gun (Range 24", S 4)'
    assert (trooper.move, trooper.cost, trooper.stats[:2]) == (6, 10, (("M", '6"'), ("W", "1")))
    assert trooper.notes.startswith("Dig in: Cover Cover")
    assert army_from(army_data(army), Where("")) == army


def test_corrections_keep_the_points_of_a_row(tmp_path):
    (path := tmp_path / "a.ros").write_bytes(as_xml(PATROL))
    reader = open_army_list(path)
    rows = {row.cell(0): row.place for row in reader.read({}).rows}
    answers = {rows["Bunker"]: FIGURE, rows["Scout"]: SKIP}
    answers[rows["Biker"]._replace(thing="count")] = "3"
    answers[rows["Biker"]._replace(thing="base")] = "50x25mm square"
    army = reader.read(answers).certain_army()
    assert (army.size, FREE.army_cost(army), bases(army)[0]) == (15, 194, "50x25mm")


def test_a_mount_is_no_model_and_a_companion_is(read):
    horse = selection("Horse", "upgrade", profiles=numbers("Horse", "3"))
    hounds = selection("Hound", "model", number=2, profiles=numbers("Hound"))
    reading = of_tree(
        read,
        selection("Duke", "model", horse, profiles=numbers("Duke", "5")),
        selection("Earl", "unit", horse, profiles=numbers("Earl", "4")),
        selection("Huntsman", "unit", hounds, profiles=numbers("Huntsman", "2")),
    )
    assert [(name, count, wounds) for name, count, _, wounds in summary(reading.army)] == [
        ("Duke", 1, 5),
        ("Earl", 1, 4),
        ("Huntsman", 1, 2),
        ("Hound", 2, 1),
    ]
    assert "'Horse' is taken for a mount or weapon of 'Duke', not a model" in reading.remarks
    assert "Horse: M 6" in reading.army.entries[0].profile.notes


@pytest.mark.parametrize("kind", ["unit", "model", "upgrade"])
def test_the_name_of_a_unit_is_never_a_model(read, kind):
    lads = selection("Lad", "model", number=2, profiles=numbers("Lad"))
    named = selection("Lad with Gun", "upgrade", weapon("Gun", 4), number=4)
    first = selection("Mob", kind, lads)
    second = selection("Lads", kind, lads, profiles=numbers("Lads"))
    third = selection("Gunners", "unit", named, profiles=numbers("Lad"))
    assert [entry.count for entry in of_tree(read, first, second, third).army.entries] == [2, 2, 4]


def test_miniatures_fit_the_period_and_the_army(read):
    def looks(text):
        return [entry.profile.miniature for entry in read(text).army.entries]

    assert {(kit.body, kit.armor) for kit in looks(FLEET)} == {("elf", "power-armor")}
    hive = {kit.body for kit in looks(FLEET.replace("Star Elves", "Bug Hive"))}
    assert hive == {"alien-queen", "spitter", "alien-warrior"}
    assert looks("++ Elves [AOF 50pts] ++\nArchers [5] Q4+ D5+ | 50pts")[0].left_hand == "bow"
    orcs = read(SQUADS, "a.csv", "free").army.entries
    assert [each.profile.miniature.body for each in orcs] == ["orc", "goblin", "goblin"]
    assert {each.profile.miniature.armor for each in orcs} == {"power-armor"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"saveVersion": 3, "list": {}}', "holds only ids; in Army Forge, share the list as text"),
        ('{"units": [], "upgradePackages": []}', "army book"),
        ("[1, 2]", "no row of column titles"),
        ('[{"a": 1}]', "no list of Army Forge or New Recruit"),
        ('{"roster": {"forces": [{"selections": [{"number": -1}]}]}}', "forces 1 selections 1"),
        (forge_json()[:-9], "JSON is damaged or cut short"),
        ('{"a":' * 5000, "JSON is damaged"),
        (as_xml(PATROL)[:-9], "XML is damaged or cut short"),
        (as_xml(roster()), "has no models"),
        ('<?xml version="1.0" encoding="x"?><roster/>', "XML is damaged"),
        ('<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>', "DOCTYPE"),
        ("<roster>" + "<forces><force>" * 60, "nested more than 100 deep"),
        (zipped("<catalogue/>"), "data for a game"),
        (zipped("a", "b"), "holds 2 files"),
        (zipped(as_xml(PATROL))[:200], "damaged zip archive"),
        (zipped(b" " * 21 * 2**20), "unpacked, it is over the limit of 20 MB"),
        ("<!DOCTYPE html><html>", "web page"),
        ("%PDF-1.7", "PDF"),
        ("https://example.org/share?id=1", "works offline"),
        ("++ Patrol [8 PL, 106pts] ++\nBikers [106pts]", "summary"),
        (f"{FLEET}\n{FLEET}", "a second list begins here"),
        ("600x Rat [1] Q6+ D6+ | 1pts", "over the limit of 500 figures"),
        ("9999x Rat [1] Q6+ D6+ | 1pts", "over the limit of 2,000 entries"),
        (" \n", "nothing in it"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_file_that_cannot_be_used_is_told_for_what_it_is(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content).certain_army()


def test_a_roster_is_only_for_the_free_table(read):
    with pytest.raises(Refusal, match="for the free table, not fantasy"):
        read(FLEET, rules="fantasy")


@pytest.mark.parametrize("content", [FLEET, forge_json(), as_xml(PATROL), SQUADS], ids=range(4))
def test_a_damaged_list_is_read_or_refused(read, content):
    text, random = content if isinstance(content, str) else content.decode(), Random(1)
    for _ in range(40):
        start = random.randrange(len(text))
        new = random.choice(["", "0", "-", "9" * 12, '"', "\x00", "\n", "(", "²"])
        damaged = text[:start] + new + text[start + random.randrange(4) :]
        try:
            army = read(damaged, rules="free").certain_army()
        except Refusal:
            continue
        assert army_from(army_data(army), Where("")) == army


def test_a_sheet_of_units_has_the_cost_of_each_row(read):
    reading = read(SQUADS, "a.csv", "free")
    army = reading.certain_army()
    assert summary(army) == [
        ("Boss", 1, "Boss", 3),
        ("Goblin Mob", 5, "Goblin Mob A", 1),
        ("Goblin Mob", 5, "Goblin Mob B", 1),
    ]
    assert FREE.army_cost(army) == 110
    assert dict(army.entries[0].profile.stats)["Rules"] == "Hero,Tough(3)"
    assert "Column G ('Costs') is taken for the cost of all the models of a row" in reading.remarks


def test_the_cells_of_another_game_are_the_values_of_the_card(read):
    reading = read(DATASHEETS, "a.csv", "free")
    bike, plane, lad = (entry.profile for entry in reading.certain_army().entries)
    assert bases(reading.army) == ["100x40mm", "32mm", "32mm"]
    assert (bike.move, bike.wounds, plane.move, plane.wounds, lad.cost) == (14, 7, None, 1, 8)
    assert (
        dict(plane.stats).items() >= {"M": '20-60"', "W": "2D6", "base_size": "Use model"}.items()
    )
    assert reading.army.size == 3
    with pytest.raises(Refusal, match="--rules free"):
        read(DATASHEETS, "a.csv").certain_army()


@pytest.mark.parametrize(("thugs", "total"), [(20, 160), (60, 160)])
def test_a_total_tells_whose_cost_a_column_has(read, thugs, total):
    text = f"My band\nSoldier\tQty\tFight\tCost\nThug\t3\t+2\t{thugs}\nArcher\t1\t+1\t100\n"
    army = read(f"{text}Total\t\t\t{total}", rules="free").certain_army()
    assert (summary(army), FREE.army_cost(army)) == (
        [("Thug", 3, "", 1), ("Archer", 1, "", 1)],
        160,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Fight\nThug,2\nELITES,\nMonk,4", "'ELITES' may be a heading"),
        ("Name,Fight\nThug,2\nMonk,4\nRat,1\nWeapon,Range\nBow,24", "may be a heading or column"),
        ("Name,Qty,Size\nThug,2,5", "column B has the counts"),
        ("Name,Fight,\nThug,2,5", "column C: it has no title"),
        ("Name,Base\nThug,3 or 4", r"column B \('Base'\): should be a length"),
        ("Name,Cost\nThug,#REF!", "holds #REF!"),
    ],
)
def test_an_unclear_sheet_is_asked_about(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, "a.csv", "free").certain_army()


def test_an_exported_free_army_reads_back(read, tmp_path):
    tree = json.dumps({"roster": PATROL})
    for army in (read(tree, "a.json").army, read(DATASHEETS, "a.csv", "free").army):
        (path := tmp_path / f"{army.size}.csv").write_bytes(army_csv(army))
        assert catalog.load_army(path) == army


def test_wounds_that_are_written_with_a_point_are_whole(read):
    sheet = read("Name,Qty,Health\nThug,3.0,10.0\n", "band.csv", "free")
    forge = read(forge_json().replace('"rating": 3', '"rating": 3.0'), "list.json")
    assert [each.army.entries[0].profile.wounds for each in (sheet, forge)] == [10, 6]
