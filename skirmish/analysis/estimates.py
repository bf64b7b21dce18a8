"""Numbers that are estimated from samples, with their 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Self

Z_95 = 1.959964
MIN_SAMPLES = 12  # the spread of fewer samples cannot be trusted


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% interval. By default nothing is known."""

    value: float = 0
    low: float = -math.inf
    high: float = math.inf
    samples: int = 0  # 0 for the result of a regression

    @classmethod
    def around(cls, value: float, error: float, samples: int = 0) -> Self:
        """The estimate of a value with that standard error."""
        return cls(float(value), float(value - Z_95 * error), float(value + Z_95 * error), samples)

    @property
    def error(self) -> float:
        """The standard error."""
        return (self.high - self.low) / (2 * Z_95)

    @property
    def z_score(self) -> float:
        """How many standard errors the value lies above zero, or 0 if the samples are too few."""
        return self.value / max(self.error, 1e-9) if self.samples >= MIN_SAMPLES else 0

    def includes(self, value: float) -> bool:
        return self.low <= value <= self.high


def mean_of(samples: Sequence[float]) -> Estimate:
    count = len(samples)
    error = stdev(samples) / math.sqrt(count) if count > 1 else math.inf
    return Estimate.around(fmean(samples or [0]), error, count)


def share_of(wins: float, games: int) -> Estimate:
    """A share with Wilson's interval, which holds for few games and for shares near 0 or 1."""
    if not games:
        return Estimate(0, 0, 1)
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    low, high = ((wins + Z_95**2 / 2 + each) / (games + Z_95**2) for each in (-spread, spread))
    return Estimate(wins / games, max(0, low), min(1, high), games)
