"""Telling a press that is meant to skip an animation from one that answers the next prompt."""

_REACTION_SECONDS = 0.25  # a press meant for an animation may come this long after its end
_PAUSE_SECONDS = 0.7  # a press that follows a skip more closely than this is one more skip
_MAX_SECONDS = 1.5  # with a prompt on screen; by then a player who is still pressing means it


class SkipGuard:
    """The big button first skips and then answers, so presses just after a skip must not answer."""

    def __init__(self) -> None:
        self.pressed = False  # whether the player has skipped, and the guard has not yet ended
        self._seconds_left = 0.0
        self._limit = _MAX_SECONDS  # the seconds after which it ends, whatever is pressed
        self._just_pressed = self._was_asking = False

    @property
    def active(self) -> bool:
        """Whether a press of the big button now counts as a skip."""
        return self._seconds_left > 0

    def update(self, seconds: float, *, animating: bool, asking: bool) -> None:
        """Let time pass. The screen is `asking` while it shows a prompt that waits for a person."""
        self._limit = self._limit - seconds if asking and self._was_asking else _MAX_SECONDS
        left = self._seconds_left - (0 if self._just_pressed else seconds)  # they passed before it
        self._seconds_left = min(max(left, _REACTION_SECONDS if animating else 0), self._limit)
        self._was_asking, self._just_pressed = asking, False
        self.pressed &= self.active

    def press(self) -> None:
        self._seconds_left, self.pressed, self._just_pressed = _PAUSE_SECONDS, True, True

    def clear(self) -> None:
        self._seconds_left, self.pressed, self._was_asking = 0, False, False
