"""An army from a sheet with a row for each entry. Nothing that might be a value is passed over."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from skirmish.engine.answers import Refusal
from skirmish.engine.game import Game
from skirmish.engine.scenario import Army, Entry
from skirmish.files.armies import enlist, entry_from, game_of
from skirmish.files.cells import is_blank, meaning
from skirmish.files.checks import Where, checked, fields_of, hints_of, one_of, shown
from skirmish.files.spreadsheets.columns import (
    ARMY,
    RULES,
    Column,
    check_columns,
    columns_of,
    is_own,
    rolls_named,
    sheet_keys,
    title_row,
    vocabulary,
)
from skirmish.files.spreadsheets.grids import UNCALCULATED, Grid, csv_grids, xlsx_grids
from skirmish.games import game_named, game_names

_TOTAL = re.compile(
    r"(grand |sub[ -]?|army |points? )?(totals?|sum)( (points?|pts|costs?|figures|models))?"
    r"\W*(\d+ ?(points|pts)?)?",
    re.IGNORECASE,
)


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
        self.columns = {column.key: column for column in columns_of(self.titles, words)}
        check_columns(self.titles, body, words, self.header, self._fits)

    def army(self, usual_name: str) -> Army:
        name = checked(str, self._shared(ARMY), self.where.at(ARMY)) or usual_name
        return enlist(self.game, name, self._entries(), self.where)

    def _check_game(self) -> None:
        """A sheet that names no game must not suit another better than the usual one."""
        usual = self._columns_read(self.game)
        if all(n in usual or is_own(title) for n, title in enumerate(self.titles) if title):
            return  # with no need to load the other games
        best = max(map(game_named, game_names()), key=lambda game: len(self._columns_read(game)))
        if len(self._columns_read(best)) > len(usual):
            raise self.where.refusal(
                f"this looks like a {best.title} army; name its game with `--rules {best.name}`,"
                " or in a column titled rules"
            )

    def _columns_read(self, game: Game) -> set[int]:
        def is_read(column: Column) -> bool:
            cells = (column.cell(row) for row in self.rows.values())
            return column.key != "type" or any(_type_key(cell) in game.types for cell in cells)

        return {each.number for each in columns_of(self.titles, vocabulary(game)) if is_read(each)}

    def _fits(self, column: Column) -> bool:
        """Any cell could be a name, so only the keys of numbers and ticks count."""
        hint = hints_of(self.game.profile_type).get(column.key, str)
        try:
            for cell in {column.cell(row) for row in self.rows.values()}:
                if not is_blank(cell):
                    self._value(column, cell, self.where)
        except Refusal:
            return False
        return column.key == "count" or hint is not str

    def _is_entry(self, row: list[str]) -> bool:
        """Not an empty row, a comment, a total or the titles over again."""
        filled = [cell for cell in row if not is_blank(cell)]
        if not filled or row == self.titles:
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
            values = self._values(row, where)
            # With no name, a row holds the player's own sums, or a total of the counts.
            if values.keys() <= ({"count"} if number == last else set()):
                continue
            if "name" not in values:
                raise self.columns["name"].where(where).refusal("the figure has no name")
            if sum(map(bool, row)) == 1 and "count" in self.columns:
                cause = "give it a count if it is a figure, or begin it with '# ' if it is a remark"
                raise where.refusal(f"{shown(values['name'])} stands alone; {cause}")
            if values.get("count") != 0:
                yield self._entry(values, where), where

    def _values(self, row: list[str], where: Where) -> dict[str, object]:
        values: dict[str, object] = {}
        for key, column in self.columns.items():
            cell, spot = column.cell(row), column.where(where)
            if cell == UNCALCULATED or re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", cell):
                raise spot.refusal(f"holds {cell.strip('()')}; mend it and save the sheet again")
            given = bool(cell) if key == "count" else not is_blank(cell)  # "-" is no count
            if given and key not in (ARMY, RULES):
                values[key] = self._value(column, cell, spot)
        return values

    def _value(self, column: Column, cell: str, where: Where) -> object:
        if column.key == "count":
            return _count(cell, where)
        shape = self.game.profile_type
        if (hint := hints_of(shape).get(column.key, str)) is str:
            return checked(str, cell, where)
        measured = cell + column.unit * cell[-1].isdigit()
        value = meaning(measured, hint, fields_of(shape)[column.key], where)
        checked(hint, value, where)
        return value

    def _entry(self, values: dict[str, object], where: Where) -> Entry:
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


def _count(cell: str, where: Where) -> int:
    found = re.fullmatch(r"[x×]? ?(\d{1,9})(?:[.,]0{1,2})? ?[x×]?", cell.lower())
    if not found:
        raise where.refusal(f"should be a whole number, not {shown(cell)}")
    return int(found[1])
