"""Telling a press that is meant to skip an animation from one that answers the next prompt."""

# Both in seconds.
_REACTION = 0.25  # a press meant for an animation may come this long after its end
_PAUSE = 1.0  # presses that follow one another more closely are all meant to skip


class SkipGuard:
    """The big button skips and then decides, so it must not change under repeated presses."""

    def __init__(self) -> None:
        self.pressed = False  # the player has skipped, and not yet paused
        self._left = 0.0
        self._just_pressed = False

    @property
    def active(self) -> bool:
        """Whether a press of the big button now counts as a skip."""
        return self._left > 0

    def update(self, seconds: float, *, animating: bool) -> None:
        if self._just_pressed:  # these seconds passed before the press
            seconds, self._just_pressed = 0, False
        self._left = max(self._left - seconds, _REACTION if animating else 0)
        self.pressed &= self.active

    def press(self) -> None:
        self._left, self.pressed, self._just_pressed = _PAUSE, True, True

    def clear(self) -> None:
        self._left, self.pressed = 0, False
