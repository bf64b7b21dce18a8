"""`skirmish odds`."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import chain, islice, product
from typing import Annotated

from typer import Argument

from skirmish.cli.options import ArmyName, AsJson, Rules
from skirmish.cli.output import print_table, say

Enemy = Annotated[str | None, Argument(metavar="ENEMY", help="Its own army, if left out.")]

Pairs = Iterable[tuple[str, str, Mapping[str, Fraction]]]  # attacker, target and chances

MOST_IN_A_TABLE = 250  # pairs; rich takes a second to lay out 3,000


def odds(
    wanted: ArmyName, enemy: Enemy = None, rules: Rules = None, as_json: AsJson = False
) -> None:
    """Show each figure's chances against each enemy. Both are unhurt, in the open."""
    from skirmish.cli.army_files import load_army
    from skirmish.games import game_named

    army = load_army(wanted, rules)
    other = load_army(enemy, army.rules) if enemy else army
    game = game_named(army.rules)
    pairs = (
        (one.profile.name, two.profile.name, game.odds(one.profile, two.profile))
        for one, two in product(army.entries, other.entries)
    )
    if as_json:
        _print_json(pairs)
    else:
        profile = army.entries[0].profile
        widths = [max(len(entry.profile.name) for entry in each.entries) for each in (army, other)]
        count = len(army.entries) * len(other.entries)
        _print(pairs, list(game.odds(profile, profile)), widths if count > MOST_IN_A_TABLE else [])


def _print_json(pairs: Pairs) -> None:
    """As they come, since two of the largest armies make 250,000."""
    rows = (
        {"attacker": attacker, "target": target} | {k: str(v) for k, v in chances.items()}
        for attacker, target, chances in pairs
    )
    for number, batch in enumerate(iter(lambda: list(islice(rows, 1000)), [])):
        print(", " if number else "[", json.dumps(batch)[1:-1], sep="", end="")
    print("]")


def _print(pairs: Pairs, keys: list[str], widths: list[int]) -> None:
    """Given the `widths` of the names, each line is printed as it comes."""
    from skirmish.text import percent, title_of_key

    @cache
    def cell(above: int, below: int) -> str:
        return f"{Fraction(above, below)} {percent(Fraction(above, below)):>4}"

    titles = ["Attacker", "Target", *map(title_of_key, keys)]
    rows = ([a, b, *(cell(*c[key].as_integer_ratio()) for key in keys)] for a, b, c in pairs)
    if not widths:
        print_table(titles, rows, range(2, len(titles)))
        return
    form = "   ".join([*(f"{{:{max(8, width)}}}" for width in widths), *["{:>14}"] * len(keys)])
    for row in chain([titles], rows):
        say(form.format(*row))
