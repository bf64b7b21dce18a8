"""What players mean by cells such as `6"`, `4+`, `+2`, `32mm`, `x` and `-`."""

import re
from dataclasses import Field
from typing import Annotated, Any, Literal, get_args, get_origin

from skirmish.storage.keys import NONE
from skirmish.storage.lengths import LENGTH, length, written_unit
from skirmish.storage.where import Where, quoted

_NUMBER = re.compile(rf"[+-]? ?{LENGTH.pattern} ?\+?")
_MAX_OPTIONS = 21
_METRIC_TOLERANCE = 0.05
_YES = frozenset(("yes", "y", "x", "×", "✓", "✔", "☑", "✅", "true", "1"))
_NO = frozenset(("no", "n", "☐", "false", "0", "none"))


def cell_value(text: str, hint: Any, field: Field[Any], where: Where) -> object:
    """A cell as a value for a field. Text that is no such value is returned unchanged."""
    allowed, default = _allowed(hint), field.default
    word = text.lower().replace("−", "-").replace("–", "-")
    choices = {each.lower(): each for each in allowed if isinstance(each, str)}
    if (choice := choices.get(word, choices.get(word.replace(" ", "-")))) is not None:
        return choice
    if bool in allowed:
        return True if word in _YES else False if word in _NO else text
    if word in _NO:
        optional = type(None) in allowed or NONE in allowed
        return NONE if optional else 0 if word == "0" or default == 0 else text
    if not _NUMBER.fullmatch(word) or "/" in word:  # "3/3" wounds are not 1
        return text
    number = _number(word, field, where)
    if float not in allowed and written_unit(word).endswith("m"):  # 15 cm stands for 6"
        return (
            round(number) if abs(number - round(number)) <= _METRIC_TOLERANCE * number else number
        )
    return number


def options_of(hint: Any) -> list[Any]:
    """The values that a field may take, if they can be listed. A long run is cut short."""
    if get_origin(hint) is Annotated and get_args(hint)[0] is int:
        span = get_args(hint)[1]
        return list(range(span.ge, span.le + 1))[:_MAX_OPTIONS]
    allowed = _allowed(hint)
    return [False, True] if bool in allowed else [k for k in allowed if isinstance(k, str | int)]


def is_blank(text: str) -> bool:
    return text.lower() in ("", "-", "--", "–", "—", "−", "n/a")


def is_number(text: str) -> bool:
    """Whether a cell is a value that begins with a digit."""
    return text[:1].isdigit() and is_value(text)


def is_value(text: str) -> bool:
    """Whether a cell looks like one of a figure's numbers, and not like a remark."""
    return text.lower() in _YES | _NO or bool(_NUMBER.fullmatch(text.lower().replace("−", "-")))


def _number(word: str, field: Field[Any], where: Where) -> float:
    """The number in a cell. A roll such as "4+" or a bonus such as "+2" must suit the field."""
    spelled = field.metadata.get("spelled", "")
    if word.endswith("+") and (hardest := field.metadata.get("off")):
        rolls = {f"{roll}+": hardest - roll for roll in range(1, hardest + 1)}
        if (bonus := rolls.get(word.replace(" ", ""))) is None:
            raise where.refusal(f"should be a roll from 1+ to {hardest}+, not {quoted(word)}")
        return int(bonus)
    if word.startswith("+") and field.default:
        raise where.refusal(f"{quoted(word)} could be a bonus; write the figure's final number")
    if word.endswith("+") and not spelled.endswith("+"):
        wanted = "a bonus such as +1" if "+" in spelled else "a plain number"
        raise where.refusal(f"{quoted(word)} looks like a roll to beat; write {wanted}")
    number = length(word.strip("+- "), where) * (-1 if word.startswith("-") else 1)
    return int(number) if number.is_integer() else number


def _allowed(hint: Any) -> list[Any]:
    """The types and the literal values that a hint allows."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is None or origin is Literal:
        return list(parts) or [hint]
    return [kind for part in parts[: 1 if origin is Annotated else None] for kind in _allowed(part)]
