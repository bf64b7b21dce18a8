"""Telling a press that is meant to skip an animation from one that answers the next prompt."""

_REACTION_SECONDS = 0.25  # a press meant for an animation may come this long after its end
_PAUSE_SECONDS = 1.0  # presses that follow one another more closely are all meant to skip


class SkipGuard:
    """The big button first skips and then answers, so repeated presses must all count as skips."""

    def __init__(self) -> None:
        self.pressed = False  # the player has skipped, and not yet paused
        self._seconds_left = 0.0
        self._just_pressed = False

    @property
    def active(self) -> bool:
        """Whether a press of the big button now counts as a skip."""
        return self._seconds_left > 0

    def update(self, seconds: float, *, animating: bool) -> None:
        if self._just_pressed:  # these seconds passed before the press
            seconds, self._just_pressed = 0, False
        self._seconds_left = max(
            self._seconds_left - seconds, _REACTION_SECONDS if animating else 0
        )
        self.pressed &= self.active

    def press(self) -> None:
        self._seconds_left, self.pressed, self._just_pressed = _PAUSE_SECONDS, True, True

    def clear(self) -> None:
        self._seconds_left, self.pressed = 0, False
