"""Similar moves in a row share one line of the log, so that they do not push the dice away."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.tabletop.events import JournalLine, Report

_MIN_GROUP = 4


def group_ending_at(journal: Sequence[JournalLine], last: int) -> tuple[int, Report]:
    """The index of the first journal line that is shown together with `last`, and their report."""
    reports = [journal[last].event.report()]
    if key := _group_key(journal[last], reports[0]):
        for index in reversed(range(last)):
            report = journal[index].event.report()
            if _group_key(journal[index], report) != key:
                break
            reports.append(report)
    if len(reports) < _MIN_GROUP:
        return last, reports[0]
    reports.reverse()
    return last - len(reports) + 1, replace(
        reports[0],
        detail=f"so do {len(reports) - 1} others",
        figures=tuple(each.figures[0] for each in reports),
        moves=tuple(each.moves[0] for each in reports),
    )


def _group_key(line: JournalLine, report: Report) -> object:
    """A value that is equal for moves whose titles differ only in the figure, or else None."""
    plain = len(report.moves) == len(report.figures) == 1 and not (report.rolls or report.strikes)
    if not (plain and (mover := line.changes.get(report.figures[0]))):
        return None
    return line.turn, line.phase, report.side, report.title.removeprefix(mover.label)
