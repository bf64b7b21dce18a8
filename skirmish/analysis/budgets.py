"""Guessing the budget that an army was built for, which no army file states."""

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.tabletop.armies import Army

BUDGETS = (25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000, 1500, 2000)
USUAL_BUDGET = 100
_MAX_OVERSPEND = 1.05  # an army that costs up to this many times a budget was meant for it


def budget_for(game: Ruleset, army: Army, prices: Prices | None = None) -> int:
    """The smallest of `BUDGETS` that the army fits, or nearly fits."""
    cost = game.army_cost(army, prices)
    if not (game.prices and cost):
        return USUAL_BUDGET
    return next((each for each in BUDGETS if cost <= each * _MAX_OVERSPEND), BUDGETS[-1])
