"""A command's prices and budget, with a note where the window would use others."""

from skirmish.analysis.budgets import USUAL_BUDGET, budget_for
from skirmish.cli.output import note
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.storage import catalog
from skirmish.storage.settings import load_settings
from skirmish.tabletop.armies import Army


def prices_of(wanted: str | None, game: Game) -> Prices | None:
    """Those of `--prices`."""
    if wanted:
        return catalog.load_prices(wanted, game.name)
    if game.prices and (chosen := load_settings().prices):
        note(f"Note: these are not the workshop's prices. For those, add `--prices {chosen}`.")
    return None


def note_budget(game: Game, army: Army, points: int, prices: Prices | None) -> None:
    """A player who has given another budget needs no telling."""
    if points == USUAL_BUDGET != (own := budget_for(game, army, prices)):
        advice = f"If it is for {own}, add `--points {own}`."
        note(f"Note: {army.name} is judged at {points} points. {advice}")
