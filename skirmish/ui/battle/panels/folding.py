"""A run of like moves takes one line of the log, so that it does not push the dice out of view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from skirmish.tabletop.events import JournalLine, Report

_FEWEST = 4


class _Told(NamedTuple):
    line: JournalLine
    report: Report
    likeness: object  # equal among moves that say the same of different figures; else None


class Folder:
    def __init__(self) -> None:
        self._told: dict[int, _Told] = {}

    def ending_at(self, lines: Sequence[JournalLine], last: int) -> tuple[int, Report]:
        """The number of the line at which an entry begins, and what it says."""
        first, (_, report, likeness) = last, self._read(lines, last)
        while likeness and first and self._read(lines, first - 1).likeness == likeness:
            first -= 1
        if last - first + 1 < _FEWEST:
            return last, report
        run = [self._told[number].report for number in range(first, last + 1)]
        return first, replace(
            run[0],
            detail=f"so do {len(run) - 1} others",
            figures=tuple(each.figures[0] for each in run),
            moves=tuple(each.moves[0] for each in run),
        )

    def _read(self, lines: Sequence[JournalLine], number: int) -> _Told:
        line, known = lines[number], self._told.get(number)
        if known is None or known.line is not line:
            report = line.event.report()
            known = self._told[number] = _Told(line, report, _likeness(line, report))
        return known


def _likeness(line: JournalLine, report: Report) -> object:
    plain = len(report.moves) == len(report.figures) == 1 and not (report.rolls or report.strikes)
    if not (plain and (mover := line.changes.get(report.figures[0]))):
        return None
    return line.turn, line.phase, report.side, report.title.removeprefix(mover.label)
