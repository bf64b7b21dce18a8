"""A figure: one base on the table, with the miniature that stands on it."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

from annotated_types import Interval

from skirmish.fields import setting
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.picture import Picture
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.miniatures import Facts, Kit, fitting_kit, kit_names, on_its_base, read_kit

# The marks that several games use. A game may add its own.
MOVED = "moved"
ATTACKED = "attacked"
ROUTING = "routing"
# The marks that the free table knows. Any other word is a marker of the players' own.
ACTIVATED = "activated"  # each new turn clears it
FACE_DOWN = "face down"  # only the figure's own side may see what it is

MAX_HEIGHT = 100  # inches
LOOK_KEYS = ("sprite", "picture", "kit")  # the keys of a profile that change no rule

Fate = Literal["slain", "fled", "escaped", "reserve"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    """The name, look and base of one kind of figure. Each game adds its own numbers."""

    name: str
    sprite: str = "plain"
    base: Annotated[float, Interval(ge=0.25, le=12)] = setting(1.0, "Base", "Diameter in inches")
    picture: Picture | None = None
    kit: Kit | None = field(default=None, hash=False)  # the bots hash profiles very often

    @property
    def facts(self) -> Facts:
        """What the figure's numbers say about its looks. Each game adds to it."""
        return Facts(base=self.base)

    @property
    def chosen_sprite(self) -> str:
        """The bundled sprite that the figure was given, or "" if its name is a better guide."""
        return self.sprite if self.sprite != "plain" and self.sprite in kit_names() else ""

    @property
    def miniature(self) -> Kit:
        """The figure's own kit, or else its sprite's, or else one that fits its name and facts."""
        if not (self.kit or self.chosen_sprite):
            return fitting_kit(self.name, self.facts)
        return on_its_base(self.kit or read_kit(self.sprite), self.facts)

    def make_base(self) -> Base:
        """The base of such a figure on an open table. It is round unless a subclass differs."""
        return Base.round(self.base)


P_co = TypeVar("P_co", bound=Profile, covariant=True)


@dataclass(frozen=True, slots=True)
class Figure(Generic[P_co]):
    """One figure at one moment. A change makes a new `Figure` with the same id."""

    id: str
    side: int
    label: str  # its profile's name, numbered if the army has several
    profile: P_co
    cost: int  # 1 in a game without points
    base: Base
    max_wounds: int
    wounds: int  # those it has left
    at: Point
    facing: float  # radians clockwise from east
    marks: frozenset[str] = frozenset()
    spent: float = 0  # inches of its move, this turn
    height: float = 0  # inches above the table

    @property
    def is_face_down(self) -> bool:
        return FACE_DOWN in self.marks

    @property
    def public_label(self) -> str:
        """What any side may call the figure."""
        return "A hidden piece" if self.is_face_down else self.label

    @property
    def radius(self) -> float:
        return self.base.radius

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.base, self.at, self.facing)

    def gap(self, other: "Figure[Any]") -> float:
        """The distance between the edges of two figures' bases (T3)."""
        if self.base.is_round and other.base.is_round:
            return math.dist(self.at, other.at) - self.base.radius - other.base.radius
        return self.footprint.gap(other.footprint)

    def touches(self, other: "Figure[Any]") -> bool:
        return self.gap(other) <= TOLERANCE

    def covers_same_ground(self, before: "Figure[Any]") -> bool:
        """Whether the figure's base covers just what it did before. A round one may have turned."""
        return self.at == before.at and (self.base.is_round or self.facing == before.facing)

    def changed(
        self,
        *,
        wounds: int | None = None,
        at: Point | None = None,
        facing: float | None = None,
        marks: frozenset[str] | None = None,
        spent: float | None = None,
        height: float | None = None,
    ) -> "Figure[P_co]":
        """A copy of the figure with new values for the parts that change during a battle."""
        return Figure(
            self.id,
            self.side,
            self.label,
            self.profile,
            self.cost,
            self.base,
            self.max_wounds,
            self.wounds if wounds is None else wounds,
            at or self.at,
            self.facing if facing is None else facing,
            self.marks if marks is None else marks,
            self.spent if spent is None else spent,
            self.height if height is None else height,
        )

    def marked(self, *marks: str) -> "Figure[P_co]":
        return self.changed(marks=self.marks.union(marks))


@dataclass(frozen=True, slots=True)
class Departure:
    """A figure that has left the table, with when and how."""

    figure: Figure[Any]
    turn: int
    fate: Fate

    @property
    def text(self) -> str:
        """When and how the figure left, such as "Fled in turn 3"."""
        return (
            "In reserve"
            if self.fate == "reserve"
            else f"{self.fate.capitalize()} in turn {self.turn}"
        )

    @property
    def is_loss(self) -> bool:
        """Whether the figure counts as lost. One that escaped (T8) or is in reserve does not."""
        return self.fate in ("slain", "fled")

    @property
    def is_kill(self) -> bool:
        """Whether an enemy put the figure out. In some games a last wound routs a figure."""
        return self.fate == "slain" or self.figure.wounds <= 0
