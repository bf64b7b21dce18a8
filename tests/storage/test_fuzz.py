"""Whatever is done to a file, a reader gives a value or a short refusal."""

import copy
from datetime import date
from random import Random

import pytest

from skirmish.errors import Refusal
from skirmish.storage import catalog
from skirmish.storage.files.finding import find
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.spreadsheets.export import army_csv
from skirmish.storage.where import Where

ROUNDS = 60
ODD = [
    *(0, -1, 2, 0.5, 10**400, 1e308, float("nan"), True, None, date(2020, 1, 1)),
    *("", " ", "none", "hold", "dealt", "microbattle", "x" * 999, "\0", "\ud800", "a\nb"),
    *([], [[]], [[1, 1]], [[1, 1]] * 3, [{}], [[[[[[1]]]]]], {}, {"name": 1}, {"a": {"b": 1}}),
]
KEYS = "type types zone places points squares grid prices pool armies format turn figure".split()  # noqa: SIM905
INSERTED_BYTES = [
    b"",
    b'"',
    b"\n",
    b",",
    b";",
    b"[",
    b"-",
    b"+",
    b"9" * 30,
    b"e9",
    b"\xff",
    b"\0",
    b"#",
]


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for each in value.values() if isinstance(value, dict) else value[:3]:
            yield from containers(each)


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except Refusal as refusal:
        message = str(refusal)
    assert len(message) < 700
    assert len(message.splitlines()) == 1
    return None


def test_odd_values_anywhere_in_a_scenario():
    random = Random(1)
    valid = [scenario_data(item.value) for item in catalog.scenarios()]
    for _ in range(5 * ROUNDS):
        data = copy.deepcopy(random.choice(valid))
        inner = random.choice(list(containers(data)))
        keys = [*inner, *random.sample(KEYS, 2)] if isinstance(inner, dict) else range(len(inner))
        inner[random.choice(keys)] = random.choice(ODD)
        if scenario := outcome(scenario_from, data, Where("odd")):
            assert scenario_from(scenario_data(scenario), Where("copy")) == scenario


@pytest.mark.parametrize(
    ("load", "name", "valid"),
    [
        (catalog.load_army, "a.toml", find("armies", "marsh-raiders").read_bytes()),
        (catalog.load_army, "a.csv", army_csv(catalog.load_army("marsh-raiders"))),
        (catalog.load_map, "m.toml", find("maps", "marsh-road").read_bytes()),
        (catalog.load_scenario, "s.toml", find("scenarios", "first-clash").read_bytes()),
    ],
    ids=["army", "sheet", "map", "scenario"],
)
def test_damaged_bytes(write, load, name, valid):
    random, read = Random(2), 0
    for _ in range(ROUNDS):
        at = random.randrange(len(valid))
        damaged = valid[:at] + random.choice(INSERTED_BYTES) + valid[at + random.randrange(4) :]
        read += outcome(load, write(name, damaged)) is not None
    assert 0 < read < ROUNDS
