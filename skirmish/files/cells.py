"""What players mean by cells such as `6"`, `4+`, `+2`, `32mm`, `x` and `-`."""

import re
from dataclasses import Field
from typing import Annotated, Any, Literal, get_args, get_origin

from skirmish.files.checks import NONE, Where, shown

MILLIMETERS = 25.4  # to the inch
_DIGITS = r"(?:\d{1,9}(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d\d?)?"
_LENGTH = re.compile(rf"""({_DIGITS}) ?(mm|cm|in|in\.|inch|inches|["”“″]|''|)""")
_NUMBER = re.compile(rf"[+-]? ?{_LENGTH.pattern} ?\+?")
_MOST_OPTIONS = 21
_YES = frozenset(("yes", "y", "x", "×", "✓", "✔", "☑", "✅", "true", "1"))
_NO = frozenset(("no", "n", "☐", "false", "0", "none"))


def length(text: str, where: Where) -> float:
    """In inches, unless it says millimeters or centimeters."""
    found = _LENGTH.fullmatch(text.strip().lower())
    if not found:
        raise where.refusal(f'should be a length such as 1.5, 1" or 32mm, not {shown(text)}')
    number = float(found[1].replace(",", "."))
    scale = {"mm": 1, "cm": 10}.get(found[2])
    return round(number * scale / MILLIMETERS, 4) if scale else number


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
    return _number(word, field, where) if _NUMBER.fullmatch(word) else text


def options_of(hint: Any) -> list[Any]:
    """The values that a field may take, if they can be listed. A long run is cut short."""
    if get_origin(hint) is Annotated and get_args(hint)[0] is int:
        span = get_args(hint)[1]
        return list(range(span.ge, span.le + 1))[:_MOST_OPTIONS]
    kinds = _kinds(hint)
    return [False, True] if bool in kinds else [k for k in kinds if isinstance(k, str | int)]


def is_blank(text: str) -> bool:
    return text.lower() in ("", "-", "--", "–", "—", "−", "n/a")


def is_value(text: str) -> bool:
    """Whether a cell looks like one of a figure's numbers, and not like a remark."""
    return text.lower() in _YES | _NO or bool(_NUMBER.fullmatch(text.lower().replace("−", "-")))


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
