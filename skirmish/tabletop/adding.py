"""The commands that put figures on a table: new ones, copies, and those that had left it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from skirmish.errors import Refusal
from skirmish.geometry.points import Point
from skirmish.tabletop.armies import MAX_FIGURES, Army, free_ids
from skirmish.tabletop.commands import Command, chosen, log_change
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import ACTIVATED, FACE_DOWN, Profile
from skirmish.tabletop.free_commands import check_free
from skirmish.tabletop.free_profile import FreeProfile, unit_name
from skirmish.tabletop.placing import check_group, set_down
from skirmish.tabletop.setting_out import set_out
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import Figures, ranked, units_of, unused_unit_name
from skirmish.text import counted


class Arrival(Command):
    """A command that puts figures down round a spot."""

    at: Point

    @abstractmethod
    def arrivals(self, table: AnyTable) -> Figures:
        """The figures as they would stand, whether or not they fit there."""

    def preview(self, table: AnyTable) -> Figures:
        """The figures as they would stand. Raises a `Refusal` if they cannot."""
        figures = [set_down(table, each, each.at) for each in self.arrivals(table)]
        check_group(table, figures)
        return figures


@dataclass(frozen=True)
class Add(Arrival):
    """Put new figures on the table, in ranks."""

    kind = "add"
    side: int
    profile: Profile
    at: Point
    count: int = 1

    def apply(self, table: AnyTable, actor: str) -> None:
        figures = list(map(table.put, self.preview(table)))
        log_change(table, f"{actor} adds", figures, f"to {table.side_name(self.side)}")

    def arrivals(self, table: AnyTable) -> Figures:
        if not 1 <= self.count <= MAX_FIGURES:
            raise Refusal(f"Add 1 to {MAX_FIGURES} figures")
        figures = _new_figures(table, self.side, [self.profile] * self.count)
        return ranked(figures, self.at, figures[0].facing)


@dataclass(frozen=True)
class Copy(Arrival):
    """Put down fresh copies of one side's figures, with the first of them on the spot."""

    kind = "copy"
    figures: tuple[str, ...]
    at: Point

    def apply(self, table: AnyTable, actor: str) -> None:
        log_change(table, f"{actor} adds", list(map(table.put, self.preview(table))), "as a copy")

    def arrivals(self, table: AnyTable) -> Figures:
        originals = chosen(table, self.figures)
        first, profiles = originals[0], [each.profile for each in originals]
        if any(each.side != first.side for each in originals):
            raise Refusal("Copy the figures of one side at a time")
        if len(originals) > 1:  # a single copy joins its original's unit
            profiles = _in_new_units(table, first.side, profiles)
        east, south = self.at[0] - first.at[0], self.at[1] - first.at[1]
        return [
            new.changed(
                at=(old.at[0] + east, old.at[1] + south),
                facing=old.facing,
                marks=old.marks & {FACE_DOWN},
            )
            for old, new in zip(originals, _new_figures(table, first.side, profiles), strict=True)
        ]


@dataclass(frozen=True)
class BringBack(Arrival):
    """Put figures that are in reserve, or were lost, back on the table in ranks."""

    kind = "bring-back"
    figures: tuple[str, ...]
    at: Point

    def apply(self, table: AnyTable, actor: str) -> None:
        figures = list(map(table.put, self.preview(table)))
        table.departures = tuple(g for g in table.departures if g.figure.id not in self.figures)
        log_change(table, f"{actor} brings on", figures)

    def arrivals(self, table: AnyTable) -> Figures:
        figures = [gone.figure for gone in table.departures if gone.figure.id in self.figures]
        if not figures or len(figures) < len(self.figures):
            raise Refusal("Only a figure that is in reserve, or was lost, can be brought on")
        rested = [
            each.changed(wounds=max(1, each.wounds), spent=0, marks=each.marks - {ACTIVATED})
            for each in figures
        ]
        return ranked(rested, self.at, figures[0].facing)


@dataclass(frozen=True)
class AddArmy(Command):
    """Have an army join a side of a free table. It is set out in units, from the side's edge."""

    kind = "add-army"
    side: int
    army: Army

    def apply(self, table: AnyTable, actor: str) -> None:
        check_free(table)
        figures = _new_figures(
            table, self.side, _in_new_units(table, self.side, self.army.profiles)
        )
        set_out(table, self.side, figures)
        detail = f"{counted(len(figures), 'piece')} in {counted(len(units_of(figures)), 'unit')}"
        title, ids = f"{actor} adds {self.army.name}", tuple(each.id for each in figures)
        table.emit(Report(title, detail, self.side, figures=ids))


def _new_figures(table: AnyTable, side: int, profiles: Sequence[Profile]) -> Figures:
    """Fresh figures for a side, with no place yet."""
    if side not in range(len(table.armies)):
        raise Refusal("A figure must join one of the sides")
    if len(table.armies[side]) + len(profiles) > MAX_FIGURES:
        raise Refusal(f"A side can have at most {MAX_FIGURES} figures")
    # An id or a label is never used twice, so that the log can tell every figure apart.
    known = {name: each for line in table.journal for name, each in line.changes.items() if each}
    known |= {gone.figure.id: gone.figure for gone in table.departures} | table.figures
    namesakes = Counter(each.profile.name for each in known.values() if each.side == side)
    in_all = namesakes + Counter(profile.name for profile in profiles)
    figures = []
    for profile, new_id in zip(profiles, free_ids(side, known), strict=False):
        name = profile.name
        namesakes[name] += 1
        label = f"{name} {namesakes[name]}" if in_all[name] > 1 else name
        figures.append(table.new_figure(new_id, side, label, profile))
    return figures


def _in_new_units(table: AnyTable, side: int, profiles: Sequence[Profile]) -> list[Profile]:
    """The profiles, with their units renamed wherever the side already has such a unit."""
    wanted = dict.fromkeys(filter(None, map(unit_name, profiles)))
    names: dict[str, str] = {}
    for name in wanted:
        names[name] = unused_unit_name(table, side, name, {*names.values(), *wanted} - {name})
    renamed: dict[Profile, Profile] = {
        each: replace(each, unit=names[each.unit])
        for each in set(profiles)
        if isinstance(each, FreeProfile) and each.unit
    }
    return [renamed.get(each, each) for each in profiles]
