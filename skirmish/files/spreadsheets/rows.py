"""An army from a sheet with a row for each entry. Nothing that might be a value is passed over."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from skirmish.engine.answers import Refusal
from skirmish.engine.game import Game
from skirmish.engine.scenario import Army, Entry
from skirmish.files.armies import OtherGame, enlist, entry_from, game_of
from skirmish.files.cells import is_blank, is_value, meaning, options_of
from skirmish.files.checks import NONE, Table, Where, checked, fields_of, hints_of, one_of, shown
from skirmish.files.spreadsheets.columns import (
    Column,
    check_columns,
    columns_of,
    rolls_named,
    stats_named,
    title_row,
)
from skirmish.files.spreadsheets.counts import check_uncounted, count_in, counted
from skirmish.files.spreadsheets.grids import UNCALCULATED, Grid, csv_grids, xlsx_grids
from skirmish.files.spreadsheets.phrases import Phrase, phrasebook, stat_names
from skirmish.files.spreadsheets.titles import (
    ABILITIES,
    ARMY,
    RULES,
    bare,
    is_own,
    sheet_keys,
    vocabulary,
)
from skirmish.games import MAIN_GAME, game_named, game_names

_TOTAL = re.compile(
    r"(grand |sub[ -]?|army |points? )?(totals?|sum)( (points?|pts|costs?|figures|models))?"
    r"\W*(\d+ ?(points|pts)?)?",
    re.IGNORECASE,
)
_DIVIDER = re.compile(r"[-=_*~`]{3,}")


def army_from_sheet(
    path: Path, rules: str | None = None, titles: Mapping[int, str] | None = None
) -> Army:
    """`titles` stand in for those that the sheet gives some of its columns."""
    where = Where(str(path))
    words = vocabulary(game_of("", rules, where))
    workbook = path.suffix.lower() == ".xlsx"
    grids = xlsx_grids(path) if workbook else csv_grids(path)
    found = [(title_row(grid.rows, words), grid) for grid in grids]
    found.sort(key=lambda pair: -pair[0][0])
    if not found or not found[0][0][0]:
        raise where.refusal("no row of column titles has a 'name' column")
    if workbook and len(found) > 1 and found[1][0][0] > 1:
        both = " and ".join(grid.where.trail[-1] for _, grid in found[:2])
        raise where.refusal(f"{both} both hold an army; keep one in each file")
    (_, top), grid = found[0]
    if grid.fault:
        raise where.refusal(grid.fault)
    for number, title in (titles or {}).items():
        grid.rows[top] += [""] * (number + 1 - len(grid.rows[top]))
        grid.rows[top][number] = title
    return _Sheet(grid, top, words, rules).army(path.stem)


class _Sheet:
    def __init__(self, grid: Grid, top: int, words: dict[str, str], rules: str | None) -> None:
        self.where, self.titles = grid.where, grid.rows[top]
        self.header = self.where.at(f"row {top + 1}")
        self.columns = {column.key: column for column in columns_of(self.titles, words)}
        below = enumerate(grid.rows[top + 1 :], start=top + 2)
        self.rows = {number: row for number, row in below if self._is_entry(row)}
        self.game: Game = game_of(self._shared(RULES).lower(), rules, self.where)
        if not (rules or self._shared(RULES)):
            self._check_game()
        body = list(self.rows.values())
        words = vocabulary(self.game) | rolls_named(self.titles, body, self.game)
        # Cards are much alike, so their numbers alone make no sheet another game's.
        usual = game_named(MAIN_GAME)
        self.reads_stats = self.game is usual or self._signs_of(self.game) > self._signs_of(usual)
        words |= stats_named(self.titles, body, self.game) if self.reads_stats else {}
        self.read = columns_of(self.titles, words)
        self.columns = {column.key: column for column in self.read}
        check_columns(self.titles, body, words, self.header, self._fits)
        self.gives_counts = "count" in self.columns or (
            len(self.read) > 1 and any(map(counted, self._cells(self.columns["name"])))
        )
        # On a card, a dash is "none". Elsewhere it leaves the plain figure's value.
        self.dash_is_none = any(
            not self._takes(column, self._cells(column))
            for column in self.read
            if self._has_none(column)
        )

    def army(self, usual_name: str) -> Army:
        name = checked(str, self._shared(ARMY), self.where.at(ARMY)) or usual_name
        return enlist(self.game, name, self._entries(), self.where)

    def _check_game(self) -> None:
        """A sheet that names no game must not suit another better than the usual one."""
        usual = {column.number for column in self._columns_read(self.game, vocabulary(self.game))}
        if all(n in usual or is_own(title) for n, title in enumerate(self.titles) if title):
            return  # with no need to load the other games
        signs = {name: self._signs_of(game_named(name)) for name in game_names()}
        best = [name for name in signs if signs[name] == max(signs.values())]
        if self.game.name not in best:
            cause = (
                f"this looks like a {game_named(best[0]).title} army; name its game with"
                f" `--rules {best[0]}`, or in a column titled rules"
            )
            raise OtherGame(self.where, cause, best)

    def _columns_read(self, game: Game, words: Mapping[str, str]) -> list[Column]:
        return [
            column
            for column in columns_of(self.titles, words)
            if column.key != "type" or game.types.keys() & map(_type_key, self._cells(column))
        ]

    def _signs_of(self, game: Game) -> int:
        """One for each title that is the game's, and one more for cells such as "fast" or "D3"."""
        words = dict.fromkeys(stat_names(game), ABILITIES) | vocabulary(game)
        columns, hints = self._columns_read(game, words), hints_of(game.profile_type)

        def has_its_words(column: Column) -> bool:
            own = {each.lower() for each in options_of(hints.get(column.key)) if type(each) is str}
            return any(cell.lower() in own - {NONE} for cell in self._cells(column))

        return len(columns) + sum(map(has_its_words, columns))

    def _cells(self, column: Column) -> set[str]:
        return {cell for row in self.rows.values() if not is_blank(cell := column.cell(row))}

    def _fits(self, column: Column) -> bool:
        """Any cell could be a name, so only the keys with values of their own count."""
        if column.key == ABILITIES:
            words = (cell for cell in self._cells(column) if not is_value(cell))
            return any(phrasebook(self.game).is_in(cell) for cell in words)
        if column.key == "type":
            return set(map(_type_key, self._cells(column))) <= self.game.types.keys()
        hint = hints_of(self.game.profile_type).get(column.key, str)
        book = phrasebook(self.game)
        cells = (cell for cell in self._cells(column) if not book.gives(column.key, cell))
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

    def _is_entry(self, row: list[str]) -> bool:
        """Not an empty row, a divider, a comment, a total or the titles over again."""
        filled = [cell for cell in row if not is_blank(cell)]
        if all(map(_DIVIDER.fullmatch, filled)) or row == self.titles:
            return False
        if RULES in self.columns and self.columns[RULES].cell(row) in game_names():
            return True  # as in an exported sheet, whatever the figure is called
        if re.match(r"#(?![\dA-Z])", filled[0]):
            return False
        name = self.columns["name"].cell(row)
        labels = filled if is_blank(name) else [name]
        return not any(_TOTAL.fullmatch(label) for label in labels)

    def _shared(self, key: str) -> str:
        """The one value of a column that is about the whole army."""
        column, first = self.columns.get(key), ""
        for number, row in self.rows.items():
            if column and not is_blank(cell := column.cell(row)):
                first = first or cell
                if cell.lower() != first.lower():
                    cause = f"{shown(cell)} differs from {shown(first)}; a sheet holds one army"
                    raise column.where(self.where.at(f"row {number}")).refusal(cause)
        return first

    def _entries(self) -> Iterator[tuple[Entry, Where]]:
        last = max(self.rows, default=0)
        for number, row in self.rows.items():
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
        if (usual := _type_key(name)) in self.game.types:
            values["type"] = usual
        elif name and self.game.types and values.keys() >= {*sheet_keys(self.game)} - {"count"}:
            # A row that gives every value needs nothing from its type, which may be its own.
            return entry_from(self.game, values, where, {name: {}})
        elif name and self.game.types:
            one_of(name, self.game.types, "type", self.columns["type"].where(where))
        else:
            values.pop("type", None)  # in a game without types, it is the player's own column
        return entry_from(self.game, values, where)


def _type_key(cell: str) -> str:
    return cell.lower().replace(" ", "-")
