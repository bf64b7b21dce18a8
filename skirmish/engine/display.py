"""What a game tells the window to show, so that the window needs to know no game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from skirmish.engine.answers import Aim, Answer
from skirmish.geometry.points import Point, Polyline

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
        """Its stats on one line."""
        return " · ".join(f"{name} {value}" for value, name in self.stats)


@dataclass(frozen=True, slots=True)
class ArmyStatus:
    """How an army is doing, for its panel."""

    text: str  # "12 of 100 points lost"
    left: float  # as a share of the whole
    breaks_at: float | None = None
    note: str = ""
    badge: str = ""  # something that the side holds, such as the initiative


@dataclass(frozen=True, slots=True)
class Limit:
    """How an army measures up to one of the game's limits."""

    title: str
    value: float
    bound: float
    least: bool = False  # the bound is a floor, not a ceiling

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
    title: str
    rows: tuple[TipRow, ...] = ()


@dataclass(frozen=True, slots=True)
class Button:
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
    """What a player is doing with the pointer. Every point is for the held base's center."""

    figures: tuple[str, ...]  # the held one first
    to: Point
    via: tuple[Point, ...] = ()
    target: str | None = None  # of an attack on the way
    attack_after: int = 0  # this many of the `via` points


@dataclass(frozen=True, slots=True)
class Blast:
    center: Point
    diameter: float
    under: tuple[str, ...]
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Preview:
    """What would come of a drop. Without an answer it is illegal, and `problem` says why."""

    answer: Answer | None
    paths: Mapping[str, Polyline] = field(default_factory=dict)
    label: str = ""  # '5.5" of 6"'
    problem: str = ""
    tip: Tip | None = None
    links: tuple[tuple[str, str], ...] = ()  # of a group's cohesion
    strays: tuple[str, ...] = ()  # members that the links would not hold
    shots: Mapping[str, str] = field(default_factory=dict)  # enemy: why not, or "" for a shot
    attack: tuple[Point, Aim] | None = None  # on the way, and from where
    blast: Blast | None = None
    blocker: str | None = None  # the figure whose place makes the move illegal


@dataclass(frozen=True, slots=True)
class Threat:
    """The ground that a figure endangers."""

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
