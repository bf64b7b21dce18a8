"""Rolls of one die against a number: the modifiers, the roll itself, and saves.

Each kind of roll has one function that lists its modifiers and passes them to `needed`. The roll,
the log, the tips and the bots all read the result, so a modifier is added in that one place.
"""

from fractions import Fraction
from functools import cache

from skirmish.tabletop.dice import die_chance


@cache
def unsaved_chance(save: int | None) -> Fraction:
    """The chance that a figure with this save, or with none, does not save a hit."""
    return 1 - die_chance(save or 7)
