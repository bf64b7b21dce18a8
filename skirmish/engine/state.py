"""A battle at one moment, as frozen data."""

import math
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from skirmish.engine.scenario import Profile
from skirmish.geometry.points import TOLERANCE, Point

P_co = TypeVar("P_co", bound=Profile, covariant=True)

# Marks that several games use. A token shows them, and a game may add its own.
MOVED = "moved"
ATTACKED = "attacked"
ROUTING = "routing"

Fate = Literal["slain", "fled", "escaped"]


@dataclass(frozen=True, slots=True)
class Figure(Generic[P_co]):
    id: str
    side: int
    label: str  # its profile's name, numbered if the army has several
    profile: P_co
    cost: int  # 1 in a game without points
    radius: float
    max_wounds: int
    wounds: int  # those it has left
    at: Point
    facing: float  # radians clockwise from east
    marks: frozenset[str] = frozenset()
    spent: float = 0  # of its move, this turn

    def gap(self, other: "Figure[Any]") -> float:
        """The distance between base edges (T3)."""
        return math.dist(self.at, other.at) - self.radius - other.radius

    def touches(self, other: "Figure[Any]") -> bool:
        return self.gap(other) <= TOLERANCE

    def changed(
        self,
        *,
        wounds: int | None = None,
        at: Point | None = None,
        facing: float | None = None,
        marks: frozenset[str] | None = None,
        spent: float | None = None,
    ) -> "Figure[P_co]":
        """A copy with new values. `dataclasses.replace` takes twice as long."""
        return Figure(
            self.id,
            self.side,
            self.label,
            self.profile,
            self.cost,
            self.radius,
            self.max_wounds,
            self.wounds if wounds is None else wounds,
            at or self.at,
            self.facing if facing is None else facing,
            self.marks if marks is None else marks,
            self.spent if spent is None else spent,
        )

    def marked(self, *marks: str) -> "Figure[P_co]":
        return self.changed(marks=self.marks.union(marks))


@dataclass(frozen=True, slots=True)
class Departure:
    figure: Figure[Any]
    turn: int
    fate: Fate

    @property
    def felled(self) -> bool:
        """Whether it counts as a kill. In some games a last wound routs it instead of slaying."""
        return self.fate == "slain" or self.figure.wounds <= 0


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: str  # for programs, such as "army-morale"
    text: str  # for players
    turns: int


@dataclass(frozen=True, slots=True)
class State:
    """A checkpoint: all that is needed to play on from the first step of the agenda."""

    figures: tuple[Figure[Any], ...]
    notes: Any  # what the game remembers: an instance of its frozen `notes_type`
    agenda: tuple[str, ...]
    phase: str = "deployment"
    turn: int = 0
    acting: int = 0  # the side whose go it is
    departures: tuple[Departure, ...] = ()
    last_attack: int = 0  # the turn from which a stalemate is counted (T9)
    last_turn: int = 60  # after which it is a stalemate anyway
    outcome: Outcome | None = None

    def __hash__(self) -> int:
        """Quick to work out, since bots look a state up for every move."""
        return hash((self.turn, self.phase, self.figures[0].at if self.figures else None))
