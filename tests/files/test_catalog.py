import json

import pytest

from skirmish.engine.answers import Refusal
from skirmish.files import catalog
from skirmish.files.checks import Where
from skirmish.files.scenarios import scenario_data, scenario_from
from skirmish.files.writing import write_bytes
from skirmish.games import game_named, game_names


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
