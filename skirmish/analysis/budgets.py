"""The size of game that an army is for, which no army file states."""

from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.tabletop.armies import Army

BUDGETS = (25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000, 1500, 2000)
USUAL_BUDGET = 100
_OVERSPENT = 1.05  # an army of up to this many times a budget was meant for it


def budget_for(game: Game, army: Army, prices: Prices | None = None) -> int:
    """The budget that it seems to have been built for."""
    cost = game.army_cost(army, prices)
    if not (game.prices and cost):
        return USUAL_BUDGET
    return next((each for each in BUDGETS if cost <= each * _OVERSPENT), BUDGETS[-1])
