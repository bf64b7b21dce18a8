"""The types of a fantasy battle and its figures, and what the battle remembers besides them."""

from dataclasses import dataclass

from skirmish.engine.battle import Battle
from skirmish.rules.fantasy.profile import FantasyProfile, Options
from skirmish.tabletop.figures import Figure

# The plain and the special morale mark (F28). A dismayed figure is shaken too.
SHAKEN = "shaken"
DISMAYED = "dismayed"


@dataclass(frozen=True, slots=True)
class Notes:
    initiative: int | None = None  # the side that has it
    held: tuple[int, ...] = ()  # sides that move nothing more this turn
    # Each figure with long reach, paired with each enemy that it touched as the turn began (F23).
    touched: frozenset[tuple[str, str]] = frozenset()
    charged: frozenset[tuple[str, str]] = frozenset()  # pairs of a shooter and its charger (F22)

    @property
    def sides(self) -> tuple[int, int]:
        """The side with the initiative, then the other."""
        return (1, 0) if self.initiative else (0, 1)


FantasyFigure = Figure[FantasyProfile]
FantasyBattle = Battle[FantasyProfile, Options, Notes]
