"""Estimating from a few battles how the player's chance falls as the enemy grows."""

from collections.abc import Iterable, Sequence
from math import pi, sqrt

import numpy as np

from skirmish.tabletop.events import Rolled

# The curves that are weighed. Strengths are on a scale of natural logarithms.
_OFFSETS = np.linspace(-1.8, 1.8, 145)[:, None, None]  # of the even strength from its first guess
_STEEPNESSES = np.array([1.5, 3, 4.5, 6, 8, 11])[:, None]  # in log odds for a unit of strength
_LUCK_EFFECTS = np.array([0.6, 1.2, 2, 3])  # in log odds for a standard deviation of luck
_USUAL_OFFSET = 0.3
_UPSETS = 0.01  # the share of battles that go either way, whatever the strengths


class ChanceCurve:
    """A Bayesian fit of the player's chance, as a logistic curve of enemy strength and luck.

    A strength is the enemy's worth divided by the player's. Allowing for luck makes each battle
    tell more: a win with poor dice means a weaker enemy than a win with good ones.
    """

    def __init__(self, strengths: Sequence[float], guess: float) -> None:
        advantages = np.log(guess / np.array(strengths))[:, None, None, None] + _OFFSETS
        self._log_odds = advantages * _STEEPNESSES
        self._chances = _logistic(self._log_odds)
        prior = (1 + (_OFFSETS / _USUAL_OFFSET) ** 2 / 3) ** -2  # Student's t, for odd armies
        self._weights = prior * np.ones((len(_STEEPNESSES), len(_LUCK_EFFECTS)))

    def add(self, index: int, result: float, luck: float) -> None:
        """Count a battle against one of the strengths. A win is 1, a draw 0.5 and a loss 0."""
        # For given luck the curve is steeper, by this much, than it is averaged over all luck.
        steepening = np.sqrt(1 + pi * _LUCK_EFFECTS**2 / 8)
        chances = _logistic(self._log_odds[index] * steepening + _LUCK_EFFECTS * luck)
        self._weights *= chances**result * (1 - chances) ** (1 - result)

    def nearest(self, target: float) -> tuple[int, float]:
        """The index of the strength whose chance is nearest to a target, and that chance."""
        weights = self._weights.sum(axis=2, keepdims=True) / self._weights.sum()
        chances = (self._chances * weights).sum(axis=(1, 2, 3))
        index = int(np.abs(chances - target).round(9).argmin())  # rounded, to repeat on any machine
        return index, float(chances[index])


def first_side_luck(rolls: Iterable[Rolled]) -> float:
    """How far some rolls favored the first side, in standard deviations."""
    surplus = variance = 0.0
    for roll in rolls:
        if roll.chance is not None and roll.passed is not None:
            surplus += (roll.passed - roll.chance) * (-1 if roll.side else 1)
            variance += roll.chance * (1 - roll.chance)
    return surplus / sqrt(variance) if variance else 0


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray(_UPSETS + (1 - 2 * _UPSETS) / (1 + np.exp(-log_odds)))
