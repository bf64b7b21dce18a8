"""Waiting for a job of a few seconds, without freezing the window."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")


class BusyDialog(Dialog, Generic[T]):
    """Runs a job in the background, then closes and gives `then` its result, unless cancelled."""

    sudden = True

    def __init__(self, title: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
        self._title, self._job, self._then = title, job, then
        self._outcome: Future[T] = Future()
        self._started = False

    def enter(self) -> None:
        if not self._started:
            self._started = True
            self.app.work(self._run, self._finish)
        elif self._outcome.done():  # it ended under another dialog
            self.app.work(lambda: None, self._finish)

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._title, 360, 48)
        self.answers(ui, column, "Cancel", self.back, "plain", cancel="")

    def _run(self) -> None:
        try:
            self._outcome.set_result(self._job())
        except Exception as error:
            self._outcome.set_exception(error)

    def _finish(self, nothing: None) -> None:
        if self.app.screen is self:
            self.leave(lambda: self._then(self._outcome.result()))
