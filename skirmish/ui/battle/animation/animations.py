"""Splitting journal lines into animations. Each shows the events that seem to happen at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from skirmish.geometry.points import Polyline
from skirmish.tabletop.events import JournalLine, Report, Rolled, Strike, Travel

MAX_PHASE_SECONDS = 2.0  # at the normal speed


@dataclass(slots=True)
class Animation:
    lines: list[JournalLine] = field(default_factory=list)
    moves: dict[str, Polyline] = field(default_factory=dict)
    strikes: list[Strike] = field(default_factory=list)
    rolls: list[Rolled] = field(default_factory=list)
    seconds: float = 0

    @property
    def departures(self) -> list[str]:
        return [
            figure_id
            for line in self.lines
            for figure_id, figure in line.changes.items()
            if figure is None
        ]

    @property
    def side(self) -> int | None:
        """The side that moves or strikes. A plain roll has none, lest it reveal the result."""
        return self.lines[0].event.report().side if self.moves or self.strikes else None

    def must_precede(self, report: Report) -> bool:
        """Whether this animation must end before the report is shown."""
        if report.moves:
            return bool(self.strikes) or any(each.figure in self.moves for each in report.moves)
        if report.strikes:
            strikers = {each.figure for each in self.strikes}
            return bool(self.moves) or any(each.figure in strikers for each in report.strikes)
        return False

    def add(self, line: JournalLine, report: Report) -> None:
        self.lines.append(line)
        self.moves.update((each.figure, each.path) for each in report.moves if _has_length(each))
        self.strikes += report.strikes
        self.rolls += report.rolls

    def usual_seconds(self) -> float:
        if self.strikes:
            return 1.3
        if self.rolls:
            return 1.2 if self.moves else 0.8
        if self.moves:
            return 0.55 if len(self.moves) == 1 else 0.8
        return 0.45 if self.departures else 0


def _has_length(travel: Travel) -> bool:
    return len(set(travel.path)) > 1


def animations_of(lines: Sequence[JournalLine]) -> Iterator[Animation]:
    for _, phase in groupby(lines, key=lambda line: (line.turn, line.phase)):
        animations = [Animation()]
        for line in phase:
            report = line.event.report()
            if animations[-1].must_precede(report):
                animations.append(Animation())
            animations[-1].add(line, report)
        total = sum(animation.usual_seconds() for animation in animations)
        for animation in animations:
            animation.seconds = (
                animation.usual_seconds() * MAX_PHASE_SECONDS / max(MAX_PHASE_SECONDS, total)
            )
            yield animation
