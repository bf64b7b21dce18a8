"""Prizes, reserves, events, victory points and weather in the scenario editor."""

from dataclasses import replace

import pytest

from skirmish.games import game_named
from skirmish.geometry.map import Area, Map
from skirmish.storage import catalog
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where
from skirmish.ui.common.pruning import without_impossible_parts
from tests.editors.editor_driver import new_scenario
from tests.scenes import box


def reads_back(scenario):
    return scenario_from(scenario_data(scenario), Where("")) == scenario


@pytest.mark.parametrize("game", ["fantasy", "microbattle"])
def test_a_relic_scenario_is_built_with_clicks(window, game):
    driver = new_scenario(window, game)
    driver.press("Objectives", "Add an objective", "Carry off", "More: Victory points")
    driver.press("Extras")
    driver.write("Prize's name", "the Crown")
    driver.click((2.5, 4.5))
    kind = driver.value.sides[0].army.profiles[0].name
    driver.press("Add a reserve", f"More: {kind}")
    driver.press("Add an event", "When", "A prize is picked up", "Add an effect", "Call Reserves")
    driver.press("Add an effect", "Add terrain: wood", "Terms", "Night")
    scenario = driver.value
    (carry,), (reserve,) = scenario.sides[0].objectives, scenario.sides[0].reserves
    assert (carry.prize, carry.score) == ("the Crown", 1)
    assert scenario.prizes[0].at == pytest.approx((2.5, 4.5), abs=0.1)
    assert (reserve.turn, len(reserve.figures)) == (3, 1)
    assert scenario.events[0].reserves == ("Reserves",)
    assert scenario.weather == (game_named(game).weather["night"],)
    assert reads_back(scenario)

    driver.press("Extras", "The Crown", "Remove the prize")
    assert window.sees("No longer possible")
    assert driver.value.events == driver.value.sides[0].objectives == ()
    assert reads_back(driver.value)


def test_a_scenario_stays_valid_with_another_army_and_map():
    relic = catalog.load_scenario("the-relic")
    small = Map("Small", 16, 15, (Area("rock", box(12, 11, 16, 15)),))
    changed = replace(relic, map=small).with_side(1, army=catalog.load_army("border-levy"))
    pruned = without_impossible_parts(changed)
    assert pruned.prizes
    assert pruned.sides[1].reserves == pruned.events[1].reserves == ()
    assert reads_back(pruned)
    assert without_impossible_parts(relic) == relic
