"""An entry for the free table from the cells of a row. Its card keeps the sheet's own words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from skirmish.engine.free_table import FREE
from skirmish.errors import Refusal
from skirmish.miniatures.fitting import Period
from skirmish.storage.formats.armies import entry_from
from skirmish.storage.keys import NONE
from skirmish.storage.lengths import base_size, length, likely_base_unit
from skirmish.storage.spreadsheets.cells import is_blank
from skirmish.storage.spreadsheets.counts import count_in
from skirmish.storage.spreadsheets.guesses import guessed_base, guessed_kit, period_of, toughness
from skirmish.storage.spreadsheets.interpretation import (
    FIGURE,
    SKIP,
    Clarifications,
    Column,
    Question,
    Row,
    SheetPart,
    lettered,
)
from skirmish.storage.spreadsheets.looks import kit_in
from skirmish.storage.spreadsheets.values import refuse_error
from skirmish.storage.spreadsheets.words import (
    FREE_WORDS,
    KIT,
    NOTES,
    ROW_COST,
    STAT,
    STAT_PREFIX,
    UNIT_SIZE,
    free_key,
    plain_title,
    words_in,
)
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.armies import MAX_FIGURES
from skirmish.tabletop.free_profile import MAX_TEXT, MAX_WOUNDS, FreeProfile
from skirmish.text import counted

_NO_PLACE = Where("")  # the caller knows the row and the column
_ON_THE_CARD = (STAT, "move", "wounds", "base")
_READ = (*_ON_THE_CARD, "unit", "shape", "cost", ROW_COST, NOTES, "sprite", KIT)
_COST = re.compile(r"(\d{1,3}(?:[, ]\d{3})+|\d{1,7})(?:[.,](\d{1,9}))? ?[a-z.]{0,9}")
_WHOLE = re.compile(r"(\d{1,9})(?:[.,]00?)?")  # some programs write 10 as 10.0
_CUT = "…"  # ends a text that is too long for a card
_MAX_TITLE = 200


class FreeEntryReader:
    """Reads the entries in the rows of one table, which share their columns."""

    def __init__(self, body: Sequence[Row], clarified: Clarifications) -> None:
        self._columns, self._clarified = body[0].columns if body else [], clarified
        self.columns = {column.kind: column for column in self._columns}
        self._units: dict[SheetPart, str] = {}  # where each row is a unit
        names, counts = self.columns.get("name"), self.columns.get("count")
        if names and counts and free_key(counts.title) == UNIT_SIZE and "unit" not in self.columns:
            units = lettered([row.cell(names.place.column)[: _MAX_TITLE - 4] for row in body])
            self._units = dict(zip((row.place for row in body), units, strict=True))

    def stats(self, row: Row) -> list[tuple[Column, str]]:
        """The filled cells of a row that describe its figure, with their columns."""
        return self._cells(row, _ON_THE_CARD)

    def is_complete(self, row: Row) -> bool:
        """Whether a row is in a table with the columns that an exported one has."""
        return self.columns.keys() >= {"shape", "sprite", KIT}

    def read(self, row: Row, name: str, count: str) -> Iterator[Question]:
        """Give the row its entry, unless there are questions."""
        values: dict[str, Any] = {"name": name, "unit": self._units.get(row.place, ""), "stats": {}}
        questions = []
        for column, cell in self._cells(row, _READ):
            try:
                refuse_error(cell)
                _add(values, column, cell)
            except Refusal as refusal:
                if not (column.kind == "base" and self._chosen_base(row)):
                    questions.append(_question(row, column, refusal))
        try:
            values["count"] = count_in(count)
        except Refusal as refusal:
            counts = self.columns.get("count")
            too_many = Question(row.place, row.where, f"its count {refusal}")
            questions.append(_question(row, counts, refusal) if counts else too_many)
        yield from questions
        if values.get("count") == 0:
            row.kind, row.reason = SKIP, "a count of 0"
        elif not questions:
            try:
                row.kind, row.entry = FIGURE, entry_from(FREE, self._whole(row, values), _NO_PLACE)
            except Refusal as refusal:
                yield Question(row.place._replace(thing="name"), row.where, str(refusal))

    def _cells(self, row: Row, kinds: tuple[str, ...]) -> list[tuple[Column, str]]:
        cells = ((c, row.cell(c.place.column)) for c in self._columns if c.kind in kinds)
        return [(column, cell) for column, cell in cells if cell and not is_blank(cell)]

    def _chosen_base(self, row: Row) -> str:
        return self._clarified.get(row.place._replace(thing="base"), "")

    def _whole(self, row: Row, values: dict[str, Any]) -> dict[str, Any]:
        """A row's values with what follows from them: each model's cost, wounds and base."""
        if ROW_COST in values:
            values["cost"] = round(values.pop(ROW_COST) / values["count"], 4)
        values.setdefault("wounds", min(MAX_WOUNDS, toughness(values["stats"].values()) or 1))
        if chosen := self._chosen_base(row):
            values.pop("width", None)
            values |= {"shape": "oval"} | base_in(chosen)
        elif "base" not in values:
            values["base"] = guessed_base(values["name"], values["stats"], values["wounds"])
            row.is_base_guessed = True
        return values


def finish_free_rows(rows: Sequence[Row], faction: str, period: Period | None = None) -> list[str]:
    """Give each figure a fitting miniature. Returns sentences about what was guessed or cut."""
    figures = [(row, row.entry, row.entry.profile) for row in rows if row.entry]
    profiles = [profile for *_, profile in figures if isinstance(profile, FreeProfile)]
    period = period or period_of(faction, profiles)
    too_many = sum(entry.count for _, entry, _ in figures) > MAX_FIGURES  # so guesses can wait
    for (row, entry, _), profile in zip(figures, profiles, strict=True):
        if not (too_many or profile.kit or any(column.kind == "sprite" for column in row.columns)):
            kit = guessed_kit(profile, faction, period)
            row.entry = replace(entry, profile=replace(profile, kit=kit))
    remarks = []
    if guessed := sum(entry.count for row, entry, _ in figures if row.is_base_guessed):
        remarks.append(f"The list gives no base for {counted(guessed, 'model')}, so it is guessed")
    cut = [quoted(each.name) for each in profiles if any(map(_is_cut, _texts(each)))]
    if cut:
        names = ", ".join(list(dict.fromkeys(cut))[:5])
        remarks.append(f"A text is cut at {MAX_TEXT:,} characters on the card of {names}")
    return remarks


def base_in(text: str, unit: str = "") -> dict[str, Any]:
    """The values of a profile for a text such as "32", "100 x 40mm" or "25mm square"."""
    words = set(re.findall("[a-z]+", text.lower()))
    size = text.lower()
    for word in words & (FREE_WORDS["square_bases"] | FREE_WORDS["other_bases"]):
        size = re.sub(rf"(?<![a-z]){word}\b", "", size)
    size = size.strip(" ,()")
    long, wide = base_size(size, _NO_PLACE, unit or likely_base_unit(size))
    shape = {"shape": "rectangle"} if words & FREE_WORDS["square_bases"] else {}
    return {"base": long} | ({"width": wide} if wide != long else {}) | shape


def _add(values: dict[str, Any], column: Column, cell: str) -> None:
    """Add what a cell says to the values of its row. Raises a `Refusal` if it cannot be read."""
    key = column.kind
    unit = next((word for word in words_in(column.title) if word in ("mm", "cm")), "")
    number: object = None
    if key == "wounds" and (whole := _WHOLE.fullmatch(cell)) and 1 <= int(whole[1]) <= MAX_WOUNDS:
        number = values[key] = int(whole[1])
    elif key == "move":
        with suppress(Refusal):  # a move such as 2D6" is only for the card
            number = values[key] = length(cell, _NO_PLACE, unit or "in")
    elif key == "base" and any(map(str.isdigit, cell)):
        values |= base_in(cell, unit)
        return
    if key in _ON_THE_CARD:
        # The card shows the wounds and the move itself, but not under the game's own titles.
        if number is None or plain_title(column.title) != key:
            _add_stat(values["stats"], column, cell)
    elif key in ("cost", ROW_COST):
        values[key] = _cost(cell)
    elif key == NOTES:
        values[key] = _cut(f"{values.get(key, '')}\n{cell}".strip())
    elif key == "shape":
        is_square = cell.lower() in FREE_WORDS["square_bases"]
        values[key] = "rectangle" if is_square else values.get(key, "oval")
    elif key == KIT:
        values[key] = NONE if cell.lower() == NONE else kit_in(cell)
    else:
        values[key] = cell


def _add_stat(stats: dict[str, str], column: Column, cell: str) -> None:
    title = column.title.removeprefix(STAT_PREFIX)[:_MAX_TITLE] or "Also"
    stats[title] = _cut(f"{stats[title]}, {cell}" if title in stats else cell)


def _cost(cell: str) -> float:
    if cell.lower() in ("free", NONE):
        return 0
    if not (found := _COST.fullmatch(cell.lower())):
        raise Refusal(f"should be a number of points, not {quoted(cell)}")
    return float(f"{re.sub('[, ]', '', found[1])}.{found[2] or 0}")


def _cut(text: str) -> str:
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + _CUT


def _is_cut(text: str) -> bool:
    return len(text) == MAX_TEXT and text.endswith(_CUT)


def _texts(profile: FreeProfile) -> list[str]:
    return [profile.notes, *(value for _, value in profile.stats)]


def _question(row: Row, column: Column, cause: Refusal) -> Question:
    """A question about a cell that cannot be read, whose column may instead go on the cards."""
    place = SheetPart("cell", *row.place[1:3], column.place.column)
    choices = {"Keep the column as text": {column.place: STAT}}
    return Question(place, row.where.at(column.where.trail[-1]), str(cause), "", choices)
