"""An army from a sheet with a row for each entry. Nothing that might be a value is passed over."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from skirmish.engine.answers import Refusal
from skirmish.engine.game import Game
from skirmish.engine.scenario import Army, Entry
from skirmish.files.armies import enlist, entry_from
from skirmish.files.cells import is_blank, is_value, meaning, options_of
from skirmish.files.checks import NONE, Table, Where, checked, fields_of, hints_of, one_of, shown
from skirmish.files.spreadsheets.columns import (
    Column,
    check_columns,
    columns_of,
    rolls_named,
    stats_named,
)
from skirmish.files.spreadsheets.counts import check_uncounted, count_in, counted
from skirmish.files.spreadsheets.grids import UNCALCULATED
from skirmish.files.spreadsheets.guessing import game_for, may_hold_cards
from skirmish.files.spreadsheets.phrases import Phrase, phrasebook, stat_names
from skirmish.files.spreadsheets.sheet import Sheet, sheet_in, type_key
from skirmish.files.spreadsheets.titles import (
    ABILITIES,
    ARMY,
    RULES,
    bare,
    sheet_keys,
    vocabulary,
)


def army_from_sheet(
    path: Path, rules: str | None = None, titles: Mapping[int, str] | None = None
) -> Army:
    """`titles` stand in for those that the sheet gives some of its columns."""
    sheet = sheet_in(path, rules, titles)
    return _Reader(sheet, game_for(sheet, rules)).army(path.stem)


class _Reader:
    def __init__(self, sheet: Sheet, game: Game) -> None:
        self.sheet, self.game, self.where = sheet, game, sheet.where
        titles, body = sheet.titles, list(sheet.rows.values())
        words = vocabulary(game) | rolls_named(titles, body, game)
        self.reads_stats = may_hold_cards(sheet, game)
        words |= stats_named(titles, body, game) if self.reads_stats else {}
        self.read = columns_of(titles, words)
        self.columns = {column.key: column for column in self.read}
        check_columns(titles, body, words, sheet.header, self._fits)
        self.gives_counts = "count" in self.columns or (
            len(self.read) > 1 and any(map(counted, self.sheet.cells(self.columns["name"])))
        )
        # On a card, a dash is "none". Elsewhere it leaves the plain figure's value.
        self.dash_is_none = any(
            not self._takes(column, self.sheet.cells(column))
            for column in self.read
            if self._has_none(column)
        )

    def army(self, usual_name: str) -> Army:
        name = checked(str, self.sheet.shared(ARMY), self.where.at(ARMY)) or usual_name
        return enlist(self.game, name, self._entries(), self.where)

    def _fits(self, column: Column) -> bool:
        """Any cell could be a name, so only the keys with values of their own count."""
        if column.key == ABILITIES:
            words = (cell for cell in self.sheet.cells(column) if not is_value(cell))
            return any(phrasebook(self.game).is_in(cell) for cell in words)
        if column.key == "type":
            return set(map(type_key, self.sheet.cells(column))) <= self.game.types.keys()
        hint = hints_of(self.game.profile_type).get(column.key, str)
        book = phrasebook(self.game)
        cells = (cell for cell in self.sheet.cells(column) if not book.gives(column.key, cell))
        return (column.key == "count" or hint is not str) and self._takes(column, cells)

    def _takes(self, column: Column, cells: Iterable[str]) -> bool:
        """Whether every cell is a value of its key, as a file would give it."""
        try:
            for cell in cells:
                self._value(column, cell, self.where)
        except Refusal:
            return False
        return True

    def _has_none(self, column: Column) -> bool:
        return NONE in options_of(hints_of(self.game.profile_type).get(column.key))

    def _entries(self) -> Iterator[tuple[Entry, Where]]:
        last = max(self.sheet.rows, default=0)
        for number, row in self.sheet.rows.items():
            where = self.where.at(f"row {number}")
            values, phrases = self._values(row, where)
            # With no name, a row holds the player's own sums, or a total of the counts.
            given = {key for key in values if not is_blank(self.columns[key].cell(row))}
            if not phrases and given <= ({"count"} if number == last else set()):
                continue
            if "name" not in values:
                raise self.columns["name"].where(where).refusal("the figure has no name")
            if "count" not in values:
                values |= counted(str(values["name"]))
            if "count" not in values:
                self._check_single(str(values["name"]), row, where)
            if values.get("count") != 0:
                yield self._entry(self._completed(values, phrases, where), where), where

    def _check_single(self, name: str, row: list[str], where: Where) -> None:
        """A row with no count is one figure, unless it may be several, or a heading."""
        if "count" not in self.columns:
            check_uncounted(name, self.columns["name"].where(where))
        if sum(map(bool, row)) == 1 and self.gives_counts:
            cause = "give it a count if it is a figure, or begin it with '# ' if it is a remark"
            raise where.refusal(f"{shown(name)} stands alone; {cause}")

    def _values(self, row: list[str], where: Where) -> tuple[dict[str, object], list[Phrase]]:
        """Those that it gives under their keys, and what it says in the words of a card."""
        values: dict[str, object] = {}
        phrases: list[Phrase] = []
        for column in self.read:
            key, cell, spot = column.key, column.cell(row), column.where(where)
            if cell == UNCALCULATED or re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", cell):
                raise spot.refusal(f"holds {cell.strip('()')}; mend it and save the sheet again")
            given = bool(cell) if key == "count" else not is_blank(cell)  # "-" is no count
            if given and key == ABILITIES:
                phrases += self._abilities(column, cell, spot)
            elif given and key not in (ARMY, RULES):
                try:
                    values[key] = self._value(column, cell, spot)
                except Refusal:
                    if not (phrase := self._stat(column, cell, spot)):
                        raise
                    phrases.append(phrase)
            elif cell and self.dash_is_none and self._has_none(column):
                values[key] = NONE
        return values, phrases

    def _stat(self, column: Column, cell: str, where: Where) -> Phrase | None:
        """A card's number, under its name or with it."""
        if not self.reads_stats:
            return None
        book = phrasebook(self.game)
        texts = (f"{bare(column.title)} {cell}", f"{column.key} {cell}", cell)
        return next((Phrase(text, where) for text in texts if book.is_stat(text)), None)

    def _abilities(self, column: Column, cell: str, where: Where) -> list[Phrase]:
        if bare(column.title) in stat_names(self.game):
            cell = f"{column.title} {cell}"
        return [] if cell.lower() == NONE else list(phrasebook(self.game).listed(cell, where))

    def _completed(self, values: Table, phrases: list[Phrase], where: Where) -> Table:
        if not phrases:
            return values  # with no need to learn the cards' words
        book = phrasebook(self.game)
        return book.completed(values, phrases, lambda trial: self._entry(trial, where).profile)

    def _value(self, column: Column, cell: str, where: Where) -> object:
        if column.key == "count":
            return count_in(cell, where)
        shape = self.game.profile_type
        if (hint := hints_of(shape).get(column.key, str)) is str:
            return checked(str, cell, where)
        measured = cell + column.unit * cell[-1].isdigit()
        value = meaning(measured, hint, fields_of(shape)[column.key], where)
        checked(hint, value, where)
        return value

    def _entry(self, given: Table, where: Where) -> Entry:
        values = dict(given)
        name = str(values.get("type", ""))
        if (usual := type_key(name)) in self.game.types:
            values["type"] = usual
        elif name and self.game.types and values.keys() >= {*sheet_keys(self.game)} - {"count"}:
            # A row that gives every value needs nothing from its type, which may be its own.
            return entry_from(self.game, values, where, {name: {}})
        elif name and self.game.types:
            one_of(name, self.game.types, "type", self.columns["type"].where(where))
        else:
            values.pop("type", None)  # in a game without types, it is the player's own column
        return entry_from(self.game, values, where)
