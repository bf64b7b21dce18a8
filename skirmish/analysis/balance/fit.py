"""From battles' margins to what each step of the price list is worth.

An army's strength is taken to be the sum of its steps' worths, and a battle's margin to be in
proportion to one army's lead in strength, as a share of their mean. Worths are scaled so that the
average army is worth what it costs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_ROUNDS = 4  # the mean strengths depend on the worths, so the regression is repeated
_SURE = 3  # standard errors by which more points must be seen to win


class Sample(NamedTuple):
    """One battle: how often each army has each step, and the margin for the first."""

    one: np.ndarray
    other: np.ndarray
    margin: float


class Fit(NamedTuple):
    worths: np.ndarray
    errors: np.ndarray  # standard errors


def fit(samples: Sequence[Sample], listed: np.ndarray, doubt: np.ndarray) -> Fit | None:
    """None if the battles are too few to tell anything.

    Before any battle, the worths are taken for the `listed` prices, with the covariance `doubt`.
    """
    if len(samples) < 2 * len(listed):
        return None
    one, other, margins = (np.array(column) for column in zip(*samples, strict=True))
    means = (one + other) / 2
    budget = means.mean(axis=0) @ listed
    if not budget:
        return None
    average = means.mean(axis=0) / budget
    worths, slope, noise = listed, 1.0, margins.var() + 1e-9
    for _ in range(_ROUNDS):
        leads = (one - other) / np.maximum(means @ worths, budget / 4)[:, None]
        belief = np.linalg.inv(doubt) / slope**2
        covariance = np.linalg.inv(leads.T @ leads / noise + belief)
        effects = covariance @ (leads.T @ margins / noise + belief @ listed * slope)
        slope = average @ effects
        if slope < _SURE * np.sqrt(average @ covariance @ average):
            return None
        worths = effects / slope
        noise = ((margins - leads @ effects) ** 2).sum() / (len(margins) - len(listed)) + 1e-9
    scaling = (np.eye(len(listed)) - np.outer(worths, average)) / slope
    return Fit(worths, np.sqrt(np.diag(scaling @ covariance @ scaling.T)))
