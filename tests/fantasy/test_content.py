"""The bundled armies, maps and scenarios."""

import re
from itertools import combinations

import pytest
import shapely

from skirmish.analysis.simulation import Simulation
from skirmish.analysis.totals import totals_of
from skirmish.folders import BUNDLED
from skirmish.games import game_named
from skirmish.storage import catalog

FANTASY = game_named("fantasy")
WITH_OBJECTIVES = [
    "break-out",
    "dragon-hunt",
    "greenwood-ambush",
    "last-stand",
    "light-the-beacon",
    "salt-wagons",
    "the-relic",
    "the-sally",
    "troll-bridge",
    "wizards-duel",
]


def legal_armies():
    return [item.value for item in catalog.armies("fantasy") if item.name != "authors-examples"]


def scenarios():
    return {item.name: item.value for item in catalog.scenarios("fantasy")}


def test_f6_the_authors_seven_cost_what_the_list_says_and_each_has_an_army():
    seven = catalog.load_army("authors-examples").profiles
    assert [FANTASY.cost(profile) for profile in seven] == [4, 6, 11, 24, 22, 31, 7]
    assert set(seven) <= {profile for army in legal_armies() for profile in army.profiles}


def test_the_other_armies_are_legal_and_use_every_upgrade():
    armies = legal_armies()
    assert len(armies) >= 4
    assert [FANTASY.problems(army) for army in armies] == [[]] * len(armies)
    bought = {key for army in armies for each in army.profiles for key in FANTASY.itemize(each)}
    assert bought == set(FANTASY.prices)


def test_only_monsters_and_the_horde_break_a_limit():
    armies = [side.army for scenario in scenarios().values() for side in scenario.sides]
    outsized = {army.name for army in armies if FANTASY.problems(army)}
    assert outsized == {"The Dragon", "Troll Gang", "The Horde"}


def test_every_figure_has_an_emblem_of_its_own_within_its_army():
    drawn = {path.stem for path in (BUNDLED / "sprites").glob("*.svg")}
    fielded = [side.army for scenario in scenarios().values() for side in scenario.sides]
    for army in fielded + legal_armies():
        sprites = [entry.profile.sprite for entry in army.entries]
        assert len(set(sprites) & drawn) == len(sprites), army.name


@pytest.mark.parametrize("name", ["marsh-road", "barrow-downs", "ruined-abbey", "beacon-hill"])
def test_a_map_for_even_fights_has_every_kind_and_is_the_same_from_either_end(name):
    areas = catalog.load_map(name).areas
    for kind in ("wood", "ruin", "marsh", "hill", "rock"):
        outlines = [area.points for area in areas if area.kind == kind]
        ground = shapely.MultiPolygon([shapely.Polygon(points) for points in outlines])
        turned = shapely.transform(ground, lambda points: 36 - points)
        assert (ground & turned).area > 0.8 * ground.area > 0


def test_patches_of_ground_overlap_only_where_one_stands_on_a_hill():
    for scenario in scenarios().values():
        low = [area for area in scenario.map.areas if area.points and area.kind != "hill"]
        for one, other in combinations(low, 2):
            assert shapely.Polygon(one.points).disjoint(shapely.Polygon(other.points)), one.name


def test_first_clash_is_a_short_and_even_fight():
    scenario = catalog.load_scenario("first-clash")
    assert {len(side.army.profiles) for side in scenario.sides} <= {13, 14, 15}
    totals = totals_of(Simulation(scenario, ("recruit", "recruit"), games=90, seed=0), jobs=1)
    assert min(totals.side_wins) >= 21
    assert totals.mean_turns < 9.5


def test_the_scenarios_use_every_kind_of_objective():
    goals = {
        name: {goal.kind for side in scenario.sides for goal in side.objectives}
        for name, scenario in scenarios().items()
    }
    assert sorted(name for name, kinds in goals.items() if kinds) == WITH_OBJECTIVES
    assert set().union(*goals.values()) == {"hold", "escape", "kill", "protect", "survive", "carry"}


@pytest.mark.parametrize("name", WITH_OBJECTIVES)
@pytest.mark.parametrize("side", [0, 1])
def test_either_side_can_beat_an_enemy_that_stands_still(name, side):
    players = ("passive", "recruit") if side else ("recruit", "passive")
    totals = totals_of(Simulation(catalog.load_scenario(name), players, games=8, seed=0), jobs=1)
    assert totals.side_wins[side] >= 2
    assert totals.illegal_answers.count == 0


def test_the_manual_lists_every_scenario_of_every_game():
    page = (BUNDLED / "docs" / "scenarios.md").read_text("utf-8")
    listed = re.findall(r"^\| `([a-z-]+)` \|[^|]*\|[^|]*[a-z][^|]*\|", page, re.MULTILINE)
    assert sorted(listed) == sorted(e.name for e in catalog.scenarios() if e.rules != "free")
