from random import Random

import pytest

from skirmish.errors import Refusal
from skirmish.folders import BUNDLED
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.armies import PERIODS
from skirmish.rules.microbattle.profile import unit_of
from skirmish.storage import catalog

TABLE = """
infantry infantry D2 1 0 0
heavy-infantry infantry D2 1 0 1
warband infantry D2 1 1 0
rabble infantry D2 1 0 -1
skirmishers infantry D2 2 -1 0
archers infantry D2 2 0 0
musketeers infantry D2 2 0 0
grenadiers infantry D2 2 0 1
riflemen infantry D2 3 0 0
heavy-weapons infantry D2 3 1 0
cavalry cavalry D3 1 0 0
knights cavalry D3 1 1 0
modern-cavalry cavalry D3 3 -1 0
early-artillery artillery D2 4 0 0
modern-artillery artillery D2 6 0 0
armor armor D3 3 1 0
heavy-armor armor D2 3 1 1
"""


def army_from(tmp_path, text):
    path = tmp_path / "army.toml"
    path.write_text(f'rules = "microbattle"\nname = "Mine"\n{text}', encoding="utf-8")
    return catalog.load_army(str(path))


def test_m4_every_type_has_its_numbers():
    units = [unit_of(name) for name in GAME.types]
    rows = [f"{u.type} {u.class_} {u.move} {u.range} {u.attack} {u.defense}" for u in units]
    assert rows == TABLE.strip().splitlines()
    assert all(unit.sprite == unit.type for unit in units)


def test_m4_players_change_one_unit_or_a_whole_type_or_add_their_own(tmp_path):
    army = army_from(
        tmp_path,
        """
        [types.archers]
        range = 3
        [types.elephants]
        class = "cavalry"
        attack = 2
        heavy = true
        [[figures]]
        name = "Longbows"
        type = "archers"
        [[figures]]
        name = "Guard"
        type = "archers"
        defense = 1
        [[figures]]
        name = "Surus"
        type = "elephants"
        """,
    )
    bows, guard, surus = army.profiles
    assert (bows.range, bows.defense, guard.range, guard.defense) == (3, 0, 3, 1)
    assert (surus.class_, surus.attack, surus.heavy, surus.move) == ("cavalry", 2, True, "D2")


def test_m4_a_misspelt_type_is_named(tmp_path):
    with pytest.raises(Refusal, match="knights"):
        army_from(tmp_path, '[[figures]]\nname = "Sir"\ntype = "knigts"')


@pytest.mark.parametrize("seed", range(12))
def test_a_random_rival_is_of_the_same_size_and_period(seed):
    random = Random(seed)
    army = GAME.random_army(random)
    rival = GAME.random_rival(random, army)
    types = {each.type for each in (*army.profiles, *rival.profiles)}
    assert len(army.profiles) == len(rival.profiles) == 6
    assert any(types <= {*line, *support} for line, support in PERIODS.values())


def test_the_manuals_example_army_loads(tmp_path):
    page = (BUNDLED / "docs" / "microbattle.md").read_text("utf-8")
    example = page.split("```toml")[1].split("```")[0].split('"Carthage"')[1]
    assert [unit.range for unit in army_from(tmp_path, example).profiles] == [1, 3, 3]
