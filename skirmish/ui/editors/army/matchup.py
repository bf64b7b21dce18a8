"""The battle that an army is being built for: a budget, a price list and an enemy."""

from dataclasses import dataclass, replace
from functools import cached_property

from skirmish.analysis.budgets import budget_for
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.engine.setup import plain_scenario
from skirmish.geometry.map import Map
from skirmish.storage import catalog
from skirmish.storage.settings import Settings
from skirmish.tabletop.armies import Army
from skirmish.ui.common.own_armies import house_prices, rival_for
from skirmish.ui.common.plan import Plan, versus


@dataclass
class Matchup:
    game: Game
    enemy: Army
    points: int = 100
    prices: Prices | None = None
    _enemy_chosen: bool = False

    @classmethod
    def usual(cls, game: Game, army: Army, settings: Settings) -> "Matchup":
        prices = house_prices(settings, game)
        points = budget_for(game, army, prices)
        return cls(game, rival_for(game, army, points, prices), points, prices)

    def choose_enemy(self, enemy: Army) -> None:
        self.enemy, self._enemy_chosen = enemy, True

    def choose_budget(self, points: int, army: Army) -> None:
        """Set the budget, and pick an enemy of that size unless the player chose one."""
        self.points = points
        if not self._enemy_chosen:
            self.enemy = rival_for(self.game, army, points, self.prices)

    @cached_property
    def _map(self) -> Map:
        return catalog.load_scenario(self.game.first_scenario).map

    def plan(self, army: Army, opponent: str) -> Plan:
        name = versus(army.name, self.enemy.name)
        scenario = plain_scenario(self.game, name, self._map, army, self.enemy)
        return Plan.of(replace(scenario, points=self.points, prices=self.prices), opponent)
