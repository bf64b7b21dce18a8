"""Armies and scenarios of the free table, as files."""

import tomllib
from itertools import combinations

import pytest
from pytest import approx

from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.geometry.bases import Base
from skirmish.reports.printing.army import army_pdf
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where
from skirmish.tabletop.units import strays, units_of
from tests.free.tables import RIDERS, begin, scenario

WHERE = Where("army.toml")


def entry(line):
    data = tomllib.loads(f'rules = "free"\nfigures = [{{ name = "Rider", {line} }}]')
    return army_from(data, WHERE).entries[0]


@pytest.mark.parametrize(
    ("line", "base"),
    [
        ("base = 2", Base(2, 2)),
        ('base = "32mm"', Base(1.2598, 1.2598)),
        ('base = "75x42mm"', Base(2.9528, 1.6535)),
        ('base = "75 x 42"', Base(2.9528, 1.6535)),
        ('base = "2x1in", shape = "rectangle"', Base(2, 1, "rectangle")),
        ('base = "20mm", shape = "rectangle"', Base(0.7874, 0.7874, "rectangle")),
    ],
)
def test_a_base_has_any_shape(line, base):
    assert entry(line).profile.make_base() == base


def test_a_card_has_any_values():
    profile = entry(
        'move = "15cm", stats = { Fight = "+2", Armor = 10, Gear = ["bow", "rope"] }'
    ).profile
    assert profile.move == approx(5.9055)
    assert profile.stats == (("Fight", "+2"), ("Armor", "10"), ("Gear", "bow, rope"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('base = "900x42mm"', "each side of a base"),
        ('shape = "hexagon"', "shape"),
        ("wounds = 0", "wounds"),
        ("stats = 3", "should be a table"),
        ("stats = { Gear = { bow = 1 } }", "not a table"),
        ('stats = { Gear = "\\u001b[2J" }', "control character"),
        ("fight = 2", "unknown key"),
    ],
)
def test_a_bad_value_is_named(line, cause):
    with pytest.raises(Refusal, match=cause):
        entry(line)


def test_an_army_and_a_scenario_are_written_as_they_were_read():
    army = army_from(RIDERS, WHERE, "free")
    assert army_from(army_data(army), WHERE) == army
    assert army_data(army)["figures"][0]["base"] == "75x42mm"
    table = scenario(RIDERS, {}, RIDERS, options={"unit": "centimeters"})
    assert scenario_from(scenario_data(table), WHERE) == table


def test_a_table_has_one_to_six_sides():
    assert len(set(scenario(*[RIDERS] * 6).army_names)) == 6
    assert not begin({}).battle.figures
    for count in (0, 7):
        with pytest.raises(Refusal, match="1 to 6"):
            scenario(*[RIDERS] * count)


def test_six_armies_are_set_out_in_units_that_do_not_overlap():
    table = begin(*[RIDERS] * 6).battle
    assert len(table.figures) == 6 * 14
    assert min(one.gap(other) for one, other in combinations(table.figures.values(), 2)) > -1e-6
    for unit in units_of(table.figures.values()):
        ids = [each.id for each in unit]
        assert not strays(ids, table.bases.links(ids, 0.3))


def test_what_does_not_fit_on_the_table_waits_in_reserve():
    table = begin({"figures": [{"name": "Giant", "base": 10, "count": 30}]}).battle
    assert table.reserve(0)
    assert len(table.figures) + len(table.reserve(0)) == 30
    assert not table.losses(0)


def test_what_needs_rules_refuses_the_free_table():
    with pytest.raises(Refusal, match="no rules"):
        game_named("free")


def test_a_free_army_prints():
    assert army_pdf(army_from(RIDERS, WHERE, "free"), parts=("roster", "tokens")).startswith(
        b"%PDF"
    )
