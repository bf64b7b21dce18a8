"""Playing a trial's battles on every core."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from skirmish.lab.crew import Crew, Stop
from skirmish.lab.tally import Tally
from skirmish.lab.trial import Result, Trial, fight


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
    with Crew(jobs, stop) as crew:
        yield from crew.do(partial(fight, trial), trial.games)
