"""What a game must supply to be played in the window and from every command."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, ClassVar

from skirmish.engine.prompts import Step
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.tabletop.armies import Army

# One step of a turn. It is a generator of prompts, or a plain function if it asks nothing.
Rule = Callable[[Any], Step[None] | None]


class Game(Ruleset):
    """Rules that the program enforces. Each folder under `skirmish/rules` has one, as `GAME`."""

    first_scenario: ClassVar[str]  # the bundled scenario that a newcomer should play
    steps: ClassVar[Mapping[str, Rule]]  # by name; the one called "deployment" runs first, once
    turn: ClassVar[tuple[str, ...]]  # the names of the steps of a turn, in order

    @abstractmethod
    def odds(self, attacker: Any, target: Any) -> dict[str, Fraction]:
        """The chances of one profile's attack on another, both unhurt and in the open, by name."""

    @abstractmethod
    def random_army(self, random: Random, points: int = 100, prices: Prices | None = None) -> Army:
        """A random army that keeps the game's limits at that budget."""

    def worth(self, profile: Any, prices: Prices | None = None) -> float:
        """A rough measure of a figure's strength, even in a game without points."""
        return self.cost(profile, prices)

    def usual_move(self, profile: Any) -> float:
        """The inches or squares that such a figure covers in an average turn on open ground."""
        return self.zone_depth

    def random_rival(
        self, random: Random, army: Army, points: int = 100, prices: Prices | None = None
    ) -> Army:
        """A random legal army that makes a fair and fitting enemy for `army`."""
        return self.random_army(random, points, prices)

    def by_post(self, options: Any) -> Any:
        """The options that are proposed for play by post, under which a turn needs fewest files."""
        return options
