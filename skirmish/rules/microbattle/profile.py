"""A unit's numbers (M4), the standard types of unit, and the game's options."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Annotated, Any, Literal

from annotated_types import Interval

from skirmish.fields import setting
from skirmish.miniatures import Facts
from skirmish.tabletop.figures import Profile

DAMAGE_TO_ROUT = 2  # M16

_LIST = tomllib.loads((files(__package__) / "types.toml").read_text("utf-8"))
TYPES = {name: {"type": name, "sprite": name, **values} for name, values in _LIST.items()}
_MUSKET_TYPES = ("musketeers", "grenadiers", "early-artillery")
_MODERN_TYPES = ("riflemen", "heavy-weapons", "modern-cavalry", "modern-artillery")


@dataclass(frozen=True, slots=True, kw_only=True)
class UnitProfile(Profile):
    """A kind of unit, with its type's values filled in. The defaults are plain infantry."""

    sprite: str = "infantry"
    type: str = setting("infantry", "Type", "Gives the values that you leave out")
    class_: Literal["infantry", "cavalry", "artillery", "armor"] = setting(
        "infantry", "Class", "Cavalry and armor attack again after advancing"
    )
    move: Literal["D2", "D3", "D6"] = setting("D2", "Move", "The die that it rolls for squares")
    range: Annotated[int, Interval(ge=1, le=20)] = setting(1, "Range", "In squares")
    attack: Literal[-2, -1, 0, 1, 2] = setting(0, "Attack", "Added to its tests to hit", "{:+}")
    defense: Literal[-2, -1, 0, 1, 2] = setting(
        0, "Defense", "Added to its defense and retreat tests", "{:+}"
    )
    quality: Literal["poor", "average", "veteran", "elite"] = setting(
        "average", "Quality", "Counts only if Activation is on"
    )
    heavy: bool = setting(False, "Heavy", "May have to test to leave rough ground, as armor does")
    stands_to_attack: bool = setting(
        False, "Stands to attack", "Cannot attack after moving, like artillery"
    )
    attacks_after_running: bool = setting(
        False, "Attacks after running", "Infantry that may attack after moving over one square"
    )
    attacks_entering_rough: bool = setting(
        False, "Attacks entering rough", "May attack in the turn that it enters rough ground"
    )

    @property
    def best_move(self) -> int:
        """The number of squares that the unit moves on its best roll."""
        return int(self.move[1:])

    @property
    def bogs(self) -> bool:
        """Whether the unit counts as heavy in rough ground (M13)."""
        return self.heavy or self.class_ == "armor"

    @property
    def attacks_after_advancing(self) -> bool:
        return self.class_ in ("cavalry", "armor")

    @property
    def chosen_sprite(self) -> str:
        # A unit that was given no type is infantry, even if it is called "Tanks".
        if self.sprite == self.type == "infantry":
            return ""
        return super(UnitProfile, self).chosen_sprite  # a dataclass with slots has no bare super()

    @property
    def facts(self) -> Facts:
        modern = self.class_ == "armor" or self.type in _MODERN_TYPES
        return Facts(
            period="modern" if modern else "musket" if self.type in _MUSKET_TYPES else "ancient",
            shoots=self.range > 1,
            blast=self.class_ == "artillery",
            fast=self.class_ == "cavalry",
            armor="heavy" if self.class_ == "armor" else "light" if self.defense > 0 else "no",
            unit=True,
        )


def unit_of(type_name: str, name: str = "", **changes: Any) -> UnitProfile:
    """The profile of a standard type of unit, with any `changes`."""
    name = name or type_name.replace("-", " ").capitalize()
    return UnitProfile(name=name, **{**TYPES[type_name], **changes})


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    luck: bool = setting(True, "Luck", "The lucky side may roll a test again")
    activation: bool = setting(False, "Activation", "Each unit must pass a test to act")
    rally: bool = setting(True, "Rally", "A resting unit may test to remove its damage")
    bogging: bool = setting(False, "Bogging", "Heavy units must test to leave rough ground")
    diagonals: bool = setting(False, "Diagonals", "A diagonal counts as one step")
    repeat_morale: bool = setting(
        True, "Repeated morale", "Test again in each later turn with a loss"
    )
    first_general: Literal["very bad", "ordinary", "very good"] = setting(
        "ordinary", "First side's general", "±1 for initiative"
    )
    second_general: Literal["very bad", "ordinary", "very good"] = setting(
        "ordinary", "Second side's general", "±1 for initiative"
    )
    judge: Literal["nobody", "first side", "second side"] = setting(
        "nobody", "Own modifiers", "Who is asked for a modifier before each test"
    )
