"""How a side's dice compare with their exact expectation."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from skirmish.tabletop.events import Rolled

_WORD_BELOW_RANK = {
    0.05: "Cursed",
    0.25: "Unlucky",
    0.75: "Even",
    0.95: "Lucky",
    math.inf: "Charmed",
}
_RANK_DIGITS = 10  # rounding to these drops the Fourier transform's errors


@dataclass(frozen=True, slots=True)
class LuckRating:
    rolls: int
    passed: int
    expected: float
    rank: float  # the chance that the same rolls pass fewer times, with ties counting half

    @property
    def surplus(self) -> float:
        return self.passed - self.expected

    @property
    def word(self) -> str:
        return next(word for rank, word in _WORD_BELOW_RANK.items() if self.rank < rank)

    @property
    def text(self) -> str:
        counts = f"passed {self.passed} of {self.rolls}, {self.expected:.1f} expected"
        return f"{self.word} dice: {counts}" if self.rolls else "No rolls to pass"


def luck_of(rolls: Iterable[Rolled]) -> LuckRating:
    """The luck of some rolls. Only those that could both pass and fail are counted."""
    chances, passed = [], 0
    for roll in rolls:
        if roll.chance is not None and 0 < roll.chance < 1 and roll.passed is not None:
            chances.append(roll.chance)
            passed += roll.passed
    distribution = _distribution(chances)
    rank = abs(round(float(distribution[:passed].sum() + distribution[passed] / 2), _RANK_DIGITS))
    return LuckRating(len(chances), passed, math.fsum(chances), rank)


def luck_by_purpose(rolls: Sequence[Rolled]) -> dict[str, LuckRating]:
    """The luck of each kind of roll that has any, the commonest kind first."""
    purposes = [name for name, _ in Counter(roll.purpose for roll in rolls).most_common()]
    ratings = {name: luck_of(roll for roll in rolls if roll.purpose == name) for name in purposes}
    return {name: rating for name, rating in ratings.items() if rating.rolls}


def _distribution(chances: list[float]) -> np.ndarray:
    """The chance of each number of passes. Convolving roll by roll is slow for a long battle."""
    size = len(chances) + 1
    transform = np.ones(size // 2 + 1, complex)
    for chance, rolls in Counter(chances).items():
        transform *= np.fft.rfft((1 - chance, chance), size) ** rolls
    return np.fft.irfft(transform, size)
