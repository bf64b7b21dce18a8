"""Rolls of one die against a number: the modifiers, the roll itself, and saves.

Each kind of roll has one function that lists its modifiers and passes them to `needed`. The roll,
the log, the tips and the bots all read the result, so a modifier is added in that one place.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Modifier


@dataclass(frozen=True)
class Needed:
    """What a die must show. Modifiers are added to the die, so a bonus lowers the number."""

    base: int  # the number with no modifiers
    modifiers: tuple[Modifier, ...] = ()
    limit: int | None = None  # on the sum of the modifiers, either way

    @cached_property
    def number(self) -> int:
        bonus = sum(modifier.amount for modifier in self.modifiers)
        if self.limit is not None:
            bonus = max(-self.limit, min(self.limit, bonus))
        return self.base - bonus

    @cached_property
    def chance(self) -> Fraction:
        """The chance that one die shows the number or more."""
        return die_chance(self.number)

    def plus(self, amount: int, reason: str) -> "Needed":
        """The same roll with one more modifier."""
        return needed(self.base, *self.modifiers, (amount, reason), limit=self.limit)

    def __str__(self) -> str:
        """The number and the reasons for it, such as "3+ (+1 cover)"."""
        reasons = [str(modifier) for modifier in self.modifiers]
        if self.base - self.number != sum(modifier.amount for modifier in self.modifiers):
            reasons.append(f"at most {self.limit} counts")
        return f"{max(1, self.number)}+" + (f" ({', '.join(reasons)})" if reasons else "")


@cache
def needed(base: int, *modifiers: tuple[int, str], limit: int | None = None) -> Needed:
    """A number needed. Each modifier is an amount and its reason, and those of 0 are left out."""
    counted = tuple(Modifier(int(amount), reason) for amount, reason in modifiers if amount)
    return Needed(base, counted, limit)


@cache
def unsaved_chance(save: int | None) -> Fraction:
    """The chance that a figure with this save, or with none, does not save a hit."""
    return 1 - die_chance(save or 7)
