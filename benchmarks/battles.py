"""What battles between bots cost, in CPU time on one core."""

import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import median
from typing import NamedTuple

from skirmish.bots.play import play_out
from skirmish.engine.dice import SeededDice
from skirmish.engine.match import Match, Position
from skirmish.engine.muster import head_on, opening
from skirmish.engine.scenario import Scenario
from skirmish.files.catalog import load_scenario
from skirmish.games import bot_named, game_named
from skirmish.table.landscape import random_map
from skirmish.table.map import Map


class Cost(NamedTuple):
    battle: float
    figure_turn: float  # one figure on the table for one turn


def bundled(name: str, battles: int) -> list[Scenario]:
    return [load_scenario(name)] * battles


def generated(battles: int, scale: int = 1) -> list[Scenario]:
    """Fantasy battles of about 15 figures a side, or `scale` times that, each on a new map."""
    game, scenarios = game_named("fantasy"), []
    for seed in range(battles):
        random = Random(f"speed {seed}")
        south, north = (game.random_army(random, 100 * scale) for _ in range(2))
        table = random_map(random, game.kinds, size=(36 if scale == 1 else 9 * scale, 36))
        scenarios.append(head_on(game, "Generated", table, south, north))
    return scenarios


def cluttered(battles: int, maps: int) -> list[Scenario]:
    """Generated battles, each with the terrain of several maps heaped on one table."""
    scenarios = generated(maps * battles)
    heaps = [scenarios[first::battles] for first in range(battles)]
    return [
        replace(heap[0], map=Map("Clutter", areas=sum((each.map.areas for each in heap), ())))
        for heap in heaps
    ]


def cost(scenarios: Sequence[Scenario], player: str) -> Cost:
    game = game_named(scenarios[0].rules)
    bots = [bot_named(game, player) for _ in range(2)]
    figure_turns, start = 0, time.process_time()
    for seed, scenario in enumerate(scenarios):
        if not seed or scenario is not scenarios[seed - 1]:
            deployed = Position(opening(game, scenario))  # once for a run, as in `simulate`
        match = Match(game, scenario, SeededDice(seed), position=deployed)
        play_out(match, bots, seed)
        battle = match.battle
        figure_turns += len(battle.figures) * battle.turn
        figure_turns += sum(gone.turn for gone in battle.departures)
    seconds = time.process_time() - start
    return Cost(seconds / len(scenarios), seconds / figure_turns)


def command_seconds(*arguments: str, runs: int = 5) -> float:
    """A whole process, by the clock; the median."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "skirmish", *arguments], capture_output=True, check=True
        )
        times.append(time.perf_counter() - start)
    return median(times)
