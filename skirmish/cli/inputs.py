"""Loading the files that a command is given, with notes on what may surprise a player."""

from collections.abc import Sequence

from skirmish.analysis.budgets import USUAL_BUDGET, budget_for
from skirmish.cli.output import note
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices, Scenario
from skirmish.storage import catalog
from skirmish.storage.files.finding import SHEET_SUFFIXES, find, named_files
from skirmish.storage.settings import load_settings
from skirmish.tabletop.armies import Army


def load_army(name: str, rules: str | None = None) -> Army:
    """Load an army. Notes name what was left out of its sheet, and any sheet of the same name."""
    army, path = catalog.load_army(name, rules), find("armies", name)
    for text in catalog.army_notes(name, rules):
        note(text)
    for key, other in named_files("armies").items():
        if other.suffix.lower() in SHEET_SUFFIXES and key == other.name and other.stem == name:
            note(f"Note: {name} is {path.name}. For your {key}, give `{key}`.")
    return army


def load_scenario(name: str) -> Scenario:
    """Load a scenario. Notes name what was left out of any army sheets that it uses."""
    scenario = catalog.load_scenario(name)
    for text in catalog.scenario_notes(name):
        note(text)
    return scenario


def load_prices(name: str | None, game: Ruleset) -> Prices | None:
    """Load the list that `--prices` names. Without one, note if the workshop uses a house list."""
    if name:
        return catalog.load_prices(name, game.name)
    if game.prices and (chosen := load_settings().prices):
        note(f"Note: these are not the workshop's prices. For those, add `--prices {chosen}`.")
    return None


def note_budget(game: Ruleset, army: Army, points: int, prices: Prices | None) -> None:
    """Note if an army is judged at the usual budget, but seems to be built for another."""
    if points == USUAL_BUDGET != (own := budget_for(game, army, prices)):
        advice = f"If it is for {own}, add `--points {own}`."
        note(f"Note: {army.name} is judged at {points} points. {advice}")


def note_problems(army: Army, problems: Sequence[str]) -> None:
    if problems:
        note(f"Note: {army.name} is not legal, but will be played. {'. '.join(problems)}.")
