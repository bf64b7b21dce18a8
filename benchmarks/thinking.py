"""How long the strongest bot takes over a turn, and over a hint."""

import time

from benchmarks.strength import fight
from skirmish.bots.bot import Mind
from skirmish.bots.play import take_turn
from skirmish.engine.match import Match
from skirmish.games import bot_named, game_named
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.dice import SeededDice


def turn_seconds(battles: int = 8) -> list[float]:
    """All that `general` thinks in each turn, least first."""
    game = game_named("fantasy")
    fought = [fight(game, ("general", "veteran"), number) for number in range(battles)]
    return sorted(seconds for each in fought for seconds in each.turns)


def hint_seconds() -> float:
    """The slowest hint of one side's battle."""
    game, slowest = game_named("fantasy"), 0.0
    match = Match(game, load_scenario(game.first_scenario), SeededDice(0))
    while prompt := match.prompt:
        if prompt.side == 0:
            start = time.process_time()
            bot_named(game, "general").advise(prompt, Mind(match, 0))
            slowest = max(slowest, time.process_time() - start)
        take_turn(match, prompt, bot_named(game, "recruit"), 0)
    return slowest
