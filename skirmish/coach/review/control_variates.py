"""Taking the dice out of rollouts, so that about half as many prove the same thing.

A rollout notes how far its dice beat their odds, and that averages exactly nothing. So any multiple
of it can be taken off the result without bias, and the best multiples are found by regression.
These are control variates.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from skirmish.coach.scoring import FixedLuck
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll

_CAUTION = 12  # samples' worth of belief that a kind of roll is worth nothing


class Sample(NamedTuple):
    result: float
    breaks: Mapping[Hashable, float]  # by kind of roll, how far the dice beat their odds

    def without(self, other: "Sample") -> "Sample":
        kinds = {**self.breaks, **other.breaks}
        breaks = {kind: self.breaks.get(kind, 0) - other.breaks.get(kind, 0) for kind in kinds}
        return Sample(self.result - other.result, breaks)


class NotedLuck(FixedLuck):
    """Keeps the breaks of the dice that it rolls in a battle."""

    def __init__(self, seed: int, battle: AnyBattle) -> None:
        super().__init__(seed)
        self._battle = battle
        self.breaks: dict[Hashable, float] = defaultdict(float)

    def face(self, roll: Roll, occasion: Hashable) -> int:
        face = super().face(roll, occasion)
        needs = min(max(1, roll.needs or roll.faces // 2 + 1), roll.faces + 1)
        surprise = (face >= needs) - (roll.faces + 1 - needs) / roll.faces
        self.breaks[roll.side, roll.purpose] += surprise
        if figure := self._battle.figures.get(roll.figure or ""):
            self.breaks[roll.side, roll.purpose, "by cost"] += surprise * figure.cost
        if target := self._battle.figures.get(roll.target or ""):
            worth = target.cost / target.max_wounds
            self.breaks[roll.side, roll.purpose, "by target"] += surprise * worth
        return face


def steadied(samples: Sequence[Sample]) -> list[float]:
    """Each result less what its dice explain, by a fit to the other samples alone."""
    results = np.array([each.result for each in samples], dtype=float)
    kinds = list({kind: 0 for each in samples for kind, size in each.breaks.items() if size})
    if kinds:
        breaks = np.array([[each.breaks.get(kind, 0) for kind in kinds] for each in samples])
        breaks /= np.sqrt((breaks**2).mean(axis=0))
        fit = np.linalg.solve(breaks.T @ breaks + _CAUTION * np.eye(len(kinds)), breaks.T)
        own_say = (breaks * fit.T).sum(axis=1)
        results = (results - breaks @ (fit @ results)) / (1 - own_say)
    return list(map(float, results))
