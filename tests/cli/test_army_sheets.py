"""What the commands say of a spreadsheet."""

from pathlib import Path

from skirmish.storage.files.writing import write_bytes
from tests.storage.rosters import FLEET


def test_what_is_left_out_is_named(run):
    Path("a.csv").write_text("Name,Qty,Paint\nOrc,2,red\nTotal,2")
    assert run("army a.csv --json").json["left_out"] == [
        {"place": "column C ('Paint')", "reason": "words of your own"},
        {"place": "row 3 ('Total')", "reason": "a total"},
    ]
    Path("s.toml").write_text("turn_limit = 1\n" + '[[sides]]\narmy = "a.csv"\n' * 2)
    commands = "army a.csv", "odds a.csv", "print a.csv -o a.pdf", "simulate s.toml --games 1"
    for command in commands:
        assert "Left out of a.csv (a total): row 3 ('Total')" in run(command).err


def test_an_open_question_is_a_refusal_with_its_row_and_its_fix(run):
    Path("a.csv").write_text("Name,Qty,Move\nOrc,2,6\nDragon,,12")
    ran = run("army a.csv --json")
    assert (ran.status, ran.out) == (2, "")
    assert "row 3: 'Dragon' has no count; if it is a figure, give it a count" in ran.err


def test_a_sheet_is_not_hidden_by_an_army_file_of_the_same_name(run, home):
    write_bytes(home / "armies" / "mine.toml", b'[[figures]]\nname = "Elf"')
    write_bytes(home / "armies" / "mine.csv", b"name\nOrc")
    assert {"mine", "mine.csv"} <= {each["name"] for each in run("list --json").json["armies"]}
    assert run("army mine.csv --json").json["figures"][0]["name"] == "Orc"
    ran = run("army mine --json")
    assert ran.json["figures"][0]["name"] == "Elf"
    assert "mine.csv" in ran.err


def test_a_list_from_another_program_is_a_free_army(run):
    Path("a.txt").write_text(FLEET)
    ran = run("army a.txt --export a.toml --json")
    totals = {"rules": "free", "points": 585, "models": 19, "units": 4, "legal": True}
    assert ran.json.items() >= totals.items()
    assert "Note on a.txt: The list gives no base for 19 models" in ran.err
    assert run("army a.toml --json").json == ran.json
    assert "4 units, 19 models, 585 points." in run("army a.txt").out
