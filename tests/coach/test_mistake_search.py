"""How a review spends its rollouts, with made-up decisions whose true costs are known."""

from random import Random
from statistics import fmean, stdev

import pytest

from skirmish.coach.history import DecisionSequence
from skirmish.coach.review.control_variates import Sample, without_luck
from skirmish.coach.review.mistake_search import Candidate, MistakeSearch


def sample(random, cost):
    """A made-up sample. Half of its variance comes from one kind of roll."""
    luck = {kind: random.gauss(0, 1) for kind in range(4)}
    return Sample(cost + 7 * luck[0] + random.gauss(0, 7), luck)


def proven(costs, seed):
    """The indexes of the costs that the search proves to be mistakes, with about 100 samples."""
    random, search = Random(seed), MistakeSearch(min_cost=1)
    search.candidates = [Candidate(DecisionSequence(n, (), None), None) for n in range(len(costs))]
    for number in range(12):
        for each in (search.to_confirm() if number >= 8 else []) or search.to_sample(2):
            count = 5 if each.samples else 2
            each.samples += [sample(random, costs[each.played.first]) for _ in range(count)]
        search.update_costs()
    return {each.played.first for each in search.shown() if each.mistake.is_proven}


def test_taking_out_luck_halves_the_variance_and_keeps_the_mean():
    random = Random(1)
    samples = [sample(random, 3) for _ in range(2000)]
    assert stdev(without_luck([samples])[0]) == pytest.approx(7, abs=0.3)
    assert fmean(without_luck([samples])[0]) == pytest.approx(3, abs=0.4)


def test_taking_out_luck_does_not_explain_away_noise_when_samples_are_few():
    random = Random(1)

    def noise():
        return Sample(random.gauss(0, 1), {kind: random.gauss(0, 1) for kind in range(30)})

    assert fmean(stdev(without_luck([[noise() for _ in range(12)]])[0]) for _ in range(30)) > 0.9


def test_two_costly_decisions_among_many_are_found():
    found = [proven([0, 0, 0, 10, 0, 0, 8, 0], seed) for seed in range(10)]
    assert set().union(*found) == {3, 6}
    assert sum(map(len, found)) >= 16


def test_sound_decisions_are_seldom_blamed_however_often_they_are_looked_at():
    assert sum(bool(proven([0] * 8, seed)) for seed in range(40)) <= 3
