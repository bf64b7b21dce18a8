"""Many battles at once: the gain from a second core, and memory over a long run."""

import time

import psutil

from skirmish.analysis.simulation import Simulation, play_battles
from skirmish.analysis.totals import Totals, totals_of
from skirmish.storage.catalog import load_scenario


def two_core_gain(games: int = 1000) -> float:
    """The same battles with one job and with two, by the clock, the workers' start included."""
    seconds = []
    for jobs in (1, 2):
        trial = Simulation(load_scenario("first-clash"), games=games)
        start = time.perf_counter()
        totals_of(trial, jobs)
        seconds.append(time.perf_counter() - start)
    return seconds[0] / seconds[1]


def memory_growth(games: int = 10_000) -> float:
    """Megabytes that this process and two workers gain after the first tenth of a run."""
    trial, tally, held = (
        Simulation(load_scenario("first-clash"), games=games, casualties=True),
        Totals(),
        [],
    )
    for result in play_battles(trial, jobs=2):
        tally.add(result)
        if tally.games in (games // 10, games):
            family = [psutil.Process(), *psutil.Process().children(recursive=True)]
            held.append(sum(each.memory_info().rss for each in family))
    return (held[1] - held[0]) / 2**20
