"""How much a veteran cares about each thing. The numbers were tuned on generated armies."""

from math import inf
from typing import NamedTuple

from skirmish.bots.army_plan import Thresholds
from skirmish.bots.urgency import Urgency


class Weights(NamedTuple):
    """Unless a line says otherwise, 1 counts as much as the harm of a blow struck this turn."""

    # What a figure is worth
    attack_share: float = 0.18  # the share of its worth that is its attack; the rest is its cost
    wounded_worth: float = 0.8  # the nearer to 1, the more of its worth a wounded figure keeps
    rout: float = 0.7  # the share of its worth that is lost by a morale test that it cannot pass
    army_morale: float = 15  # points, for a loss that forces a test of army morale

    # What a figure does from a spot
    shot: float = 1.8
    next_turn_shot: float = 0.5
    next_turn_blow: float = 0.07
    reply: float = 0.16  # the blow that it strikes if it is charged
    ganging_up: float = 0.1  # for each friend that already fights the same enemy
    healing: float = 0.95
    second_rank: float = 0.12  # for standing behind a friend with long reach, before a fight

    # What a figure suffers on a spot
    charged: float = 1.4
    shot_at: float = 1.5
    next_turn_attack: float = 0.85
    friend_spared: float = 0.58  # the harm that a friend avoids when this figure is attacked
    company: float = 0.16  # how much of the enemy's attention each friend takes
    crowding: float = 0.4  # for friends so near that one's death shakes the other
    blast: float = 1  # the factor on `crowding` for friends that one blast could cover
    near_own_edge: float = 0.17  # for standing where a rout would take it off the table
    at_table_edge: float = 0.35  # for having no room to give way
    good_ground: float = 0.08  # for cover or height, even with no enemy near

    # What a full move is worth, as a share of the harm that the figure does in a usual turn
    toward_enemy: float = 0.4
    toward_ward: float = 2
    toward_area: float = 0.6
    toward_exit: float = 1.5
    min_gain: float = 0.09  # a move that gains less is not made

    # The army's plan
    # Once battle is joined, figures do better by their own judgment than by pressing on.
    thresholds: Thresholds = Thresholds(fighting=inf, ready=0.75, patience=3, lead=3)
    attack_pull: float = 2  # the factor on `toward_enemy` once the army attacks
    attack_caution: float = 0.2  # and on the dangers of coming within the enemy's reach
    threat_to_ward: float = 4  # the factor on a blow at an enemy that threatens a ward
    screen: float = 0.5  # for the harm that a friend avoids behind this figure
    toward_post: float = 1  # like `toward_enemy`, for a place in a line or an attack on a flank
    urgency: Urgency = Urgency(
        per_quiet_turn=0.38, per_turn=0.3, late_turn=10, outgunned=0.9, waiting=0.1
    )
