"""How a bot weighs one thing against another. The numbers were found by self-play."""

from dataclasses import dataclass

from skirmish.bots.microbattle.arms import arms_of
from skirmish.rules.microbattle.battle import MicroBattle, Unit


@dataclass(frozen=True, slots=True)
class Temper:
    """Gains and losses are counted in units lost."""

    first_damage: float = 0.3  # as a share of a unit; the second costs the rest
    # On the enemy's reply and on its own next go, in the first and second halves of a turn.
    caution_first: float = 1.1
    caution_second: float = 0.38
    hope_first: float = 0.45
    hope_second: float = 0.7
    sharing: float = 1.15  # how much an enemy's other targets excuse standing in its reach
    rest: float = 0.22  # for trying to rally
    choice: float = 0.2  # the share of its other attacks that a unit gains by having them
    drive: float = 0.015  # for each square nearer to the enemy
    drive_damaged: float = 0.23  # the share of that which a damaged unit feels
    luck: float = 0.25  # the least gain that it is spent on
    luck_near_morale: float = 0.17  # and this much more for each army on the brink of its test

    @property
    def finish(self) -> float:
        """How much more the second damage is worth than the first."""
        return 1 / self.first_damage - 1

    def share(self, unit: Unit) -> float:
        """Of a unit's worth, that its next damage costs."""
        return self.first_damage if unit.wounds > 1 else 1 - self.first_damage

    def stake(self, unit: Unit) -> float:
        return arms_of(unit.profile).worth * self.share(unit)

    def impatience(self, battle: MicroBattle) -> float:
        """It grows in a lull and in a battle that drags, so that neither ends in stalemate."""
        return max(0, battle.turn - battle.last_attack - 3) + max(0, battle.turn - 20) / 6
