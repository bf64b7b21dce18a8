"""The Bayesian regression from battles' margins to what each step of the price list is worth.

An army's strength is modeled as the sum of its steps' worths. A battle's margin is proportional to
the difference of the two strengths, divided by their mean. Worths are scaled so that the average
army is worth what it costs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skirmish.analysis.estimates import Estimate

_ITERATIONS = 4  # the mean strengths depend on the worths, so the regression is repeated
_MIN_Z_SCORE = 3  # with which the battles must show that more points win


class Observation(NamedTuple):
    """One battle: how many times each army has each step, and the first army's margin."""

    army: np.ndarray
    enemy: np.ndarray
    margin: float


def fit_worths(
    battles: Sequence[Observation], listed: np.ndarray, prior: np.ndarray
) -> list[Estimate] | None:
    """Each step's worth, or None if the battles are too few to tell.

    Before any battle, the worths are taken to be the `listed` prices, with the covariance `prior`.
    """
    if len(battles) < 2 * len(listed):
        return None
    armies, enemies, margins = (np.array(column) for column in zip(*battles, strict=True))
    means = (armies + enemies) / 2
    budget = means.mean(axis=0) @ listed
    if not budget:
        return None
    average = means.mean(axis=0) / budget  # the steps that one point of an average army buys
    worths, slope, noise = listed, 1.0, margins.var() + 1e-9
    for _ in range(_ITERATIONS):
        leads = (armies - enemies) / np.maximum(means @ worths, budget / 4)[:, None]
        precision = np.linalg.inv(prior) / slope**2
        covariance = np.linalg.inv(leads.T @ leads / noise + precision)
        effects = covariance @ (leads.T @ margins / noise + precision @ listed * slope)
        slope = average @ effects
        if slope < _MIN_Z_SCORE * np.sqrt(average @ covariance @ average):
            return None
        worths = effects / slope
        noise = ((margins - leads @ effects) ** 2).sum() / (len(margins) - len(listed)) + 1e-9
    jacobian = (np.eye(len(listed)) - np.outer(worths, average)) / slope
    errors = np.sqrt(np.diag(jacobian @ covariance @ jacobian.T))
    return list(map(Estimate.around, worths, errors))
