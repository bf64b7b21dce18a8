"""How a side's dice compare with their exact expectation."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from skirmish.tabletop.events import Rolled

_WORDS = ((0.05, "Cursed"), (0.25, "Unlucky"), (0.75, "Even"), (0.95, "Lucky"))
_DIGITS = 10  # of a rank, which drops the Fourier transform's rounding errors


@dataclass(frozen=True, slots=True)
class Luck:
    rolls: int
    passed: int
    expected: float
    rank: float  # the share of tries at the same rolls that would pass fewer, ties counting half

    @property
    def surplus(self) -> float:
        return self.passed - self.expected

    @property
    def word(self) -> str:
        return next((word for limit, word in _WORDS if self.rank < limit), "Charmed")

    @property
    def text(self) -> str:
        if not self.rolls:
            return "No rolls to pass"
        return (
            f"{self.word} dice: passed {self.passed} of {self.rolls}, {self.expected:.1f} expected"
        )


def luck_of(rolls: Iterable[Rolled]) -> Luck:
    """Only a roll that could pass or fail counts."""
    tests = [
        (roll.chance, roll.passed)
        for roll in rolls
        if roll.chance is not None and 0 < roll.chance < 1 and roll.passed is not None
    ]
    passed = sum(result for _, result in tests)
    spread = _spread([chance for chance, _ in tests])
    rank = abs(round(float(spread[:passed].sum() + spread[passed] / 2), _DIGITS))
    return Luck(len(tests), passed, math.fsum(chance for chance, _ in tests), rank)


def _spread(chances: list[float]) -> NDArray[np.float64]:
    """The chance of each number of passes. Convolving roll by roll is slow for a long battle."""
    size = len(chances) + 1
    transform = np.ones(size // 2 + 1, complex)
    for chance, rolls in Counter(chances).items():
        transform *= np.fft.rfft((1 - chance, chance), size) ** rolls
    return np.fft.irfft(transform, size)
