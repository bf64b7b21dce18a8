"""How a review spends its rollouts, with made-up goes whose true costs are known."""

from random import Random
from statistics import fmean, stdev

import pytest

from skirmish.coach.history import Go
from skirmish.coach.review.control_variates import Sample, steadied
from skirmish.coach.review.mistake_search import Case, MistakeSearch


def sample(random, cost):
    """Half of its variance is in the one kind of roll that matters."""
    breaks = {kind: random.gauss(0, 1) for kind in range(4)}
    return Sample(cost + 7 * breaks[0] + random.gauss(0, 7), breaks)


def proven(costs, seed):
    """The numbers of the goes that are blamed in the end."""
    random, search = Random(seed), MistakeSearch(trifle=1)
    for number, cost in enumerate(costs):
        glances = [sample(random, cost) for _ in range(4)]
        search.cases.append(Case(Go(number, (), None, ()), None, 1, glances))
    for _ in range(12):
        search.weigh()
        for case in search.to_try(4):
            case.trials += [sample(random, costs[case.go.first]) for _ in range(12)]
    search.weigh()
    return {case.go.first for case in search.shown() if case.suspect.is_proven}


def test_steadying_halves_the_variance_and_keeps_the_mean():
    random = Random(1)
    samples = [sample(random, 3) for _ in range(2000)]
    assert stdev(steadied(samples)) == pytest.approx(7, abs=0.3)
    assert fmean(steadied(samples)) == pytest.approx(3, abs=0.4)


def test_steadying_does_not_explain_away_noise_when_samples_are_few():
    random = Random(1)

    def noise():
        return Sample(random.gauss(0, 1), {kind: random.gauss(0, 1) for kind in range(30)})

    assert fmean(stdev(steadied([noise() for _ in range(12)])) for _ in range(30)) > 0.95


def test_three_costly_goes_among_many_are_found():
    found = [proven([8, 7, 6] + [0] * 27, seed) for seed in range(8)]
    assert set().union(*found) == {0, 1, 2}
    assert sum(map(len, found)) >= 21


def test_sound_goes_are_seldom_blamed_however_often_they_are_looked_at():
    assert sum(bool(proven([0] * 30, seed)) for seed in range(12)) <= 1
