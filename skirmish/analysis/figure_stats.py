"""What each figure did in a battle, counted from the battle's journal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from skirmish.geometry.points import length_of
from skirmish.tabletop.events import JournalLine, Report
from skirmish.tabletop.figures import Departure, Fate, Figure
from skirmish.text import counted


@dataclass(slots=True)
class FigureStats:
    figure: Figure[Any]  # as it was last seen
    moved: float = 0  # in inches or squares
    attacks: int = 0
    hits: int = 0  # saved or not
    kills: int = 0  # enemies whose last wound it dealt
    cost_of_kills: int = 0
    victims: list[Figure[Any]] = field(default_factory=list)
    fate: Fate | None = None  # None while it is on the table
    turn: int | None = None  # in which it left the table

    @property
    def harm(self) -> str:
        """The figure's kills in words, or its hits if it has no kill."""
        return counted(self.kills, "kill") if self.kills else counted(self.hits, "hit")

    @property
    def ending(self) -> str:
        """How the battle ended for the figure, in words."""
        if self.fate:
            return Departure(self.figure, self.turn or 0, self.fate).text
        left, most = self.figure.wounds, self.figure.max_wounds
        return "Unhurt" if left == most else f"Hurt, {left} of {most} left"


class StatsCounter:
    """Counts `FigureStats`. Call `add` with each line of a journal, and then `finish` once."""

    def __init__(self) -> None:
        self._stats: dict[str, FigureStats] = {}
        self._last_harmed_by: dict[str, FigureStats] = {}
        self._on_table: dict[str, bool] = {}

    def add(self, line: JournalLine, *, by_referee: bool = False) -> None:
        for figure_id, figure in line.changes.items():
            self._on_table[figure_id] = figure is not None
            if figure:
                self._stats.setdefault(figure_id, FigureStats(figure)).figure = figure
        if by_referee:
            for figure_id in line.event.report().figures:
                self._last_harmed_by.pop(figure_id, None)
        elif line.turn:
            self._count(line.event.report())

    def finish(self, departures: Sequence[Departure]) -> list[FigureStats]:
        """The stats of every figure but those that a referee took away as no loss."""
        for gone in departures:
            victim = self._stats.setdefault(gone.figure.id, FigureStats(gone.figure))
            victim.fate, victim.turn = gone.fate, gone.turn
            killer = self._last_harmed_by.get(gone.figure.id)
            if gone.is_kill and killer and killer.figure.side != gone.figure.side:
                killer.kills += 1
                killer.victims.append(gone.figure)
                killer.cost_of_kills += gone.figure.cost
        return [
            each for each in self._stats.values() if each.fate or self._on_table[each.figure.id]
        ]

    def _count(self, report: Report) -> None:
        for move in report.moves:
            if mover := self._stats.get(move.figure):
                mover.moved += length_of(move.path)
        aimed = [roll for roll in report.rolls if roll.target]
        # A roll to hit that comes with no strike is a second try at an attack that missed.
        is_reroll = not report.strikes and all(roll.purpose == "hit" for roll in aimed)
        for figure_id in {roll.figure for roll in aimed}:
            if attacker := self._stats.get(figure_id or ""):
                hit = [
                    each.target or "" for each in aimed if each.figure == figure_id and each.passed
                ]
                attacker.attacks += not is_reroll
                attacker.hits += bool(hit)
                if is_reroll:
                    self._last_harmed_by |= dict.fromkeys(hit, attacker)
        for strike in report.strikes:
            if strike.kind != "heal" and (attacker := self._stats.get(strike.figure)):
                self._last_harmed_by |= dict.fromkeys(report.victims(strike), attacker)
