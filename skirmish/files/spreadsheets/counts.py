"""How many figures a row stands for, from a cell of its own or from the name."""

import re

from skirmish.files.checks import Table, Where, shown

_CELL = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0{1,2})? ?[x×]?")
_COUNT = r"(?P<count>\d{1,9})"
_COUNTED = (
    re.compile(rf"{_COUNT} ?(?:× ?|[xX] |x(?=[A-Z]))(?P<name>.+)"),  # 6 x Skeleton
    re.compile(rf"(?P<name>.+?),? (?:[x×] ?|X ){_COUNT}"),  # Skeleton x6
    re.compile(rf"(?P<name>.+?) ?\((?=[x×]|\d+ ?[x×])[x×]? ?{_COUNT} ?[x×]?\)"),  # Skeleton (x6)
)
# "6 Skeletons" is a count, but "25 pounder" and "Droid X3" are names.
_DOUBTFUL = (
    re.compile(r"(?P<count>\d{1,3}) (?P<name>.+)"),
    re.compile(r"(?P<name>.+?) ?\((?P<count>\d{1,3})\)"),
    re.compile(r"(?P<name>.+?) X(?P<count>\d{1,3})"),
)
# Lists that are pasted from a chat or a forum bring these along.
_BULLET, _EMPHASIS = re.compile(r"^[-•*] "), "*_`"


def count_in(cell: str, where: Where) -> int:
    found = _CELL.fullmatch(cell.lower())
    if not found:
        raise where.refusal(f"should be a whole number, not {shown(cell)}")
    return int(found[1])


def counted(name: str) -> Table:
    """The count and the rest of a name that has one, or else nothing."""
    found = _match(_COUNTED, name)
    return {"name": found["name"].strip(_EMPHASIS), "count": int(found["count"])} if found else {}


def check_uncounted(name: str, where: Where) -> None:
    """Refuse to take for one figure a name whose number may be its count."""
    if found := _match(_DOUBTFUL, name):
        many, one = f"{found['count']} x {found['name']}", f"1 x {name}"
        raise where.refusal(f"{shown(name)} may hold a count; write {shown(many)} or {shown(one)}")


def _match(patterns: tuple[re.Pattern[str], ...], name: str) -> re.Match[str] | None:
    plain = _BULLET.sub("", name).strip(_EMPHASIS)
    return next(filter(None, (each.fullmatch(plain) for each in patterns)), None)
