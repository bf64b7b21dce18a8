"""Generated missions: how long one takes to make, and whether it is as hard as was asked.

    python -m benchmarks.missions FIRST_SEED COUNT BATTLES [DIFFICULTY]

plays BATTLES fresh battles between veterans on each of COUNT missions.
"""

import sys
import time
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import cast

from benchmarks.battles import command_seconds
from skirmish.analysis.simulation import Simulation
from skirmish.analysis.totals import totals_of
from skirmish.games import game_named, game_names
from skirmish.interpreter import tune_interpreter
from skirmish.missions import DIFFICULTIES, Difficulty, generate_mission, random_player_army

_BAND = 0.2  # on each side of the chance that a difficulty aims at


def mission_seconds(seeds: int = 3) -> list[float]:
    """The times by the clock of `skirmish mission`, for a few seeds in each game."""
    with TemporaryDirectory() as folder:
        lines = (
            ("mission", "--rules", rules, "--seed", str(seed), "--force", "-o", f"{folder}/m.toml")
            for rules in game_names()
            for seed in range(seeds)
        )
        return [command_seconds(*line, runs=1) for line in lines]


def check(seeds: range, battles: int, difficulty: Difficulty) -> None:
    """Print how the first side fares in each mission, and then a summary."""
    names, shares, times = game_names(), [], []
    for seed in seeds:
        army, start = random_player_army(game_named(names[seed % 3]), seed), time.process_time()
        mission = generate_mission(army, difficulty, seed)
        times.append(time.process_time() - start)
        totals = totals_of(Simulation(mission.scenario, ("veteran", "veteran"), battles, seed), 1)
        shares.append(totals.side_wins[0] / totals.games)
        tested = f"{mission.battles} test battles in {times[-1]:.1f} s"
        result = f"won {shares[-1]:.0%}, drew {totals.draws}"
        print(f"{seed} {army.rules} {mission.kind}: {tested}, {result}", flush=True)
    within = sum(round(abs(each - DIFFICULTIES[difficulty]), 9) <= _BAND for each in shares)
    print(
        f"{within} of {len(shares)} within {_BAND:.0%} of the aim; the mean is {mean(shares):.0%}"
    )
    print(f"CPU seconds to make one: median {median(times):.1f}, longest {max(times):.1f}")


if __name__ == "__main__":
    tune_interpreter()
    first, count, games = map(int, sys.argv[1:4])
    check(range(first, first + count), games, cast(Difficulty, (sys.argv[4:] or ["even"])[0]))
