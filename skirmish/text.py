"""Small helpers that put numbers and keys into words for players."""

from collections.abc import Container, Iterable
from fractions import Fraction
from itertools import count


def percent(chance: float | Fraction) -> str:
    """A chance in whole percent. Only an impossible or a certain event shows as 0% or 100%."""
    chance = float(chance)
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def figure_noun(grid: bool) -> str:
    """The players' word for what they move: "unit" on a grid, and "figure" on an open table."""
    return "unit" if grid else "figure"


def counted(number: int, noun: str) -> str:
    """A number and its noun, such as "1 wound" or "3 wounds"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def length_text(length: float, grid: bool) -> str:
    """A whole length, such as '9"', or "2 squares" on a grid."""
    return counted(int(length), "square") if grid else f'{length:g}"'


def capitalized(words: str) -> str:
    """The words with a capital first letter. Unlike `str.capitalize`, names keep their capitals."""
    return words[:1].upper() + words[1:]


def title_of_key(key: str) -> str:
    """A key such as `hit_bonus` as a title such as "Hit bonus"."""
    return capitalized(key.replace("_", " ").replace("-", " ").strip())


def with_article(thing: str) -> str:
    return f"an {thing}" if thing[0].lower() in "aeiou" else f"a {thing}"


def joined_with_and(words: Iterable[str]) -> str:
    """One or more words as a list in a sentence, such as "2, 3 and 5"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def unused_name(name: str, taken: Container[str]) -> str:
    """A name, with a number after it if it is taken. A long one is cut to make room for that."""
    names = (f"{name[:190]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)
