"""The armies that the studies make."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from skirmish.analysis.balance.handicap import weaken
from skirmish.analysis.balance.random_armies import mutated_army, varied_army
from skirmish.analysis.balance.study import StudySettings
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.engine.setup import initial_state
from skirmish.games import game_names
from skirmish.storage import catalog

SETTINGS = StudySettings("fantasy", ("recruit",), 0)


@pytest.mark.parametrize("house", [None, {"figure": (3,), "morale": (0,)}])
def test_varied_armies_and_their_mutations_are_legal(house):
    settings, random = replace(SETTINGS, house_prices=house), Random(0)
    for _ in range(30):
        army = varied_army(settings, random)
        for each in (army, mutated_army(settings, army, varied_army(settings, random), random)):
            assert not settings.game.problems(each, 100, house)


def test_varied_armies_tell_every_upgrade_apart():
    upgrades, random = upgrades_of(SETTINGS.game), Random(0)
    armies = [varied_army(SETTINGS, random) for _ in range(200)]
    counts = np.array([upgrades.bought(army) for army in armies])
    costs = [sum(map(SETTINGS.game.cost, army.profiles)) for army in armies]
    assert (counts @ upgrades.listed(SETTINGS.prices)).tolist() == costs
    firsts = counts[:, [not step.number for step in upgrades.steps]]
    assert np.abs(np.corrcoef(firsts.T) - np.eye(firsts.shape[1])).max() < 0.75


def test_a_handicap_spares_the_figures_that_objectives_name():
    for item in (each for game in game_names() for each in catalog.scenarios(game)):
        scenario = item.value.dealt(0)
        settings = replace(SETTINGS, rules=scenario.rules)
        named = {objective.figure for side in scenario.sides for objective in side.objectives}
        for side in (0, 1):
            weakened, given = weaken(scenario, side, 1, Random(0))
            before, after = (each.sides[side].army.profiles for each in (scenario, weakened))
            assert given == sum(map(settings.game.cost, before)) - sum(
                map(settings.game.cost, after)
            )
            assert all(each in after for each in before if each.name in named)
            assert any(each.side == side for each in initial_state(settings.game, weakened).figures)
