"""How far the picture has got through the journal."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from skirmish.storage.saves.record import apply_changes
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.animation.beats import Beat, beats_of
from skirmish.ui.battle.animation.effects import IMPACT, sounds


class Playback:
    """`figures` stand as they did before the present beat, and `told` lines reach to its end."""

    def __init__(self) -> None:
        self.figures: dict[str, Figure[Any]] = {}
        self.told = 0
        self.queued = 0  # lines that have been shown, or are waiting to be
        self.share = 0.0  # of the present beat that has passed
        self._beats: deque[Beat] = deque()

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def shown(self) -> int:
        """The lines that `figures` have followed."""
        return self.told - len(self.beat.lines) if self.beat else self.told

    @property
    def logged(self) -> int:
        """The lines that the log may show. It must not tell of a blow before that lands."""
        return self.shown if self.share < IMPACT else self.told

    def jump(self, lines: int, figures: Mapping[str, Figure[Any]]) -> None:
        """Show the table as it stood after some lines, at once."""
        self.figures, self.told, self.queued, self.share = dict(figures), lines, lines, 0
        self._beats.clear()

    def queue(self, lines: Sequence[JournalLine]) -> None:
        """Add the lines that come next."""
        idle = not self._beats
        self._beats.extend(beats_of(lines))
        self.queued += len(lines)
        if idle:
            self._begin()

    def pass_over(self, line: JournalLine) -> None:
        """Take the next line as seen, while nothing is playing."""
        apply_changes(self.figures, line.changes)
        self.told = self.queued = self.queued + 1

    def advance(self, seconds: float, pace: float) -> list[str]:
        """Let time pass, and name the sounds that fell in it."""
        heard: list[str] = []
        while beat := self.beat:
            length, before = beat.seconds * pace, self.share
            self.share += seconds / length if length else 1
            heard += [name for share, name in sounds(beat) if before <= share < self.share]
            if self.share < 1:
                break
            seconds = (self.share - 1) * length if length else seconds
            self._end()
        return list(dict.fromkeys(heard))

    def skip(self) -> None:
        while self._beats:
            self._end()

    def _begin(self) -> None:
        self.share = 0
        if self.beat:
            self.told += len(self.beat.lines)

    def _end(self) -> None:
        for line in self._beats.popleft().lines:
            apply_changes(self.figures, line.changes)
        self._begin()
