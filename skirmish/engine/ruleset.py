"""What files, panels and reports need to know of a game, or of the free table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import ArmyStatus, Card, Limit, Template, Threat
from skirmish.engine.scenario import Prices
from skirmish.engine.weather import Weather
from skirmish.geometry.map import Area
from skirmish.geometry.terrain_kinds import TRAITS
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Figure, Profile
from skirmish.text import figure_noun


class Ruleset(ABC):
    """What the `rules` key of a file names. A `Game` adds the steps that enforce its rules."""

    name: ClassVar[str]  # in files and commands
    title: ClassVar[str]
    summary: ClassVar[str]
    is_free: ClassVar[bool] = False  # whether it has no steps, so that only commands change it

    ground: ClassVar[str] = "meadow"  # the look of the bare table
    grid: ClassVar[bool] = False  # whether it is played on squares
    # The kinds of terrain that its maps may have.
    kinds: ClassVar[tuple[str, ...]] = (
        *("wood", "ruin", "marsh", "hill", "rock", "house", "field"),
        *("wall", "hedge", "door", "road", "river", "ford", "bridge"),
    )
    # The themes of its random tables.
    themes: ClassVar[tuple[str, ...]] = ("village", "river", "farmland", "ruins", "wilds")
    zone_depth: ClassVar[float] = 6  # of the usual deployment zone

    # These are frozen dataclasses. Every field has a default, except a profile's name.
    profile_type: ClassVar[type[Profile]]
    options_type: ClassVar[type[Any]]
    notes_type: ClassVar[type[Any]]
    prices: ClassVar[Prices] = {}  # empty in a game without points
    # For a profile with a `type` field: the field values that each type starts from.
    types: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    weather: ClassVar[Mapping[str, Weather]] = {}  # the usual effects of each kind that it has

    phases: ClassVar[Mapping[str, str]] = {}  # the titles of the steps that are shown as phases
    marks: ClassVar[Mapping[str, str]] = {}  # the titles of the marks that a figure can carry

    @abstractmethod
    def card(self, battle: AnyBattle, figure: Figure[Any]) -> Card:
        """The card of a figure, which may be from an earlier moment or have left the table."""

    @property
    def strength_unit(self) -> str:
        """What an army's strength is counted in, such as "points"."""
        return "points" if self.prices else f"{figure_noun(self.grid)}s"

    def cost(self, profile: Any, prices: Prices | None = None) -> int:
        return 1

    def army_cost(self, army: Army, prices: Prices | None = None) -> int:
        return sum(self.cost(entry.profile, prices) * entry.count for entry in army.entries)

    def itemize(self, profile: Any, prices: Prices | None = None) -> dict[str, int]:
        """The parts of a figure's cost, by the keys of the price list."""
        return {}

    def wasted(self, profile: Any) -> list[str]:
        """The upgrades that can do nothing for this figure, by the keys of the price list."""
        return []

    def wounds(self, profile: Any) -> int:
        return 1

    def damage(self, profile: Any) -> int:
        """The most wounds that one hit by such a figure takes from its target."""
        return 1

    def rank(self, profile: Any) -> int:
        """The rank in which such a figure stands in the proposed formation. 0 is the front."""
        return 0

    def limits(self, army: Army, points: int = 100, prices: Prices | None = None) -> list[Limit]:
        """Every limit on an army, whether or not the army keeps it."""
        return []

    def problems(self, army: Army, points: int = 100, prices: Prices | None = None) -> list[str]:
        """A sentence for each limit that an army breaks."""
        return []

    def effects(self, area: Area) -> list[str]:
        """The effects of an area in this game, as words for its label."""
        return [trait for trait in TRAITS if area.has(trait)]

    def template(self, options: Any) -> Template | None:
        """The card that the game measures with, if it has one."""
        return None

    def standing(self, battle: AnyBattle, side: int) -> ArmyStatus:
        """How a side is doing, for its panel in the window."""
        lost, fielded = len(battle.losses(side)), battle.fielded(side)
        return ArmyStatus(f"{lost} of {fielded} lost", 1 - lost / max(1, fielded))

    def threat(self, battle: AnyBattle, figure: Figure[Any]) -> Threat:
        """The ground that a figure could attack next, for the threat overlay."""
        return Threat()
