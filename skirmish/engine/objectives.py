"""The ways in which a scenario lets a side win (T8).

To add a kind of objective, write a subclass of `Objective` here and list it in `OBJECTIVES`.
Scenario files, the editor and the battle screen then offer it. Bots learn of it in `bots/goals.py`.
A new key also needs a field of `Objective` and of `ObjectiveFile`, and a row in the scenario
editor's `objectives_tab.py`. List the kind in docs/table.md and docs/files.md.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from skirmish.geometry.map import Edge
from skirmish.geometry.points import Polyline, within
from skirmish.geometry.region import enclosed_by
from skirmish.tabletop.figures import ROUTING, Figure
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted


class Progress(NamedTuple):
    """How an objective stands."""

    text: str
    winner: int | None = None  # the side that would win by it if the turn ended now


@dataclass(frozen=True, kw_only=True)
class Objective(ABC):
    """One way for a side to win. Each kind uses only the fields that its `keys` name."""

    kind: ClassVar[str]  # in scenario files
    title: ClassVar[str]
    summary: ClassVar[str]
    keys: ClassVar[tuple[str, ...]]  # a scenario must give the first, unless that is "turn"
    names_an_enemy: ClassVar[bool] = False  # whether `figure` is in the enemy's army
    waits_for_turn_end: ClassVar[bool] = True  # whether it can be won only as a turn ends
    needs_turn: ClassVar[bool] = False  # whether it makes no sense without a turn
    without_turn: ClassVar[str] = ""  # the editor's word for when it applies if it has no turn

    name: str = ""  # what the players call the area
    points: Polyline = ()  # the outline of the area
    turn: int | None = None  # the scenario's turn limit if None
    edge: Edge | None = None
    count: int = 1
    figure: str | None = None  # the name of an army's entry; None means any figure

    @abstractmethod
    def describe(self, turn: int | None, noun: str) -> str:
        """What the side must do, given the turn that it is due in and the word for a figure."""

    @abstractmethod
    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        """How the objective stands for the side that has it, given the turn that it is due in."""

    def lets_leave(self, table: AnyTable, figure: Figure[Any]) -> bool:
        """Whether a figure of the side leaves the table by choosing to stand where it is."""
        return False

    def concerns(self, figure: Figure[Any]) -> bool:
        return self.figure in (None, figure.profile.name)

    def subject_side(self, side: int) -> int:
        """The side whose figures the objective is about, given the side that has it."""
        return 1 - side if self.names_an_enemy else side

    def _living(self, table: AnyTable, side: int) -> int:
        return sum(map(self.concerns, table.survivors(self.subject_side(side))))


class Hold(Objective):
    kind, title, summary = "hold", "Hold ground", "Be alone in an area when a turn ends"
    keys = ("points", "name", "turn")
    without_turn = "Any"

    def describe(self, turn: int | None, noun: str) -> str:
        when = f"turn {turn}" if turn else "any turn"
        return f"hold {self.name or 'the marked area'} at the end of {when}"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        if turn and table.turn > turn:
            return Progress("too late")
        area = enclosed_by(self.points)
        present = {
            each.side
            for each in table.figures.values()
            if ROUTING not in each.marks and area.contains(each.at)
        }
        if present == {side}:
            return Progress("held", side if turn in (None, table.turn) else None)
        if side in present:
            return Progress("contested")
        return Progress("the enemy holds it" if present else "nobody there")


class Escape(Objective):
    kind, title, summary = "escape", "Escape", "Get figures off an edge"
    keys = ("edge", "count", "figure")
    waits_for_turn_end = False

    def describe(self, turn: int | None, noun: str) -> str:
        who = counted(self.count, noun)
        if self.figure:
            who = f"{self.count} × {self.figure}".removeprefix("1 × ")
        return f"get {who} off the {self.edge} edge"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        away = sum(self.lets_leave(table, each) for each in table.escaped(side))
        return Progress(f"{away} of {self.count} away", side if away >= self.count else None)

    def lets_leave(self, table: AnyTable, figure: Figure[Any]) -> bool:
        if self.edge is None or not self.concerns(figure):
            return False
        return within(table.map.depth(figure.at, self.edge), figure.radius)


class Kill(Objective):
    kind, title, summary = "kill", "Kill", "Bring down a named enemy"
    keys = ("figure",)
    names_an_enemy = True
    waits_for_turn_end = False

    def describe(self, turn: int | None, noun: str) -> str:
        return f"kill {self.figure}"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        left = self._living(table, side)
        return Progress(f"{left} left", None if left else side)


class Protect(Objective):
    kind, title, summary = "protect", "Protect", "Keep a figure alive; losing it loses the battle"
    keys = ("figure", "turn")
    without_turn = "Throughout"

    def describe(self, turn: int | None, noun: str) -> str:
        return f"keep {self.figure} alive" + (f" to the end of turn {turn}" if turn else "")

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        if not (left := self._living(table, side)):
            return Progress("0 alive", 1 - side)
        return Progress(f"{left} alive", side if table.turn == turn else None)


class Survive(Objective):
    kind, title, summary = "survive", "Survive", "Have a figure left when a turn ends"
    keys = ("turn",)
    needs_turn = True

    def describe(self, turn: int | None, noun: str) -> str:
        return f"last to the end of turn {turn}"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        won = table.turn == turn and table.armies[side]
        return Progress(f"turn {table.turn} of {turn}", side if won else None)


OBJECTIVES: dict[str, type[Objective]] = {
    each.kind: each for each in (Hold, Escape, Kill, Protect, Survive)
}
