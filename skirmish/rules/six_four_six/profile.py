"""A figure's numbers (S2), the game's options, and the card that measures everything (S1)."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from skirmish.fields import setting
from skirmish.miniatures import Facts
from skirmish.miniatures.fitting import armor_for_save
from skirmish.tabletop.figures import Profile

Trait = Literal["none", "weak", "normal", "experienced", "strong"]  # from worst to best

_RULERS = {"card": (4.0, 6.0), "letter": (8.5, 11.0)}  # the short and the long edge, in inches


@dataclass(frozen=True, slots=True, kw_only=True)
class SixFourSixProfile(Profile):
    move: Literal["slow", "fast", "none"] = setting(
        "slow", "Move", "Slow is the card's short side, fast its long side"
    )
    range: Literal["none", "short", "medium", "long"] = setting(
        "none", "Range", "The card's short side, its long side, or the whole table"
    )
    hit: Literal[2, 3, 4, 5, 6] = setting(4, "Hit", "A shot hits on this roll or more", "{}+")
    big_gun: bool = setting(False, "Big gun", "Fires two shots a turn")
    fight: Trait = setting("normal", "Fight", "How it rolls in a fight")  # noqa: RUF009
    save: Literal[6, 5, 4, 3, 2] | None = setting(
        None, "Save", "Ignores a hit on this roll or more", "{}+"
    )

    @property
    def shots(self) -> int:
        return 0 if self.range == "none" else 1 + self.big_gun

    @property
    def facts(self) -> Facts:
        return Facts(
            period="future",
            shoots=self.shots > 0,
            blast=self.big_gun,
            fast=self.move == "fast",
            armor=armor_for_save(self.save),
            base=self.base,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    ruler: Literal["card", "letter"] = setting(
        "card", "Ruler", 'A 4" by 6" card, or 8.5" by 11" letter paper for larger tables'
    )
    lone_winner_hits: Literal["all", "one"] = setting(
        "all", "Lone winner hits", "A beaten gang's leader and counted helpers, or one of them"
    )

    @property
    def short(self) -> float:
        return _RULERS[self.ruler][0]

    @property
    def long(self) -> float:
        return _RULERS[self.ruler][1]

    def move(self, profile: SixFourSixProfile) -> float:
        """The inches that such a figure moves in a turn."""
        return {"none": 0, "slow": self.short, "fast": self.long}[profile.move]

    def range(self, profile: SixFourSixProfile) -> float:
        """The inches that such a figure can shoot."""
        return {"none": 0, "short": self.short, "medium": self.long, "long": inf}[profile.range]
