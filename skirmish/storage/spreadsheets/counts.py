"""How many figures a row stands for, from a cell of its own or from the name."""

import re

from skirmish.errors import Refusal
from skirmish.storage.spreadsheets.words import NUMBERS
from skirmish.storage.where import quoted

_CELL = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0{1,2})? ?[x×]?")
_COUNT = r"(?P<count>\d{1,9})"
_COUNTED = (
    re.compile(rf"{_COUNT} ?(?:× ?|[xX] |x(?=[A-Z]))(?P<name>.+)"),  # 6 x Skeleton
    re.compile(rf"(?P<name>.+?),? (?:[x×] ?|X ){_COUNT}"),  # Skeleton x6
    re.compile(rf"(?P<name>.+?) ?\((?=[x×]|\d+ ?[x×])[x×]? ?{_COUNT} ?[x×]?\)"),  # Skeleton (x6)
)
# A number that stands apart in a name may be a count, but "25 pounder" and "Droid X3" are names.
_NUMBER = re.compile(
    r"[-:,*(\[ ]*(?<![^\W_])(?<!#)[xX×]?(\d{1,3})(?:[xX×](?!\d)|\b)(?: ?(?:models|figures))?[)\]]?"
)
# Lists that are pasted from a chat or a forum bring these along.
_BULLET, _EMPHASIS = re.compile(r"^[-•*] "), "*_`"


def is_count(cell: str) -> bool:
    return bool(_CELL.fullmatch(cell.lower()))


def count_in(cell: str) -> int:
    found = _CELL.fullmatch(cell.lower())
    if not found:
        raise Refusal(f"should be a whole number, not {quoted(cell)}")
    return int(found[1])


def split_count(name: str) -> tuple[int, str] | None:
    """The count and the rest of a name such as "6 x Orc", or None if it has no clear count."""
    plain = _BULLET.sub("", name[:300]).strip(_EMPHASIS)
    found = next(filter(None, (each.fullmatch(plain) for each in _COUNTED)), None)
    return (int(found["count"]), found["name"].strip(_EMPHASIS)) if found else None


def possible_count(name: str) -> tuple[int, str] | None:
    """A number in a name that may be a count, and the rest of the name."""
    first, _, rest = name.partition(" ")
    if rest and first.lower() in NUMBERS:
        return NUMBERS[first.lower()], rest
    found = _NUMBER.search(name[:300])
    rest = f"{name[: found.start()]} {name[found.end() :]}".strip(" .-:") if found else ""
    return (int(found[1]), " ".join(rest.split())) if found and rest else None
