"""Retrying autosaves that have failed, and asking before the window closes on unsaved work."""

from typing import TYPE_CHECKING, Protocol

from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.toolkit.app import App

RETRY_SECONDS = 2


class Autosaved(Protocol):
    """A battle or a draft, which writes itself to the disk as it changes."""

    @property
    def warning(self) -> str:
        """Why the last write failed, or "" if it did not."""

    def flush(self) -> None:
        """Write whatever is not yet on the disk, and update `warning`."""


class Autosaves:
    """The work of every open screen, and that of closed screens until it has been written."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._watched: dict[Screen, Autosaved] = {}
        self._waited = 0.0

    def watch(self, screen: Screen, work: Autosaved) -> None:
        self._watched[screen] = work

    def topmost(self) -> Autosaved | None:
        """The work of the highest open screen that has any."""
        screens = reversed(self._app.screens)
        return next((self._watched[each] for each in screens if each in self._watched), None)

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(each.warning for each in self._watched.values() if each.warning))

    def flush(self) -> None:
        for work in self._watched.values():
            work.flush()

    @property
    def timeout(self) -> float | None:
        """The seconds until the next try, if any write has failed."""
        return RETRY_SECONDS - self._waited if self.warnings else None

    def update(self, seconds: float) -> None:
        """Try failed writes again every so often, and forget the saved work of closed screens."""
        self._waited = self._waited + seconds if self.warnings else 0
        if self._waited >= RETRY_SECONDS:
            self._waited = 0
            self.flush()
            if not self.warnings:
                self._app.toast("Everything is saved again", "good")
        self._watched = {
            screen: work
            for screen, work in self._watched.items()
            if work.warning or screen in self._app.screens
        }

    def quit_or_ask(self) -> None:
        """Close the window, unless some work cannot be written even now."""
        self.flush()
        if not self.warnings:
            self._app.quit()
        elif not isinstance(self._app.screen, UnsavedDialog):
            self._app.push(UnsavedDialog())


class UnsavedDialog(Dialog):
    opens_by_itself = True

    def update(self, seconds: float) -> float | None:
        if not self.app.autosaves.warnings:
            self.back()
        return None

    def draw(self, ui: Ui) -> None:
        autosaves, width = self.app.autosaves, 520
        advice = (
            "If you quit now, the latest changes are lost. Make room on the disk and try again, "
            "or stay and export your work to another drive."
        )
        texts = [*autosaves.warnings, advice]
        height = sum(ui.height_of(text, width, 15) + 10 for text in texts)
        column = self.frame(ui, "Some work is not saved", width, height + 54)
        leave, stay, again = across(column.take_last(40), None, None, None)
        button(ui, again, "Try again", self._try_again, variant="primary", autofocus=True)
        button(ui, stay, "Stay", self.back)
        button(ui, leave, "Quit anyway", self.app.quit, variant="danger")
        for text in texts:
            column.take(ui.paragraph(column.rest, text, 15), 10)

    def _try_again(self) -> None:
        self.app.autosaves.quit_or_ask()
        if self.app.screens:
            self.app.toast("It still cannot be saved", "bad")
