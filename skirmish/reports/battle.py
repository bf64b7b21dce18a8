"""The report of a battle: losses by turn, what each figure did, and each side's luck."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from skirmish.analysis.figure_stats import FigureStats, StatsCounter
from skirmish.engine.state import Outcome
from skirmish.games import ruleset_named
from skirmish.reports.chart import PERCENT_AXIS, SERIES_COLORS, Axis, Chart, Series
from skirmish.reports.luck import LuckRating, luck_by_purpose, luck_of
from skirmish.reports.transcript import verdict
from skirmish.storage.saves.record import Record
from skirmish.tabletop.events import Rolled
from skirmish.tasks import Task, complete


@dataclass(frozen=True, slots=True)
class SideReport:
    number: int
    name: str
    bot: str | None  # None if a person played the side
    fielded: int  # in the report's `unit`
    lost: tuple[int, ...]  # in all, by the end of each turn from 0
    figures: tuple[FigureStats, ...]
    luck: LuckRating
    luck_by_roll: dict[str, LuckRating]

    @property
    def best_figure(self) -> FigureStats | None:
        """The figure that did most harm, if any did."""
        harmful = (each for each in self.figures if each.kills or each.hits)
        return max(harmful, key=lambda each: (each.kills, each.hits), default=None)

    def departures_in(self, turns: range) -> str:
        """Who left the table in some turns, such as "Orc 1, Orc 2 slain; Wolf fled"."""
        labels: dict[str, list[str]] = {"slain": [], "fled": [], "escaped": []}
        for each in self.figures:
            if each.fate in labels and each.turn in turns:
                labels[each.fate].append(each.figure.label)
        return "; ".join(f"{', '.join(names)} {fate}" for fate, names in labels.items() if names)


@dataclass(frozen=True, slots=True)
class BattleReport:
    verdict: str
    outcome: Outcome | None
    turns: int
    unit: str  # of losses, such as "points"
    sides: tuple[SideReport, ...]


def report_of(record: Record) -> BattleReport:
    return complete(make_report(record))


def make_report(record: Record) -> Task[BattleReport]:
    counter, rolls, turns = StatsCounter(), list[Rolled](), record.turn
    for number, action in enumerate(record.played):
        for line in action.lines:
            counter.add(line, by_referee=action.kind == "referee")
            rolls += line.event.report().rolls
            turns = max(turns, line.turn)
        yield number / record.done
    stats, sides = counter.finish(record.checkpoints()[-1].state.departures), []
    for side, name in enumerate(record.scenario.army_names):
        figures = tuple(each for each in stats if each.figure.side == side)
        own_rolls = [roll for roll in rolls if roll.side == side]
        bot = record.settings.seats[side].bot or None
        fielded, lost = sum(each.figure.cost for each in figures), _losses(figures, turns)
        luck = luck_of(own_rolls), luck_by_purpose(own_rolls)
        sides.append(SideReport(side, name, bot, fielded, lost, figures, *luck))
        yield 1
    unit = ruleset_named(record.scenario.rules).strength_unit
    ending = verdict(record.scenario, record.outcome, record.settings.people)
    return BattleReport(ending, record.outcome, turns, unit, tuple(sides))


def losses_chart(report: BattleReport, *, as_share: bool) -> Chart:
    """Each side's losses by turn, in the report's unit or as a share of its army."""
    turns, series = max(1, report.turns), []
    for side, color in zip(report.sides, SERIES_COLORS, strict=False):
        whole = max(1, side.fielded) if as_share else 1
        points = [(turn, lost / whole) for turn, lost in enumerate(side.lost)]
        # The dashes tell the sides apart for those who cannot tell the colors.
        series.append(Series("line", points, color, dashed=side.number > 0))
        for turn, lost in enumerate(side.lost):
            if turn in (0, report.turns) or lost != side.lost[turn - 1]:
                tip = f"{lost} of {side.fielded} {report.unit}"
                series.append(Series("dots", [points[turn]], color, size=4, tip=tip))
    labeled = range(0, turns + 1, math.ceil(turns / 20))
    x = Axis(0, turns, {turn: str(turn or "Start") for turn in labeled})
    if as_share:
        legend = {SERIES_COLORS[side.number]: side.name for side in report.sides}
        return Chart("The share of each army lost, by turn", x, PERCENT_AXIS, series, legend)
    half = math.ceil(max(1, *(side.lost[-1] for side in report.sides)) / 2)
    y = Axis(0, 2 * half, {lost: str(lost) for lost in (0, half, 2 * half)}, grid=True)
    return Chart(f"{report.unit.capitalize()} lost, by turn", x, y, series)


def _losses(figures: Sequence[FigureStats], turns: int) -> tuple[int, ...]:
    """The cost of the figures that were lost by the end of each turn."""
    lost = Counter[int]()
    for each in figures:
        if each.fate in ("slain", "fled"):
            lost[each.turn or 0] += each.figure.cost
    return tuple(accumulate(lost[turn] for turn in range(turns + 1)))
