"""How a bot weighs one thing against another. The defaults were tuned by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Temper:
    """A shot's expected harm counts as 1."""

    fight: float = 1.0  # a charge's expected gain
    dash: float = 0.05  # any charge at all, as a share of the charger's worth
    follow_up: float = 0.6  # what friends who could join a charge would add
    crossfire: float = 0.1  # each friendly gun that a charge would rob of its target
    fear_of_shots: float = 0.7
    fear_of_charges: float = 0.7
    bravery: float = 0.5  # how much of the harm to a charger makes up for being charged
    fear_in_a_fight: float = 0.4  # of the dangers on the spot where it is fighting
    company: float = 0.6  # each friend that an enemy could attack instead
    haste: float = 0.12  # a turn's march toward the enemy, as a share of its worth
    impatience: float = 0.5  # more haste for each turn without an attack
    outgunned: float = 1.0  # more haste when the enemy shoots better
    duty: float = 0.5  # a turn's march toward an objective
    thorough: bool = False  # it tries more spots, and traces the enemy's lines too
