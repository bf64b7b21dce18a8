"""Choosing which sequences of decisions get more rollouts, and which are shown as mistakes.

Rollouts go, a round at a time, to the sequences that may yet prove costliest.
"""

import math
from dataclasses import dataclass, field
from statistics import pstdev

from skirmish.analysis.estimates import Estimate, mean_of
from skirmish.coach.history import DecisionSequence
from skirmish.coach.review.alternatives import Alternative
from skirmish.coach.review.control_variates import Sample, without_luck
from skirmish.coach.review.mistake import Mistake

MAX_CARDS = 2
_ENOUGH_IF_PROVEN = 16  # samples
_ZERO_WEIGHT = 2  # samples of no cost that are added to a candidate's own, to rank it
_OPTIMISM = 1.2  # standard errors


@dataclass(slots=True)
class Candidate:
    """A sequence that may be a mistake. Each sample is the value that its alternative gained."""

    played: DecisionSequence
    alternative: Alternative
    stakes: float = 1  # how much the sequence mattered to the battle's result
    samples: list[Sample] = field(default_factory=list)
    cost: Estimate = field(default_factory=Estimate)

    @property
    def likely_cost(self) -> float:
        """The mean cost, drawn toward zero while the samples are few."""
        return self.cost.value * self.cost.samples / (self.cost.samples + _ZERO_WEIGHT)

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.played.first, self.alternative, self.cost)


class MistakeSearch:
    """Ranks the candidates. One that costs less than `min_cost` is not worth a player's time."""

    def __init__(self, min_cost: float) -> None:
        self.candidates: list[Candidate] = []
        self._min_cost = min_cost
        self._deviation = 0.0  # the standard deviation of all the samples

    def update_costs(self) -> None:
        """Estimate each candidate's cost anew from the samples that it has been given."""
        groups = without_luck([each.samples for each in self.candidates])
        self._deviation = pstdev([value for group in groups for value in group] or [0])
        for candidate, values in zip(self.candidates, groups, strict=True):
            candidate.cost = mean_of(values)

    def to_sample(self, count: int) -> list[Candidate]:
        """The candidates for the next round: none, if no other is likely to pass the proven."""
        proven = [each for each in self.shown() if each.mistake.is_proven]
        to_beat = min(map(_rank, proven))[-1] if len(proven) == MAX_CARDS else -math.inf
        hopeful = (
            each
            for each in self.candidates
            if not (each.mistake.is_proven and len(each.samples) >= _ENOUGH_IF_PROVEN)
            and self._possible_cost(each) >= self._min_cost
            and self._possible_cost(each) * each.stakes >= to_beat
        )
        return sorted(hopeful, key=lambda each: -self._possible_cost(each) * each.stakes)[:count]

    def to_confirm(self) -> list[Candidate]:
        """The candidates that look costliest and are not yet proven, for the last rounds."""
        likely = self.shown(provisional=True)
        return [each for each in likely if not each.mistake.is_proven]

    def shown(self, *, provisional: bool = False) -> list[Candidate]:
        """The candidates to show, the costliest first. Provisional ones need only look costly."""
        worth_showing = (
            each
            for each in self.candidates
            if each.likely_cost >= self._min_cost and (provisional or each.cost.z_score > 1)
        )
        return sorted(worth_showing, key=_rank, reverse=True)[:MAX_CARDS]

    def _possible_cost(self, candidate: Candidate) -> float:
        """An upper confidence bound on a candidate's cost."""
        if not candidate.samples:
            return max(self._min_cost, _OPTIMISM * self._deviation)
        count = _ZERO_WEIGHT + len(candidate.samples)
        return candidate.likely_cost + _OPTIMISM * self._deviation / math.sqrt(count)


def _rank(candidate: Candidate) -> tuple[bool, float]:
    return candidate.mistake.is_proven, candidate.likely_cost * candidate.stakes
