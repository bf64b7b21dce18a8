"""The text that Army Forge shares: a header, then a line for each unit and one for its weapons."""

import re
from dataclasses import dataclass, field

from skirmish.storage.rosters.army_forge import card_stats, period_of, wounds_of
from skirmish.storage.rosters.roster import Roster, RosterLine, check_length
from skirmish.storage.spreadsheets.interpretation import lettered
from skirmish.storage.spreadsheets.worksheets import tidy
from skirmish.storage.where import Where

_LONGEST_LINE = 4000
_POINTS = r"(?P<points>\d{1,3}(?:[,. ]\d{3})|\d{1,6}) ?(?:pts?|points)"
_HEADER = re.compile(rf"\+\+ ?(?P<title>[^\[]*)\[(?P<game>[a-z:]+) {_POINTS}\]", re.IGNORECASE)
_PROFILE = r"\[(?P<models>\d{1,4})\] ?Q ?(?P<quality>\d)\+ ?D ?(?P<defense>\d)\+"
_UNIT = re.compile(
    rf"(?:(?P<copies>\d{{1,4}}) ?[x×] )?(?P<name>.{{1,200}}?) ?{_PROFILE}"
    rf" ?\| ?{_POINTS}(?: ?\|(?P<rules>.*))?",
    re.IGNORECASE,
)
_JOINED = re.compile(r"[|#] ?joined to:?", re.IGNORECASE)
_WEAPON = re.compile(r"[(,] ?A\d", re.IGNORECASE)
_LIKE_A_UNIT = re.compile(r"\[\d+\]|\bQ\d\+|\d ?pts\b", re.IGNORECASE)
_CHAT_MARKS = re.compile(r"^(?:> ?)+|^[-•*] |\*\*|`+")  # what a chat or a forum adds


@dataclass(slots=True)
class _Block:
    """A unit's line, and those that follow it."""

    number: int
    found: re.Match[str]
    rules: str
    weapons: str = ""
    notes: list[str] = field(default_factory=list)
    joins_next: bool = False

    @property
    def copies(self) -> int:
        return int(self.found["copies"] or 1)


def is_army_forge_text(text: str) -> bool:
    return bool(re.search(_PROFILE, tidy(text), re.IGNORECASE))


def read_army_forge_text(text: str, where: Where) -> Roster:
    header, parts = _split(text, where)
    blocks = [each for each in parts if isinstance(each, _Block)]
    check_length(len(parts) + sum(block.copies for block in blocks), where)
    units = iter(_unit_names(blocks))
    lines: list[RosterLine] = []
    for part in parts:
        if isinstance(part, RosterLine):
            lines.append(part)
        else:
            lines += [_line(part, next(units)) for _ in range(part.copies)]
    if not header:
        return Roster(name="", lines=lines)
    title = re.sub(r"\(v[\d.]+\)", "", header["title"]).strip()
    name, _, faction = title.rpartition(" - ")
    period, points = period_of(header["game"]), _points(header)
    return Roster(name=name or faction, lines=lines, faction=faction, period=period, points=points)


def _split(text: str, where: Where) -> tuple[re.Match[str] | None, list[_Block | RosterLine]]:
    """The header, and in order each unit's block and each line that belongs to no unit."""
    header, block, is_open = None, None, False  # an empty line closes a block
    parts: list[_Block | RosterLine] = []
    for number, written in enumerate(text.splitlines(), start=1):
        place = f"line {number}"
        if len(written) > _LONGEST_LINE:
            raise where.at(place).refusal(f"it is over the limit of {_LONGEST_LINE:,} characters")
        check_length(len(parts), where)
        if not (line := _CHAT_MARKS.sub("", tidy(written)).strip()):
            is_open = False
        elif found := _HEADER.match(line):
            if header:
                raise where.at(place).refusal("a second list begins here; give one list at a time")
            header = found
        elif found := _UNIT.fullmatch(line):
            block, is_open = _Block(number, found, found["rules"] or ""), True
            parts.append(block)
        elif block and _JOINED.fullmatch(line):
            block.joins_next = True
        elif _LIKE_A_UNIT.search(line) and (header or block or "|" in line):
            doubt = "is not like 'Name [5] Q4+ D5+ | 60pts | rules'"
            parts.append(RosterLine(place=place, name=line[:200], doubt=doubt))
            block = None
        elif block and (is_open or (_WEAPON.search(line) and not block.weapons)):
            _add_line(block, line)
        else:
            parts.append(RosterLine(place=place, name=line[:200], left_out="no part of a unit"))
    return header, parts


def _add_line(block: _Block, line: str) -> None:
    """Add a line to a unit: its weapons, the rest of a line that was wrapped, or a note."""
    if _WEAPON.search(line) or _is_unfinished(block.weapons):
        block.weapons = _continued(block.weapons, line)
    elif _is_unfinished(block.rules):
        block.rules = _continued(block.rules, line)
    else:
        block.notes.append(line)


def _is_unfinished(text: str) -> bool:
    return text.endswith(",") or text.count("(") > text.count(")")


def _continued(text: str, line: str) -> str:
    return f"{text}{',' * (text.endswith(')') and not _is_unfinished(text))} {line}"


def _unit_names(blocks: list[_Block]) -> list[str]:
    """The unit of each copy of each block. A hero that is joined has that of the next block."""
    copies = [block for block in blocks for _ in range(block.copies)]
    is_joined = [block.joins_next and block is not blocks[-1] for block in copies]
    own = [b.found["name"] for b, joined in zip(copies, is_joined, strict=True) if not joined]
    names = lettered(own)
    units: list[str] = []
    for joined in reversed(is_joined):
        units.append(units[-1] if joined else names.pop())
    return units[::-1]


def _line(block: _Block, unit: str) -> RosterLine:
    found, rules = block.found, _items(block.rules)
    return RosterLine(
        place=f"line {block.number}",
        name=found["name"],
        count=int(found["models"]),
        unit=unit,
        points=_points(found),
        wounds=wounds_of(rules, int(found["models"])),
        stats=card_stats(found["quality"], found["defense"], _items(block.weapons), rules),
        notes="\n".join(block.notes),
    )


def _points(found: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", found["points"]))


def _items(text: str) -> list[str]:
    """The parts of a text between the commas and bars that are outside any brackets."""
    items, start, depth = [], 0, 0
    for mark in re.finditer(r"[(),|]", text):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if mark[0] in ",|" and depth <= 0:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]
