"""What a battle came to: losses by turn, each figure's deeds, and each side's luck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from skirmish.engine.state import Outcome
from skirmish.games import game_named
from skirmish.geometry.points import length_of
from skirmish.reports.luck import Luck, luck_of
from skirmish.reports.transcript import verdict
from skirmish.session.tasks import Task, complete
from skirmish.storage.saves.record import Record, apply_changes
from skirmish.tabletop.events import JournalLine, Report, Rolled
from skirmish.tabletop.figures import Departure, Fate, Figure
from skirmish.text import counted


@dataclass(slots=True)
class FigureStats:
    figure: Figure[Any]  # as it ended
    moved: float = 0  # inches or squares
    attacks: int = 0
    hits: int = 0  # attacks that hit, saved or not
    kills: int = 0
    fate: Fate | None = None  # None while it is on the table
    turn: int | None = None  # of its fate

    @property
    def harm(self) -> str:
        return counted(self.kills, "kill") if self.kills else counted(self.hits, "hit")

    @property
    def ending(self) -> str:
        if self.fate:
            return f"{self.fate.capitalize()} in turn {self.turn}"
        left, most = self.figure.wounds, self.figure.max_wounds
        return "Unhurt" if left == most else f"Hurt, {left} of {most} left"


@dataclass(frozen=True, slots=True)
class SideReport:
    name: str
    player: str
    fielded: int  # in the report's `unit`
    lost: tuple[int, ...]  # in all, by the end of each turn from 0
    figures: tuple[FigureStats, ...]
    luck: Luck
    luck_by_roll: dict[str, Luck]

    @property
    def best_figure(self) -> FigureStats | None:
        """The figure that did most harm, if any did."""
        harmful = (each for each in self.figures if each.kills or each.hits)
        return max(harmful, key=lambda each: (each.kills, each.hits), default=None)


@dataclass(frozen=True, slots=True)
class BattleReport:
    verdict: str
    outcome: Outcome | None
    turns: int
    unit: str  # of losses: see `Game.strength_unit`
    sides: tuple[SideReport, SideReport]
    departures: tuple[Departure, ...]


def report_of(record: Record) -> BattleReport:
    return complete(make_report(record))


def make_report(record: Record) -> Task[BattleReport]:
    totals, turns = _Totals(), record.turn
    for number, action in enumerate(record.played):
        for line in action.lines:
            totals.add(line, by_referee=action.kind == "referee")
            turns = max(turns, line.turn)
        yield number / record.done
    departures = record.checkpoints()[-1].state.departures
    deeds, sides = totals.deeds(departures), []
    for side in (0, 1):
        own = tuple(each for each in deeds if each.figure.side == side)
        rolls = [roll for roll in totals.rolls if roll.side == side]
        name, player = record.scenario.army_names[side], record.settings.players[side]
        fielded, lost = sum(each.figure.cost for each in own), _losses(own, turns)
        luck, by_roll = luck_of(rolls), _luck_by_roll(rolls)
        sides.append(SideReport(name, player, fielded, lost, own, luck, by_roll))
        yield 1
    unit = game_named(record.scenario.rules).strength_unit
    ending = verdict(record.scenario, record.outcome)
    return BattleReport(ending, record.outcome, turns, unit, (sides[0], sides[1]), departures)


def _losses(figures: Sequence[FigureStats], turns: int) -> tuple[int, ...]:
    """The cost of the figures lost by the end of each turn."""
    lost = Counter[int]()
    for each in figures:
        if each.fate not in (None, "escaped"):
            lost[each.turn or 0] += each.figure.cost
    return tuple(accumulate(lost[turn] for turn in range(turns + 1)))


def _luck_by_roll(rolls: list[Rolled]) -> dict[str, Luck]:
    purposes = [name for name, _ in Counter(roll.purpose for roll in rolls).most_common()]
    lucks = {name: luck_of(roll for roll in rolls if roll.purpose == name) for name in purposes}
    return {name: luck for name, luck in lucks.items() if luck.rolls}


class _Totals:
    """The rolls and each figure's deeds, gathered from a battle's log line by line."""

    def __init__(self) -> None:
        self.rolls: list[Rolled] = []
        self._deeds: dict[str, FigureStats] = {}
        self._harmed_by: dict[str, FigureStats] = {}
        self._standing: dict[str, Figure[Any]] = {}

    def add(self, line: JournalLine, *, by_referee: bool) -> None:
        report = line.event.report()
        self.rolls += report.rolls
        apply_changes(self._standing, line.changes)
        for name, figure in line.changes.items():
            if figure:
                self._deeds.setdefault(name, FigureStats(figure)).figure = figure
        if by_referee:
            for name in report.figures:
                self._harmed_by.pop(name, None)
        elif line.turn:
            _credit(report, self._deeds, self._harmed_by)

    def deeds(self, departures: Sequence[Departure]) -> list[FigureStats]:
        """Each figure's deeds, with its kills and its fate. Call it once, after the last line."""
        for gone in departures:
            victim = self._deeds.setdefault(gone.figure.id, FigureStats(gone.figure))
            victim.fate, victim.turn = gone.fate, gone.turn
            killer = self._harmed_by.get(gone.figure.id)
            if gone.is_kill and killer and killer.figure.side != gone.figure.side:
                killer.kills += 1
        return [each for name, each in self._deeds.items() if each.fate or name in self._standing]


def _credit(
    report: Report, deeds: dict[str, FigureStats], harmed_by: dict[str, FigureStats]
) -> None:
    for move in report.moves:
        if mover := deeds.get(move.figure):
            mover.moved += length_of(move.path)
    aimed = [roll for roll in report.rolls if roll.target]
    # A roll to hit that comes with no strike is a second try at an attack that missed.
    again = not report.strikes and all(roll.purpose == "hit" for roll in aimed)
    for name in {roll.figure for roll in aimed}:
        if attacker := deeds.get(name or ""):
            hit = [roll.target or "" for roll in aimed if roll.figure == name and roll.passed]
            attacker.attacks += not again
            attacker.hits += bool(hit)
            if again:
                harmed_by |= dict.fromkeys(hit, attacker)
    for strike in report.strikes:
        if strike.kind != "heal" and strike.figure in deeds:
            harmed_by |= dict.fromkeys(report.victims(strike), deeds[strike.figure])
