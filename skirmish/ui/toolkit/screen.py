"""What the app shows: one screen at a time, from a stack."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pygame import Event

from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.toolkit.app import App


class Screen(ABC):
    """A screen draws itself afresh after every event, so it keeps no layout and no widgets."""

    app: "App"  # set before `enter`
    is_dialog: ClassVar[bool] = False  # a dialog: the screen below shows through, dimmed

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Paint the whole window, and name its controls by drawing them."""

    def handle(self, event: Event) -> bool:
        """Say whether the screen has used an event. Positions are in pixels.

        It gets keys before its controls do, unless one is being typed in, and the pointer after.
        """
        return False

    def update(self, seconds: float) -> float | None:
        """Let time pass. Return how soon to be called again: 0 for frames, None to sleep."""
        return None

    def back(self) -> None:
        """Escape was pressed."""
        self.app.pop()

    def dropped(self, path: Path) -> bool:
        """Say whether the screen has used a file that was dropped on the window."""
        return False

    def enter(self) -> None:  # noqa: B027
        """It has come to the top, for the first time or again."""

    def covered(self) -> None:  # noqa: B027
        """Another screen hides it, so it can let go of its pictures."""

    def close(self) -> None:  # noqa: B027
        """It has left the stack, or the window is closing."""
