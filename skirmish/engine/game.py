"""What a set of rules must supply to be played in the window and from every command."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, ClassVar

from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import ArmyStatus, Card, Limit, Template, Threat
from skirmish.engine.prompts import Step
from skirmish.engine.scenario import Prices
from skirmish.geometry.map import TRAITS, Area
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Figure, Profile
from skirmish.text import figure_noun

# A step that asks nothing is a plain function.
Rule = Callable[[Any], Step[None] | None]


class Game(ABC):
    name: ClassVar[str]  # in files and commands
    title: ClassVar[str]
    summary: ClassVar[str]
    first_scenario: ClassVar[str]

    ground: ClassVar[str] = "meadow"
    grid: ClassVar[bool] = False
    kinds: ClassVar[tuple[str, ...]] = ("wood", "ruin", "marsh", "hill", "rock")
    zone_depth: ClassVar[float] = 6

    # Frozen dataclasses. All their fields but a profile's name have defaults.
    profile_type: ClassVar[type[Profile]]
    options_type: ClassVar[type[Any]]
    notes_type: ClassVar[type[Any]]
    prices: ClassVar[Prices] = {}  # empty in a game without points
    # For a profile with a `type` field: the field values that each type starts from.
    types: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    steps: ClassVar[Mapping[str, Rule]]  # "deployment" comes first, once
    turn: ClassVar[tuple[str, ...]]  # the agenda of each turn
    phases: ClassVar[Mapping[str, str]]  # the steps that the phase strip shows, with their titles
    marks: ClassVar[Mapping[str, str]] = {}  # those a figure can carry, with their titles

    @abstractmethod
    def card(self, battle: AnyBattle, figure: Figure[Any]) -> Card:
        """A figure's card. The figure may be an earlier copy, or have left the table."""

    @abstractmethod
    def odds(self, attacker: Any, target: Any) -> dict[str, Fraction]:
        """Named chances of one profile against another, unhurt and in the open."""

    @abstractmethod
    def random_army(self, random: Random, points: int = 100, prices: Prices | None = None) -> Army:
        """A legal army."""

    def random_rival(
        self, random: Random, army: Army, points: int = 100, prices: Prices | None = None
    ) -> Army:
        """A legal army that makes a fair and fitting enemy for another."""
        return self.random_army(random, points, prices)

    @property
    def strength_unit(self) -> str:
        """What an army's strength is counted in, such as "points"."""
        return "points" if self.prices else f"{figure_noun(self.grid)}s"

    def cost(self, profile: Any, prices: Prices | None = None) -> int:
        return 1

    def army_cost(self, army: Army, prices: Prices | None = None) -> int:
        return sum(self.cost(entry.profile, prices) * entry.count for entry in army.entries)

    def itemize(self, profile: Any, prices: Prices | None = None) -> dict[str, int]:
        """What makes up a figure's cost, by the keys of the price list."""
        return {}

    def wasted(self, profile: Any) -> list[str]:
        """The upgrades that can do nothing for this figure, by the keys of the price list."""
        return []

    def wounds(self, profile: Any) -> int:
        return 1

    def rank(self, profile: Any) -> int:
        """Where it stands in the proposed formation; 0 is the front."""
        return 0

    def limits(self, army: Army, points: int = 100, prices: Prices | None = None) -> list[Limit]:
        """Every limit on an army, kept or not."""
        return []

    def problems(self, army: Army, points: int = 100, prices: Prices | None = None) -> list[str]:
        """The limits that an army breaks."""
        return []

    def effects(self, area: Area) -> list[str]:
        """What an area does in this game, for its label."""
        return [trait for trait in TRAITS if area.has(trait)]

    def template(self, options: Any) -> Template | None:
        """What the game measures with, if it has something besides a ruler."""
        return None

    def standing(self, battle: AnyBattle, side: int) -> ArmyStatus:
        lost, fielded = len(battle.losses(side)), battle.fielded(side)
        return ArmyStatus(f"{lost} of {fielded} lost", 1 - lost / max(1, fielded))

    def threat(self, battle: AnyBattle, figure: Figure[Any]) -> Threat:
        return Threat()
