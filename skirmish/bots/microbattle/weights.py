"""How much a bot cares about each thing. The numbers were tuned by self-play."""

from typing import NamedTuple

from skirmish.bots.army_plan import Thresholds
from skirmish.bots.urgency import Urgency


class Weights(NamedTuple):
    """Gains and losses are counted in units lost."""

    first_damage: float = 0.3  # the share of a unit that its first damage costs
    # The enemy's reply and the side's own next go, if it has the first or second half of the turn.
    reply: tuple[float, float] = (1.1, 0.38)
    next_go: tuple[float, float] = (0.45, 0.7)
    other_targets: float = 1.15  # how much an enemy's other targets excuse standing in its reach
    rally: float = 0.22  # for trying to rally
    choice: float = 0.2  # the share of its other attacks that a unit gains by having them
    toward_enemy: float = 0.015  # for each square
    damaged: float = 0.23  # the factor on `toward_enemy` for a unit that could rally
    luck: float = 0.25  # the least gain that the luck is spent on
    luck_near_morale: float = 0.17  # added for each army whose next loss would test its morale

    # The army's plan
    thresholds: Thresholds = Thresholds(fighting=0.25, ready=0.75, patience=2, lead=0.5)
    ahead_of_line: float = 0.08  # for each square, until the army attacks
    held_cover: float = 0.25  # for staying in cover while the army lets the enemy come
    attack_caution: float = 0.8  # the factor on `reply` once it does
    urgency: Urgency = Urgency(per_quiet_turn=0.35, grace=2, late_turn=24, deadline=1)
