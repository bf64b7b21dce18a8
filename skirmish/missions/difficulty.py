"""Estimating from a few battles how the player's chance falls as the enemy grows."""

from collections.abc import Sequence

import numpy as np

_SPREAD = 0.4  # of the first guess at an even enemy, as a natural logarithm of its strength
_EVEN_OFFSETS = np.linspace(-4, 4, 161) * _SPREAD
_STEEPNESSES = np.array([1.5, 3, 4.5, 6, 8, 11])  # in log odds for each unit of log strength
_UPSETS = 0.01  # the share of battles that go either way, whatever the strengths


class ChanceCurve:
    """A Bayesian fit of a logistic curve, over a grid of even strengths and steepnesses.

    A strength is the enemy's worth divided by the player's.
    """

    def __init__(self, strengths: Sequence[float], guess: float) -> None:
        advantage = np.log(guess / np.array(strengths))[:, None] + _EVEN_OFFSETS
        logistic = 1 / (1 + np.exp(-advantage[:, :, None] * _STEEPNESSES))
        self._curves = _UPSETS + (1 - 2 * _UPSETS) * logistic
        prior = np.exp(-0.5 * (_EVEN_OFFSETS / _SPREAD) ** 2)
        self._weights = np.outer(prior, np.ones_like(_STEEPNESSES))

    def add(self, index: int, result: float) -> None:
        """Count a battle against one of the strengths. A win is 1, a draw 0.5 and a loss 0."""
        chances = self._curves[index]
        self._weights = self._weights * chances**result * (1 - chances) ** (1 - result)
        self._weights /= self._weights.sum()

    def nearest(self, target: float) -> tuple[int, float]:
        """The index of the strength whose chance is nearest to a target, and that chance."""
        chances = np.tensordot(self._curves, self._weights) / self._weights.sum()
        index = int(np.abs(chances - target).round(9).argmin())  # rounded, to repeat on any machine
        return index, float(chances[index])
