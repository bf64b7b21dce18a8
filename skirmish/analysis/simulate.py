"""Playing a trial's battles on every core."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from skirmish.analysis.tally import Tally
from skirmish.analysis.trial import Result, Trial, fight
from skirmish.analysis.worker_pool import Stop, WorkerPool


def simulate(trial: Trial, jobs: int | None = None, stop: Stop = bool) -> Tally:
    tally = Tally()
    with closing(battles(trial, jobs, stop)) as results:
        for result in results:
            tally.add(result)
    return tally


def battles(
    trial: Trial, jobs: int | None = None, stop: Stop = bool
) -> Generator[Result, None, None]:
    """The results in order, the same whatever `jobs` is. Closing it, or `stop`, ends it at once."""
    trial.check()
    with WorkerPool(jobs, stop) as pool:
        yield from pool.do(partial(fight, trial), trial.games)
