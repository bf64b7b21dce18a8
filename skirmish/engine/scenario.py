"""Everything that is decided before a battle begins, as plain data."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any

from annotated_types import Interval

from skirmish.engine.objectives import Objective
from skirmish.engine.prizes import Prize
from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario_events import ScenarioEvent, happened
from skirmish.engine.score import score_among
from skirmish.engine.weather import Weather
from skirmish.geometry.map import Edge, Map
from skirmish.geometry.points import Point
from skirmish.miniatures import ArmyColors, side_colors
from skirmish.tabletop.armies import Army, figure_ids
from skirmish.tabletop.figures import MAX_HEIGHT
from skirmish.tabletop.items import MEASURES, Item, Items, Measures
from skirmish.text import counted, figure_noun

# For each upgrade, the price of each further step (F2).
Prices = Mapping[str, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class StartingCondition:
    """The state in which a figure begins, if not fresh. It is ignored if no figure matches."""

    figure: str  # a lasting id, or a label such as "Orc 3"
    wounds: Annotated[int, Interval(ge=1)] | None = None  # those it has left
    marks: tuple[str, ...] = ()
    facing: Edge | float | None = None  # or, on a free table, degrees clockwise from north
    height: Annotated[float, Interval(ge=0, le=MAX_HEIGHT)] = 0
    reserve: bool = False


@dataclass(frozen=True, slots=True)
class Side:
    """One side of a scenario: its army, where that starts, and how it can win."""

    army: Army
    edge: Edge
    places: tuple[Point, ...] = ()  # centers in the army's order; a side with these does not deploy
    zone: tuple[Point, ...] = ()  # a polygon to deploy in, if not the strip along the edge
    objectives: tuple[Objective, ...] = ()
    conditions: tuple[StartingCondition, ...] = ()
    reserves: tuple[Reserve, ...] = ()
    score: int = 0  # the victory points that it begins with


@dataclass(frozen=True, slots=True)
class Scenario:
    rules: str
    name: str
    map: Map
    sides: tuple[Side, ...]
    options: Any  # an instance of the game's `options_type`
    briefing: str = ""
    points: int = 100
    turn_limit: int | None = None
    prices: Prices | None = None  # a house price list, in place of the game's
    deck: tuple[Army, ...] = ()  # if any, the sides' armies are still to be dealt from these (F5)
    items: tuple[Item, ...] = ()  # such as counters and objective markers
    score_to_win: int | None = None  # the victory points that win at the end of a turn
    prizes: tuple[Prize, ...] = ()
    weather: tuple[Weather, ...] = ()  # as the battle begins
    events: tuple[ScenarioEvent, ...] = ()

    @property
    def is_scored(self) -> bool:
        """Whether the sides play for victory points (H1)."""
        return any(each.score for side in self.sides for each in side.objectives)

    @property
    def has_house_rules(self) -> bool:
        """Whether the scenario has victory points, prizes, reserves or events."""
        has_reserves = any(side.reserves for side in self.sides)
        return bool(self.prizes or self.events) or has_reserves or self.is_scored

    def scores(self, items: Items) -> list[int]:
        """The victory points of each side, on a table with these items."""
        pairs = zip(self.sides, score_among(items).earned, strict=False)
        return [side.score + sum(earned.values()) for side, earned in pairs]

    def past_events(self, items: Items) -> list[ScenarioEvent]:
        """The events that have happened on a table with these items, in order."""
        return [self.events[each] for each in happened(items) if each < len(self.events)]

    def weather_with(self, items: Items) -> tuple[Weather, ...]:
        """The weather on a table with these items. An event may have changed it."""
        changes = [each.weather for each in self.past_events(items) if each.weather is not None]
        return changes[-1] if changes else self.weather

    @property
    def first_prizes(self) -> tuple[Prize, ...]:
        """The prizes as the battle begins, with the ids of their carriers."""
        return tuple(replace(each, carrier=self.first_carrier(each)) for each in self.prizes)

    def first_carrier(self, prize: Prize) -> str | None:
        """The id of the figure that begins on the table with a prize, if the armies have it."""
        if not prize.carrier or self.deck:
            return None
        for number, ids in enumerate(figure_ids([side.army for side in self.sides])):
            for figure_id, label in zip(ids, self.sides[number].army.labels, strict=True):
                if prize.carrier in (figure_id, label) and prize.side in (None, number):
                    return None if figure_id in self.held_in_reserve(number) else figure_id
        return None

    def held_in_reserve(self, number: int) -> set[str]:
        """The ids of the figures that one of a side's reserves includes."""
        side = self.sides[number]
        if not side.reserves:
            return set()
        ids = figure_ids([each.army for each in self.sides])[number]
        figures = zip(ids, side.army.labels, side.army.profiles, strict=True)
        return {
            figure_id
            for figure_id, label, profile in figures
            if any(each.names_any(figure_id, label, profile.name) for each in side.reserves)
        }

    @property
    def first_items(self) -> dict[str, Item]:
        """The items that the table begins with, by id. A free table's options are one of them."""
        items = {f"{item.kind}-{number}": item for number, item in enumerate(self.items, start=1)}
        for number, prize in enumerate(self.first_prizes, start=1):
            items[f"prize-{number}"] = prize
        return items | ({MEASURES: self.options} if isinstance(self.options, Measures) else {})

    @property
    def army_names(self) -> tuple[str, ...]:
        """The name of each side. Armies of the same name are told apart by their edges."""
        uses = Counter(side.army.name for side in self.sides)
        names = [
            f"{side.army.name} ({side.edge})" if uses[side.army.name] > 1 else side.army.name
            for side in self.sides
        ]
        return tuple(
            f"{name} {number}" if names.count(name) > 1 else name
            for number, name in enumerate(names, start=1)
        )

    @property
    def names_and_edges(self) -> list[tuple[str, Edge]]:
        """The sides as a `Table` knows them."""
        return list(zip(self.army_names, (side.edge for side in self.sides), strict=True))

    @property
    def colors(self) -> tuple[ArmyColors, ...]:
        """The colors that each side's figures wear: its army's, unless two would look alike."""
        return side_colors(tuple(side.army.colors for side in self.sides))

    def due_turn(self, objective: Objective) -> int | None:
        """The turn at whose end an objective is decided, if there is one."""
        if objective.score and objective.scores_each_turn:
            return objective.turn
        return objective.turn or self.turn_limit

    def describe(self, objective: Objective) -> str:
        """What an objective asks for, such as "kill Troll"."""
        if objective.score:
            return f"score {counted(objective.score, 'point')} {self.describe_score(objective)}"
        return objective.describe(self.due_turn(objective), figure_noun(self.map.grid))

    def describe_score(self, objective: Objective) -> str:
        """What earns an objective's victory points, such as "for each Orc that the enemy loses"."""
        return objective.describe_score(self.due_turn(objective), figure_noun(self.map.grid))

    def with_side(self, number: int, **changes: Any) -> "Scenario":
        """A copy of the scenario with some fields of one side changed."""
        sides = list(self.sides)
        sides[number] = replace(sides[number], **changes)
        return replace(self, sides=tuple(sides))

    def dealt(self, seed: int) -> "Scenario":
        """The scenario with an army from its deck on each side, or itself if it has no deck."""
        if not self.deck:
            return self
        random = Random(f"deal {seed}")
        shuffled = sorted(self.deck, key=lambda _: random.random())
        pairs = zip(self.sides, shuffled, strict=False)
        sides = tuple(replace(side, army=army, conditions=()) for side, army in pairs)
        return replace(self, sides=sides, deck=())
