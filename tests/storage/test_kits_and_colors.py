"""Kits and army colors in files, and the miniature that a figure takes."""

import tomllib
from itertools import combinations

import pytest

from skirmish.miniatures import ArmyColors, read_kit, side_colors
from skirmish.miniatures.colors import SCHEMES, difference
from skirmish.storage.catalog import load_army
from skirmish.storage.files.toml_text import toml_text
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.spreadsheets.export import army_csv
from skirmish.storage.where import Where

ORC = '[[figures]]\nname = "Orc"\n'
UNIT = 'rules = "microbattle"\n' + ORC
RED = ArmyColors((184, 28, 44), (246, 200, 80))
PAINTED = f"""colors = {{ army = "#B81C2C", trim = "f6c850" }}
[types.boss]
kit = {{ like = "orc", helmet = "crown", left_hand = "none", colors = {{ skin = "#aa7744" }} }}
{ORC}type = "boss"
{ORC}type = "boss"
kit = "none"
{ORC}kit = "Bog Orc"
"""


def test_kits_and_colors_are_read_and_written_back(write):
    army = load_army(write("painted.toml", PAINTED))
    boss, plain, bog = (each.kit for each in army.profiles)
    assert (boss.body, boss.helmet, boss.left_hand) == ("orc", "crown", "")
    assert (plain, bog, army.colors) == (None, read_kit("bog-orc"), RED)
    for earlier in ("", PAINTED):
        text = toml_text(army_data(army, tomllib.loads(earlier)), earlier)
        assert army_from(tomllib.loads(text), Where("painted.toml")) == army
        assert 'kit = "bog-orc"' in text


def test_kits_and_colors_are_exported_to_a_sheet_and_read_back(write, refused):
    army = load_army(write("painted.toml", PAINTED))
    sheet = army_csv(army)
    assert load_army(write("painted.csv", sheet)) == army
    mistyped = sheet.replace(b"helmet=crown", b"helmet=crwn")
    assert "row 2, column Y ('kit'): There is no helmet" in refused(load_army, mistyped, "bad.csv")
    assert "colors: A color must be" in refused(load_army, sheet.replace(b"#b8", b"#"), "bad.csv")


def test_a_sheet_s_kits_and_colors_may_be_typed_loosely(write):
    sheet = "Name;Kit;Colours\nA;Bog Orc;ARMY=#B81C2C, TRIM=F6C850\nB;Like = Orc, Helmet = Crown;"
    army = load_army(write("typed.csv", sheet))
    assert (army.colors, [each.kit.body for each in army.profiles]) == (RED, ["orc", "orc"])


def test_a_sheet_s_own_words_about_kit_and_colors_are_left_out(write):
    sheet = "name,move,kit,colors,race\nBob,6,crossbow,red,orc\nAl,6,sword and shield,blue,elf"
    army = load_army(write("notes.csv", sheet))
    assert [army.colors, *(each.kit for each in army.profiles)] == [None] * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ORC + 'kit = "bog-ork"', """1 ('Orc'), kit: There is no kit called "bog-ork". Did you"""),
        (ORC + 'kit = { helmet = "crwn" }', 'no helmet part called "crwn". Did you mean "crown"'),
        (ORC + 'kit = { hat = "crown" }', 'kit: There is no slot called "hat"'),
        (ORC + 'kit = { colors = { skin = "green" } }', "kit: The color of skin must be"),
        (ORC + "kit = { colors = 3 }", "kit: The colors must be a table"),
        (ORC + "kit = [1]", "kit: There is no kit"),
        ('colors = "red"\n' + ORC, "colors: The colors must be like"),
        ('colors = { army = "red" }\n' + ORC, 'colors: A color must be like "#c08040", not "red"'),
        ('colors = { army = "#102030", trimm = "#102030" }\n' + ORC, 'Did you mean "trim"?'),
    ],
)
def test_a_mistake_is_refused_with_its_place(refused, text, cause):
    assert cause in refused(load_army, text)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (ORC + 'sprite = "dwarf"\nkit = "troll"', {"body": "troll"}),
        (ORC + 'sprite = "dwarf"', {"body": "dwarf"}),
        (ORC + 'sprite = "unheard of"\nrange = 6', {"body": "orc", "left_hand": "bow"}),
        (ORC + "move = 12", {"body": "orc", "mount": "wolf"}),
        (ORC + 'sprite = "archers"', {"stand": ""}),
        (ORC + 'sprite = "catapult"', {"stand": "catapult"}),
        (UNIT + 'kit = "orc"', {"body": "orc", "stand": "ranks"}),
        (UNIT + 'sprite = "knight"', {"stand": "troop"}),
        (UNIT + 'type = "armor"', {"body": "tank", "stand": ""}),
        ('rules = "six-four-six"\n[[figures]]\nname = "X"', {"body": read_kit("drone").body}),
    ],
)
def test_every_figure_has_a_miniature(write, text, parts):
    (profile,) = load_army(write("army.toml", text)).profiles
    assert {slot: getattr(profile.miniature, slot) for slot in parts} == parts


def test_a_side_wears_its_armys_colors_unless_another_does():
    blue, orange, *_ = SCHEMES.values()
    assert side_colors((None, None)) == (blue, orange)
    assert side_colors((RED, None))[0] == RED
    assert side_colors((None, blue)) == (orange, blue)
    assert side_colors((RED, RED)) == (RED, ArmyColors(RED.trim, RED.army))


@pytest.mark.parametrize("colors", [None, RED, ArmyColors((9, 9, 9), (9, 9, 9))])
def test_six_sides_all_look_different(colors):
    pairs = combinations(side_colors((colors,) * 6), 2)
    assert min(difference(first.army, second.army) for first, second in pairs) >= 150
