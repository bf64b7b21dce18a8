"""Lengths as players type them, such as 6", 1 1/2 and 32mm."""

import math
import re
import unicodedata
from typing import get_args

from skirmish.errors import Refusal
from skirmish.geometry.bases import Base
from skirmish.storage.keys import hints_of, toml_value
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.figures import Profile
from skirmish.tabletop.items import Measures

MM_PER_INCH = 25.4
_BASE_LIMITS = get_args(hints_of(Profile)["base"])[1]
MAX_BASE: float = _BASE_LIMITS.le
_INCHES_PER_UNIT = {
    "in": 1,
    "ft": 12,
    "mm": 1 / MM_PER_INCH,
    "cm": 10 / MM_PER_INCH,
    "m": 1000 / MM_PER_INCH,
}
_UNITS = {
    **{unit: unit for unit in _INCHES_PER_UNIT},
    **dict.fromkeys(("in.", "inch", "inches", '"', "”", "“", "″", "''"), "in"),
    **dict.fromkeys(("ft.", "foot", "feet", "'", "’", "′"), "ft"),
}
_DECIMAL = r"(?:\d{1,9}(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d\d?)?"
_FRACTION = r"(?:\d{1,9}[ -])?\d{1,3}/[1-9]\d{0,2}|(?:\d{1,9} ?)?[¼½¾⅛⅜⅝⅞]"
LENGTH = re.compile(rf"({_FRACTION}|{_DECIMAL}) ?({'|'.join(map(re.escape, _UNITS))}|)")


class RefusalWithSuggestion(Refusal):
    """A refused value for which another text can be offered."""

    def __init__(self, refusal: Refusal, suggestion: str) -> None:
        super().__init__(str(refusal))
        self.suggestion = suggestion


def length(text: str, where: Where, unit: str = "in") -> float:
    """A length in inches. A number with no unit of its own is in `unit`."""
    found = LENGTH.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise where.refusal(f'should be a length such as 1.5, 1" or 32mm, not {quoted(text)}')
    number = sum(map(_amount, re.findall(r"\d+/\d+|[¼-¾⅛-⅞]|" + _DECIMAL, found[1])))
    unit = _UNITS.get(found[2], unit)
    return number if unit == "in" else round(number * _INCHES_PER_UNIT[unit], 4)


def typed_length(text: str, where: Where, measures: Measures) -> float:
    """A length in inches. A bare number is in a table's unit."""
    return length(text, where, table_unit(measures))


def table_unit(measures: Measures) -> str:
    return "in" if measures.unit == "inches" else "cm"


def written_unit(text: str) -> str:
    """The unit that a length is written in, or "" if it has none."""
    found = LENGTH.fullmatch(" ".join(text.lower().split()))
    return _UNITS.get(found[2], "") if found else ""


def base_size(text: str, where: Where, unit: str = "in") -> tuple[float, float]:
    """The length and the width of a base in inches, from a text such as "32mm" or "75x42mm"."""
    if not (sides := _oblong(text, where, unit)):
        width = base_width(text, where, unit)
        return width, width
    if not all(_BASE_LIMITS.ge <= side <= _BASE_LIMITS.le for side in sides):
        limits = f'{_BASE_LIMITS.ge}" to {_BASE_LIMITS.le}"'
        raise where.refusal(f"each side of a base is {limits}, not {quoted(text)}")
    return sides


def likely_base_unit(text: str) -> str:
    """The unit of a base's size that names none. No base is more than a foot wide."""
    return "mm" if text.isdecimal() and int(text[:9]) > MAX_BASE else "in"


def base_text(base: Base) -> str:
    """A base's size as a player would write it. `base_size` reads it back."""
    sides = (base.length,) if base.length == base.width else (base.length, base.width)
    millimeters = [round(side * MM_PER_INCH) for side in sides]
    exact = tuple(round(each / MM_PER_INCH, 4) for each in millimeters) == sides
    if exact and any(side % 0.25 for side in sides):
        return "x".join(map(str, millimeters)) + "mm"
    return "x".join(str(toml_value(side)) for side in sides) + "in"


def two_lengths(text: str, where: Where, unit: str = "in") -> tuple[float, float] | None:
    """The lengths in inches of a text such as "75x42mm", or None if it does not have two."""
    sides = re.split("[x×*]|by", text.lower())
    if len(sides) != 2 or not all(LENGTH.fullmatch(side.strip()) for side in sides):
        return None
    unit = written_unit(sides[1]) or written_unit(sides[0]) or unit
    first, second = (length(side, where, unit) for side in sides)
    return first, second


def _oblong(text: str, where: Where, unit: str) -> tuple[float, float] | None:
    """The two sides of a base, if a text has two. "75x42" can only be in millimeters."""
    sides = two_lengths(text, where, unit)
    too_large = sides and unit == "in" and max(sides) > _BASE_LIMITS.le
    return two_lengths(text, where, "mm") if too_large else sides


def base_width(text: str, where: Where, unit: str = "in") -> float:
    """The width of a round base, in inches. An oblong one is refused, with a round one to use."""
    limits = _BASE_LIMITS
    if sides := _oblong(text, where, unit):
        same_area = f"{math.sqrt(math.prod(sides)) * MM_PER_INCH:.0f}mm"
        cause = f"bases are round in this game; use {same_area} in place of {quoted(text)}"
        raise RefusalWithSuggestion(where.refusal(cause), same_area)
    width = length(text, where, unit)
    if not limits.ge <= width <= limits.le:
        refusal = where.refusal(f'a base is {limits.ge}" to {limits.le}" wide, not {width:.4g}"')
        in_millimeters = not written_unit(text) and limits.ge <= width / MM_PER_INCH <= limits.le
        if in_millimeters and unit == "in":
            raise RefusalWithSuggestion(refusal, f"{width:g}mm")
        raise refusal
    return width


def whole_millimeters(inches: float) -> int | None:
    """The millimeters that a length was given in, if it was."""
    number = round(inches * MM_PER_INCH)
    return number if inches % 0.25 and round(number / MM_PER_INCH, 4) == inches else None


def _amount(text: str) -> float:
    """The value of one number, such as "1,5", "1/2" or "½"."""
    top, _, bottom = text.replace(",", ".").partition("/")
    return (unicodedata.numeric(top) if len(top) == 1 else float(top)) / float(bottom or 1)
