"""`skirmish roll`: a dice expression's result and its exact odds."""

from typing import Annotated

from typer import Argument

from skirmish.cli.options import AsJson, Seed, seed_or_new
from skirmish.cli.output import note, print_json, print_table, say
from skirmish.tabletop.aids.draws import Draws
from skirmish.tabletop.aids.expression import parse
from skirmish.tabletop.aids.odds import PATIENT, Odds, odds_of
from skirmish.tabletop.aids.throws import DiceRoll
from skirmish.text import percent

Text = Annotated[str, Argument(metavar="EXPRESSION", help='Such as 2d6, d20+3 or "12d6>=4".')]

_MAX_ROWS = 40


def run(text: Text, seed: Seed = None, as_json: AsJson = False) -> None:
    expression = parse(text)
    roll = DiceRoll.of(expression, Draws(seed_or_new(seed), "dice").die)
    odds = odds_of(expression, PATIENT)
    if expression.warning:
        note(expression.warning)
    if not odds:
        note("The exact odds of that roll would take too long to work out.")
    if as_json:
        print_json(
            {
                "dice": [die.number for die in roll.dice],
                "result": roll.result,
                "mean": odds and str(odds.mean),
                "odds": odds and {str(result): str(odds.chance(result)) for result in odds.ways},
            }
        )
        return
    say(f"{expression}: {roll.words}")
    if odds and expression.target:
        say(f"The chance of success is {odds.chance(1)}, or {percent(odds.chance(1))}.")
    elif odds:
        _print_odds(odds, roll.result)


def _print_odds(odds: Odds, rolled: int) -> None:
    """Print the mean, and the chances of the results that lie nearest to the one rolled."""
    results = sorted(sorted(odds.ways, key=lambda each: abs(each - rolled))[:_MAX_ROWS])
    say(f"The mean is {round(float(odds.mean), 2):g}.\n")
    rows = (
        (
            each,
            percent(odds.chance(each)),
            percent(odds.at_least(each)),
            "rolled" * (each == rolled),
        )
        for each in results
    )
    print_table(("Result", "Chance", "Or more", ""), rows, range(3))
