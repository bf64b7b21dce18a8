"""How much a veteran cares about each thing. Play on generated armies chose the numbers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)  # hashed by identity, which is quick
class Weights:
    """Unless a line says otherwise, 1 counts as much as the harm of a blow struck this turn."""

    # What a figure is worth
    menace: float = 0.22  # the share of its worth that is its attack, the rest being its cost
    finishing: float = 0.8  # the nearer to 1, the more it keeps of its worth when wounded
    panic: float = 0.7  # of its worth, lost when it tests morale with no hope of standing
    breaking: float = 15  # points, for a loss that forces a test of army morale

    # What it does from a spot
    shot: float = 1.35
    next_shot: float = 0.5
    next_blow: float = 0.07
    reply: float = 0.16  # the blow that it gets if it is charged
    ganging: float = 0.1  # for each friend already on the same enemy
    healing: float = 0.75
    ranks: float = 0.12  # long reach that stands behind a friend before the fight

    # What it suffers there
    struck: float = 1
    charged: float = 1.1
    shot_at: float = 0.75
    next_turn: float = 0.58
    decoy: float = 0.52  # how much of the harm that it draws is harm that a friend is spared
    company: float = 0.16  # how much each friend nearby will share the enemy's attention
    crowding: float = 0.3  # friends so near that one's death shakes the other
    cornered: float = 0.12  # so near its own edge that a rout would end it
    sidelined: float = 0.35  # against the table's edge, with nowhere to give way
    ground: float = 0.08  # cover or height, for their own sake

    # Getting on with it
    haste: float = 0.4  # for each turn's march from the enemy
    urgency: float = 0.3  # more haste for each turn of the battle
    impatience: float = 0.3  # more haste for each turn without an attack
    outgunned: float = 0.9  # more haste when the enemy has the better shooting
    stillness: float = 0.09  # a move must gain this share of a usual turn's attack
