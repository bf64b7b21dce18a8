"""The types of a MicroBattle and its units, and what the battle remembers besides them."""

from dataclasses import dataclass

from skirmish.engine.battle import Battle
from skirmish.rules.microbattle.profile import Options, UnitProfile
from skirmish.tabletop.figures import Figure

INACTIVE = "inactive"  # the mark of a unit that failed to activate (M11)
HALTED = "halted"  # the mark of a unit that rolled to move or to leave rough ground, and stayed put


@dataclass(frozen=True, slots=True)
class Notes:
    lucky: int | None = None  # the side that holds the luck (M3)
    first: int = 0  # the side with this turn's initiative
    morale_turns: tuple[int, int] = (0, 0)  # the turn of each side's last morale test, or 0
    judge: int | None = None  # the side whose player is asked for a modifier before each test (M2)


Unit = Figure[UnitProfile]
MicroBattle = Battle[UnitProfile, Options, Notes]
