"""How often cheap tricks beat a computer player.

    python -m benchmarks.league equal [GAME ...] [--bot veteran] [--trick rush]
    python -m benchmarks.league scenarios [NAME ...] [--bot general] [--trials 80]

`equal` plays every trick with the same army on both sides, but for the horde. `scenarios` finds
each side's best trick in trials against `veteran`, and then measures that trick on other seeds.
Shares are the trick's, and a draw counts half.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import cache, partial

from benchmarks.strength import generated
from benchmarks.tricks import TRICKS
from skirmish.analysis.estimates import share_of
from skirmish.bots.bot import Bot
from skirmish.bots.lookahead import result_for
from skirmish.bots.play import play_out
from skirmish.bots.search import best_by_halving
from skirmish.engine.match import Match
from skirmish.engine.scenario import Scenario
from skirmish.games import MAIN_GAME, bot_named, game_named, game_names
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.storage import catalog
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.dice import SeededDice

# A battle's scenario and the side that the trick plays, given the battle's number.
Setup = Callable[[int], tuple[Scenario, int]]

_TRIAL_SEED = 1_000_000  # the first seed of the trials, far from those that are measured
_LONGBOW = FantasyProfile(name="Longbow", range=15, hit_bonus=2, wounds=3)
LONGBOWS = Army("Longbows", MAIN_GAME, (Entry(_LONGBOW, 10),))
HORDE = Army("Horde", MAIN_GAME, (Entry(FantasyProfile(name="Peasant"), 100),))


def wins(setup: Setup, trick: Callable[[], Bot], bot: str, numbers: Iterable[int]) -> float:
    """How many of the battles with those numbers a trick wins."""
    total = 0.0
    for number in numbers:
        scenario, side = setup(number)
        game = game_named(scenario.rules)
        players = (trick(), bot_named(game, bot))
        match = Match(game, scenario, SeededDice(number))
        play_out(match, players[::-1] if side else players, number)
        total += result_for(match.battle, side)
    return total


@cache
def generated_table(game: str, number: int) -> tuple[Scenario, int]:
    """A generated army and map. Each is played twice, with the players changing sides."""
    seed, side = divmod(number, 2)
    return generated(game_named(game), seed), side


def longbow_table(number: int) -> tuple[Scenario, int]:
    scenario, side = generated_table(MAIN_GAME, number)
    return replace(scenario, sides=tuple(replace(s, army=LONGBOWS) for s in scenario.sides)), side


def horde_table(number: int) -> tuple[Scenario, int]:
    scenario, side = generated_table(MAIN_GAME, number)
    return scenario.with_side(side, army=HORDE), side


def equal_rows(
    games: Sequence[str], bot: str, battles: int, only: Sequence[str] | None
) -> Iterator[Sequence[str]]:
    yield "Game", "Trick", "Battles", f"Against `{bot}`", "95% interval"
    for game in games or game_names():
        # With no objective, `race` is the same as `rush`.
        names = [name for name in TRICKS if name != "race"]
        cases = [(name, partial(generated_table, game), TRICKS[name]) for name in names]
        if game == MAIN_GAME:
            cases.append(("longbows", longbow_table, TRICKS["stand"]))
            cases.append(("horde", horde_table, TRICKS["rush"]))
        for name, setup, trick in cases:
            if not only or name in only:
                yield game, name, *_share(wins(setup, trick, bot, range(battles)), battles)


def scenario_rows(
    names: Sequence[str], bot: str, battles: int, trials: int
) -> Iterator[Sequence[str]]:
    yield "Scenario", "Side", "Best trick", "Battles", f"Against `{bot}`", "95% interval"
    for name in names or [item.name for game in game_names() for item in catalog.scenarios(game)]:
        scenario = catalog.load_scenario(name)
        for side in (0, 1):
            setup = partial(_dealt, scenario, side)
            best = _best_trick(setup, trials)
            won = wins(setup, TRICKS[best], bot, range(battles))
            yield name, ("first", "second")[side], best, *_share(won, battles)


def _dealt(scenario: Scenario, side: int, number: int) -> tuple[Scenario, int]:
    return scenario.dealt(number), side


def _best_trick(setup: Setup, trials: int) -> str:
    """The trick that does best against `veteran`, found with about so many battles in all."""

    def trial(name: str, number: int) -> float:
        return wins(setup, TRICKS[name], "veteran", [_TRIAL_SEED + number])

    names = list(TRICKS)
    return names[best_by_halving(names, trial, [0] * len(names), trials)]


def _share(won: float, battles: int) -> tuple[str, ...]:
    share, low, high, _ = astuple(share_of(won, battles))
    return str(battles), f"{share:.0%}", f"{low:.0%} to {high:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=("equal", "scenarios"))
    parser.add_argument("names", nargs="*", help="the games or scenarios; all by default")
    parser.add_argument("--bot", default="veteran")
    parser.add_argument("--battles", type=int, default=40, help="for each row")
    parser.add_argument("--trials", type=int, default=80, help="for each side of a scenario")
    parser.add_argument("--trick", action="append", help="for `equal`: only this one; repeat it")
    args = parser.parse_args()
    rows = equal_rows(args.names, args.bot, args.battles, args.trick)
    if args.table == "scenarios":
        rows = scenario_rows(args.names, args.bot, args.battles, args.trials)
    for number, cells in enumerate(rows):
        print(f"| {' | '.join(cells)} |", flush=True)
        if not number:
            print(f"{'|---' * len(cells)}|")


if __name__ == "__main__":
    main()
