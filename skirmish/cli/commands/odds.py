"""`skirmish odds`: each figure's chances against each enemy."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import chain, islice, product
from typing import Annotated

from typer import Argument

from skirmish.cli.inputs import load_army
from skirmish.cli.options import ArmyName, AsJson, Rules
from skirmish.cli.output import print_table, say
from skirmish.games import game_named
from skirmish.text import percent, title_of_key

Enemy = Annotated[str | None, Argument(metavar="ENEMY", help="Its own army, if left out.")]

_MAX_TABLE_ROWS = 250  # rich takes a second to lay out 3,000, so more are printed as they come


def run(name: ArmyName, enemy: Enemy = None, rules: Rules = None, as_json: AsJson = False) -> None:
    army = load_army(name, rules)
    armies = army, load_army(enemy, army.rules) if enemy else army
    attackers, targets = ([entry.profile for entry in each.entries] for each in armies)
    game = game_named(army.rules)
    pairs = ((a.name, b.name, game.odds(a, b)) for a, b in product(attackers, targets))
    if as_json:
        _print_json(pairs)
        return
    keys = list(game.odds(attackers[0], targets[0]))
    titles = ["Attacker", "Target", *map(title_of_key, keys)]
    rows = ([a, b, *(_cell(*odds[key].as_integer_ratio()) for key in keys)] for a, b, odds in pairs)
    if len(attackers) * len(targets) <= _MAX_TABLE_ROWS:
        print_table(titles, rows, range(2, len(titles)))
        return
    first, second = (max(8, *(len(each.name) for each in side)) for side in (attackers, targets))
    for attacker, target, *cells in chain([titles], rows):
        say(f"{attacker:{first}}   {target:{second}}" + "".join(f"   {cell:>14}" for cell in cells))


def _print_json(pairs: Iterable[tuple[str, str, Mapping[str, Fraction]]]) -> None:
    """Print one JSON list in batches, since two of the largest armies make 250,000 pairs."""
    rows = (
        {"attacker": attacker, "target": target} | {key: str(odds[key]) for key in odds}
        for attacker, target, odds in pairs
    )
    for number, batch in enumerate(iter(lambda: list(islice(rows, 1000)), [])):
        print(", " if number else "[", json.dumps(batch)[1:-1], sep="", end="")
    print("]")


@cache
def _cell(numerator: int, denominator: int) -> str:
    """A chance as a fraction and in percent. The cache hashes integers faster than fractions."""
    return f"{Fraction(numerator, denominator)} {percent(numerator / denominator):>4}"
