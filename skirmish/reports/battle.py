"""The report of a battle: losses by turn, what each figure did, and each side's luck."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from skirmish.analysis.figure_stats import FigureStats, StatsCounter
from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.state import Outcome
from skirmish.games import ruleset_named
from skirmish.reports.chart import PERCENT_AXIS, SERIES_COLORS, Axis, Chart, Series
from skirmish.reports.luck import LuckRating, luck_by_purpose, luck_of
from skirmish.reports.transcript import verdict
from skirmish.storage.saves.record import Record
from skirmish.tabletop.aids.counters import SCORE, counters_of
from skirmish.tabletop.events import Rolled, items_after
from skirmish.tabletop.items import Measures
from skirmish.tasks import Task, complete
from skirmish.text import capitalized, counted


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
    score: int | None = None  # its victory points, if the battle is played for any
    objectives: tuple[tuple[str, str], ...] = ()  # what each asked for, and how it ended

    @property
    def score_text(self) -> str:
        return "" if self.score is None else counted(self.score, "victory point")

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
    measures: Measures  # those of the last position
    story: tuple[tuple[int, str], ...] = ()  # each event, arrival and fate of a prize, by turn

    def story_in(self, turns: range) -> list[str]:
        return [text for turn, text in self.story if turn in turns]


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
    battle = _last_position(record)
    for side, name in enumerate(record.scenario.army_names):
        figures = tuple(each for each in stats if each.figure.side == side)
        own_rolls = [roll for roll in rolls if roll.side == side]
        bot = record.settings.seats[side].bot or None
        fielded, lost = sum(each.figure.cost for each in figures), _losses(figures, turns)
        luck = luck_of(own_rolls), luck_by_purpose(own_rolls)
        sides.append(
            SideReport(side, name, bot, fielded, lost, figures, *luck, *_aims(battle, side))
        )
        yield 1
    unit = ruleset_named(record.scenario.rules).strength_unit
    ending = verdict(record.scenario, record.outcome, record.settings.people)
    story = tuple(_story(record))
    return BattleReport(ending, record.outcome, turns, unit, tuple(sides), battle.measures, story)


def _last_position(record: Record) -> AnyBattle:
    scenario = record.scenario
    state = replace(
        record.checkpoints()[-1].state,
        figures=tuple(record.figures().values()),
        items=items_after(record.lines(), scenario.first_items),
    )
    return Battle(ruleset_named(scenario.rules), scenario, state)


def _aims(battle: AnyBattle, side: int) -> tuple[int | None, tuple[tuple[str, str], ...]]:
    """A side's victory points, and how each of its objectives stands."""
    scenario = battle.scenario
    objectives = tuple(
        (capitalized(scenario.describe(each)), battle.progress(side, each).text)
        for each in scenario.sides[side].objectives
    )
    if battle.is_free:
        score = counters_of(battle.items)[SCORE.name]
        return score.value(side) if any(score.values) else None, objectives
    return scenario.scores(battle.items)[side] if scenario.is_scored else None, objectives


def _story(record: Record) -> Iterator[tuple[int, str]]:
    for line in record.lines() if record.scenario.has_house_rules else ():
        report = line.event.report()
        if report.rule in ("H2", "H3", "H4") and not (report.rolls or report.moves):
            detail = "; ".join(report.detail.splitlines()).replace(".;", ".")
            yield line.turn, capitalized(report.title) + (f": {detail}" if detail else "")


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
