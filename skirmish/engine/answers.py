"""What a player can say to a prompt, in any game. Answers are plain data, and a save keeps them."""

from dataclasses import dataclass

from skirmish.errors import Refusal
from skirmish.geometry.points import Point

# Players' own bots import all of these from here.
__all__ = ["Aim", "Answer", "Die", "Done", "Move", "Order", "Pick", "Refusal", "Stop", "Targets"]

# A spot to go to, or the id of an enemy to go into contact with.
Stop = Point | str


@dataclass(frozen=True, slots=True)
class Die:
    """The face that a die shows."""

    face: int


@dataclass(frozen=True, slots=True)
class Aim:
    """One figure's attack."""

    figure: str
    target: str
    center: Point | None = None  # the center of its blast; the target's center if None
    blast: bool = True  # False leaves out a blast that the figure has


@dataclass(frozen=True, slots=True)
class Order:
    """One figure's move through a series of stops. The figure halts where its move runs out."""

    figure: str
    stops: tuple[Stop, ...] = ()
    attack: Aim | None = None  # an attack that is made on the way
    attack_after: int = 0  # how many of the stops come before that attack
    facing: float | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """Move one figure, or several as a group."""

    orders: tuple[Order, ...]


@dataclass(frozen=True, slots=True)
class Done:
    """Move nothing more."""


@dataclass(frozen=True, slots=True)
class Targets:
    """A side's attacks. A figure that is left out declines."""

    aims: tuple[Aim, ...]


@dataclass(frozen=True, slots=True)
class Pick:
    """Take one of the prompt's offers."""

    key: str


Answer = Die | Move | Done | Targets | Pick
