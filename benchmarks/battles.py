"""What battles between bots cost, in CPU time on one core."""

import subprocess
import sys
import time
from collections.abc import Sequence
from random import Random
from statistics import median
from typing import NamedTuple

from skirmish.bots.play import play_out
from skirmish.engine.match import Match, Position
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state, plain_scenario
from skirmish.games import bot_named, game_named
from skirmish.geometry.random_terrain import random_map
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.dice import SeededDice


class Cost(NamedTuple):
    battle: float
    figure_turn: float  # one figure on the table for one turn


def bundled(name: str) -> list[Scenario]:
    return [load_scenario(name)]


def generated(battles: int, scale: int = 1) -> list[Scenario]:
    """Fantasy battles of about 15 figures a side, or `scale` times that, each on a new map."""
    game, scenarios = game_named("fantasy"), []
    for seed in range(battles):
        random = Random(f"speed {seed}")
        south, north = (game.random_army(random, 100 * scale) for _ in range(2))
        map = random_map(random, size=(36 if scale == 1 else 9 * scale, 36))
        scenarios.append(plain_scenario(game, "Generated", map, south, north))
    return scenarios


def cost(scenarios: Sequence[Scenario], player: str, games: int) -> Cost:
    """The mean CPU seconds, if each scenario is set up once and played that many times."""
    game = game_named(scenarios[0].rules)
    bots = [bot_named(game, player) for _ in range(2)]
    figure_turns, start = 0, time.process_time()
    for number, scenario in enumerate(scenarios):
        deployed = Position(initial_state(game, scenario))
        for seed in range(number * games, (number + 1) * games):
            match = Match(game, scenario, SeededDice(seed), position=deployed)
            play_out(match, bots, seed)
            battle = match.battle
            figure_turns += len(battle.figures) * battle.turn
            figure_turns += sum(gone.turn for gone in battle.departures)
    seconds = time.process_time() - start
    return Cost(seconds / len(scenarios) / games, seconds / figure_turns)


def command_seconds(*arguments: str, runs: int = 5) -> float:
    """The median time by the clock of a whole `skirmish` process."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "skirmish", *arguments], capture_output=True, check=True
        )
        times.append(time.perf_counter() - start)
    return median(times)
