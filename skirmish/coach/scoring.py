"""The dice that the coach plays a position on with, and how it scores the result."""

from collections.abc import Hashable
from hashlib import blake2b

from skirmish.bots.lookahead import Luck
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.figures import ROUTING


class SeededLuck(Luck):
    """Dice that depend on the seed alone, so that they agree in any process and in any order."""

    def face(self, roll: Roll, occasion: Hashable) -> int:
        digest = blake2b(repr((self.seed, occasion)).encode(), digest_size=8).digest()
        return 1 + int.from_bytes(digest) % roll.faces


def strength(battle: AnyBattle, side: int) -> float:
    """The cost of a side's figures, each by the share of its wounds left, and halved if routing."""
    escaped = (gone.figure for gone in battle.departures if gone.fate == "escaped")
    return sum(
        each.cost * each.wounds / each.max_wounds / (2 if ROUTING in each.marks else 1)
        for each in (*battle.figures.values(), *escaped)
        if each.side == side
    )


def lead(battle: AnyBattle, side: int) -> float:
    """A side's strength less its enemy's."""
    return strength(battle, side) - strength(battle, 1 - side)


def has_objectives(scenario: Scenario) -> bool:
    return any(side.objectives for side in scenario.sides)


def strength_with_objectives(battle: AnyBattle, side: int) -> float:
    """A side's strength, which is nothing if it has lost a battle for objectives."""
    has_lost = battle.outcome and battle.outcome.winner == 1 - side
    return 0 if has_lost and has_objectives(battle.scenario) else strength(battle, side)


def lead_with_objectives(battle: AnyBattle, side: int) -> float:
    return strength_with_objectives(battle, side) - strength_with_objectives(battle, 1 - side)
