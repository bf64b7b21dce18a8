"""The dice that the coach plays a position on with, and how it scores the result."""

from collections.abc import Hashable
from hashlib import blake2b
from typing import Any

from skirmish.bots.lookahead import Luck
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.figures import ROUTING, Figure


class SeededLuck(Luck):
    """Dice that depend on the seed alone, so that they agree in any process and in any order."""

    def face(self, roll: Roll, occasion: Hashable) -> int:
        digest = blake2b(repr((self.seed, occasion)).encode(), digest_size=8).digest()
        return 1 + int.from_bytes(digest) % roll.faces


def strength_of(figure: Figure[Any]) -> float:
    """A figure's cost by the share of its wounds that is left, and halved if it is routing."""
    return figure.cost * figure.wounds / figure.max_wounds / (2 if ROUTING in figure.marks else 1)


def strength(battle: AnyBattle, side: int) -> float:
    """The strength of a side's figures, with those that have escaped."""
    escaped = (gone.figure for gone in battle.departures if gone.fate == "escaped")
    return sum(strength_of(it) for it in (*battle.figures.values(), *escaped) if it.side == side)


def lead(battle: AnyBattle, side: int) -> float:
    """A side's strength less its enemy's."""
    return strength(battle, side) - strength(battle, 1 - side)


def has_objectives(scenario: Scenario) -> bool:
    return any(side.objectives for side in scenario.sides)


def strength_with_objectives(battle: AnyBattle, side: int) -> float:
    """A side's strength, which is nothing if it has lost a battle for objectives."""
    has_lost = battle.outcome and battle.outcome.winner == 1 - side
    return 0 if has_lost and has_objectives(battle.scenario) else strength(battle, side)
