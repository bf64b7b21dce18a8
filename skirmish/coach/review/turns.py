"""What happened in each turn of a battle, read from its journal. No rule runs here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from skirmish.coach.scoring import strength_of
from skirmish.storage.saves.record import Record, apply_changes
from skirmish.tabletop.figures import ROUTING, Figure


class Attack(NamedTuple):
    figure: Figure[Any]
    target: Figure[Any]
    is_blow: bool
    under_blast: tuple[Figure[Any], ...]  # empty if it had no blast


@dataclass(slots=True)
class TurnSummary:
    number: int
    start: dict[str, Figure[Any]]  # the figures on the table as the turn began, by id
    end: dict[str, Figure[Any]] = field(default_factory=dict)
    attacks: list[Attack] = field(default_factory=list)
    escaped: frozenset[str] = frozenset()  # ids of the figures that left for an objective

    def army(self, side: int) -> list[Figure[Any]]:
        """A side's figures as the turn began."""
        return [each for each in self.start.values() if each.side == side]

    def fallen(self, side: int) -> list[Figure[Any]]:
        """The side's figures that were slain or fled, the dearest first."""
        gone = self.start.keys() - self.end.keys() - self.escaped
        return sorted((it for it in self.army(side) if it.id in gone), key=lambda it: -it.cost)

    def routed(self, side: int) -> list[Figure[Any]]:
        """The side's figures that began to rout, and are still on the table."""
        steady = (each for each in self.army(side) if ROUTING not in each.marks)
        return [it for it in steady if it.id in self.end and ROUTING in self.end[it.id].marks]

    def loss_of(self, figure: Figure[Any]) -> float:
        """The strength that a figure lost in the turn."""
        if figure.id in self.escaped or figure.id not in self.start:
            return 0
        left = strength_of(self.end[figure.id]) if figure.id in self.end else 0
        return strength_of(self.start[figure.id]) - left

    def loss(self, side: int) -> float:
        return sum(map(self.loss_of, self.army(side)))


def turn_summaries(record: Record) -> Iterator[TurnSummary]:
    """A summary of each turn after deployment."""
    last = record.checkpoint_before(record.done)
    escapes = [each for each in last.state.departures if each.fate == "escaped"] if last else []
    figures: dict[str, Figure[Any]] = {}
    for number, lines in groupby(record.lines(), lambda line: line.turn):
        turn = TurnSummary(number, dict(figures))
        turn.escaped = frozenset(each.figure.id for each in escapes if each.turn == number)
        for line in lines:
            report, known = line.event.report(), turn.start | figures
            for strike in report.strikes:
                if strike.kind != "heal" and {strike.figure, strike.target} <= known.keys():
                    rolled_at = {it.target: 0 for it in report.rolls if it.figure == strike.figure}
                    under = (known[each] for each in rolled_at if strike.center and each in known)
                    attacker, target = known[strike.figure], known[strike.target]
                    is_blow = strike.kind == "blow" or attacker.touches(target)
                    turn.attacks.append(Attack(attacker, target, is_blow, tuple(under)))
            apply_changes(figures, line.changes)
        turn.end = dict(figures)
        if number:
            yield turn
