"""What battles between bots cost, in CPU time on one core."""

import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from math import dist
from random import Random
from statistics import median
from typing import NamedTuple

from skirmish.bots.play import play_out
from skirmish.engine.match import Match, Position
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state, plain_scenario
from skirmish.games import bot_named, game_named
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Point
from skirmish.geometry.random_terrain import blob, random_map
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
        table = random_map(random, game.kinds, size=(36 if scale == 1 else 9 * scale, 36))
        scenarios.append(plain_scenario(game, "Generated", table, south, north))
    return scenarios


def cluttered(battles: int, maps: int = 2) -> list[Scenario]:
    """Generated battles, each with the terrain of several maps heaped on one table."""
    scenarios = generated(maps * battles)
    heaps = [
        tuple(area for each in scenarios[number::battles] for area in each.map.areas)
        for number in range(battles)
    ]
    return _laid_out(heaps)


def strewn(battles: int, areas: int, kinds: Sequence[str]) -> list[Scenario]:
    """Generated battles with that many small areas, set close, between the deployment zones."""
    tables = []
    for seed in range(battles):
        random = Random(seed)
        spots: list[tuple[Point, float]] = []
        for _ in range(5000):
            radius = random.uniform(0.8, 1.8)
            at = random.uniform(2, 34), random.uniform(7.5, 28.5)
            if all(dist(at, other) > radius + size + 0.6 for other, size in spots):
                spots.append((at, radius))
            if len(spots) == areas:
                break
        tables.append(tuple(Area(random.choice(kinds), blob(random, *each)) for each in spots))
    return _laid_out(tables)


def _laid_out(tables: Sequence[tuple[Area, ...]]) -> list[Scenario]:
    return [
        replace(scenario, map=Map("Clutter", areas=areas))
        for scenario, areas in zip(generated(len(tables)), tables, strict=True)
    ]


def cost(scenarios: Sequence[Scenario], player: str, games: int) -> Cost:
    """Each is set up once and played that many times, as `simulate` does it."""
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
    """A whole process, by the clock; the median."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "skirmish", *arguments], capture_output=True, check=True
        )
        times.append(time.perf_counter() - start)
    return median(times)
