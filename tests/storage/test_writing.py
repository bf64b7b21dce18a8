import os
import subprocess
import sys
import tomllib
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from skirmish.errors import Refusal
from skirmish.storage import catalog
from skirmish.storage.files.finding import find
from skirmish.storage.files.toml_text import toml_text
from skirmish.storage.files.writing import new_path, safe_name, write_bytes
from skirmish.storage.formats.armies import army_data
from skirmish.storage.formats.scenarios import scenario_data
from skirmish.storage.toml_writing import write_toml

COMMENTED = """# My box
rules = "fantasy"
name = "Mine"  # for now

[[figures]]
name = "Troll"
count = 1
move = 9  # long legs
wounds = 2

[[figures]]
name = "Orc"  # unpainted
count = 4
"""


def test_an_edit_keeps_the_comments_with_their_figures(write):
    path = write("mine.toml", COMMENTED)
    army = catalog.load_army(path)
    write_toml(path, army_data(army))
    assert path.read_text() == COMMENTED
    troll, orc = army.entries
    troll = replace(troll, profile=replace(troll.profile, move=12, wounds=1))
    edited = replace(army, name="Ours", entries=(orc, troll))
    write_toml(path, army_data(edited))
    assert catalog.load_army(path) == edited
    for kept in ("# My box", '"Ours"  # for now', "move = 12  # long legs", '"Orc"  # unpainted'):
        assert kept in path.read_text()


def test_any_scenario_can_be_written_over_any_other():
    text = ""
    for item in catalog.scenarios():
        data = scenario_data(replace(item.value, briefing='One\\ """line\n\nand another'))
        for earlier in (item.path.read_text("utf-8"), text):
            text = toml_text(data, earlier)
            assert tomllib.loads(text) == data


def test_a_new_file_takes_no_other_files_name(home):
    army = replace(catalog.load_army("border-levy"), name="Border Levy")
    for name in ("border-levy-2", "border-levy-3"):
        path = new_path("armies", army.name)
        write_toml(path, army_data(army))
        assert path == home / "armies" / f"{name}.toml"
        assert catalog.load_army(name) == army


def test_a_bundled_file_is_never_written():
    path = find("armies", "border-levy")
    with pytest.raises(Refusal, match="bundled"):
        write_bytes(path, path.read_bytes())


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path = write("mine.toml", "old")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(Refusal, match="No space left"):
        write_bytes(path, b"new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_write_waits_for_a_brief_lock(write, monkeypatch):
    path, errors = write("mine.toml", "old"), [PermissionError(13, "In use")] * 2
    move = Path.replace

    def locked(temporary, target):
        if errors:
            raise errors.pop()
        move(temporary, target)

    monkeypatch.setattr(Path, "replace", locked)
    write_bytes(path, b"new")
    assert path.read_text() == "new"


KILLED_WHILE_WRITING = """
import os, pathlib, sys
from skirmish.storage.files.writing import write_bytes
os.fsync = os._exit
write_bytes(pathlib.Path(sys.argv[1]), b"new")
"""


def test_what_a_killed_write_left_is_removed_by_a_later_one(tmp_path):
    path = tmp_path / "mine.toml"
    subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path], check=False)
    (left,) = tmp_path.iterdir()
    (in_progress := left.with_stem(f"{left.stem}0")).touch()
    (another_programs := tmp_path / ".0123456789abcdef.tmp").touch()
    for old in (left, another_programs):
        os.utime(old, (0, 0))
    write_bytes(path, b"new")
    assert set(tmp_path.iterdir()) == {path, in_progress, another_programs}


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Zoë's jeux 戦", "zoës-jeux-戦"),
        ("../../up: <and> away?", "up-and-away"),
        ("CON", "con-1"),
        ("...", "untitled"),
        ("a" * 300, "a" * 50),
    ],
    ids=range(5),
)
def test_a_title_makes_a_safe_file_name(title, name):
    assert safe_name(title) == name


def test_points_keep_their_layout_and_comments_until_they_change():
    earlier = """[[areas]]
points = [ [1,1], [4.50, 1],
  [4, 4] ]  # the pond

[[areas]]
points = [
  [9, 9],  # the gate
  [12, 9], [12, 12],
]
"""
    data = tomllib.loads(earlier)
    assert toml_text(data, earlier) == earlier
    data["areas"][0]["points"] = [[n, n * n / 8] for n in range(-20, 20)]
    text = toml_text(data, earlier)
    assert tomllib.loads(text) == data
    assert "]  # the pond" in text
    assert "[9, 9],  # the gate" in text
    assert max(map(len, text.splitlines())) <= 100


def test_text_that_looks_like_points_is_only_text():
    data = {"briefing": "Go to\npoints = [[1, 2]]\nand wait", "places": [[1, 2]]}
    assert tomllib.loads(toml_text(data, toml_text(data))) == data


def test_a_file_with_windows_line_ends_is_changed_as_any_other():
    kept = 'notes = """\nOne\nTwo"""\n\n# Left\n[[figures]]\nname = "A"\n'
    earlier = kept + '\n[[figures]]\nname = "B"\n'
    assert toml_text(tomllib.loads(kept), earlier.replace("\n", "\r\n")) == kept


def test_the_comment_at_the_top_outlives_the_key_below_it():
    earlier = '# For Sunday\npoints = 30\nname = "Raid"\n'
    assert toml_text({"name": "Raid"}, earlier) == '# For Sunday\nname = "Raid"\n'


INLINE = """options.luck = false
map = { width = 9, areas = [{ kind = "wood", points = [[1, 1], [5, 1], [3, 4]] }] }
sides = [
  { army = "border-levy" },  # mine
  { army = { name = "Pair", figures = [{ name = "Guard" }] }, objectives = [{ kind = "kill" }] },
]
"""


def test_inline_tables_keep_their_comments_and_can_be_written_over():
    data = tomllib.loads(INLINE)
    data["sides"][1]["edge"] = "east"
    assert '{ army = "border-levy" },  # mine' in toml_text(data, INLINE)
    for item in catalog.scenarios():
        data = scenario_data(item.value)
        text = toml_text(data, INLINE)
        assert tomllib.loads(text) == data
        data["sides"].reverse()
        assert tomllib.loads(toml_text(data, text)) == data
        assert tomllib.loads(toml_text(data, item.path.read_text("utf-8"))) == data


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_moved_figure_takes_its_inner_tables_along_and_no_comment_is_lost(order):
    text = "".join(f"[[figures]]\nname = '{n}'\n[figures.kit]\n# why\nhat = {n}\n" for n in "012")
    data = {"figures": [tomllib.loads(text)["figures"][number] for number in order]}
    assert tomllib.loads(written := toml_text(data, text)) == data
    assert written.count("# why") == 3
