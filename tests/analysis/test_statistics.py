"""The statistics, on battles whose truth is known."""

import numpy as np
import pytest
from pytest import approx

from skirmish.analysis.balance.handicap import fit_handicap
from skirmish.analysis.balance.price_check import compare
from skirmish.analysis.balance.regression import Observation, fit_worths
from skirmish.analysis.balance.study import Score, StudySettings
from skirmish.analysis.balance.valuation import valuation_of

WEAK_PRIOR = np.eye(4) * 400


def made_up(random, worths, battles):
    counts = random.poisson(4, (battles, 2, len(worths)))
    one, other = (counts @ worths).T
    margins = 2 * (one - other) / (one + other) + random.normal(0, 0.4, battles)
    return [Observation(*pair, margin) for pair, margin in zip(counts, margins, strict=True)]


def test_intervals_hold_the_true_worth_95_times_in_100():
    random, listed, worths = np.random.default_rng(0), np.full(4, 2.0), np.array([4, 2, 1.5, 0.5])
    fits = [fit_worths(made_up(random, worths, 300), listed, WEAK_PRIOR) for _ in range(200)]
    assert np.mean([[each.value for each in fit] for fit in fits], axis=0) == approx(
        worths, abs=0.1
    )
    held = [each.includes(worth) for fit in fits for each, worth in zip(fit, worths, strict=True)]
    assert np.mean(held) == approx(0.95, abs=0.025)


def test_battles_that_points_do_not_decide_tell_nothing():
    random = np.random.default_rng(0)
    noise = [each._replace(margin=random.normal()) for each in made_up(random, np.ones(4), 300)]
    assert fit_worths(noise, np.ones(4), WEAK_PRIOR) is None


def test_only_a_step_that_the_bots_use_differently_depends_on_the_bot():
    settings, random = StudySettings("fantasy", ("veteran", "recruit"), 0), np.random.default_rng(0)
    usual = np.array([price for steps in settings.prices.values() for price in steps], float)
    clever = usual.copy()
    clever[-1] += 15
    pairs = zip(made_up(random, clever, 4000), made_up(random, usual, 4000), strict=True)
    steps = valuation_of(settings, [sample for pair in pairs for sample in pair]).steps
    assert steps[-1].depends_on_player
    assert sum(each.depends_on_player for each in steps) <= 5
    assert min(each.suggested for each in steps) == 1


def test_the_handicap_is_where_the_chances_are_even():
    random = np.random.default_rng(0)
    given = random.integers(0, 50, 2000)
    won = random.random(2000) < 1 / (1 + np.exp((given - 20) / 10))
    handicap = fit_handicap(list(zip(given, won, strict=True)))
    assert 17 <= handicap.low <= 20 <= handicap.high <= 23
    assert fit_handicap([(points, 1.0) for points in range(30)]).even is None


@pytest.mark.parametrize(("imbalance", "dice", "closer"), [(0.1, 0.3, True), (0.3, 0.1, False)])
def test_the_check_tells_the_armies_from_the_dice(imbalance, dice, closer):
    random = np.random.default_rng(0)

    def pairs(imbalance, dice):
        margins = random.normal(0, imbalance, (2000, 1)) + random.normal(0, dice, (2000, 2))
        return [tuple(Score(float(each > 0), each) for each in pair) for pair in margins]

    found = compare(None, None, pairs(0.3, 0.3), pairs(imbalance, dice))
    assert found.listed.imbalance.value == approx(0.3, abs=0.02)
    assert found.suggested.imbalance.value == approx(imbalance, abs=0.03)
    assert found.is_closer == closer
