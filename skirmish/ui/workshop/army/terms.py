"""What an army is being built for: a budget, a price list and an enemy."""

from dataclasses import dataclass, replace
from functools import cached_property

from skirmish.engine.game import Game
from skirmish.engine.muster import head_on
from skirmish.engine.scenario import Army, Prices
from skirmish.files import catalog
from skirmish.table.map import Map
from skirmish.ui.screens.plan import Plan, versus

BUDGETS = (25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000, 1500, 2000)


@dataclass
class Terms:
    game: Game
    enemy: Army
    points: int = 100
    prices: Prices | None = None

    @classmethod
    def usual(cls, game: Game, army: Army) -> "Terms":
        """Against an army of the game's first scenario."""
        ours, theirs = (side.army for side in catalog.load_scenario(game.first_scenario).sides)
        return cls(game, ours if theirs.name == army.name else theirs)

    @cached_property
    def _ground(self) -> Map:
        return catalog.load_scenario(self.game.first_scenario).map

    def plan(self, army: Army, opponent: str) -> Plan:
        name = versus(army.name, self.enemy.name)
        scenario = head_on(self.game, name, self._ground, army, self.enemy)
        return Plan.of(replace(scenario, points=self.points, prices=self.prices), opponent)
