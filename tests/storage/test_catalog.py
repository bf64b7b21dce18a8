import json
import os
import time

import pytest

from skirmish.errors import Refusal
from skirmish.games import game_named, game_names
from skirmish.storage import catalog
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where


def test_the_players_own_army_hides_a_bundled_one_but_not_from_bundled_scenarios(home):
    write_bytes(home / "armies" / "border-levy.csv", b"name,count\nHermit,1")
    assert catalog.load_army("border-levy").profiles[0].name == "Hermit"
    assert [item.name for item in catalog.armies() if item.own] == ["border-levy"]
    assert catalog.load_scenario("first-clash").sides[0].army.name == "Border Levy"


def test_a_broken_file_is_left_out_with_its_reason(home):
    before = catalog.maps()
    write_bytes(home / "maps" / "torn.toml", b"width = ")
    (home / "maps" / "folder.toml").mkdir()
    assert catalog.maps() == before
    assert ["torn.toml" in problem for problem in catalog.problems()] == [False, True]


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("border-levi", "did you mean 'border-levy'"), (".", "a folder"), ("x" * 999, "xxx")],
    ids=["typo", "folder", "long"],
)
def test_what_cannot_be_found_is_refused(wanted, cause):
    with pytest.raises(Refusal, match=cause):
        catalog.load_army(wanted)


def test_every_bundled_scenario_can_be_set_up_and_kept_as_one_table():
    assert catalog.problems() == []
    names = [item.name for item in catalog.scenarios()]
    assert {game_named(rules).first_scenario for rules in game_names()} <= set(names)
    for scenario in map(catalog.load_scenario, names):
        data = json.loads(json.dumps(scenario_data(scenario)))
        assert scenario_from(data, Where("copy")) == scenario


def _write_at(path, content, when):
    write_bytes(path, content)
    for each in (path, path.parent):
        os.utime(each, (when, when))


def test_a_scenario_is_read_once_until_a_file_that_went_into_it_changes(home):
    scenario = home / "scenarios" / "duel.toml"
    _write_at(scenario, b'map = "marsh-road"\n' + b'[[sides]]\narmy = "pair"\n' * 2, 1000)
    _write_at(home / "armies" / "pair.csv", b"name,count\nOrc,2", 1000)
    assert catalog.load_scenario("duel") is catalog.load_scenario("duel")
    _write_at(home / "armies" / "pair.csv", b"name,count\nOrc,3", 2000)
    assert catalog.load_scenario("duel").sides[0].army.size == 3
    _write_at(home / "maps" / "marsh-road.toml", b'name = "Mine"', 1000)
    assert catalog.load_scenario("duel").map.name == "Mine"


def test_a_change_within_one_tick_of_the_disks_clock_is_seen(tmp_path):
    path, now = tmp_path / "pair.csv", time.time()
    for count in (2, 3):
        _write_at(path, b"name,count\nOrc,%d" % count, now)
        assert catalog.load_army(path).size == count
