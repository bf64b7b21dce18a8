"""Other processes to do a review's work, so that the window goes on drawing."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from operator import call
from typing import Protocol, TypeVar

from skirmish.lab.simulate import cores

T = TypeVar("T")

_MOST_WORKERS = 8
_LOOK_UP = 0.1  # seconds between looks at whether the work is still wanted


class Stopped(Exception):
    """The work is no longer wanted."""


class Crew(Protocol):
    def __call__(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """The jobs' results, in order."""


def alone(jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
    return map(call, jobs)


@contextmanager
def workers(stop: Callable[[], object]) -> Iterator[Crew]:
    """One core is left for the window. Once `stop` says so, the crew raises `Stopped`."""
    count = min(_MOST_WORKERS, max(1, cores() - 1))
    # A fork would copy the window and its threads. Ctrl + C is for the window to act on.
    with get_context("spawn").Pool(count, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:

        def crew(jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
            for result in [pool.apply_async(job) for job in jobs]:
                while not (stop() or result.ready()):
                    result.wait(_LOOK_UP)
                if stop():
                    raise Stopped
                yield result.get()

        yield crew
