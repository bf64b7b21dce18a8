"""How much a bot cares about each thing. The numbers were tuned by self-play."""

from typing import NamedTuple

from skirmish.bots.army_plan import Thresholds
from skirmish.bots.urgency import Urgency


class Weights(NamedTuple):
    """Unless a line says otherwise, 1 counts as much as the expected harm of a shot."""

    # What a charge gains
    fight: float = 1.0
    unarmed_charge: float = 0.2  # for any charge by a figure with no gun, as a share of its worth
    follow_up: float = 0.35  # for what friends who could join the fight would add
    lost_target: float = 0.07  # against it, for each friendly gun that could have shot the enemy

    # What a figure suffers on a spot
    shot_at: float = 0.7
    charged: float = 0.55
    harm_to_charger: float = 0.6  # how much of the harm to a charger makes up for being charged
    danger_in_fight: float = 0.4  # the share of the other dangers that counts while it is fighting
    company: float = 0.35  # for each friend that an enemy could attack instead

    # What a full move is worth, as a share of the figure's worth
    toward_enemy: float = 0.07
    unarmed: float = 3.5  # the factor on `toward_enemy` for a figure with no gun
    toward_objective: float = 0.25
    toward_exit: float = 0.75

    # The army's plan
    thresholds: Thresholds = Thresholds(fighting=0.25, ready=0.75, patience=2)
    attack_pull: float = 1.5  # the factor on `toward_enemy` for a figure with no gun in an attack
    attack_caution: float = 0.3  # and on the dangers that it sees
    urgency: Urgency = Urgency(
        per_quiet_turn=0.8,
        opening_turns=2,
        late_turn=8,
        outgunned=0.7,
        waiting=0.25,
        waits_if_outgunned=False,
    )
