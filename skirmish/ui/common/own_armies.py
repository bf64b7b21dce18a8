"""The prices, limits and opponents of the player's own armies, outside any scenario."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from skirmish.analysis.budgets import budget_for
from skirmish.engine.game import Game
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices, Scenario
from skirmish.engine.setup import plain_scenario
from skirmish.errors import Refusal
from skirmish.geometry.map import Map
from skirmish.storage import catalog
from skirmish.storage.files.cache import stamp_of
from skirmish.storage.files.writing import new_path
from skirmish.storage.formats.armies import army_data
from skirmish.storage.settings import Settings
from skirmish.storage.toml_writing import write_toml
from skirmish.tabletop.armies import Army


def house_prices(settings: Settings, game: Ruleset) -> Prices | None:
    """The price list that was last chosen in the army builder, if it still exists."""
    with suppress(Refusal):
        return catalog.load_prices(settings.prices, game.name) if settings.prices else None
    return None


def problems_of(game: Ruleset, army: Army) -> list[str]:
    """The limits that an army breaks at its own budget."""
    return game.problems(army, budget_for(game, army))


def own_armies(game: Ruleset) -> list[Army]:
    """The player's armies, the most recently changed first."""
    own = [each for each in catalog.armies(game.name) if each.own]
    own.sort(key=lambda each: stamp_of(each.path) or (0, 0), reverse=True)
    return [each.value for each in own]


def keep_army(army: Army) -> None:
    """Add an army to the player's own, unless they have it."""
    if all(army != each.value for each in catalog.armies(army.rules)):
        write_toml(new_path("armies", army.name), army_data(army))


def rival_for(game: Game, army: Army, points: int, prices: Prices | None = None) -> Army:
    """An opponent of the same points: the player's latest, the first scenario's, or a new one."""
    first, second = catalog.load_scenario(game.first_scenario).sides
    for other in (*own_armies(game), second.army, first.army):
        if other.name != army.name and budget_for(game, other, prices) == points:
            return other
    return game.random_army(Random(points), points, prices)


def scenario_on_map(game: Game, table: Map, name: str, settings: Settings) -> Scenario:
    """A battle on a map, with the player's prices and latest army, if they have any."""
    usual = catalog.load_scenario(game.first_scenario).sides[0].army
    army, prices = next(iter(own_armies(game)), usual), house_prices(settings, game)
    points = budget_for(game, army, prices)
    scenario = plain_scenario(game, name, table, army, rival_for(game, army, points, prices))
    return replace(scenario, points=points, prices=prices)
