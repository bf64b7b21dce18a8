"""Commands: changes to a table that no rule asks for, such as any on the free table.

A command is plain data, so it can be saved and sent. One that is refused changes nothing.
`storage/saves/commands.py` lists the kinds.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from skirmish.errors import Refusal
from skirmish.geometry.map import OUTWARD, middle, nearest_edge, square_at
from skirmish.geometry.points import Polyline, length_of
from skirmish.tabletop.events import Report, Travel
from skirmish.tabletop.figures import ACTIVATED, FACE_DOWN, Figure
from skirmish.tabletop.placing import check_group
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import Figures, title_of
from skirmish.text import counted

MAX_MARK_LENGTH = 40


@dataclass(frozen=True)
class Command(ABC):
    kind: ClassVar[str]  # the command's name in a save
    changes_table: ClassVar[bool] = True  # False for one that changes no figure and no terrain

    @abstractmethod
    def apply(self, table: AnyTable, actor: str) -> None:
        """Change the table and log it under the actor's name, or raise a `Refusal`."""


@dataclass(frozen=True)
class Placement:
    """Where one figure goes, and how it faces there."""

    figure: str
    stops: Polyline  # its waypoints, and then where it ends; none if it only turns
    facing: float  # radians clockwise from east


@dataclass(frozen=True)
class MoveFigures(Command):
    """Move and turn some figures together. On a grid they keep to the squares."""

    kind = "move"
    placements: tuple[Placement, ...]

    def apply(self, table: AnyTable, actor: str) -> None:
        pairs = zip(self.placements, moved := self.preview(table), strict=True)
        travels = [
            Travel(new.id, (table.figures[new.id].at, *each.stops[:-1], new.at))
            for each, new in pairs
            if each.stops
        ]
        lengths = {each.figure: length_of(each.path) for each in travels}
        for figure in moved:
            # A game's rules count what is spent, and a referee's move is free.
            table.put(
                figure.changed(spent=figure.spent + lengths.get(figure.id, 0) * table.is_free)
            )
        if travels:
            detail = table.measures.text(max(lengths.values()))
            log_change(table, f"{actor} moves", moved, detail, *travels)
        else:
            log_change(
                table, f"{actor} turns", moved, f"toward the {nearest_edge(moved[0].facing)}"
            )

    def preview(self, table: AnyTable) -> Figures:
        """The figures as they would stand. Raises a `Refusal` if they cannot."""
        for each in self.placements:
            label = table.figure(each.figure).public_label
            if not math.isfinite(each.facing):
                raise Refusal(f"{label} cannot face that way")
            if not all(table.map.holds(stop, 0) for stop in each.stops):
                raise Refusal(f"{label} would not be wholly on the table")
        check_group(table, moved := self.arrivals(table))
        return moved

    def arrivals(self, table: AnyTable) -> Figures:
        """The figures as they would stand, whether or not they fit there."""
        figures, moved = chosen(table, [each.figure for each in self.placements]), []
        for figure, each in zip(figures, self.placements, strict=True):
            at, facing = (figure.at, *each.stops)[-1], math.remainder(each.facing, math.tau)
            if table.map.grid:
                at, facing = middle(square_at(at)), OUTWARD[nearest_edge(facing)]
            moved.append(figure.changed(at=at, facing=facing))
        return moved


@dataclass(frozen=True)
class Remove(Command):
    """Take figures off the table, as losses or as if they had never been fielded."""

    kind = "remove"
    figures: tuple[str, ...]
    loss: bool = True

    def apply(self, table: AnyTable, actor: str) -> None:
        for figure in (figures := chosen(table, self.figures)):
            table.remove(figure, "slain" if self.loss else None)
        detail = "as a loss" if self.loss else "not counted as a loss"
        log_change(table, f"{actor} removes", figures, detail)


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
        wording = "wounds" if self.wounds < figure.wounds else "heals"
        log_change(table, f"{actor} {wording}", [figure], detail * (not figure.is_face_down))


@dataclass(frozen=True)
class SetMark(Command):
    """Give figures a mark, or take the mark away. On a free table any word is a mark."""

    kind = "mark"
    figures: tuple[str, ...]
    mark: str
    on: bool = True

    def apply(self, table: AnyTable, actor: str) -> None:
        figures, title = chosen(table, self.figures), table.mark_title(self.mark)
        if not 0 < len(self.mark.strip()) <= MAX_MARK_LENGTH:
            raise Refusal(f"A marker's name needs 1 to {MAX_MARK_LENGTH} characters")
        marked = [
            table.put(
                each.marked(self.mark) if self.on else each.changed(marks=each.marks - {self.mark})
            )
            for each in figures
        ]
        wording = "marks" if self.on else "clears a marker from"
        if self.mark == FACE_DOWN:
            wording, title = "turns over", "face down" if self.on else "face up"
        elif self.mark == ACTIVATED and self.on:
            wording, title = "activates", ""
        log_change(table, f"{actor} {wording}", marked, title)


def chosen(table: AnyTable, ids: Sequence[str]) -> Figures:
    """The figures that a command names. Raises a `Refusal` unless each is on the table."""
    if not ids or len(set(ids)) < len(ids):
        raise Refusal("Choose some figures, each of them once")
    return [table.figure(each) for each in ids]


def log_change(
    table: AnyTable, wording: str, figures: Sequence[Figure[Any]], detail: str = "", *moves: Travel
) -> None:
    """Add an event for something that was done to figures, together with their changes."""
    title, ids = f"{wording} {title_of(table, figures)}", tuple(each.id for each in figures)
    table.emit(Report(title, detail, figures[0].side, figures=ids, moves=moves))
