"""Plain lists, read as decks and random tables."""

import pytest

from skirmish.errors import Refusal
from skirmish.storage.plain_lists import list_text, read_list


@pytest.mark.parametrize(
    "text",
    [
        "Fog\nFog\nAmbush",
        "2x Fog\r\n\r\nAmbush\r\n",
        "# Events\n- Fog x2\n- Ambush",
        "sep=;\nMy events\nQty\tCard\n2.0\tFog\n\tAmbush\n",
        "```\n| Card | Count |\n|---|---|\n| Fog | 2 |\n| Ambush | 1 |\n| Total | 3 |\n```",
        "Card\tCopies\nFog\t2\nAmbush\t1",
    ],
)
def test_a_deck_is_the_same_however_it_is_typed(text):
    assert read_list(text).as_deck("Events").cards == ("Fog", "Fog", "Ambush")


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("Gold\nRats\nA map", "d3", ((1, "Gold"), (2, "Rats"), (3, "A map"))),
        ("Loot\n1-15 Gold\n16–20: Rats", "d20", ((15, "Gold"), (20, "Rats"))),
        ("2-6. Calm\n7. Rain\n8-12. Storm", "2d6", ((6, "Calm"), (7, "Rain"), (12, "Storm"))),
        ("| 01-50 | Gold |\n| 51-00 | Rats |", "d100", ((50, "Gold"), (100, "Rats"))),
        ("Result\tRoll\nGold\t1-4\nRats\t5-6", "d6", ((4, "Gold"), (6, "Rats"))),
        ("1\tDice\n2\tCards", "d2", ((1, "Dice"), (2, "Cards"))),
        ("2 goblins\n5 orcs", "d2", ((1, "2 goblins"), (2, "5 orcs"))),
    ],
)
def test_a_random_table_finds_its_dice(text, dice, rows):
    table = read_list(text).as_table("Loot")
    assert (table.dice, table.rows) == (dice, rows)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("Card\tCount\nFog\tn/a", "Line 2.*whole number"),
        ("1-2 Gold\n4-6 Rats", "Line 2.*after 2"),
        ("900x Fog", "at most 500"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_list(text).as_deck("Events")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_sheet_is_read_with_any_separator(tmp_path, separator):
    path = tmp_path / "events.csv"
    path.write_text("Card,Copies\nFog,2\nAmbush,1\n".replace(",", separator), "utf-8-sig")
    assert read_list(list_text(path)).as_deck("Events").cards == ("Fog", "Fog", "Ambush")


@pytest.mark.parametrize("name", ["events.txt", "events.csv"])
def test_a_file_with_a_control_character_is_refused(tmp_path, name):
    (path := tmp_path / name).write_text("Fog\n\x1b[32mAmbush\n")
    with pytest.raises(Refusal, match="line 2: has the control character"):
        list_text(path)
