"""The events in a table's journal. The log, the animation and the replay read only these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from skirmish.geometry.map import Map
from skirmish.geometry.points import Point, Polyline
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.items import Item, ItemChanges, Items


@dataclass(frozen=True, slots=True)
class Rolled:
    """One roll that was made, such as a roll to hit."""

    purpose: str
    side: int
    dice: tuple[int, ...]
    figure: str | None = None
    target: str | None = None
    needs: int | None = None
    passed: bool | None = None
    chance: float | None = None  # the chance that it had of passing
    faces: int = 6  # of each die
    note: str = ""  # how several dice or a modifier make its score, such as "+1 helper = 5"


@dataclass(frozen=True, slots=True)
class Travel:
    """The path that a figure moved along."""

    figure: str
    path: Polyline


@dataclass(frozen=True, slots=True)
class Strike:
    """One attack or healing, as the window animates it."""

    kind: Literal["shot", "blow", "heal"]
    figure: str
    target: str
    wounds: int = 0  # the wounds that it dealt to enemies
    center: Point | None = None  # the center of its blast, if it has one
    diameter: float = 0


@dataclass(frozen=True, slots=True)
class Report:
    """An event in the terms that all games share."""

    title: str
    detail: str = ""  # may have several lines
    side: int | None = None
    rule: str = ""  # the number of a rule in the manual, such as "F17"
    figures: tuple[str, ...] = ()  # the ids of the figures that it is about
    rolls: tuple[Rolled, ...] = ()
    moves: tuple[Travel, ...] = ()
    strikes: tuple[Strike, ...] = ()

    def report(self) -> "Report":
        return self

    def victims(self, strike: Strike) -> set[str]:
        """The ids of the figures that one of the report's strikes hit, and that did not save."""
        passed = [roll for roll in self.rolls if roll.passed]
        hit = {roll.target for roll in passed if roll.figure == strike.figure and roll.target}
        saved = {roll.figure for roll in passed if roll.purpose == "save"}
        return (hit or ({strike.target} if strike.wounds else set())) - saved


class Event(Protocol):
    """Something that happened, in a game's own terms. It is put into words only when read."""

    def report(self) -> Report: ...


class JournalLine(NamedTuple):
    """An event, with when it happened and the figures that it changed."""

    turn: int
    phase: str
    event: Event
    changes: Mapping[str, Figure[Any] | None]  # by id; None for one that has left the table
    map: Map | None = None  # the map after the event, if the event changed it
    items: ItemChanges | None = None  # those that the event changed


def map_after(lines: Sequence[JournalLine], start: Map) -> Map:
    """The map as some lines of a journal leave it."""
    return next((line.map for line in reversed(lines) if line.map), start)


def items_after(lines: Sequence[JournalLine], start: Items) -> dict[str, Item]:
    """The items as some lines of a journal leave them."""
    items: dict[str, Item | None] = dict(start)
    for line in lines:
        if line.items:
            items |= line.items
    return {name: item for name, item in items.items() if item}


class Modifier(NamedTuple):
    amount: int
    reason: str

    def __str__(self) -> str:
        return f"{self.amount:+} {self.reason}".replace("-", "−", 1 if self.amount < 0 else 0)
