"""Which goes deserve more rollouts, and which are shown.

Every go gets a glance: a few short rollouts against the general's way. Those that look worst have
also had the worst luck in that, so a glance only says where to look. Trials under fresh dice then
go, a round at a time, to the goes that may yet prove costliest, and only trials can blame one.
"""

import math
from dataclasses import dataclass, field
from itertools import islice
from statistics import pstdev

from skirmish.coach.history import Go
from skirmish.coach.review.control_variates import Sample, steadied
from skirmish.coach.review.findings import Mistake
from skirmish.coach.review.rollouts import Alternative
from skirmish.coach.scoring import Average

MAX_CARDS = 3
_ENOUGH = 60  # trials, to put a price on a go that is proven costly
_MOST_TRIALS = 192
_GLANCE = 8  # trials' worth of belief in what a glance showed
_DOUBT = 2  # glances' worth of belief that a go cost nothing
_OPTIMISM = 0.8  # standard errors


@dataclass(slots=True)
class Case:
    """A go that differs from the general's. A sample is how much better the general's way did."""

    go: Go
    better: Alternative
    stakes: float
    glances: list[Sample] = field(default_factory=list)
    trials: list[Sample] = field(default_factory=list)
    endings: list[tuple[float, float]] = field(default_factory=list)  # its own, and the general's
    glimpse: float = 0
    cost: Average = field(default_factory=Average)

    @property
    def likely_cost(self) -> float:
        tried = self.cost.samples
        return (_GLANCE * self.glimpse + tried * self.cost.mean) / (_GLANCE + tried)

    @property
    def suspect(self) -> Mistake:
        lost = Average.of([general - own for own, general in self.endings])
        chance = Average.of([own for own, _ in self.endings]).mean
        return Mistake(self.go.first, self.go.sketch, self.better, self.cost, lost, chance)


class MistakeSearch:
    """A cost below `trifle` is not worth a player's time."""

    def __init__(self, trifle: float) -> None:
        self.cases: list[Case] = []
        self._trifle = trifle
        self._spread = 0.0  # of one trial

    def weigh(self) -> None:
        """Take in the samples that the cases have been given."""
        glances = iter(steadied([each for case in self.cases for each in case.glances]))
        trials = steadied([each for case in self.cases for each in case.trials])
        self._spread, unread = pstdev(trials or [0]), iter(trials)
        for case in self.cases:
            case.glimpse = sum(islice(glances, len(case.glances))) / (len(case.glances) + _DOUBT)
            case.cost = Average.of(list(islice(unread, len(case.trials))))

    def likeliest(self, count: int) -> list[Case]:
        return sorted(self.cases, key=lambda case: -case.likely_cost * case.stakes)[:count]

    def to_try(self, count: int) -> list[Case]:
        """None, once no other go is likely to pass those that are proven."""
        proven = [case for case in self.shown() if case.suspect.is_proven]
        bar = min(map(_gravity, proven))[-1] if len(proven) == MAX_CARDS else -math.inf
        open_cases = (
            case
            for case in self.cases
            if len(case.trials) < (_ENOUGH if case.suspect.is_proven else _MOST_TRIALS)
            and (not case.trials or self._hope(case) >= self._trifle)
            and self._hope(case) * case.stakes >= bar
        )
        return sorted(open_cases, key=lambda case: -self._hope(case) * case.stakes)[:count]

    def shown(self, *, leads: bool = False) -> list[Case]:
        """The costliest first. With `leads`, those that only look costly fill the spare places."""
        cases = [
            case
            for case in self.cases
            if self._is_worth_showing(case.suspect) or (leads and case.likely_cost >= self._trifle)
        ]
        return sorted(cases, key=_gravity, reverse=True)[:MAX_CARDS]

    def _hope(self, case: Case) -> float:
        tried = case.cost.samples
        spread = case.cost.error * math.sqrt(tried) if tried > _GLANCE else self._spread
        return case.likely_cost + _OPTIMISM * spread / math.sqrt(_GLANCE + tried)

    def _is_worth_showing(self, suspect: Mistake) -> bool:
        leans = suspect.cost.is_above(0, 1) and suspect.cost.mean >= self._trifle
        return suspect.swings_the_battle or (leans and not suspect.is_vindicated)


def _gravity(case: Case) -> tuple[bool, float, float]:
    suspect = case.suspect
    swing = suspect.wins_lost.mean * suspect.swings_the_battle
    return suspect.is_proven, swing, case.likely_cost * case.stakes
