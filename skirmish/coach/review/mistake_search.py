"""Choosing which sequences of decisions get more rollouts, and which are shown as mistakes.

Every sequence is first screened with a few quick rollouts. Those that look worst have also had
the worst luck in them, so screening only says where to look. Longer rollouts with new dice then go,
a round at a time, to those that may prove costliest. Only these can prove a mistake.
"""

import math
from dataclasses import dataclass, field
from itertools import islice
from statistics import pstdev

from skirmish.analysis.estimates import Estimate, mean_of
from skirmish.coach.history import DecisionSequence
from skirmish.coach.review.alternatives import Alternative
from skirmish.coach.review.control_variates import Sample, without_luck
from skirmish.coach.review.mistake import Mistake

MAX_CARDS = 3
_MAX_SAMPLES, _MAX_SAMPLES_IF_PROVEN = 192, 60
_SCREENING_WEIGHT = 8  # the number of samples that a candidate's screening counts as
_ZERO_WEIGHT = 2  # screening samples of no cost that are added to a candidate's own
_OPTIMISM = 0.8  # standard errors


@dataclass(slots=True)
class Candidate:
    """A sequence that may be a mistake. Each sample is the lead that its alternative gained."""

    played: DecisionSequence
    alternative: Alternative
    stakes: float  # how much the sequence mattered to the battle's result
    screening: list[Sample] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    results: list[tuple[float, float]] = field(default_factory=list)  # as played, and otherwise
    screened_cost: float = 0
    cost: Estimate = field(default_factory=Estimate)

    @property
    def likely_cost(self) -> float:
        """The mean cost that its screening and its samples show together."""
        total = _SCREENING_WEIGHT * self.screened_cost + self.cost.samples * self.cost.value
        return total / (_SCREENING_WEIGHT + self.cost.samples)

    @property
    def mistake(self) -> Mistake:
        wins_lost = mean_of([other - own for own, other in self.results])
        chance = mean_of([own for own, _ in self.results]).value
        played = self.played
        return Mistake(played.first, played.sketch, self.alternative, self.cost, wins_lost, chance)


class MistakeSearch:
    """Ranks the candidates. One that costs less than `min_cost` is not worth a player's time."""

    def __init__(self, min_cost: float) -> None:
        self.candidates: list[Candidate] = []
        self._min_cost = min_cost
        self._deviation = 0.0  # the standard deviation of all the samples

    def update_costs(self) -> None:
        """Estimate each candidate's cost anew from the samples that it has been given."""
        screening = iter(without_luck([one for each in self.candidates for one in each.screening]))
        values = without_luck([one for each in self.candidates for one in each.samples])
        self._deviation, samples = pstdev(values or [0]), iter(values)
        for each in self.candidates:
            count = len(each.screening)
            each.screened_cost = sum(islice(screening, count)) / (count + _ZERO_WEIGHT)
            each.cost = mean_of(list(islice(samples, len(each.samples))))

    def likeliest(self, count: int) -> list[Candidate]:
        return sorted(self.candidates, key=lambda each: -each.likely_cost * each.stakes)[:count]

    def to_sample(self, count: int) -> list[Candidate]:
        """The candidates for the next round: none, if no other is likely to pass the proven."""
        proven = [each for each in self.shown() if each.mistake.is_proven]
        to_beat = min(map(_rank, proven))[-1] if len(proven) == MAX_CARDS else -math.inf
        hopeful = (
            each
            for each in self.candidates
            if len(each.samples)
            < (_MAX_SAMPLES_IF_PROVEN if each.mistake.is_proven else _MAX_SAMPLES)
            and (not each.samples or self._possible_cost(each) >= self._min_cost)
            and self._possible_cost(each) * each.stakes >= to_beat
        )
        return sorted(hopeful, key=lambda each: -self._possible_cost(each) * each.stakes)[:count]

    def shown(self, *, provisional: bool = False) -> list[Candidate]:
        """The candidates to show, the costliest first. Provisional ones need only look costly."""
        worth_showing = (
            each
            for each in self.candidates
            if self._is_supported(each.mistake)
            or (provisional and each.likely_cost >= self._min_cost)
        )
        return sorted(worth_showing, key=_rank, reverse=True)[:MAX_CARDS]

    def _possible_cost(self, candidate: Candidate) -> float:
        """An upper confidence bound on a candidate's cost."""
        count = candidate.cost.samples
        is_known = count > _SCREENING_WEIGHT
        deviation = candidate.cost.error * math.sqrt(count) if is_known else self._deviation
        return candidate.likely_cost + _OPTIMISM * deviation / math.sqrt(_SCREENING_WEIGHT + count)

    def _is_supported(self, mistake: Mistake) -> bool:
        seems_costly = mistake.cost.z_score > 1 and mistake.cost.value >= self._min_cost
        return mistake.lowers_chance or (seems_costly and not mistake.raises_chance)


def _rank(candidate: Candidate) -> tuple[bool, float, float]:
    mistake = candidate.mistake
    wins_lost = mistake.wins_lost.value if mistake.lowers_chance else 0
    return mistake.is_proven, wins_lost, candidate.likely_cost * candidate.stakes
