"""What happened. The log, the animation and the replay read these, and run no rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from skirmish.geometry.points import Point, Polyline
from skirmish.tabletop.figures import Figure


@dataclass(frozen=True, slots=True)
class Rolled:
    purpose: str
    side: int
    dice: tuple[int, ...]
    figure: str | None = None
    target: str | None = None
    needs: int | None = None
    passed: bool | None = None
    chance: float | None = None  # of passing, to weigh a side's luck


@dataclass(frozen=True, slots=True)
class Travel:
    figure: str
    path: Polyline


@dataclass(frozen=True, slots=True)
class Strike:
    kind: Literal["shot", "blow", "heal"]
    figure: str
    target: str
    wounds: int = 0  # that it dealt to the enemy in all
    center: Point | None = None  # of its blast
    diameter: float = 0


@dataclass(frozen=True, slots=True)
class Report:
    """An event in the terms that all games share."""

    title: str
    detail: str = ""  # may have several lines
    side: int | None = None
    rule: str = ""  # its number in the manual, such as "F17"
    figures: tuple[str, ...] = ()  # those that it is about
    rolls: tuple[Rolled, ...] = ()
    moves: tuple[Travel, ...] = ()
    strikes: tuple[Strike, ...] = ()

    def report(self) -> "Report":
        return self

    def victims(self, strike: Strike) -> set[str]:
        """Those whom one of its strikes hit, and who did not save."""
        passed = [roll for roll in self.rolls if roll.passed]
        hit = {roll.target for roll in passed if roll.figure == strike.figure and roll.target}
        saved = {roll.figure for roll in passed if roll.purpose == "save"}
        return (hit or ({strike.target} if strike.wounds else set())) - saved


class Event(Protocol):
    """A game's own record of something. It is put into words only when somebody reads it."""

    def report(self) -> Report: ...


class JournalLine(NamedTuple):
    """A line of a battle's journal."""

    turn: int
    phase: str
    event: Event
    changes: Mapping[str, Figure[Any] | None]  # since the line before; None has left the table


class Modifier(NamedTuple):
    amount: int
    reason: str

    def __str__(self) -> str:
        return f"{self.amount:+} {self.reason}".replace("-", "−", 1 if self.amount < 0 else 0)
