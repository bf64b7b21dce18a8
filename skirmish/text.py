"""Small helpers that put numbers and keys into words for players."""

from fractions import Fraction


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
