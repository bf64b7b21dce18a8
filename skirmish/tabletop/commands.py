"""Commands: changes to a table that no rule asks for, such as a referee's.

A command is plain data, so it can be saved and sent. One that is refused changes nothing.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from skirmish.errors import Refusal
from skirmish.geometry.map import OUTWARD, nearest_edge
from skirmish.geometry.points import Point, inches
from skirmish.tabletop.armies import MAX_FIGURES, free_ids
from skirmish.tabletop.events import JournalLine, Report, Rolled, Travel
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.placing import check_room, set_down
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted

MAX_DICE = 30
MAX_FACES = 100


@dataclass(frozen=True)
class Command(ABC):
    kind: ClassVar[str]  # the command's name in a save
    changes_table: ClassVar[bool] = True  # False for one that only adds to the journal

    @abstractmethod
    def apply(self, table: AnyTable, actor: str) -> None:
        """Change the table and log it under the actor's name, or raise a `Refusal`."""


@dataclass(frozen=True)
class Place(Command):
    """Set a figure down anywhere that it fits."""

    kind = "place"
    figure: str
    at: Point

    def apply(self, table: AnyTable, actor: str) -> None:
        before = table.figure(self.figure)
        figure = table.put(set_down(table, before, self.at))
        travel = Travel(figure.id, (before.at, figure.at))
        _log(table, f"{actor} moves", figure, inches(math.dist(*travel.path)), travel)


@dataclass(frozen=True)
class Turn(Command):
    """Turn a figure on the spot. On a grid it takes the nearest of the four directions."""

    kind = "turn"
    figure: str
    facing: float  # radians clockwise from east

    def apply(self, table: AnyTable, actor: str) -> None:
        figure = table.figure(self.figure)
        if not math.isfinite(self.facing):
            raise Refusal(f"{figure.label} cannot face that way")
        edge = nearest_edge(self.facing)
        facing = OUTWARD[edge] if table.map.grid else math.remainder(self.facing, math.tau)
        turned = figure.changed(facing=facing)
        check_room(table, turned)
        _log(table, f"{actor} turns", table.put(turned), f"toward the {edge}")


@dataclass(frozen=True)
class Add(Command):
    """Put a new figure on the table."""

    kind = "add"
    side: int
    profile: Profile
    at: Point

    def apply(self, table: AnyTable, actor: str) -> None:
        figure = table.put(self.preview(table))
        _log(table, f"{actor} adds", figure, f"to {table.side_name(self.side)}")

    def preview(self, table: AnyTable) -> Figure[Any]:
        """The new figure as it would stand. Raises a `Refusal` if it cannot be added."""
        if self.side not in range(len(table.armies)):
            raise Refusal("A figure must join one of the sides")
        if len(table.armies[self.side]) >= MAX_FIGURES:
            raise Refusal(f"A side can have at most {MAX_FIGURES} figures")
        # An id or a label is never used twice, so that the log can tell every figure apart.
        known = {
            name: each for line in table.journal for name, each in line.changes.items() if each
        } | table.figures
        name = self.profile.name
        namesakes = sum(
            (each.side, each.profile.name) == (self.side, name) for each in known.values()
        )
        label = f"{name} {namesakes + 1}" if namesakes else name
        figure = table.new_figure(next(free_ids(self.side, known)), self.side, label, self.profile)
        return set_down(table, figure, self.at)


@dataclass(frozen=True)
class Remove(Command):
    """Take a figure off the table, as a loss or as if it had never been fielded."""

    kind = "remove"
    figure: str
    loss: bool = True

    def apply(self, table: AnyTable, actor: str) -> None:
        figure = table.figure(self.figure)
        table.remove(figure, "slain" if self.loss else None)
        detail = "as a loss" if self.loss else "not counted as a loss"
        _log(table, f"{actor} removes", figure, detail)


@dataclass(frozen=True)
class SetWounds(Command):
    """Set the number of wounds that a figure has left."""

    kind = "wounds"
    figure: str
    wounds: int

    def apply(self, table: AnyTable, actor: str) -> None:
        figure = table.figure(self.figure)
        if self.wounds < 1:
            raise Refusal(f"{figure.label} must keep a wound; remove it instead")
        if self.wounds > figure.max_wounds:
            raise Refusal(f"{figure.label} has only {counted(figure.max_wounds, 'wound')} in all")
        table.put(figure.changed(wounds=self.wounds))
        detail = f"{self.wounds} of {figure.max_wounds} left, from {figure.wounds}"
        _log(table, f"{actor} changes the wounds of", figure, detail)


@dataclass(frozen=True)
class SetMark(Command):
    """Give a figure a mark, or take the mark away."""

    kind = "mark"
    figure: str
    mark: str
    on: bool = True

    def apply(self, table: AnyTable, actor: str) -> None:
        figure, title = table.figure(self.figure), table.mark_title(self.mark)
        marks = figure.marks | {self.mark} if self.on else figure.marks - {self.mark}
        table.put(figure.changed(marks=marks))
        _log(table, f"{actor} {'marks' if self.on else 'clears a mark from'}", figure, title)


@dataclass(frozen=True)
class RollDice(Command):
    """Roll dice for a house rule. They depend on the seed and on the length of the journal."""

    kind = "roll"
    changes_table = False
    count: int = 1
    faces: int = 6
    side: int = 0
    seed: int = 0

    def apply(self, table: AnyTable, actor: str) -> None:
        if not (1 <= self.count <= MAX_DICE and 2 <= self.faces <= MAX_FACES):
            raise Refusal(f"Roll 1 to {MAX_DICE} dice, of 2 to {MAX_FACES} faces")
        random = Random(f"loose {self.seed} {len(table.journal)}")
        dice = tuple(1 + int(random.random() * self.faces) for _ in range(self.count))
        detail = " + ".join(map(str, dice)) + (f" = {sum(dice)}" if self.count > 1 else "")
        title = f"{actor} rolls {self.count}d{self.faces}"
        report = Report(title, detail, rolls=(Rolled("loose", self.side, dice, faces=self.faces),))
        # Pending changes belong to the attack that these dice may have interrupted.
        table.journal.append(JournalLine(table.turn, table.phase, report, {}))


COMMANDS: dict[str, type[Command]] = {
    each.kind: each for each in (Place, Turn, Add, Remove, SetWounds, SetMark, RollDice)
}


def _log(table: AnyTable, deed: str, figure: Figure[Any], detail: str, *moves: Travel) -> None:
    title = f"{deed} {figure.label}"
    table.emit(Report(title, detail, figure.side, figures=(figure.id,), moves=moves))
