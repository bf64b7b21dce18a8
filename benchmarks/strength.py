"""How strong the computer players are, and how long they think.

    python benchmarks/strength.py [GAME ...] [--pair general,veteran] [--battles 200]

Both sides get the same generated army on a generated map, and each such table is played twice with
the players changing sides. A draw counts half. Times are CPU time on one core.
"""

import argparse
import statistics
from collections import Counter
from dataclasses import astuple
from random import Random
from time import process_time
from typing import Any, NamedTuple

from skirmish.analysis.estimates import share_of
from skirmish.bots.bot import Bot, Mind
from skirmish.bots.lookahead import result_for
from skirmish.bots.play import play_out
from skirmish.engine.answers import Answer
from skirmish.engine.game import Game
from skirmish.engine.match import Match
from skirmish.engine.prompts import Decision
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import plain_scenario
from skirmish.games import MAIN_GAME, bot_named, game_named, game_names
from skirmish.geometry.random_terrain import random_map
from skirmish.tabletop.dice import SeededDice

# The win shares to reach: in the main game, and in the others.
TARGETS = {
    ("recruit", "random"): (0.9, 0.8),
    ("veteran", "recruit"): (0.8, 0.6),
    ("general", "recruit"): (0.9, 0.82),
    ("general", "veteran"): (0.6, 0.55),
}
COLUMNS = (
    "Game | Players | Battles | Win share | 95% interval | Target | Stalemates | Illegal answers"
    " | A turn, mean | 95th percentile"
)


class Timed(Bot):
    """Adds up what another bot spends on each turn of one battle."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: dict[int, float] = Counter()

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        began = process_time()
        answer = self.bot.decide(prompt, mind)
        self.seconds[prompt.battle.turn] += process_time() - began
        return answer


class Fought(NamedTuple):
    """One battle, from the first player's side."""

    result: float
    stalemate: bool
    complaints: int
    turns: list[float]  # the seconds that it thought in each


def generated(game: Game, seed: int) -> Scenario:
    random = Random(f"strength {seed}")
    army = game.random_army(random)
    table = random_map(random, grid=game.grid)
    return plain_scenario(game, f"Table {seed}", table, army, army)


def fight(game: Game, pair: tuple[str, str], number: int) -> Fought:
    seed, side = divmod(number, 2)
    player, rival = Timed(bot_named(game, pair[0])), bot_named(game, pair[1])
    match = Match(game, generated(game, seed), SeededDice(number))
    complaints = play_out(match, (rival, player) if side else (player, rival), number)
    stalemate = bool(match.outcome and match.outcome.reason == "stalemate")
    turns = [seconds for turn, seconds in player.seconds.items() if turn]
    return Fought(result_for(match.battle, side), stalemate, len(complaints), turns)


def row(game: Game, pair: tuple[str, str], battles: list[Fought]) -> str:
    share, low, high, _ = astuple(share_of(sum(each.result for each in battles), len(battles)))
    turns = sorted(seconds for each in battles for seconds in each.turns)
    cells = (
        game.name,
        " against ".join(pair),
        str(len(battles)),
        f"{share:.1%}",
        f"{low:.0%} to {high:.0%}",
        f"{TARGETS[pair][game.name != MAIN_GAME]:.0%}" if pair in TARGETS else "",
        f"{statistics.mean(each.stalemate for each in battles):.1%}",
        str(sum(each.complaints for each in battles)),
        f"{statistics.mean(turns) * 1000:.0f} ms",
        f"{turns[len(turns) * 95 // 100] * 1000:.0f} ms",
    )
    return " | ".join(cells)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME", default=game_names())
    parser.add_argument("--pair", action="append", help="two players, in place of the usual four")
    parser.add_argument("--battles", type=int, help="400, or 200 where general plays")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first table")
    args = parser.parse_args()
    pairs = [each.partition(",")[::2] for each in args.pair] if args.pair else list(TARGETS)
    print(f"| {COLUMNS} |\n{'|---' * (COLUMNS.count('|') + 1)}|")
    for game in map(game_named, args.games):
        for pair in pairs:
            count = args.battles or (200 if "general" in pair else 400)
            battles = [fight(game, pair, 2 * args.seed + number) for number in range(count)]
            print(f"| {row(game, pair, battles)} |", flush=True)


if __name__ == "__main__":
    main()
