"""Playing on under many rolls of the dice, and what that can and cannot tell."""

import math
from collections.abc import Hashable, Sequence
from hashlib import blake2b
from statistics import fmean, stdev
from typing import NamedTuple

from skirmish.bots.lookahead import Luck
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll
from skirmish.tabletop.figures import ROUTING

FEWEST = 12  # samples whose spread can be trusted


class FixedLuck(Luck):
    """Its dice depend on the seed alone, so that they agree in any process and in any order."""

    def face(self, roll: Roll, occasion: Hashable) -> int:
        digest = blake2b(repr((self.seed, occasion)).encode(), digest_size=8).digest()
        return 1 + int.from_bytes(digest) % roll.faces


class Average(NamedTuple):
    mean: float = 0
    error: float = math.inf  # the standard error of the mean
    samples: int = 0

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Average":
        count = len(samples)
        error = stdev(samples) / math.sqrt(count) if count > 1 else math.inf
        return cls(fmean(samples or [0]), error, count)

    def is_above(self, value: float, errors: float) -> bool:
        return self.samples >= FEWEST and self.mean - errors * self.error > value


def strength(battle: AnyBattle, side: int) -> float:
    """The cost of a side's figures, by the share of their wounds left. A router counts half."""
    away = (gone.figure for gone in battle.departures if gone.fate == "escaped")
    return sum(
        each.cost * each.wounds / each.max_wounds / (2 if ROUTING in each.marks else 1)
        for each in (*battle.figures.values(), *away)
        if each.side == side
    )


def lead(battle: AnyBattle, side: int) -> float:
    """A side's strength less its enemy's."""
    return strength(battle, side) - strength(battle, 1 - side)


def standing(battle: AnyBattle, side: int) -> float:
    """The lead, but for a battle with objectives, in which a beaten army's figures are no use."""
    winner = battle.outcome.winner if battle.outcome else None
    if winner is None or not any(each.objectives for each in battle.scenario.sides):
        return lead(battle, side)
    return strength(battle, winner) * (1 if winner == side else -1)
