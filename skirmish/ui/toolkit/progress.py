"""Long work that must not freeze the window: a progress bar, and a dialog that can be stopped."""

import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from pygame import FRect

from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, Color
from skirmish.ui.toolkit.app import App, reraise
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")

# As `tasks.Task`, but it may also yield None while it waits for another thread.
Work = Generator[float | None, None, T]

_SECONDS_A_FRAME = 0.025  # of work


def run_task(app: App, title: str, task: Work[T], then: Callable[[T], object]) -> None:
    """Run a task and give `then` its result. A task that ends within a frame shows no dialog."""
    dialog = ProgressDialog(title, task, then)
    if finish := dialog.work():
        app.attempt(finish)
    else:
        app.push(dialog)


def run_job(app: App, title: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
    """Run a function in another thread, and give `then` its result unless the player cancels."""
    app.push(ProgressDialog(title, _result_of(_start_job(app, job)), then))


def run_short_job(app: App, title: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
    """As `run_job`, for a function that is slow only on large input. If it is quick, no dialog."""
    run_task(app, title, _result_of(start_short_job(app, job)), then)


def start_short_job(app: App, job: Callable[[], T]) -> Future[T]:
    """Start a function in another thread, and wait for it as long as a player would not notice."""
    wait([outcome := _start_job(app, job)], 2 * _SECONDS_A_FRAME)
    return outcome


def _start_job(app: App, job: Callable[[], T]) -> Future[T]:
    """Start a function in another thread, which wakes the window when it ends."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)

    app.run_in_background(run)
    return outcome


def _result_of(outcome: Future[T]) -> Work[T]:
    """A task that waits for another thread, and returns or raises what that does."""
    while not outcome.done():
        yield None
    return outcome.result()


class ProgressDialog(Dialog, Generic[T]):
    """Runs a task between frames, in the window's own thread, so the task may draw pictures."""

    opens_by_itself = True

    def __init__(self, title: str, task: Work[T], then: Callable[[T], object]) -> None:
        self._title, self._task, self._then = title, task, then
        self._share: float | None = None
        self._next_files: list[Path] = []  # dropped while the task runs

    def dropped(self, path: Path) -> bool:
        self._next_files.append(path)
        return True

    def update(self, seconds: float) -> float | None:
        if finish := self.work():
            self.close_then(self.app.attempt, finish)
            for path in self._next_files:
                self.app.attempt(partial(self.app.drop, path))
        return None if self._share is None else 0  # the other thread wakes the window when it ends

    def work(self) -> Callback | None:
        """Run the task for a frame. If it has ended, returns what passes on its result or error."""
        until = time.thread_time() + _SECONDS_A_FRAME
        try:
            self._share = next(self._task)
            while self._share is not None and time.thread_time() < until:
                self._share = next(self._task)
        except StopIteration as end:
            return partial(self._then, end.value)
        except Exception as error:
            return partial(reraise, error)
        return None

    def draw(self, ui: Ui) -> None:
        if self._share is None:
            column = self.frame(ui, self._title, 360, 48)
            self.draw_buttons(ui, column, "Cancel", self.back, "plain", cancel="")
        else:
            column = self.frame(ui, self._title, 460, 76)
            draw_progress(ui, column.take(12), self._share)
            button(ui, across(column.take_last(40), None, 150)[1], "Stop", self.back)


def draw_progress(ui: Ui, bar: FRect, share: float, color: Color = GOLD) -> None:
    ui.panel(bar, BACKGROUND, BORDER, bar.height / 2)
    if share > 0:
        width = max(bar.height, bar.width * min(1, share))
        ui.panel((*bar.topleft, width, bar.height), color, None, bar.height / 2)
