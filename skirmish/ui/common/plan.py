"""A battle that is being set up: a scenario, and what the player has changed in it."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from skirmish.analysis.budgets import budget_for
from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.display import Card
from skirmish.engine.game import Game
from skirmish.engine.objectives import Objective
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices, Scenario, Side
from skirmish.engine.setup import initial_state
from skirmish.engine.state import State
from skirmish.errors import Refusal
from skirmish.games import MAIN_GAME, bots_for, game_named, game_names
from skirmish.geometry.map import Map
from skirmish.geometry.points import Point
from skirmish.geometry.random_tables import random_table
from skirmish.storage import catalog
from skirmish.storage.settings import Settings
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.seats import HUMAN
from skirmish.ui.common.pruning import without_impossible_parts


@dataclass(frozen=True)
class Plan:
    """A scenario with the player's choice of players, armies, map, options and prices.

    Starting places, zones and objectives are dropped with the map or army that they belong to.
    """

    original: Scenario
    players: tuple[str, str]
    armies: tuple[Army, Army]
    map: Map
    options: Any
    prices: Prices | None
    deck: tuple[Army, ...]
    real_dice: frozenset[int] = frozenset()

    @classmethod
    def of(cls, scenario: Scenario, opponent: str) -> "Plan":
        return cls(
            scenario,
            (HUMAN, level_or_weakest(game_named(scenario.rules), opponent)),
            (scenario.sides[0].army, scenario.sides[1].army),
            scenario.map,
            scenario.options,
            scenario.prices,
            scenario.deck,
        )

    @cached_property
    def game(self) -> Game:
        return game_named(self.original.rules)

    @property
    def _named_by_armies(self) -> bool:
        """Whether the battle is named for its armies, because it was before or both are new."""
        original = self.original
        kept = self.deck or any(side.army in self.armies for side in original.sides)
        return not kept or original.name == versus(*original.army_names)

    @cached_property
    def points(self) -> int:
        if self._named_by_armies and self.armies != tuple(
            side.army for side in self.original.sides
        ):
            return max(budget_for(self.game, army, self.prices) for army in self.armies)
        return self.original.points

    @cached_property
    def scenario(self) -> Scenario:
        """The scenario to play. With other armies or ground it gets another name and record."""
        original = self.original
        sides = (self._side(0), self._side(1))
        scenario = replace(original, map=self.map, sides=sides, deck=self.deck, points=self.points)
        if scenario != original:
            name = (
                versus(*scenario.army_names)
                if self._named_by_armies
                else f"{original.name} (custom)"
            )
            scenario = without_impossible_parts(replace(scenario, name=name, briefing=""))
        return replace(scenario, options=self.options, prices=self.prices)

    @cached_property
    def _initial_state(self) -> State | Refusal | None:
        try:
            return None if self.deck else initial_state(self.game, self.scenario)
        except Refusal as refusal:
            return refusal

    @property
    def figures(self) -> tuple[Figure[Any], ...]:
        return self._initial_state.figures if isinstance(self._initial_state, State) else ()

    @property
    def refusal(self) -> str:
        """Why the battle cannot be played, or ""."""
        return str(self._initial_state) if isinstance(self._initial_state, Refusal) else ""

    @cached_property
    def cards(self) -> dict[Profile, Card]:
        """The unit card of each kind of figure that is on the table or in reserve."""
        if not isinstance(self._initial_state, State):
            return {}
        battle: AnyBattle = Battle(self.game, self.scenario, self._initial_state)
        figures = (*battle.reserve(0), *battle.reserve(1), *self.figures)
        kinds = {figure.profile: figure for figure in figures}
        return {profile: self.game.card(battle, figure) for profile, figure in kinds.items()}

    def budget(self, army: Army) -> int:
        """The points that an army is checked against. One from a smaller battle keeps its own."""
        if self._named_by_armies or all(army != side.army for side in self.original.sides):
            return min(self.points, budget_for(self.game, army, self.prices))
        return self.points

    def problems(self, army: Army) -> list[str]:
        """The limits that an army breaks."""
        return self.game.problems(army, self.budget(army), self.prices)

    def full_deck(self) -> tuple[Army, ...]:
        """The armies to deal from: the scenario's own, or else all that keep to the limits."""
        known = (each.value for each in catalog.armies(self.game.name))
        terms = self.original.points, self.prices
        deck = self.original.deck or tuple(
            each for each in known if not self.game.problems(each, *terms)
        )
        if len(deck) < 2:
            raise Refusal("A deal needs at least two armies that keep to the limits")
        return deck

    def with_army(self, side: int, army: Army) -> "Plan":
        return replace(self, armies=(self.armies[0], army) if side else (army, self.armies[1]))

    def with_player(self, side: int, name: str) -> "Plan":
        return replace(self, players=(self.players[0], name) if side else (name, self.players[1]))

    def with_sides_changed(self) -> "Plan":
        real_dice = frozenset(1 - side for side in self.real_dice)
        return replace(self, players=(self.players[1], self.players[0]), real_dice=real_dice)

    def _side(self, number: int) -> Side:
        side, army = self.original.sides[number], self.armies[number]
        same_ground = self.map == self.original.map
        same_army = army == side.army and self.deck == self.original.deck
        return replace(
            side,
            army=army,
            places=side.places if same_ground and same_army else (),
            zone=side.zone if same_ground else (),
            objectives=tuple(each for each in side.objectives if self._still_applies(number, each)),
        )

    def _still_applies(self, side: int, objective: Objective) -> bool:
        if objective.points:
            return self.map == self.original.map
        armies = self.deck or [self.armies[objective.subject_side(side)]]
        return objective.figure is None or all(
            any(entry.profile.name == objective.figure for entry in army.entries) for army in armies
        )


def versus(one: str, other: str) -> str:
    """The name of a battle that is known only by its armies."""
    return f"{one[:90]} against {other[:90]}"


def levels(game: Game) -> list[str]:
    """The opponents that play to win, weakest first, and then a friend at the same table."""
    return [*(name for name in bots_for(game) if name not in ("passive", "random")), HUMAN]


def level_or_weakest(game: Game, opponent: str) -> str:
    """An opponent if the game has it, or else the game's weakest."""
    return opponent if opponent in levels(game) else levels(game)[0]


def remembered_game(settings: Settings) -> Game:
    return game_named(settings.game if settings.game in game_names() else MAIN_GAME)


def random_ground(game: Ruleset, size: Point) -> Map:
    random = Random()
    return random_table(random, random.choice(game.themes), grid=game.grid, size=size)
