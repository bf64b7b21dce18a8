"""The playback of a journal: how much has been shown, and the animations that are still to come."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from skirmish.storage.saves.record import apply_changes
from skirmish.storage.settings import Settings
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.sound import Speaker
from skirmish.ui.battle.animation.animations import Animation, Stakes, animations_of
from skirmish.ui.battle.animation.timing import FALL, IMPACT
from skirmish.ui.battle.fights.grouping import Fight

_MIN_DECISIVE_PACE = 0.5  # a die that the player has thrown is shown at any setting


class Playback:
    """`queued`, `started`, `finished` and `logged` each count lines of the journal."""

    def __init__(self) -> None:
        self.figures: dict[str, Figure[Any]] = {}  # as they stand after the finished lines
        self.finished = self.queued = self._logged = 0
        self.progress = 0.0  # of the current animation, from 0 to 1
        self._animations: deque[Animation] = deque()
        self._thrown = False  # whether the player has thrown the current fight's dice
        self._stepping = False
        self._speaker = Speaker()

    @property
    def animation(self) -> Animation | None:
        return self._animations[0] if self._animations else None

    @property
    def fight(self) -> Fight | None:
        return self.animation.fight if self.animation else None

    @property
    def started(self) -> int:
        return self.finished + (len(self.animation.lines) if self.animation else 0)

    @property
    def logged(self) -> int:
        """The lines that the log may show. It must not report a blow before the blow lands."""
        return self.animation.logged if self.animation and self.progress >= IMPACT else self._logged

    @property
    def awaits_throw(self) -> bool:
        """Whether the current fight may decide the battle, and waits for the player to throw."""
        return bool(self.fight and self.fight.stakes and not self._thrown)

    @property
    def is_stepping(self) -> bool:
        """Whether the current fight stays on screen until the player asks for the next."""
        return self._stepping and _is_a_step(self.fight)

    @property
    def is_waiting(self) -> bool:
        """Whether nothing will move until the player acts."""
        return self.awaits_throw or (self.is_stepping and self.progress >= 1)

    @property
    def has_more_fights(self) -> bool:
        return sum(_is_a_step(each.fight) for each in self._animations) > 1

    def jump(self, line_count: int, figures: Mapping[str, Figure[Any]]) -> None:
        """Stop animating, and show the figures as they stood after that many lines."""
        self.figures, self.progress, self._thrown = dict(figures), 0, False
        self.finished = self.queued = self._logged = line_count
        self._animations.clear()

    def queue(self, journal: Sequence[JournalLine], end: int, stakes: Stakes | None = None) -> None:
        """Animate the journal up to line `end`. A fight that has `stakes` waits for `throw`."""
        every_fight = self._stepping
        self._animations += animations_of(
            journal, self.queued, end, stakes, every_fight=every_fight
        )
        self.queued = end

    def throw(self) -> None:
        self._thrown = True

    def step(self) -> None:
        """Show the end of the current fight or, if that is on screen, go on to what follows."""
        if self.progress < IMPACT:
            self.progress = 1
        else:
            self._finish()

    def skip(self, *, stepping: bool = True) -> None:
        """End every animation up to a fight that awaits a throw, or one that is for `stepping`."""
        while self.animation and not (self.awaits_throw or (stepping and self.is_stepping)):
            self._finish()

    def skip_moves(self, journal: Sequence[JournalLine]) -> None:
        """Apply the plain moves that come next in the journal, without animating them."""
        for line in journal[self.queued :]:
            report = line.event.report()
            if report.rolls or report.strikes or not report.moves:
                break
            apply_changes(self.figures, line.changes)
            self.finished = self.queued = self._logged = self.queued + 1
            self._speaker.play("step")

    def advance(self, seconds: float, settings: Settings) -> None:
        """Let time pass at the player's speed of animation, and play each sound that is due."""
        self._stepping = settings.fights == "step"
        due: list[str] = []
        while (animation := self.animation) and not self.is_waiting:
            length, before = animation.seconds * _pace(animation, settings), self.progress
            self.progress += seconds / length if length else 1
            due += [name for moment, name in _sounds(animation) if before <= moment < self.progress]
            if self.progress < 1 or self.is_stepping:
                self.progress = min(1, self.progress)
                break
            seconds = (self.progress - 1) * length if length else seconds
            self._finish()
        self._speaker.muted = settings.mute
        for name in dict.fromkeys(due):
            self._speaker.play(name)

    def play_sound(self, name: str, settings: Settings) -> None:
        self._speaker.muted = settings.mute
        self._speaker.play(name)

    def _finish(self) -> None:
        animation = self._animations.popleft()
        apply_changes(self.figures, animation.changes)
        self.finished, self._logged = self.finished + len(animation.lines), animation.logged
        self.progress, self._thrown = 0, False


def _is_a_step(fight: Fight | None) -> bool:
    """Whether a player who steps through the fights would want to stop at this one."""
    return fight is not None and fight.attempts[0].purpose != "initiative"


def _pace(animation: Animation, settings: Settings) -> float:
    if animation.fight and animation.fight.stakes:
        return max(_MIN_DECISIVE_PACE, settings.pace)
    return 0 if animation.fight and settings.fights == "skip" else settings.pace


def _sounds(animation: Animation) -> Iterator[tuple[float, str]]:
    """The names of an animation's sounds, each with the moment at which it plays."""
    if animation.rolls or (animation.fight and animation.fight.has_new_dice):
        yield 0, "dice"
    for attempt in animation.fight.new_attacks if animation.fight else ():
        if attempt.strike and attempt.strike.diameter:
            yield IMPACT, "blast"
        elif attempt.purpose == "shot":
            yield IMPACT / 2, "shot"
        elif attempt.purpose != "heal":
            yield IMPACT, "blow"
    if animation.moves:
        yield 0.95, "step"
    if animation.departures:
        yield FALL, "fall"
