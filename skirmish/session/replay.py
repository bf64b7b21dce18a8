"""A battle as a sequence of steps to look at. It reads the record, and runs no rules."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from skirmish.games import ruleset_named
from skirmish.session.seats import reseat
from skirmish.session.session import Session
from skirmish.storage.saves.record import Record, apply_changes
from skirmish.tabletop.events import JournalLine, Report
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.seats import HUMAN

Figures = dict[str, Figure[Any]]

_KEYFRAME_STEPS = 64  # the figures are stored once in this many steps


class ReplayStep(NamedTuple):
    turn: int
    phase: str
    report: Report
    line: int  # the last line of the journal that it covers

    @property
    def text(self) -> str:
        detail = "; ".join(filter(None, map(str.strip, self.report.detail.splitlines())))
        return f"{self.report.title}: {detail}" if detail else self.report.title


class Replay:
    """A battle's steps. Step 0 shows the deployed armies, and each later one a journal line."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.scenario = record.scenario
        self.game = ruleset_named(self.scenario.rules)
        self.outcome = record.outcome
        self.lines = record.lines() or [JournalLine(0, "deployment", Report("Deployment"), {})]
        first = next((n for n, line in enumerate(self.lines) if n and line.turn), len(self.lines))
        self.steps = [ReplayStep(0, "deployment", self.lines[0].event.report(), first - 1)]
        self.steps += [
            ReplayStep(line.turn, line.phase, line.event.report(), number)
            for number, line in enumerate(self.lines[first:], first)
        ]
        self.turn_starts: dict[int, int] = {}  # for each turn, its first step
        self._keyframes: list[Figures] = []
        for number, (step, figures) in enumerate(self.walk()):
            self.turn_starts.setdefault(step.turn, number)
            if number % _KEYFRAME_STEPS == 0:
                self._keyframes.append(figures.copy())

    def walk(self) -> Iterator[tuple[ReplayStep, Figures]]:
        """Each step with the figures after it, in one dictionary that changes as it goes."""
        figures: Figures = {}
        applied = 0
        for step in self.steps:
            for line in self.lines[applied : step.line + 1]:
                apply_changes(figures, line.changes)
            applied = step.line + 1
            yield step, figures

    def figures_at(self, step: int) -> Figures:
        """The figures on the table after a step."""
        keyframe = step // _KEYFRAME_STEPS
        figures = self._keyframes[keyframe].copy()
        for later in self.steps[keyframe * _KEYFRAME_STEPS + 1 : step + 1]:
            apply_changes(figures, self.lines[later.line].changes)
        return figures

    def step_of(self, line: int) -> int:
        """The step that shows a line of the journal."""
        return max(0, line - self.steps[0].line)

    def take_over(self, step: int) -> Session:
        """A new battle from the first prompt after a step, with the same dice to come.

        Where two bots played, a person takes the side that is to play.
        """
        played = self.record.played
        line_counts = list(accumulate(len(action.lines) for action in played))
        done = bisect_right(line_counts, self.steps[step].line) + 1
        record = self.record.branch(max(1, min(done, len(played) - bool(self.outcome))))
        notices = reseat(record, None)
        session = Session.from_record(record)
        session.notices[:0] = notices
        if not record.settings.people and session.prompt:
            session.set_player(session.prompt.side, HUMAN)
        return session
