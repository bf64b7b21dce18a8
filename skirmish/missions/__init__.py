"""The mission generator: a new scenario for an army, about as hard as the player asks."""

from skirmish.missions.generator import (
    DIFFICULTIES,
    Difficulty,
    Mission,
    generate_mission,
    random_player_army,
)
from skirmish.missions.kinds import KINDS

__all__ = [
    "DIFFICULTIES",
    "KINDS",
    "Difficulty",
    "Mission",
    "generate_mission",
    "random_player_army",
]
