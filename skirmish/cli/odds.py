"""`skirmish odds`."""

from typing import Annotated

from typer import Argument

from skirmish.cli.options import ArmyName, AsJson, Rules
from skirmish.cli.output import print_json, print_table, say

Enemy = Annotated[str | None, Argument(metavar="ENEMY", help="Its own army, if left out.")]

MOST_IN_A_TABLE = 2500  # pairs; rich would take many seconds to lay out more


def odds(
    wanted: ArmyName, enemy: Enemy = None, rules: Rules = None, as_json: AsJson = False
) -> None:
    """Show each figure's chances against each enemy. Both are unhurt, in the open."""
    from skirmish.engine.display import percent, spoken
    from skirmish.files import catalog
    from skirmish.games import game_named

    army = catalog.load_army(wanted, rules)
    other = catalog.load_army(enemy, army.rules) if enemy else army
    game = game_named(army.rules)
    pairs = [
        (one.profile.name, two.profile.name, game.odds(one.profile, two.profile))
        for one in army.entries
        for two in other.entries
    ]
    if as_json:
        print_json(
            [
                {"attacker": attacker, "target": target} | {k: str(v) for k, v in chances.items()}
                for attacker, target, chances in pairs
            ]
        )
        return
    keys = list(dict.fromkeys(key for *_, chances in pairs for key in chances))
    titles = ["Attacker", "Target", *map(spoken, keys)]
    rows = [
        [*names, *(f"{c[key]} {percent(c[key]):>4}" if key in c else "" for key in keys)]
        for *names, c in pairs
    ]
    if len(rows) > MOST_IN_A_TABLE:
        for row in (titles, *rows):
            say(" | ".join(map(str, row)))
    else:
        print_table(titles, rows, range(2, len(titles)))
