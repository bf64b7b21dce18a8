"""How a bot weighs one thing against another. The defaults come from trials in self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Temper:
    """A shot's expected harm counts as 1."""

    fight: float = 1.0  # a charge's expected gain
    dash: float = 0.2  # any charge by a figure with no gun, as a share of its worth
    follow_up: float = 0.5  # what friends who could join a charge would add
    crossfire: float = 0.1  # each friendly gun that a charge would rob of its target
    fear_of_shots: float = 0.7
    fear_of_charges: float = 0.7
    bravery: float = 0.6  # how much of the harm to a charger makes up for being charged
    fear_in_a_fight: float = 0.3  # of the dangers on the spot where it is fighting
    company: float = 0.5  # each friend that an enemy could attack instead
    haste: float = 0.12  # a turn's march toward the enemy, as a share of its worth
    unarmed: float = 2.0  # times the haste, for a figure with no gun
    impatience: float = 0.8  # more haste for each turn without an attack
    outgunned: float = 1.0  # more haste when the enemy shoots better
    duty: float = 0.5  # a turn's march toward an objective
