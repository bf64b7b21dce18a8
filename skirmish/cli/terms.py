"""A command's prices and budget, with a note where the window would use others."""

from skirmish.cli.output import note
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.files import catalog
from skirmish.files.settings import load_settings


def prices_of(wanted: str | None, game: Game) -> Prices | None:
    """Those of `--prices`."""
    if wanted:
        return catalog.load_prices(wanted, game.name)
    if game.prices and (chosen := load_settings().prices):
        note(f"Note: these are not the workshop's prices. For those, add `--prices {chosen}`.")
    return None
