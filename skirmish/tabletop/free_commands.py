"""The commands that only the free table has."""

from dataclasses import dataclass, replace

from skirmish.errors import Refusal
from skirmish.tabletop.commands import Command, chosen, log_change
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import ACTIVATED, MAX_HEIGHT, Profile
from skirmish.tabletop.free_profile import MAX_UNIT_LENGTH
from skirmish.tabletop.items import MEASURES, Measures
from skirmish.tabletop.placing import check_group
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import title_of


@dataclass(frozen=True)
class HoldInReserve(Command):
    """Take figures off a free table, to be brought back later."""

    kind = "reserve"
    figures: tuple[str, ...]

    def apply(self, table: AnyTable, actor: str) -> None:
        check_free(table)
        for figure in (figures := chosen(table, self.figures)):
            table.remove(figure, "reserve")
        log_change(table, f"{actor} holds back", figures, "in reserve")


@dataclass(frozen=True)
class SetHeight(Command):
    """Raise or lower figures on a free table, as on a roof or in flight."""

    kind = "height"
    figures: tuple[str, ...]
    height: float  # inches above the table

    def apply(self, table: AnyTable, actor: str) -> None:
        check_free(table)
        if not 0 <= self.height <= MAX_HEIGHT:
            raise Refusal(f"A height is from 0 to {table.measures.text(MAX_HEIGHT)}")
        raised = [
            table.put(each.changed(height=self.height)) for each in chosen(table, self.figures)
        ]
        log_change(table, f"{actor} sets the height of", raised, table.measures.text(self.height))


@dataclass(frozen=True)
class SetCard(Command):
    """Give figures on a free table another card. They keep the wounds that they have lost."""

    kind = "card"
    figures: tuple[str, ...]
    profile: Profile

    def apply(self, table: AnyTable, actor: str) -> None:
        check_free(table)
        profile, changed = self.profile, []
        base, (_, wounds) = profile.make_base(), table.cost_and_wounds(profile)
        for old in chosen(table, self.figures):
            label = profile.name + old.label.removeprefix(old.profile.name)
            left = max(1, wounds - (old.max_wounds - old.wounds))
            new = replace(old, label=label, profile=profile, base=base, max_wounds=wounds)
            at = new.at
            if not table.terrain.is_on_table(new.footprint):
                at = table.map.nearest_place(at, base.radius)
            changed.append(new.changed(wounds=left, at=at))
        check_group(table, changed)
        log_change(table, f"{actor} changes the card of", list(map(table.put, changed)))


@dataclass(frozen=True)
class SetUnit(Command):
    """Make figures on a free table members of a unit, or of none if its name is empty."""

    kind = "unit"
    figures: tuple[str, ...]
    unit: str

    def apply(self, table: AnyTable, actor: str) -> None:
        check_free(table)
        figures = chosen(table, self.figures)
        if len({each.side for each in figures}) > 1 and self.unit:
            raise Refusal("The pieces of a unit must all be on one side")
        if len(self.unit) > MAX_UNIT_LENGTH:
            raise Refusal(f"A unit's name can have at most {MAX_UNIT_LENGTH} characters")
        title = f"{actor} regroups {title_of(table, figures)}"
        for each in figures:
            table.put(replace(each, profile=replace(each.profile, unit=self.unit)))
        detail = f"as {self.unit}" if self.unit else "to stand alone"
        table.emit(Report(title, detail, figures[0].side, figures=self.figures))


@dataclass(frozen=True)
class SetMeasures(Command):
    """Choose a table's unit of length, and the distance at which a unit holds together."""

    kind = "measures"
    changes_table = False
    item: Measures

    def apply(self, table: AnyTable, actor: str) -> None:
        detail = f"in {self.item.unit}, with cohesion at {self.item.text(self.item.cohesion)}"
        table.log(Report(f"{actor} sets how to measure", detail), {MEASURES: self.item})


@dataclass(frozen=True)
class NextTurn(Command):
    """Begin a free table's next turn. That clears the activation marks and the moves made."""

    kind = "next-turn"

    def apply(self, table: AnyTable, actor: str) -> None:
        check_free(table)
        table.turn += 1
        for figure in list(table.figures.values()):
            if figure.spent or ACTIVATED in figure.marks:
                table.put(figure.changed(spent=0, marks=figure.marks - {ACTIVATED}))
        table.emit(Report(f"Turn {table.turn} begins"))


def check_free(table: AnyTable) -> None:
    if not table.is_free:
        raise Refusal("That can be done only on a free table")
