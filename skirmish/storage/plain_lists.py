"""A plain list, as people type or paste it, read as a deck or as a random table."""

import re
import unicodedata
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from skirmish.errors import Refusal
from skirmish.storage.files.reading import read_text
from skirmish.storage.spreadsheets.worksheets import Worksheet, read_csv, read_xlsx
from skirmish.storage.validation import control_problem
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.aids.cards import MAX_CARDS, Deck
from skirmish.tabletop.aids.expression import D66, Pool, parse
from skirmish.tabletop.aids.random_tables import RandomTable

SUFFIXES = (".txt", ".md", ".csv", ".tsv", ".xlsx")
MAX_LENGTH = 50_000  # characters

_BULLET = re.compile(r"^[-*•·–]\s+")
_RULE = re.compile(r"[-=_|:+\s]*|```\w*|sep=.?")  # a line that has no content
_NUMBERED = re.compile(
    r"(?P<low>\d{1,4})(?:\s?(?:[-–—]|to)\s?(?P<high>\d{1,4})|\+)?"
    r"(?P<mark>\s*[.):|;,\t]|\s[-–—]|(?=\s))\s*(?P<text>\S.*)"
)
_COPIES = re.compile(r"(\d{1,4})\s?[x×]\s+(.+)|(.+?)\s+\(?[x×]\s?(\d{1,4})\)?", re.IGNORECASE)
_DICE = re.compile(r"\b\d?[dD](?:\d{1,4}\b|%)")
_D66_NUMBERS = list(Pool(1, D66).numbers)
_COUNT_TITLES = ("count", "copies", "qty", "quantity", "weight")
_ROLL_TITLE = re.compile(r"roll|dice|die|range|\d?d(?:\d+|%)")
_MAX_HEADINGS = 4
_TEXT_TITLES = ("card", "cards", "name", "text", "result", "event", "entry")


class ListEntry(NamedTuple):
    text: str
    copies: int
    highest: int  # the highest roll that picks it


class PlainList(NamedTuple):
    title: str  # "" if it has none
    dice: str
    entries: tuple[ListEntry, ...]

    def as_deck(self, name: str) -> Deck:
        if (count := sum(each.copies for each in self.entries)) > MAX_CARDS:
            raise Refusal(f"A deck has at most {MAX_CARDS} cards, not {count}")
        return Deck(name, tuple(each.text for each in self.entries for _ in range(each.copies)))

    def as_table(self, name: str) -> RandomTable:
        if sum(each.copies for each in self.entries) < 2:
            raise Refusal("A random table needs at least two rows")
        return RandomTable(
            name, self.dice, tuple((each.highest, each.text) for each in self.entries)
        )


class _Line(NamedTuple):
    number: int
    text: str
    after_gap: bool  # whether an empty line comes before it
    cells: tuple[str, ...]  # with those that are empty


def read_list(text: str) -> PlainList:
    """Read one entry from each line. Raises a `Refusal` that names any line at fault."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A list can have at most {MAX_LENGTH:,} characters")
    lines = _lines(text)
    count = _heading_count(lines)
    headings, body = _by_column_titles(lines) or (lines[:count], lines[count:])
    if not body:
        raise Refusal("The list is empty. Write one entry on each line.")
    named = next((found[0] for each in headings if (found := _DICE.search(each.text))), "")
    titles = (each.text for each in headings if "\t" not in each.text)
    title = _DICE.sub("", next(titles, "")).replace("()", "").strip("#:*- ")
    if _is_numbered(body):
        return PlainList(title, *_numbered(body, named))
    texts, copies = zip(*map(_with_copies, body), strict=True)
    entries = tuple(map(ListEntry, texts, copies, accumulate(copies)))
    return PlainList(title, _die_of(entries[-1].highest), entries)


def list_text(path: Path) -> str:
    """The text of a dropped file, for `read_list`. A sheet's cells are separated by tabs."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        text = _sheet_text(next((each for each in read_xlsx(path) if each.rows), None))
    elif suffix in (".csv", ".tsv"):
        text = _sheet_text(max(read_csv(read_text(path), Where(str(path))), key=_split_rows))
    else:
        text = read_text(path)
    if len(text) > MAX_LENGTH:
        raise Where(str(path)).refusal(f"a list can have at most {MAX_LENGTH:,} characters")
    for number, line in enumerate(text.splitlines(), start=1):
        if problem := control_problem(line):
            raise Where(str(path)).at(f"line {number}").refusal(problem)
    return text


def _split_rows(sheet: Worksheet) -> int:
    """How many rows a separator splits. The right one splits most."""
    return sum(len(row) > 1 for row in sheet.rows)


def _sheet_text(sheet: Worksheet | None) -> str:
    if sheet and sheet.fault:
        raise sheet.where.refusal(sheet.fault)
    return "\n".join("\t".join(row) for row in (sheet.rows if sheet else ()))


def _lines(text: str) -> list[_Line]:
    lines, after_gap = list[_Line](), False
    for number, raw in enumerate(unicodedata.normalize("NFC", text).splitlines(), start=1):
        cells = tuple(" ".join(each.split()) for each in re.split(r"\t|\|", raw.strip("\ufeff")))
        line = "\t".join(filter(None, cells))
        if _RULE.fullmatch(line):
            after_gap = bool(lines)
        else:
            lines.append(_Line(number, _BULLET.sub("", line), after_gap, cells))
            after_gap = False
    return lines


def _by_column_titles(lines: list[_Line]) -> tuple[list[_Line], list[_Line]] | None:
    """The headings and the entries of a list that has a titled column of counts or of rolls."""
    for count, heading in enumerate(lines[:_MAX_HEADINGS], start=1):
        if _NUMBERED.fullmatch(heading.text):  # a row such as "1, Dice" has no titles
            break
        for column, title in enumerate(each.lower() for each in heading.cells):
            counts = title in _COUNT_TITLES
            if "\t" in heading.text and (counts or _ROLL_TITLE.fullmatch(title)):
                body = (e for e in lines[count:] if not e.text.lower().startswith("total\t"))
                return lines[:count], [_with_column_first(e, column, counts=counts) for e in body]
    return None


def _with_column_first(line: _Line, column: int, *, counts: bool) -> _Line:
    """A line written as "3x Fog" if the column `counts` copies, and else as "1-4: Gold"."""
    value = "".join(line.cells[column : column + 1])
    if not (text := ": ".join(filter(None, line.cells[:column] + line.cells[column + 1 :]))):
        raise _refusal(line, "has no text")
    if not counts:
        return line._replace(text=f"{value}: {text}" if value else text)
    if not (found := re.fullmatch(r"(\d{1,4})(?:[.,]0+)?", value or "1")):
        raise _refusal(line, "needs a whole number of copies")
    return line._replace(text=f"{found[1]}x {text}")


def _heading_count(lines: list[_Line]) -> int:
    """How many lines at the top are a title or the titles of columns."""
    for count in range(min(_MAX_HEADINGS, len(lines) - 1)):
        if _is_numbered(lines[count:]):
            return count
    count = 0
    while count < len(lines) - 1 and _is_heading(lines[count], lines[count + 1 :]):
        count += 1
    return count


def _is_heading(line: _Line, below: list[_Line]) -> bool:
    stands_apart = len(below) > 2 and below[0].after_gap and not any(e.after_gap for e in below[1:])
    return (
        line.text.startswith("#")
        or line.text.endswith(":")
        or line.text.lower().split("\t")[0] in _TEXT_TITLES
        or (stands_apart and not line.after_gap)
    )


def _is_numbered(lines: list[_Line]) -> bool:
    """Whether the lines begin with rolls. In "2 goblins" and "3 orcs" the numbers are text."""
    found = [_NUMBERED.fullmatch(each.text) for each in lines]
    rows = [each for each in found if each]
    if len(rows) < 2 or not found[0] or len(rows) <= len(lines) / 2:
        return False
    if any(each["high"] for each in rows) or all(each["mark"] for each in rows):
        return True
    numbers = [int(each["low"]) for each in rows]
    return numbers in ([*range(1, len(lines) + 1)], [*range(2, 13)], [*range(3, 19)], _D66_NUMBERS)


def _numbered(lines: list[_Line], named: str) -> tuple[str, tuple[ListEntry, ...]]:
    """The dice and the entries of a table whose lines begin with rolls."""
    rows: list[tuple[int, int, str, _Line]] = []
    for line in lines:
        if not (found := _NUMBERED.fullmatch(line.text)):
            raise _refusal(line, "needs a number, as the other lines have")
        low, high = _roll(found["low"]), _roll(found["high"] or found["low"])
        if high < low:
            raise _refusal(line, "has its numbers the wrong way round")
        rows.append((low, high, found["text"].replace("\t", ": "), line))
    rows.sort(key=lambda row: row[0])
    lowest, highest = rows[0][0], rows[-1][1]
    d66 = _D66_NUMBERS
    is_d66 = (lowest, highest) == (d66[0], d66[-1]) and all({*row[:2]} <= {*d66} for row in rows)
    numbers = d66 if is_d66 else range(lowest, highest + 2)
    for (_, high, *_), (low, _, _, line) in pairwise(rows):
        if low <= high or low != numbers[numbers.index(high) + 1]:
            raise _refusal(line, f"should begin with the number after {high}")
    entries = tuple(
        ListEntry(text, numbers.index(high) - numbers.index(low) + 1, high)
        for low, high, text, _ in rows
    )
    dice = "d66" if is_d66 else _dice_for(lowest, highest)
    return str(parse(named)) if named else dice, entries


def _roll(text: str) -> int:
    return 100 if text == "00" else int(text)  # as percentile dice show it


def _dice_for(lowest: int, highest: int) -> str:
    """The usual dice whose results run from one number to another, such as 2d6 for 2 to 12."""
    if 1 < lowest <= 4 and highest / lowest in (4, 6, 8, 10, 12, 20):
        return f"{lowest}d{highest // lowest}"
    return _die_of(highest - lowest + 1) + f"{lowest - 1:+}" * (lowest != 1)


def _die_of(faces: int) -> str:
    """One die with that many faces. "d66" would be read as tens and units."""
    return "d33*2-d2+1" if faces == D66 else f"d{faces}"


def _with_copies(line: _Line) -> tuple[str, int]:
    """A line's text and how often it occurs, from "3x Ambush", "Ambush x3" or a cell of its own."""
    text, copies = line.text, "1"
    cells = text.split("\t")
    if len(cells) > 1 and cells[-1].isdecimal() and len(cells[-1]) < 5:
        text, copies = "\t".join(cells[:-1]), cells[-1]
    elif found := _COPIES.fullmatch(text):
        text, copies = found[2] or found[3], found[1] or found[4]
    if not int(copies):
        raise _refusal(line, "has no copies")
    return text.replace("\t", ": "), int(copies)


def _refusal(line: _Line, cause: str) -> Refusal:
    return Refusal(f"Line {line.number}, {quoted(line.text)}, {cause}")
