"""Playing a trial's battles on every core."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from time import perf_counter

from skirmish.engine.answers import Refusal
from skirmish.lab.tally import Tally
from skirmish.lab.trial import Result, Trial, fight

# All in seconds.
FIRST_LOOK = 0.15  # of play in this process, to learn how long a battle takes
WORTH_SHARING = 1.2  # of work left, below which starting workers costs more than it saves
BATCH = 0.1  # of work for a worker at a time

MOST_JOBS = 61  # Windows allows no more

# A worker's trial, and the flag that tells it to stop.
_orders: tuple[Trial, ctypes.c_bool]


def cores() -> int:
    """Those that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def simulate(trial: Trial, jobs: int | None = None, stop: Callable[[], object] = bool) -> Tally:
    tally = Tally()
    with closing(battles(trial, jobs, stop)) as results:
        for result in results:
            tally.add(result)
    return tally


def battles(
    trial: Trial, jobs: int | None = None, stop: Callable[[], object] = bool
) -> Generator[Result, None, None]:
    """The results in order, the same whatever `jobs` is. Closing it, or `stop`, ends it at once."""
    trial.check()
    jobs = min(jobs or cores(), trial.games, MOST_JOBS)
    began, done = perf_counter(), 0

    def share_out() -> bool:
        spent = perf_counter() - began
        left = spent / (done + 1) * (trial.games - done)
        return jobs > 1 and spent > FIRST_LOOK and (left > WORTH_SHARING or not done)

    while done < trial.games and (result := fight(trial, done, lambda: stop() or share_out())):
        done += 1
        yield result
    if done < trial.games and not stop():
        size = max(1, int(BATCH * done / (perf_counter() - began)))
        yield from _shared(trial, range(done, trial.games), size, jobs, stop)


def _shared(
    trial: Trial, numbers: range, size: int, jobs: int, stop: Callable[[], object]
) -> Iterator[Result]:
    """Only a few batches are out at a time, so that memory stays flat."""
    context = multiprocessing.get_context("spawn")  # a fork would copy the window and its threads
    halt = context.RawValue(ctypes.c_bool, False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (trial, halt))
    out: deque[Future[list[Result]]] = deque()
    try:
        with _deaf_to_ctrl_c():
            while numbers and len(out) < 8 * jobs:
                out.append(pool.submit(_play, numbers[:size]))
                numbers = numbers[size:]
        while out and not stop():
            if wait([out[0]], timeout=BATCH).done:
                if numbers:
                    out.append(pool.submit(_play, numbers[:size]))
                    numbers = numbers[size:]
                yield from out.popleft().result()
    except BrokenProcessPool as error:
        raise Refusal("A worker process ended suddenly; try again with --jobs 1") from error
    finally:
        halt.value = True
        pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers that start meanwhile inherit this, and so keep quiet even while they load."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _start_worker(trial: Trial, halt: ctypes.c_bool) -> None:
    global _orders
    _orders = trial, halt
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a player's bot prints must not spoil the JSON
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> list[Result]:
    trial, halt = _orders
    results = (fight(trial, number, lambda: halt.value) for number in numbers if not halt.value)
    return [result for result in results if result]
