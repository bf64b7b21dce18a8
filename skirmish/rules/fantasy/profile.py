"""A fantasy figure's numbers (F1, F2), and the game's options."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from skirmish.fields import setting
from skirmish.miniatures import Facts
from skirmish.miniatures.fitting import armor_for_save
from skirmish.tabletop.figures import Profile

# The rules set no limit on morale or wounds. This one only catches typing errors.
MAX_VALUE = 99
HITS_ON = 6  # before any modifiers


@dataclass(frozen=True, slots=True, kw_only=True)
class FantasyProfile(Profile):
    """A kind of figure, by its final numbers rather than by steps bought. The default is plain."""

    move: Literal[3, 6, 9, 12, 15] = setting(3, "Move", "Inches a turn", '{}"')
    flight: bool = setting(False, "Flight", "Passes over bases and terrain")
    range: Literal[0, 3, 6, 9, 12, 15] = setting(0, "Range", "Inches that it shoots", '{}"')
    moving_fire: Literal["half", "full"] | None = setting(
        None, "Moving fire", "Shoots after this much of its move"
    )
    attack_on_the_move: bool = setting(
        False, "Attack on the move", "Attacks before or during its move"
    )
    hit_bonus: Literal[0, 1, 2, 3, 4, 5] = setting(
        0, "Hit bonus", "Added to its rolls to hit, which need 6", "+{}", off=HITS_ON
    )
    area: Literal[0, 1, 2, 3] = setting(0, "Area", "Diameter of its blast", '{}"')
    save: Literal[6, 5, 4, 3] | None = setting(
        None, "Save", "Ignores a hit on this roll or more", "{}+"
    )
    morale: Annotated[int, Interval(ge=0, le=MAX_VALUE)] = setting(
        0, "Morale", "Added to its tests", "+{}"
    )
    dodge: Literal[0, 1, 2, 3, 4] = setting(0, "Dodge", "Taken off the rolls to hit it")
    wounds: Annotated[int, Interval(ge=1, le=MAX_VALUE)] = setting(1, "Wounds", "In all")
    regenerates: bool = setting(False, "Regenerates", "Regains a wound on a 6 each turn")
    heals: bool = setting(False, "Heals", "Restores a friend's wound in place of attacking")
    long_reach: bool = setting(False, "Long reach", "Strikes first, or from the second rank")
    damage: Literal[1, 2, 3] = setting(1, "Damage", "Wounds that a hit deals")
    skirmisher: bool = setting(False, "Skirmisher", "Ignores slow ground")

    @property
    def facts(self) -> Facts:
        return Facts(
            shoots=self.range > 0,
            blast=self.area > 0,
            long_reach=self.long_reach,
            fast=self.move >= 12,
            flies=self.flight,
            heals=self.heals,
            armor=armor_for_save(self.save),
            base=self.base,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    alternate: Literal["figure", "side"] = setting(
        "figure", "Take turns by", "One figure or group at a time, or a whole side"
    )
    blasts_harm_friends: bool = setting(True, "Blasts harm friends")
