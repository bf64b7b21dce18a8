"""How keen a side is to close with the enemy, in any game."""

from typing import NamedTuple

from skirmish.bots.goals import Goals
from skirmish.engine.battle import AnyBattle


class Urgency(NamedTuple):
    """What makes a side keener to close. It grows with time, so that battles come to an end."""

    per_quiet_turn: float  # for each turn since the last attack
    late_turn: int  # each turn after this one adds a third
    grace: int = 0  # how many quiet turns in a row do not count
    opening_turns: int = 0  # how many turns at the start do not count as quiet
    per_turn: float = 0
    outgunned: float = 0  # for having less firepower than the enemy
    deadline: float = 2  # the factor if there is a turn limit, or the enemy has an objective
    waiting: float = 1  # the factor for a side that wins by waiting, unless the enemy can escape
    waits_if_outgunned: bool = True

    def of(self, battle: AnyBattle, goals: Goals, side: int, outgunned_by: float = 0) -> float:
        """A side's urgency, which starts at about 1. `outgunned_by` runs from -1 to 1."""
        quiet_turns = battle.turn - max(battle.last_attack, self.opening_turns) - 1
        urgency = (1 + self.per_quiet_turn * max(0, quiet_turns - self.grace)) ** 2
        urgency *= 1 + self.outgunned * max(-0.5, outgunned_by)
        urgency *= 1 + self.per_turn * (battle.turn - 1) + max(0, battle.turn - self.late_turn) / 3
        may_wait = self.waits_if_outgunned or outgunned_by < 0
        if goals.all and may_wait and goals.turns_to_wait(side):
            return urgency * (1 if goals.must_chase(side) else self.waiting)
        return urgency * (self.deadline if battle.scenario.turn_limit or goals.of(1 - side) else 1)
