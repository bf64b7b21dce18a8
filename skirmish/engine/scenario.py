"""Everything that is settled before a battle begins, as plain data."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import Annotated, Any, Literal

from annotated_types import Interval

from skirmish.geometry.map import Edge, Map
from skirmish.geometry.picture import Picture
from skirmish.geometry.points import Point

# For each upgrade, the price of each further step (F2).
Prices = Mapping[str, tuple[int, ...]]

MAX_FIGURES = 500  # on a side


def setting(
    default: Any, title: str, description: str = "", spelled: str = "{}", *, off: int = 0
) -> Any:
    """A field of a profile or of a game's options. Files and forms are both built from these.

    `spelled` is how players write its number, such as "{}+" for a roll. A bonus that is taken
    `off` a fixed roll may be written as the roll that remains, too.
    """
    metadata = {"title": title, "description": description, "spelled": spelled, "off": off}
    return field(default=default, metadata=metadata)


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    """What every game's figures have. Each game adds its own numbers."""

    name: str
    sprite: str = "plain"
    base: Annotated[float, Interval(ge=0.25, le=12)] = setting(1.0, "Base", "Diameter in inches")
    picture: Picture | None = None

    @property
    def emblem(self) -> str | bytes:
        """What its token shows: the player's own picture, or else the sprite of that name."""
        return self.picture.content if self.picture else self.sprite


@dataclass(frozen=True, slots=True)
class Entry:
    profile: Profile
    count: int = 1


@dataclass(frozen=True, slots=True)
class Army:
    name: str
    rules: str
    entries: tuple[Entry, ...]

    @property
    def size(self) -> int:
        return sum(entry.count for entry in self.entries)

    @property
    def profiles(self) -> list[Profile]:
        """One for each figure, in the army's order."""
        return [entry.profile for entry in self.entries for _ in range(entry.count)]

    @property
    def labels(self) -> list[str]:
        """Each figure's name, numbered if the army has several."""
        names = [profile.name for profile in self.profiles]
        numbers = {name: count(1) for name, many in Counter(names).items() if many > 1}
        return [f"{name} {next(numbers[name])}" if name in numbers else name for name in names]


@dataclass(frozen=True, slots=True)
class Objective:
    """A way for a side to win (T8). `figure` is an army entry's name, and means all of that name.

    hold:    only this side has figures in the polygon `points` at the end of `turn`
    escape:  `count` figures (only those named `figure`, if given) leave by `edge`
    kill:    the enemy's `figure` is lost
    protect: this side's `figure` lives to the end of `turn`; its loss loses the battle
    survive: this side has a figure left at the end of `turn`

    Without a `turn`, the scenario's turn limit serves.
    """

    kind: Literal["hold", "escape", "kill", "protect", "survive"]
    name: str = ""  # what the players call the area to hold
    points: tuple[Point, ...] = ()
    turn: int | None = None
    edge: Edge | None = None
    count: int = 1
    figure: str | None = None


@dataclass(frozen=True, slots=True)
class Condition:
    """How a figure begins, if not fresh. It is passed over if the army has no such figure."""

    figure: str  # its label, such as "Orc 3"
    wounds: Annotated[int, Interval(ge=1)] | None = None  # those it has left
    marks: tuple[str, ...] = ()
    facing: Edge | None = None


@dataclass(frozen=True, slots=True)
class Side:
    army: Army
    edge: Edge
    places: tuple[Point, ...] = ()  # centers in the army's order; these skip deployment
    zone: tuple[Point, ...] = ()  # a polygon to deploy in, if not the strip along the edge
    objectives: tuple[Objective, ...] = ()
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Scenario:
    rules: str
    name: str
    map: Map
    sides: tuple[Side, Side]
    options: Any  # an instance of the game's `options_type`
    briefing: str = ""
    points: int = 100
    turn_limit: int | None = None
    prices: Prices | None = None  # a house price list, in place of the game's
    deck: tuple[Army, ...] = ()  # if any, the sides' armies are still to be dealt from these (F5)

    @property
    def army_names(self) -> tuple[str, str]:
        """Namesakes are told apart by their edges."""
        first, second = self.sides
        if first.army.name != second.army.name:
            return first.army.name, second.army.name
        return f"{first.army.name} ({first.edge})", f"{second.army.name} ({second.edge})"

    def dealt(self, seed: int) -> "Scenario":
        """The scenario to play: itself, unless it has a deck."""
        if not self.deck:
            return self
        random = Random(f"deal {seed}")
        one, other = sorted(self.deck, key=lambda _: random.random())[:2]
        first, second = (replace(side, conditions=()) for side in self.sides)
        sides = (replace(first, army=one), replace(second, army=other))
        return replace(self, sides=sides, deck=())
