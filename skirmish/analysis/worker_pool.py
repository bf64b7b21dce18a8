"""The pool of worker processes that simulations, reviews and slow bots run in."""

import gc
import itertools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import Any, Self, TypeVar

from skirmish.errors import Refusal
from skirmish.interpreter import tune_interpreter

T = TypeVar("T")
# A function that long work calls often, so that the work can be stopped.
Poll = Callable[[], object]
# Does the piece of work that has a number. Its `Poll` raises `Stopped` if the work is unwanted.
Job = Callable[[int, Poll], T]

MAX_JOBS = 61  # Windows allows no more
_TIMING_SECONDS = 0.15  # of work in this process, to learn how long a piece takes
_MIN_SHARED_SECONDS = 1.2  # for less work than this, starting workers costs more than it saves
_BATCH_SECONDS = 0.1  # of work for a worker at a time
_GRACE_SECONDS = 0.5  # for a worker to stop by itself once its pool is closed
_BATCHES_PER_COLLECTION = 100


class Stopped(Exception):
    """Raised inside a job whose result is no longer wanted."""


def never() -> bool:
    """The `Poll` of work that is never stopped."""
    return False


def cores() -> int:
    """The number of cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class WorkerPool:
    """Up to `jobs` processes, which start when they are needed and last until it is closed."""

    def __init__(self, jobs: int | None = None, stop: Poll = never) -> None:
        self.jobs, self.stop = min(jobs or cores(), MAX_JOBS), stop
        self._executor: ProcessPoolExecutor | None = None
        self._began, self._done_here = time.perf_counter(), 0
        self._batch_size, self._has_loaded = 1, threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close(wait=True)

    def close(self, *, wait: bool = False) -> None:
        """End the workers, even those that are busy."""
        if executor := self._executor:
            self._executor = None
            self._pipe_writer.close()
            executor.shutdown(wait, cancel_futures=True)

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a function in a worker, and wait for its result."""
        with _refusing_if_broken():
            return self._submit(function, *arguments).result()

    def map(self, job: Job[T], count: int) -> Iterator[T]:
        """The results of a job for the numbers below `count`, in order, until `stop` is true.

        This process does the work until a worker has loaded, which can take seconds.
        """
        done = 0

        def poll() -> None:
            if not self._executor and self._is_worth_sharing(count - done):
                self._start_workers(pickle.dumps(job), min(self.jobs, count - done))
            if self.stop() or self._has_loaded.is_set():
                raise Stopped

        with suppress(Stopped):
            while done < count:
                poll()
                yield job(done, poll)
                done += 1
                self._done_here += 1
        if self._executor and done < count and not self.stop():
            with _refusing_if_broken():
                yield from self._share(pickle.dumps(job), range(done, count))

    def _is_worth_sharing(self, left: int) -> bool:
        spent = time.perf_counter() - self._began
        if self.jobs == 1 or left == 1 or spent <= _TIMING_SECONDS:
            return False
        return not self._done_here or spent + spent / self._done_here * left > _MIN_SHARED_SECONDS

    def _start_workers(self, job: bytes, workers: int) -> None:
        rate = self._done_here / (time.perf_counter() - self._began)
        self._batch_size = max(1, int(_BATCH_SECONDS * rate))
        with on_ctrl_c(signal.SIG_IGN):  # workers inherit this, so that they load undisturbed
            for _ in range(workers):
                loading = self._submit(_run_batch, job, range(0))
                loading.add_done_callback(lambda _: self._has_loaded.set())

    def _share(self, job: bytes, numbers: range) -> Iterator[Any]:
        """The workers' results. Only a few batches wait at a time, so that memory stays flat."""
        size = self._batch_size
        batches = (numbers[start : start + size] for start in range(0, len(numbers), size))
        submitted = (self._submit(_run_batch, job, batch) for batch in batches)
        with on_ctrl_c(signal.SIG_IGN):  # more workers may start now
            waiting = deque(itertools.islice(submitted, 8 * self.jobs))
        while waiting and not self.stop():
            if wait([waiting[0]], timeout=_BATCH_SECONDS).done:
                waiting.extend(itertools.islice(submitted, 1))
                yield from waiting.popleft().result()

    def _submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        if not self._executor:
            reader, self._pipe_writer = multiprocessing.Pipe(duplex=False)
            context = multiprocessing.get_context("spawn")  # a fork would copy the window's threads
            self._executor = ProcessPoolExecutor(self.jobs, context, _set_up_worker, (reader,))
        return self._executor.submit(function, *arguments)


@contextmanager
def on_ctrl_c(handler: Callable[..., object] | signal.Handlers) -> Iterator[None]:
    """Handle Ctrl-C in another way for a while. Outside the main thread this does nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _refusing_if_broken() -> Iterator[None]:
    try:
        yield
    except (BrokenProcessPool, CancelledError) as error:
        raise Refusal("A worker process ended suddenly; try again with --jobs 1") from error


# The rest runs in the workers.

_pool_closed = threading.Event()
_batch_numbers = itertools.count(1)
_unpickled = lru_cache(maxsize=1)(pickle.loads)  # a job keeps its caches from batch to batch


def _set_up_worker(pipe: Connection) -> None:
    tune_interpreter()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a player's bot prints must not spoil the JSON
    threading.Thread(target=_exit_after, args=(pipe,), daemon=True).start()


def _exit_after(pipe: Connection) -> None:
    """End this worker once the pipe closes, as it does if the pool closes or its process dies."""
    with suppress(EOFError, OSError):
        pipe.recv_bytes()
    _pool_closed.set()
    time.sleep(_GRACE_SECONDS)
    os._exit(1)


def _run_batch(pickled_job: bytes, numbers: range) -> list[Any]:
    def poll() -> None:
        if _pool_closed.is_set():
            raise Stopped

    if not next(_batch_numbers) % _BATCHES_PER_COLLECTION:
        gc.collect()  # only a full collection empties Python's free lists, and battles cause none
    job = _unpickled(pickled_job)
    return [job(number, poll) for number in numbers]
