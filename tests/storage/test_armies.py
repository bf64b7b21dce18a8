import tomllib
from random import Random

import pytest

from skirmish.games import game_named, game_names
from skirmish.storage.catalog import load_army, load_prices
from skirmish.storage.files.toml_text import toml_text
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.where import Where

TROLL = '[[figures]]\nname = "Troll"\n'
UNITS = 'rules = "microbattle"\n'


def test_what_is_left_out_is_the_plain_figures(write):
    army = load_army(write("my lot.toml", "\ufeff" + TROLL + 'move = 9\r\nbase = "50.8mm"'))
    (troll,) = army.profiles
    assert (army.name, army.rules) == ("my lot", "fantasy")
    assert (troll.move, troll.base, troll.wounds, troll.save) == (9, 2, 1, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TROLL + "mvoe = 6", "figure 1 ('Troll'): unknown key 'mvoe'; did you mean 'move'?"),
        (TROLL + "move = 7", "move: should be 3, 6, 9, 12 or 15, not 7"),
        (TROLL + "hit_bonus = true", "not true"),
        (TROLL + "wounds = true", "wounds: should be a whole number, not true"),
        (TROLL + "base = true", "base: should be a number, not true"),
        (TROLL + "flight = 1", "flight: should be true or false, not 1"),
        (TROLL + "base = nan", "base: should be an ordinary number"),
        (TROLL + "base = 0", "base: should be at least 0.25"),
        (TROLL + "count = 0", "count: should be at least 1"),
        (TROLL + "count = 1.5", "count: should be a whole number"),
        (TROLL + "count = 99999999999999", "limit of 500 figures"),
        ((TROLL + "count = 251\n") * 2, "figure 2 ('Troll'): the army is over the limit of 500"),
        (TROLL + "move = 1979-05-27", "not 1979-05-27"),
        ("[[figures]]\nmove = 6", "figure 1: 'name' is missing"),
        ('[[figures]]\nname = " "', "'name' is missing"),
        ('[[figures]]\nname = "\\u001b[2J"', "control character '\\x1b'"),
        ('[figures]\nname = "Troll"', "figures: should be a list, not a table"),
        ('name = "Nobody"', "has no figures"),
        ("format = 2\nlegions = 3", "format 2 needs a newer"),
        ('rules = "fantsy"', "did you mean 'fantasy'?"),
        ("name = Troll", "line 1"),
        ("[[sides]]", "this is a scenario, not an army"),
        ("a = " + "[" * 5000, "nested too deeply"),
        (b'\nname = "Zo\xeb"', "line 2: this is not UTF-8"),
        ("#" * (2 * 1024 * 1024 + 1), "limit of 2 MB"),
        ("", "empty"),
        (UNITS + TROLL + 'type = "archer"', "did you mean 'archers'?"),
        (UNITS + "[types.archers]\nrange = 0\n" + TROLL, "type 'archers', range: should be"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_army_is_refused_with_its_cause(refused, text, cause):
    assert cause in refused(load_army, text)


def test_an_army_of_another_game_is_refused(refused):
    message = refused(lambda path: load_army(path, "fantasy"), UNITS + TROLL)
    assert "for microbattle, not fantasy" in message


def test_an_entry_overrides_the_armys_type_which_overrides_the_games(write):
    army = load_army(
        write(
            "a.toml",
            """
            rules = "microbattle"
            types.knights = { defense = 1, range = 2 }
            types.camels = { type = "knights", attack = -1 }
            figures = [
                { name = "A", type = "knights", range = 1 },
                { name = "B", type = "camels" },
                { name = "C", type = "camels", class = "armor", defense = 0 },
            ]
            """,
        )
    )
    values = [(p.type, p.class_, p.attack, p.defense, p.range) for p in army.profiles]
    assert values == [
        ("knights", "cavalry", 1, 1, 1),
        ("camels", "cavalry", -1, 1, 2),
        ("camels", "armor", -1, 0, 2),
    ]
    assert army_from(army_data(army), Where("copy")) == army


@pytest.mark.parametrize("rules", game_names())
def test_any_army_is_read_back_as_it_was_written(rules):
    for seed in range(10):
        army = game_named(rules).random_army(Random(seed))
        assert army_from(tomllib.loads(toml_text(army_data(army))), Where("copy")) == army


def test_defaults_are_not_written(write):
    army = load_army(write("a.toml", TROLL + "move = 3\nwounds = 2\nbase = 2.0"))
    assert army_data(army)["figures"] == [{"name": "Troll", "count": 1, "base": 2, "wounds": 2}]


def test_a_price_is_a_list_of_steps_or_one_number(write):
    prices = load_prices(write("house.toml", "move = [1, 2]\nheals = 5"))
    assert prices == {"move": (1, 2), "heals": (5,)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mov = [1]", "did you mean 'move'?"),
        ("move = []", "too few"),
        ("move = [1, -1]", "move, item 2: should be at least 0"),
        ("move = [true]", "not true"),
        (UNITS, "has no points"),
    ],
)
def test_a_bad_price_list_is_refused_with_its_cause(refused, text, cause):
    assert cause in refused(load_prices, text)
