"""The armies that the studies make."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from skirmish.analysis.balance.arena import Terms
from skirmish.analysis.balance.breeding import offspring, varied_army
from skirmish.analysis.balance.handicap import weaken
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.engine.setup import initial_state
from skirmish.storage import catalog

TERMS = Terms("fantasy", ("recruit",), 0)


@pytest.mark.parametrize("house", [None, {"figure": (3,), "morale": (0,)}])
def test_varied_armies_and_their_offspring_are_legal(house):
    terms, random = replace(TERMS, house=house), Random(0)
    for _ in range(30):
        army = varied_army(terms, random)
        for each in (army, offspring(terms, army, varied_army(terms, random), random)):
            assert not terms.game.problems(each, 100, house)


def test_varied_armies_tell_every_upgrade_apart():
    upgrades, random = upgrades_of(TERMS.game), Random(0)
    armies = [varied_army(TERMS, random) for _ in range(200)]
    counts = np.array([upgrades.bought(army) for army in armies])
    costs = [sum(map(TERMS.game.cost, army.profiles)) for army in armies]
    assert (counts @ upgrades.listed(TERMS.prices)).tolist() == costs
    firsts = counts[:, [not step.number for step in upgrades.steps]]
    assert np.abs(np.corrcoef(firsts.T) - np.eye(firsts.shape[1])).max() < 0.75


def test_a_handicap_spares_the_figures_that_objectives_name():
    for item in catalog.scenarios():
        scenario = item.value.dealt(0)
        terms = replace(TERMS, rules=scenario.rules)
        named = {objective.figure for side in scenario.sides for objective in side.objectives}
        for side in (0, 1):
            weakened, given = weaken(terms, scenario, side, 1, Random(0))
            before, after = (each.sides[side].army.profiles for each in (scenario, weakened))
            assert given == sum(map(terms.game.cost, before)) - sum(map(terms.game.cost, after))
            assert all(each in after for each in before if each.name in named)
            assert any(each.side == side for each in initial_state(terms.game, weakened).figures)
