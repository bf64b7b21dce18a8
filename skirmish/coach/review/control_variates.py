"""Control variates: taking the dice's luck out of rollouts, so that half as many are needed.

A rollout records how far its dice beat their odds, which is zero on average. So any multiple of
that can be subtracted from its result without bias. A ridge regression finds the best multiples.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from skirmish.coach.scoring import SeededLuck
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll

_RIDGE = 12  # the penalty, as a number of samples in which luck made no difference


class Sample(NamedTuple):
    """A rollout's result, and the luck of its dice."""

    result: float
    luck: Mapping[Hashable, float]  # how far each kind of roll beat its odds

    def minus(self, other: "Sample") -> "Sample":
        kinds = {**self.luck, **other.luck}
        luck = {kind: self.luck.get(kind, 0) - other.luck.get(kind, 0) for kind in kinds}
        return Sample(self.result - other.result, luck)


class RecordedLuck(SeededLuck):
    """Dice that add up, in `totals`, how far each kind of roll in a battle beat its odds."""

    def __init__(self, seed: int, battle: AnyBattle) -> None:
        super().__init__(seed)
        self._battle = battle
        self.totals: dict[Hashable, float] = defaultdict(float)

    def face(self, roll: Roll, occasion: Hashable) -> int:
        face = super().face(roll, occasion)
        needs = min(max(1, roll.needs or roll.faces // 2 + 1), roll.faces + 1)
        luck = (face >= needs) - (roll.faces + 1 - needs) / roll.faces
        self.totals[roll.side, roll.purpose] += luck
        if figure := self._battle.figures.get(roll.figure or ""):
            self.totals[roll.side, roll.purpose, "by cost"] += luck * figure.cost
        if target := self._battle.figures.get(roll.target or ""):
            self.totals[roll.side, roll.purpose, "by target"] += (
                luck * target.cost / target.max_wounds
            )
        return face


def without_luck(groups: Sequence[Sequence[Sample]], weighted: bool = False) -> list[list[float]]:
    """Each group's results, less the part that luck explains by a fit to all the other samples.

    With `weighted`, luck counts for less in a group whose results vary less, as in a lost battle.
    """
    samples, sizes = [each for group in groups for each in group], list(map(len, groups))
    results = np.array([each.result for each in samples], dtype=float)
    ends = np.cumsum(sizes)[:-1]
    if kinds := list({kind: 0 for each in samples for kind, size in each.luck.items() if size}):
        luck = np.array([[each.luck.get(kind, 0) for kind in kinds] for each in samples])
        luck /= np.sqrt((luck**2).mean(axis=0))
        parts = [part for part in np.split(results, ends) if len(part)]
        centered = np.concatenate([part - part.mean() for part in parts])
        if weighted:
            luck *= np.concatenate([np.full(len(part), 2 * part.std()) for part in parts])[:, None]
        solver = np.linalg.solve(luck.T @ luck + _RIDGE * np.eye(len(kinds)), luck.T)
        leverage = (luck * solver.T).sum(axis=1)
        residuals = (centered - luck @ (solver @ centered)) / (1 - leverage)  # leave-one-out
        results += residuals - centered
    return [part.tolist() for part in np.split(results, ends)] if groups else []
