"""What a battle came to: losses by turn, each figure's deeds, and each side's luck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skirmish.engine.display import counted, piece
from skirmish.engine.events import Report, Rolled
from skirmish.engine.game import Game
from skirmish.engine.state import Departure, Fate, Figure, Outcome
from skirmish.files.saves.record import Record
from skirmish.games import game_named
from skirmish.play.luck import Luck, luck_of
from skirmish.play.transcript import verdict
from skirmish.table.geometry import length_of


@dataclass(slots=True)
class Deeds:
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
    figures: tuple[Deeds, ...]
    luck: Luck
    luck_by_roll: dict[str, Luck]

    @property
    def hero(self) -> Deeds | None:
        """The figure that did most harm, if any did."""
        harmful = (each for each in self.figures if each.kills or each.hits)
        return max(harmful, key=lambda each: (each.kills, each.hits), default=None)


@dataclass(frozen=True, slots=True)
class BattleReport:
    verdict: str
    outcome: Outcome | None
    turns: int
    unit: str  # of losses: see `unit_of`
    sides: tuple[SideReport, SideReport]
    departures: tuple[Departure, ...]


def unit_of(game: Game) -> str:
    """What an army's strength is counted in."""
    return "points" if game.prices else f"{piece(game.grid)}s"


def report_of(record: Record) -> BattleReport:
    departures, lines = record.checkpoints()[-1].state.departures, record.lines()
    reports = [line.event.report() for line in lines]
    deeds = _deeds(record, departures)
    turns = max([record.turn, *(line.turn for line in lines)])

    def side_report(side: int) -> SideReport:
        own = tuple(each for each in deeds if each.figure.side == side)
        losses = [each for each in own if each.fate not in (None, "escaped")]
        rolls = [roll for report in reports for roll in report.rolls if roll.side == side]
        return SideReport(
            record.scenario.army_names[side],
            record.settings.players[side],
            sum(each.figure.cost for each in own),
            tuple(
                sum(each.figure.cost for each in losses if (each.turn or 0) <= turn)
                for turn in range(turns + 1)
            ),
            own,
            luck_of(rolls),
            _luck_by_roll(rolls),
        )

    unit = unit_of(game_named(record.scenario.rules))
    ending, sides = verdict(record.scenario, record.outcome), (side_report(0), side_report(1))
    return BattleReport(ending, record.outcome, turns, unit, sides, departures)


def _luck_by_roll(rolls: list[Rolled]) -> dict[str, Luck]:
    purposes = [name for name, _ in Counter(roll.purpose for roll in rolls).most_common()]
    lucks = {name: luck_of(roll for roll in rolls if roll.purpose == name) for name in purposes}
    return {name: luck for name, luck in lucks.items() if luck.rolls}


def _deeds(record: Record, departures: Sequence[Departure]) -> list[Deeds]:
    deeds: dict[str, Deeds] = {}
    harmed_by: dict[str, Deeds] = {}
    for action in record.played:
        for line in action.lines:
            for name, figure in line.changes.items():
                if figure:
                    deeds.setdefault(name, Deeds(figure)).figure = figure
            if action.kind != "referee" and line.turn:
                _credit(line.event.report(), deeds, harmed_by)
            elif action.kind == "referee":
                for name in line.event.report().figures:
                    harmed_by.pop(name, None)
    for gone in departures:
        victim = deeds.setdefault(gone.figure.id, Deeds(gone.figure))
        victim.fate, victim.turn = gone.fate, gone.turn
        killer = harmed_by.get(gone.figure.id)
        if gone.felled and killer and killer.figure.side != gone.figure.side:
            killer.kills += 1
    standing = record.figures()
    return [each for name, each in deeds.items() if each.fate or name in standing]


def _credit(report: Report, deeds: dict[str, Deeds], harmed_by: dict[str, Deeds]) -> None:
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
