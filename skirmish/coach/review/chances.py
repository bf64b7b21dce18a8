"""The chance of winning at the start of each turn, and where more rollouts would tell most."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from skirmish.analysis.estimates import Z_95, Estimate, share_of
from skirmish.coach.history import PastDecision
from skirmish.coach.review.control_variates import Sample, without_luck
from skirmish.coach.scoring import has_objectives, strength_of
from skirmish.engine.scenario import Scenario

_FIRST_POINTS = 6
_STEEPNESS = 2.7  # fitted to battles between veterans in all three games
# Standard deviations of the gap between chance and guess: in turn 1, and of each turn's step.
_FIRST_GAP, _STEP, _STEP_WITHOUT_GUESS = 0.22, 0.12, 0.25
_TURNING_POINT_WEIGHT = 2.5  # of the turning point's two ends, against any other turn


def guess_from_losses(
    scenario: Scenario, first: PastDecision, now: PastDecision, side: int
) -> float | None:
    """A rough chance of winning from the share of each army that is left since the first decision.

    There is none in a battle for objectives, which losses say too little about.
    """
    if has_objectives(scenario):
        return None

    def share_left(army: int) -> float:
        was, left = (
            sum(strength_of(it) for it in each.figures if it.side == army) for each in (first, now)
        )
        return (left + 0.01) / (was + 0.01)

    odds = math.pow(share_left(side) / share_left(1 - side), _STEEPNESS)
    return odds / (1 + odds)


def estimated_chances(results: Sequence[Sequence[Sample]]) -> list[Estimate]:
    """The chance of winning that each group of results shows, with the dice's luck taken out."""
    groups = without_luck(results, weighted=True)
    return [share_of(min(len(each), max(0, sum(each))), len(each)) for each in groups]


def smoothed(
    chances: Mapping[int, Estimate], guesses: Sequence[float | None]
) -> dict[int, Estimate]:
    """Each turn's chance, steadied by the other turns' and by the guesses.

    The gap between chance and guess is taken to be a random walk, and is fitted as a Gaussian
    process. That halves the noise in the changes from turn to turn.
    """
    turns, step = np.array(list(chances)), _STEP_WITHOUT_GUESS if None in guesses else _STEP
    expected = np.array([0.5 if each is None else each for each in guesses])
    gaps = np.array([each.value for each in chances.values()]) - expected
    covariance = _FIRST_GAP**2 + step**2 * (np.minimum.outer(turns, turns) - 1)
    noise = np.diag([_variance(each) for each in chances.values()])
    weights = np.linalg.solve(covariance + noise, covariance).T
    errors = np.sqrt(np.diag(covariance - weights @ covariance))
    # A few rollouts cannot show that a result is certain.
    values = np.clip(expected + weights @ gaps, errors / 2, 1 - errors / 2).tolist()
    margins = (Z_95 * errors).tolist()
    return {
        turn: Estimate(value, max(0, value - margin), min(1, value + margin), chances[turn].samples)
        for turn, value, margin in zip(chances, values, margins, strict=True)
    }


def _variance(chance: Estimate) -> float:
    """The variance of a share. Its interval's middle is used, since a few losses prove little."""
    middle = (chance.low + chance.high) / 2
    return middle * (1 - middle) / chance.samples


def first_turns(turns: Sequence[int]) -> Sequence[int]:
    """The turns that are charted first: all of a short battle, and a few of a long one."""
    return turns[:: 1 + (len(turns) - 1) // _FIRST_POINTS] if turns else ()


def largest_change(chances: Mapping[int, Estimate], result: float | None) -> tuple[int, int] | None:
    """The two neighboring turns of a chart between which the chance moved most.

    A move near even odds counts for more than the end of a battle that was already decided. In a
    battle that was won or lost, only a move toward that `result` counts.
    """

    def size(turns: tuple[int, int]) -> float:
        before, after = (math.sin(math.pi * (chances[each].value - 0.5)) for each in turns)
        change = after - before
        return change if result == 1 else -change if result == 0 else abs(change)

    return max(pairwise(chances), key=size, default=None)


def turns_to_sample(
    turns: Iterable[int], chances: Mapping[int, Estimate], result: float | None, count: int
) -> list[int]:
    """Which of some turns get the next rollouts.

    First comes the middle of the largest change, until that is narrowed to a single turn.
    """
    start, end = largest_change(chances, result) or (0, 0)

    def need(turn: int) -> float:
        chance, weight = chances[turn], _TURNING_POINT_WEIGHT if turn in (start, end) else 1
        return weight * (chance.high - chance.low) ** 2 / (chance.samples + 4)

    between = [turn for turn in turns if start < turn < end]
    charted = sorted((turn for turn in turns if turn in chances), key=need, reverse=True)
    return [*between[len(between) // 2 :][:1], *charted][:count]
