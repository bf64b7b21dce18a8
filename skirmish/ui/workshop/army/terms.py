"""What an army is being built for: a budget, a price list and an enemy."""

from dataclasses import dataclass, replace
from functools import cached_property

from skirmish.engine.game import Game
from skirmish.engine.muster import head_on
from skirmish.engine.scenario import Army, Prices
from skirmish.files import catalog
from skirmish.files.settings import Settings
from skirmish.table.map import Map
from skirmish.ui.screens.house import budget_for, house_prices, rival_for
from skirmish.ui.screens.plan import Plan, versus


@dataclass
class Terms:
    game: Game
    enemy: Army
    points: int = 100
    prices: Prices | None = None

    @classmethod
    def usual(cls, game: Game, army: Army, settings: Settings) -> "Terms":
        prices = house_prices(settings, game)
        return cls(game, rival_for(game, army, prices), budget_for(game, army, prices), prices)

    @cached_property
    def _ground(self) -> Map:
        return catalog.load_scenario(self.game.first_scenario).map

    def plan(self, army: Army, opponent: str) -> Plan:
        name = versus(army.name, self.enemy.name)
        scenario = head_on(self.game, name, self._ground, army, self.enemy)
        return Plan.of(replace(scenario, points=self.points, prices=self.prices), opponent)
