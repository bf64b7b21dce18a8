"""Running a long task between frames, with a progress bar and a way to stop it."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from skirmish.errors import Refusal
from skirmish.session.tasks import Task
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")

_WORK_A_FRAME = 0.025  # seconds


def run_task(app: App, title: str, task: Task[T], then: Callable[[T], object]) -> None:
    """Run a task and pass on its result. One that ends within a frame shows no dialog."""
    dialog = ProgressDialog(title, task, then)
    app.push(dialog)
    dialog.update(0)


class ProgressDialog(Dialog, Generic[T]):
    """The task runs in the window's own thread, so it may draw pictures."""

    sudden = True

    def __init__(self, title: str, task: Task[T], then: Callable[[T], object]) -> None:
        self._title, self._task, self._then = title, task, then
        self._share = 0.0

    def update(self, seconds: float) -> float | None:
        until = time.thread_time() + _WORK_A_FRAME
        try:
            while time.thread_time() < until:
                self._share = next(self._task)
        except StopIteration as end:
            self.leave(self._then, end.value)
        except Refusal as refusal:
            self.leave(self.app.toast, str(refusal), "bad")
        return 0

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._title, 460, 76)
        draw_progress(ui, column.take(12), self._share)
        button(ui, across(column.take_last(40), None, 150)[1], "Stop", self.back)
