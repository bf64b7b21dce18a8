"""Rolls of one die against a number: the modifiers, the roll itself, and saves.

Each kind of roll has one function that lists its modifiers and passes them to `needed`. The roll,
the log, the tips and the bots all read the result, so a modifier is added in that one place.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from skirmish.engine.prompts import Roll, Step
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Modifier, Rolled
from skirmish.tabletop.figures import Figure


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


class DieRoll(NamedTuple):
    """A die that has been rolled against a number."""

    prompt: Roll
    needed: Needed
    face: int

    @property
    def passed(self) -> bool:
        return self.face >= self.needed.number

    def rolled(self) -> Rolled:
        """The roll as a report holds it."""
        roll, chance = self.prompt, float(self.needed.chance)
        who = roll.figure, roll.target
        return Rolled(roll.purpose, roll.side, (self.face,), *who, roll.needs, self.passed, chance)


def roll_die(
    purpose: str, side: int, needed: Needed, figure_id: str | None, target_id: str | None = None
) -> Step[DieRoll]:
    """Roll one die for a side, against a number."""
    prompt = Roll(side, purpose, figure_id, needed.number, target=target_id)
    return DieRoll(prompt, needed, (yield prompt))


def to_save(save: int) -> Needed:
    """The number that a figure with this save needs to ignore a hit (F19, S7)."""
    return needed(save)


def roll_to_save(figure: Figure[Any]) -> Step[DieRoll | None]:
    """Roll the save of a figure that has been hit. Returns None if its profile has no save."""
    if figure.profile.save is None:
        return None
    return (yield from roll_die("save", figure.side, to_save(figure.profile.save), figure.id))


@cache
def unsaved_chance(save: int | None) -> Fraction:
    """The chance that a figure with this save, or with none, does not save a hit."""
    return 1 - to_save(save).chance if save else Fraction(1)
