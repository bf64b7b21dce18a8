"""The looks of the bundled and the random armies."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from skirmish.coach.practice.drill import drills
from skirmish.coach.practice.lesson import lessons
from skirmish.games import game_named, game_names
from skirmish.miniatures import ArmyColors
from skirmish.miniatures.portraits import portrait
from skirmish.storage import catalog


def scenarios():
    practice = [each.scenario for each in (*lessons(), *drills())]
    return [each.value for each in catalog.scenarios()] + practice


def armies():
    fielded = [side.army for scenario in scenarios() for side in scenario.sides]
    return {*fielded, *(each.value for each in catalog.armies())}


def test_no_two_figures_of_an_army_or_a_scenario_look_the_same():
    groups = [[army] for army in armies()] + [[s.army for s in each.sides] for each in scenarios()]
    groups += [[game_named(n).random_army(Random(s), 100)] for n in game_names() for s in range(9)]
    pictures = {}
    for group in groups:
        kits = {each.name: each.miniature for army in group for each in army.profiles}
        for kit in set(kits.values()) - pictures.keys():
            pictures[kit] = np.asarray(portrait(kit, ArmyColors(), 24), int)
        for first, second in combinations(kits, 2):
            unlike = np.abs(pictures[kits[first]] - pictures[kits[second]]).max(axis=2) > 40
            assert unlike.mean() > 0.08, f"{first} looks like {second}"


def test_every_bundled_army_has_colors_of_its_own():
    colors = {army.name: army.colors for army in armies()}
    assert None not in colors.values()
    assert len(set(colors.values())) == len(colors)


def test_the_sides_of_a_bundled_scenario_wear_their_own_colors():
    for scenario in (each for each in scenarios() if not each.deck):
        assert scenario.colors == tuple(side.army.colors for side in scenario.sides), scenario.name


@pytest.mark.parametrize("name", game_names())
def test_a_random_army_has_colors(name):
    assert all(game_named(name).random_army(Random(seed), 100).colors for seed in range(30))
