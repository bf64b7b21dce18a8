"""Reserves: figures of an army that begin off the table, and arrive later (H3)."""

from dataclasses import dataclass
from typing import Any

from skirmish.geometry.map import Edge
from skirmish.geometry.points import Polyline
from skirmish.tabletop.figures import Figure


@dataclass(frozen=True, slots=True)
class Reserve:
    """Some figures of a side's army that arrive together.

    With neither a `turn` nor a `roll`, they come only when an event calls them.
    """

    name: str
    figures: tuple[str, ...]  # names of entries, labels or ids; one that fits nobody is ignored
    turn: int | None = None  # the turn in which they arrive, or first roll to
    roll: int | None = None  # what a die must show, each turn, for them to arrive
    edge: Edge | None = None  # the edge that they come from, if not their side's
    zone: Polyline = ()  # where they appear, if not along that edge

    @property
    def first_turn(self) -> int | None:
        """The first turn in which the reserve may arrive without an event."""
        return self.turn or (1 if self.roll else None)

    def includes(self, figure: Figure[Any]) -> bool:
        return self.names_any(figure.id, figure.label, figure.profile.name)

    def names_any(self, *names: str) -> bool:
        """Whether the reserve lists a figure by its id, its label or its entry's name."""
        return any(name in self.figures for name in names)

    def describe(self) -> str:
        """When the reserve arrives, such as "on a 4+ from turn 2"."""
        if self.roll:
            return f"on a {self.roll}+ " + (f"from turn {self.turn}" if self.turn else "each turn")
        return f"in turn {self.turn}" if self.turn else "when called"
