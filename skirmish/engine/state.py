"""A battle at one moment, as frozen data."""

from dataclasses import dataclass
from typing import Any

from skirmish.geometry.map import Map
from skirmish.tabletop.figures import Departure, Figure
from skirmish.tabletop.items import Items


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a battle ended."""

    winner: int | None  # None is a draw
    reason: str  # for programs, such as "army-morale"
    text: str  # for players
    turns: int

    def result_for(self, side: int) -> float:
        """A side's result: 1 for a win, a half for a draw and 0 for a loss."""
        return 0.5 if self.winner is None else float(self.winner == side)


@dataclass(frozen=True, slots=True)
class State:
    """All that is needed to play a battle on from the first step of its agenda."""

    figures: tuple[Figure[Any], ...]
    notes: Any  # what the game remembers besides figures: an instance of its `notes_type`
    agenda: tuple[str, ...]  # the steps left in this turn
    phase: str = "deployment"
    turn: int = 0
    acting: int = 0  # the side that is moving or attacking
    departures: tuple[Departure, ...] = ()
    last_attack: int = 0  # the turn from which a stalemate is counted (T9)
    last_turn: int = 60  # the turn after which the battle is a stalemate anyway
    outcome: Outcome | None = None
    map: Map | None = None  # None while it is still the scenario's
    items: Items | None = None  # None at the start, when they are the scenario's
