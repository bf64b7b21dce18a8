"""Sharing numbered pieces of work among every core."""

import ctypes
import gc
import itertools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from time import perf_counter
from typing import Any, Self, TypeVar

from skirmish.errors import Refusal
from skirmish.interpreter import tune_interpreter

T = TypeVar("T")
Stop = Callable[[], object]
# Does the piece of work that has a number, or gives None if it is told to stop first.
Job = Callable[[int, Stop], T | None]

# All in seconds.
FIRST_LOOK = 0.15  # of work in this process, to learn how long a piece takes
WORTH_SHARING = 1.2  # of work, below which starting workers costs more than it saves
BATCH = 0.1  # of work for a worker at a time

MOST_JOBS = 61  # Windows allows no more

_halt: ctypes.c_bool  # in a worker, the flag that tells it to stop


def cores() -> int:
    """Those that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class WorkerPool:
    """Worker processes, started once there is enough to do and kept until the `with` ends."""

    def __init__(self, jobs: int | None = None, stop: Stop = bool) -> None:
        self.jobs, self.stop = min(jobs or cores(), MOST_JOBS), stop
        self._pool: ProcessPoolExecutor | None = None
        self._began, self._done_here = perf_counter(), 0
        self._batch, self._ready = 1, threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._halt.value = True
            self._pool.shutdown(cancel_futures=True)

    def do(self, job: Job[T], count: int) -> Iterator[T]:
        """The results in order, the same whatever `jobs` is. `stop` ends them at once."""
        done = 0

        def enough_alone() -> object:
            """This process works on until a worker has loaded, which can take seconds."""
            if not self._pool and self._worth_sharing(count - done):
                self._hire(pickle.dumps(job), min(self.jobs, count - done))
            return self.stop() or self._ready.is_set()

        while done < count and not enough_alone():
            if (result := job(done, enough_alone)) is None:
                break
            done += 1
            self._done_here += 1
            yield result
        if self._pool and done < count and not self.stop():
            yield from self._share(self._pool, pickle.dumps(job), range(done, count))

    def _worth_sharing(self, left: int) -> bool:
        spent = perf_counter() - self._began
        if self.jobs == 1 or left == 1 or spent <= FIRST_LOOK:
            return False
        return not self._done_here or spent + spent / self._done_here * left > WORTH_SHARING

    def _hire(self, job: bytes, workers: int) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the window's threads
        self._batch = max(1, int(BATCH * self._done_here / (perf_counter() - self._began)))
        self._halt = context.RawValue(ctypes.c_bool, False)
        self._pool = ProcessPoolExecutor(self.jobs, context, _start_worker, (self._halt,))
        with _submitting():
            for _ in range(workers):
                loaded = self._pool.submit(_work, job, range(0))
                loaded.add_done_callback(lambda _: self._ready.set())

    def _share(self, pool: ProcessPoolExecutor, job: bytes, numbers: range) -> Iterator[Any]:
        """Only a few batches are out at a time, so that memory stays flat."""
        batches = (numbers[at : at + self._batch] for at in range(0, len(numbers), self._batch))
        out: deque[Future[list[Any]]] = deque()
        try:
            with _submitting():
                for _, batch in zip(range(8 * self.jobs), batches, strict=False):
                    out.append(pool.submit(_work, job, batch))
            while out and not self.stop():
                if wait([out[0]], timeout=BATCH).done:
                    if more := next(batches, None):
                        out.append(pool.submit(_work, job, more))
                    yield from out.popleft().result()
        except BrokenProcessPool as error:
            raise Refusal("A worker process ended suddenly; try again with --jobs 1") from error


@contextmanager
def on_ctrl_c(handler: Callable[..., object] | signal.Handlers) -> Iterator[None]:
    """Only the main thread hears it, so in another this does nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _submitting() -> AbstractContextManager[None]:
    """Workers that start meanwhile inherit a deaf ear, and so keep quiet even while they load."""
    return on_ctrl_c(signal.SIG_IGN)


def _start_worker(halt: ctypes.c_bool) -> None:
    global _halt
    _halt = halt
    tune_interpreter()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a player's bot prints must not spoil the JSON
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


# A worker keeps its job from batch to batch, and with it whatever the job has worked out.
_unpacked = lru_cache(maxsize=1)(pickle.loads)
_batches = itertools.count(1)
_TIDY_AFTER = 100  # batches


def _work(packed: bytes, numbers: range) -> list[Any]:
    job = _unpacked(packed)
    if not next(_batches) % _TIDY_AFTER:
        gc.collect()  # only a full collection empties Python's free lists, and battles cause none
    results = (job(number, lambda: _halt.value) for number in numbers if not _halt.value)
    return [result for result in results if result is not None]
