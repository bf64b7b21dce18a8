"""Figures with their 95% intervals."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from skirmish.lab.balance.arena import Score
from skirmish.lab.tally import Z_95, share_of


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, error: float) -> "Estimate":
        return cls(float(value), float(value - Z_95 * error), float(value + Z_95 * error))

    @property
    def error(self) -> float:
        return (self.high - self.low) / (2 * Z_95)

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high


def mean_of(values: Sequence[float]) -> Estimate:
    """Of at least two."""
    return Estimate.around(fmean(values), stdev(values) / math.sqrt(len(values)))


def chance_of(scores: Sequence[Score]) -> Estimate:
    """Of winning. A draw counts half."""
    return Estimate(*share_of(sum(score.result for score in scores), len(scores)))
