"""Figures with their 95% intervals."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

Z_95 = 1.959964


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


def share_of(wins: float, games: int) -> Estimate:
    """Wilson's interval, which stays honest for few games and for shares near 0 or 1."""
    if not games:
        return Estimate(0, 0, 1)
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    low, high = ((wins + Z_95**2 / 2 + each) / (games + Z_95**2) for each in (-spread, spread))
    return Estimate(wins / games, max(0, low), min(1, high))
