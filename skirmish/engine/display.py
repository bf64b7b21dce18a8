"""What a game tells the window to show, so that the window needs to know no game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from skirmish.engine.answers import Aim, Answer
from skirmish.geometry.points import Point, Polyline, rotated

Tone = Literal["plain", "good", "bad"]


@dataclass(frozen=True, slots=True)
class Card:
    """A figure's unit card."""

    status: str  # "11 points · unhurt · not yet moved"
    stats: tuple[tuple[str, str], ...]  # value and name: ('6"', "Move")
    traits: tuple[str, ...] = ()
    situation: str = ""

    @property
    def numbers(self) -> str:
        """The card's stats on one line."""
        return " · ".join(f"{name} {value}" for value, name in self.stats)


@dataclass(frozen=True, slots=True)
class ArmyStatus:
    """How an army is doing, for its panel."""

    text: str  # "12 of 100 points lost"
    left: float  # the share of the army that is left
    breaks_at: float | None = None  # the share left at which the army must test its morale
    note: str = ""
    badge: str = ""  # something that the side holds, such as the initiative


@dataclass(frozen=True, slots=True)
class Limit:
    """How an army measures up to one of the game's limits."""

    title: str
    value: float
    bound: float
    least: bool = False  # whether the bound is a minimum, not a maximum

    @property
    def kept(self) -> bool:
        return self.value >= self.bound if self.least else self.value <= self.bound


@dataclass(frozen=True, slots=True)
class TipRow:
    text: str
    value: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Tip:
    """The box beside the pointer that gives the odds of an action."""

    title: str
    rows: tuple[TipRow, ...] = ()


@dataclass(frozen=True, slots=True)
class Button:
    """The words on a button."""

    label: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Offer:
    """An answer that takes one click: on its button, or on its figure if it has one."""

    label: str
    answer: Answer
    note: str = ""
    figure: str | None = None


@dataclass(frozen=True, slots=True)
class Drag:
    """A drag in progress. Each point is a place for the center of the base that is held."""

    figures: tuple[str, ...]  # the held one first
    to: Point
    via: tuple[Point, ...] = ()
    target: str | None = None  # the enemy that is attacked on the way
    attack_after: int = 0  # how many of the `via` points come before that attack
    turn: float = 0  # the angle by which a group wheels, in radians clockwise

    def place_of(self, member: Point, held: Point) -> Point:
        """Where a member of the group would end, given where it and the held figure start."""
        x, y = rotated(member, held, self.turn) if self.turn else member
        return x + (self.to[0] - held[0]), y + (self.to[1] - held[1])


@dataclass(frozen=True, slots=True)
class Blast:
    """The disc of an area attack, with the ids of the figures under it."""

    center: Point
    diameter: float
    under: tuple[str, ...]
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Preview:
    """The result of dropping a drag. If it is illegal, `answer` is None and `problem` says why."""

    answer: Answer | None
    paths: Mapping[str, Polyline] = field(default_factory=dict)
    label: str = ""  # '5.5" of 6"'
    problem: str = ""
    tip: Tip | None = None
    links: tuple[tuple[str, str], ...] = ()  # the pairs of figures that hold a group together
    strays: tuple[str, ...] = ()  # the members that would be too far from the group
    shots: Mapping[str, str] = field(default_factory=dict)  # why each is no target, or ""
    attack: tuple[Point, Aim] | None = None  # the place and aim of an attack on the way
    blast: Blast | None = None
    blocker: str | None = None  # the figure whose place makes the move illegal


@dataclass(frozen=True, slots=True)
class Threat:
    """Outlines of the ground that a figure could charge or shoot into."""

    charge: tuple[Polyline, ...] = ()
    shot: tuple[Polyline, ...] = ()


@dataclass(frozen=True, slots=True)
class Template:
    """A rectangle that players measure with, such as a card. They may lay it on the table."""

    name: str
    width: float
    height: float
    width_name: str = ""  # what the rules call that length
    height_name: str = ""
