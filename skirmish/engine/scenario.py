"""Everything that is decided before a battle begins, as plain data."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any

from annotated_types import Interval

from skirmish.engine.objectives import Objective
from skirmish.geometry.map import Edge, Map
from skirmish.geometry.points import Point
from skirmish.miniatures import ArmyColors, side_colors
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import MAX_HEIGHT
from skirmish.tabletop.items import MEASURES, Item, Measures
from skirmish.text import figure_noun

# For each upgrade, the price of each further step (F2).
Prices = Mapping[str, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Condition:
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
    conditions: tuple[Condition, ...] = ()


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

    @property
    def first_items(self) -> dict[str, Item]:
        """The items that the table begins with, by id. A free table's options are one of them."""
        items = {f"{item.kind}-{number}": item for number, item in enumerate(self.items, start=1)}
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
        return objective.turn or self.turn_limit

    def describe(self, objective: Objective) -> str:
        """What an objective asks for, such as "kill Troll"."""
        return objective.describe(self.due_turn(objective), figure_noun(self.map.grid))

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
