"""The playback of a journal: how much has been shown, and the animations that are still to come."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from skirmish.storage.saves.record import apply_changes
from skirmish.storage.settings import Settings
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.sound import Speaker
from skirmish.ui.battle.animation.animations import Animation, animations_of
from skirmish.ui.battle.animation.effects import IMPACT, sounds


class Playback:
    """`queued`, `started`, `finished` and `logged` each count lines from the journal's start."""

    def __init__(self) -> None:
        self.figures: dict[str, Figure[Any]] = {}  # as they stand after the finished lines
        self.finished = self.queued = 0
        self.progress = 0.0  # of the current animation, from 0 to 1
        self._animations: deque[Animation] = deque()
        self._speaker = Speaker()

    @property
    def animation(self) -> Animation | None:
        return self._animations[0] if self._animations else None

    @property
    def started(self) -> int:
        return self.finished + (len(self.animation.lines) if self.animation else 0)

    @property
    def logged(self) -> int:
        """The lines that the log may show. It must not report a blow before the blow lands."""
        return self.finished if self.progress < IMPACT else self.started

    def jump(self, line_count: int, figures: Mapping[str, Figure[Any]]) -> None:
        """Stop animating, and show the figures as they stood after that many lines."""
        self.figures, self.progress = dict(figures), 0
        self.finished = self.queued = line_count
        self._animations.clear()

    def queue(self, lines: Sequence[JournalLine]) -> None:
        self._animations.extend(animations_of(lines))
        self.queued += len(lines)

    def skip_moves(self, journal: Sequence[JournalLine]) -> None:
        """Apply the plain moves that come next in the journal, without animating them."""
        for line in journal[self.queued :]:
            report = line.event.report()
            if report.rolls or report.strikes or not report.moves:
                break
            apply_changes(self.figures, line.changes)
            self.finished = self.queued = self.queued + 1
            self._speaker.play("step")

    def advance(self, seconds: float, settings: Settings) -> None:
        """Let time pass at the player's speed of animation, and play each sound that is due."""
        due: list[str] = []
        while animation := self.animation:
            length, before = animation.seconds * settings.pace, self.progress
            self.progress += seconds / length if length else 1
            due += [name for moment, name in sounds(animation) if before <= moment < self.progress]
            if self.progress < 1:
                break
            seconds = (self.progress - 1) * length if length else seconds
            for line in self._animations.popleft().lines:
                apply_changes(self.figures, line.changes)
            self.finished, self.progress = self.finished + len(animation.lines), 0
        self._speaker.muted = settings.mute
        for name in dict.fromkeys(due):
            self._speaker.play(name)
