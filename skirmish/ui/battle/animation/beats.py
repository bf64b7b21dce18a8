"""Cutting a stretch of the journal into beats: the things that are seen to happen together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from skirmish.geometry.points import Polyline
from skirmish.tabletop.events import JournalLine, Report, Rolled, Strike, Travel

PHASE_SECONDS = 2.0  # the most that one phase takes to watch, at the normal speed


@dataclass(slots=True)
class Beat:
    lines: list[JournalLine] = field(default_factory=list)
    moves: dict[str, Polyline] = field(default_factory=dict)
    strikes: list[Strike] = field(default_factory=list)
    rolls: list[Rolled] = field(default_factory=list)
    seconds: float = 0

    @property
    def departures(self) -> list[str]:
        return [name for line in self.lines for name, now in line.changes.items() if now is None]

    @property
    def side(self) -> int | None:
        """The side that moves or strikes. A mere roll has none, as that could give it away."""
        return self.lines[0].event.report().side if self.moves or self.strikes else None

    def clashes(self, report: Report) -> bool:
        """Whether the report must be seen after this beat, and not along with it."""
        if report.moves:
            return bool(self.strikes) or any(each.figure in self.moves for each in report.moves)
        if report.strikes:
            strikers = {each.figure for each in self.strikes}
            return bool(self.moves) or any(each.figure in strikers for each in report.strikes)
        return False

    def take(self, line: JournalLine, report: Report) -> None:
        self.lines.append(line)
        self.moves.update((each.figure, each.path) for each in report.moves if _goes(each))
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


def _goes(travel: Travel) -> bool:
    return len(set(travel.path)) > 1


def beats_of(lines: Sequence[JournalLine]) -> Iterator[Beat]:
    for _, phase in groupby(lines, key=lambda line: (line.turn, line.phase)):
        beats = [Beat()]
        for line in phase:
            report = line.event.report()
            if beats[-1].clashes(report):
                beats.append(Beat())
            beats[-1].take(line, report)
        total = sum(beat.usual_seconds() for beat in beats)
        for beat in beats:
            beat.seconds = beat.usual_seconds() * PHASE_SECONDS / max(PHASE_SECONDS, total)
            yield beat
