"""What players mean by cells such as `6"`, `4+`, `+2`, `32mm`, `x` and `-`."""

import math
import re
import unicodedata
from dataclasses import Field
from typing import Annotated, Any, Literal, get_args, get_origin

from skirmish.errors import Refusal
from skirmish.storage.validation import NONE, Where, hints_of, shown
from skirmish.tabletop.figures import Profile

MILLIMETERS = 25.4  # to the inch
_INCHES = {
    "in": 1,
    "ft": 12,
    "mm": 1 / MILLIMETERS,
    "cm": 10 / MILLIMETERS,
    "m": 1000 / MILLIMETERS,
}
_UNITS = {
    **{unit: unit for unit in _INCHES},
    **dict.fromkeys(("in.", "inch", "inches", '"', "”", "“", "″", "''"), "in"),
    **dict.fromkeys(("ft.", "foot", "feet", "'", "’", "′"), "ft"),
}
_DECIMAL = r"(?:\d{1,9}(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d\d?)?"
_FRACTION = r"(?:\d{1,9}[ -])?\d{1,3}/[1-9]\d{0,2}|(?:\d{1,9} ?)?[¼½¾⅛⅜⅝⅞]"
_LENGTH = re.compile(rf"({_FRACTION}|{_DECIMAL}) ?({'|'.join(map(re.escape, _UNITS))}|)")
_NUMBER = re.compile(rf"[+-]? ?{_LENGTH.pattern} ?\+?")
_MOST_OPTIONS = 21
_METRIC_SLACK = 0.05
_YES = frozenset(("yes", "y", "x", "×", "✓", "✔", "☑", "✅", "true", "1"))
_NO = frozenset(("no", "n", "☐", "false", "0", "none"))


class NearMiss(Refusal):
    """A refused value for which another text can be offered."""

    def __init__(self, refusal: Refusal, suggestion: str) -> None:
        super().__init__(str(refusal))
        self.suggestion = suggestion


def length(text: str, where: Where, unit: str = "in") -> float:
    """A length in inches. A number with no unit of its own is in `unit`."""
    found = _LENGTH.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise where.refusal(f'should be a length such as 1.5, 1" or 32mm, not {shown(text)}')
    number = sum(map(_amount, re.findall(r"\d+/\d+|[¼-¾⅛-⅞]|" + _DECIMAL, found[1])))
    unit = _UNITS.get(found[2], unit)
    return number if unit == "in" else round(number * _INCHES[unit], 4)


def unit_of(text: str) -> str:
    """The unit that a length is written in, or "" if it has none."""
    found = _LENGTH.fullmatch(" ".join(text.lower().split()))
    return _UNITS.get(found[2], "") if found else ""


def base_width(text: str, where: Where, unit: str = "in") -> float:
    """The width of a round base, in inches. An oblong one is refused, with a round one to use."""
    span = get_args(hints_of(Profile)["base"])[1]
    sides = re.split("[x×*]|by", text.lower())
    if len(sides) == 2 and all(_LENGTH.fullmatch(side.strip()) for side in sides):
        unit = unit_of(sides[1]) or unit_of(sides[0]) or unit
        long, short = (length(side, where, unit) for side in sides)
        if unit == "in" and max(long, short) > span.le:  # "75x42" can only be millimeters
            long, short = long / MILLIMETERS, short / MILLIMETERS
        same_area = f"{math.sqrt(long * short) * MILLIMETERS:.0f}mm"
        cause = f"bases are round in this game; use {same_area} in place of {shown(text)}"
        raise NearMiss(where.refusal(cause), same_area)
    width = length(text, where, unit)
    if not span.ge <= width <= span.le:
        refusal = where.refusal(f'a base is {span.ge}" to {span.le}" wide, not {width:.4g}"')
        in_millimeters = not unit_of(text) and span.ge <= width / MILLIMETERS <= span.le
        raise NearMiss(refusal, f"{width:g}mm") if in_millimeters and unit == "in" else refusal
    return width


def whole_millimeters(inches: float) -> int | None:
    """The millimeters that a length was given in, if it was."""
    number = round(inches * MILLIMETERS)
    return number if inches % 0.25 and round(number / MILLIMETERS, 4) == inches else None


def meaning(text: str, hint: Any, field: Field[Any], where: Where) -> object:
    """A cell as a value of a field of that type. What it cannot mean is left for the check."""
    kinds, default = _kinds(hint), field.default
    word = text.lower().replace("−", "-").replace("–", "-")
    choices = {each.lower(): each for each in kinds if isinstance(each, str)}
    if (choice := choices.get(word, choices.get(word.replace(" ", "-")))) is not None:
        return choice
    if bool in kinds:
        return True if word in _YES else False if word in _NO else text
    if word in _NO:
        optional = type(None) in kinds or NONE in kinds
        return NONE if optional else 0 if word == "0" or default == 0 else text
    if not _NUMBER.fullmatch(word) or "/" in word:  # "3/3" wounds are not 1
        return text
    number = _number(word, field, where)
    if float not in kinds and unit_of(word).endswith("m"):  # 15 cm stands for 6"
        return round(number) if abs(number - round(number)) <= _METRIC_SLACK * number else number
    return number


def options_of(hint: Any) -> list[Any]:
    """The values that a field may take, if they can be listed. A long run is cut short."""
    if get_origin(hint) is Annotated and get_args(hint)[0] is int:
        span = get_args(hint)[1]
        return list(range(span.ge, span.le + 1))[:_MOST_OPTIONS]
    kinds = _kinds(hint)
    return [False, True] if bool in kinds else [k for k in kinds if isinstance(k, str | int)]


def is_blank(text: str) -> bool:
    return text.lower() in ("", "-", "--", "–", "—", "−", "n/a")


def is_number(text: str) -> bool:
    return text[:1].isdigit() and is_value(text)


def is_value(text: str) -> bool:
    """Whether a cell looks like one of a figure's numbers, and not like a remark."""
    return text.lower() in _YES | _NO or bool(_NUMBER.fullmatch(text.lower().replace("−", "-")))


def _amount(text: str) -> float:
    top, _, bottom = text.replace(",", ".").partition("/")
    return (unicodedata.numeric(top) if len(top) == 1 else float(top)) / float(bottom or 1)


def _number(word: str, field: Field[Any], where: Where) -> float:
    spelled = field.metadata.get("spelled", "")
    if word.endswith("+") and (hardest := field.metadata.get("off")):
        rolls = {f"{roll}+": hardest - roll for roll in range(1, hardest + 1)}
        if (bonus := rolls.get(word.replace(" ", ""))) is None:
            raise where.refusal(f"should be a roll from 1+ to {hardest}+, not {shown(word)}")
        return int(bonus)
    if word.startswith("+") and field.default:
        raise where.refusal(f"{shown(word)} could be a bonus; write the figure's final number")
    if word.endswith("+") and not spelled.endswith("+"):
        wanted = "a bonus such as +1" if "+" in spelled else "a plain number"
        raise where.refusal(f"{shown(word)} looks like a roll to beat; write {wanted}")
    number = length(word.strip("+- "), where) * (-1 if word.startswith("-") else 1)
    return int(number) if number.is_integer() else number


def _kinds(hint: Any) -> list[Any]:
    """The types and the literal values that a hint allows."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is None or origin is Literal:
        return list(parts) or [hint]
    return [kind for part in parts[: 1 if origin is Annotated else None] for kind in _kinds(part)]
