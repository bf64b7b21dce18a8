"""What a fantasy battle remembers besides its figures, and short names for its types."""

from dataclasses import dataclass

from skirmish.engine.battle import Battle
from skirmish.rules.fantasy.profile import FantasyProfile, Options
from skirmish.tabletop.figures import Figure

# The plain and the special morale mark (F28). A dismayed figure is shaken too.
SHAKEN = "shaken"
DISMAYED = "dismayed"


@dataclass(frozen=True, slots=True)
class Notes:
    initiative: int | None = None
    held: tuple[int, ...] = ()  # sides that move nothing more this turn
    touched: frozenset[tuple[str, str]] = frozenset()  # long reach and foe, as the turn began (F23)
    charged: frozenset[tuple[str, str]] = frozenset()  # a shooter and its charger (F22)

    @property
    def sides(self) -> tuple[int, int]:
        """The side with the initiative, then the other."""
        return (1, 0) if self.initiative else (0, 1)


FantasyFigure = Figure[FantasyProfile]
FantasyBattle = Battle[FantasyProfile, Options, Notes]
