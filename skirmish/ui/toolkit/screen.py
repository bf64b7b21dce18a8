"""The base class of everything that the window shows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pygame import Event

from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.toolkit.app import App


class Screen(ABC):
    """A screen draws itself again after every event, so it stores no layout."""

    app: "App"  # set before `enter`
    is_dialog: ClassVar[bool] = False  # the screen below a dialog shows through, dimmed

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Paint the whole window. Drawing a control also makes it respond."""

    def handle(self, event: Event) -> bool:
        """Return whether the screen has used an event. Positions are in pixels.

        The screen gets keys before its controls do, unless one is being typed in. It gets pointer
        events after them.
        """
        return False

    def update(self, seconds: float) -> float | None:
        """Let time pass. Returns the seconds until the next call, or None to wait for an event."""
        return None

    def back(self) -> None:
        """Respond to Escape."""
        self.app.pop()

    def dropped(self, path: Path) -> bool:
        """Return whether the screen has used a file that was dropped on the window."""
        return False

    def enter(self) -> None:  # noqa: B027
        """Called when the screen comes to the top, for the first time or again."""

    def covered(self) -> None:  # noqa: B027
        """Called when another screen hides this one, which can then free its pictures."""

    def close(self) -> None:  # noqa: B027
        """Called when the screen leaves the stack, or the window closes."""


def soonest(delays: Iterable[float | None]) -> float | None:
    """The shortest of the delays that several `update` calls have returned."""
    return min((each for each in delays if each is not None), default=None)
