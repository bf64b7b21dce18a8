"""Aids for solo play: an oracle that says yes or no, and a random next unit."""

from dataclasses import dataclass

from skirmish.errors import Refusal
from skirmish.tabletop.aids.chance import RESULT, ChanceCommand, TextResult
from skirmish.tabletop.aids.draws import Draws
from skirmish.tabletop.aids.editing import check_side
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import ACTIVATED, MOVED
from skirmish.tabletop.items import ItemChanges
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import title_of, units_of

_DEGREES = (", but…", "", "", "", "", ", and more")  # one for each face of a die


@dataclass(frozen=True)
class AskOracle(ChanceCommand):
    """Get a yes or a no. One answer in six is weaker than that, and one in six is stronger."""

    kind = "oracle"
    purpose = "oracle"
    percent: int = 50  # the chance of a yes

    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        if not 0 < self.percent < 100:
            raise Refusal("The chance of a yes is from 1% to 99%")
        answer = "Yes" if draws.die(100) <= self.percent else "No"
        answer += _DEGREES[draws.index(len(_DEGREES))]
        report = Report(f"{actor} asks the oracle", f"{answer} ({self.percent}% for a yes)")
        return report, {RESULT: TextResult(f"The oracle, at {self.percent}%", answer)}


@dataclass(frozen=True)
class PickUnit(ChanceCommand):
    """Name a random unit that has not acted this turn, of one side or of any."""

    kind = "pick-unit"
    purpose = "units"
    side: int | None = None

    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        check_side(table, self.side)
        waiting = [
            each
            for each in sorted(table.figures.values(), key=lambda each: each.id)
            if self.side in (None, each.side) and not each.marks & {ACTIVATED, MOVED}
        ]
        if not (units := units_of(waiting)):
            raise Refusal("Every unit has acted this turn")
        unit = units[draws.index(len(units))]
        name, side, ids = title_of(table, unit), unit[0].side, tuple(each.id for each in unit)
        report = Report(f"Next to act: {name}", table.side_name(side), side, figures=ids)
        title = f"Next to act, for {table.side_name(side)}"
        return report, {RESULT: TextResult(title, name, figures=ids)}
