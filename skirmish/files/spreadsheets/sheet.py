"""The table of figures in a spreadsheet: its titles, and the rows that are entries."""

import re
from collections.abc import Mapping
from pathlib import Path

from skirmish.files.armies import game_of
from skirmish.files.cells import is_blank
from skirmish.files.checks import Where, shown
from skirmish.files.spreadsheets.columns import Column, columns_of, title_row
from skirmish.files.spreadsheets.grids import Grid, csv_grids, xlsx_grids
from skirmish.files.spreadsheets.titles import RULES, vocabulary
from skirmish.games import game_names

_TOTAL = re.compile(
    r"(grand |sub[ -]?|army |points? )?(totals?|sum)( (points?|pts|costs?|figures|models))?"
    r"\W*(\d+ ?(points|pts)?)?",
    re.IGNORECASE,
)
_DIVIDER = re.compile(r"[-=_*~`]{3,}")


class Sheet:
    def __init__(self, grid: Grid, top: int, words: Mapping[str, str]) -> None:
        self.where, self.titles = grid.where, grid.rows[top]
        self.header = self.where.at(f"row {top + 1}")
        self._columns = {column.key: column for column in columns_of(self.titles, words)}
        below = enumerate(grid.rows[top + 1 :], start=top + 2)
        self.rows = {number: row for number, row in below if self._is_entry(row)}

    def cells(self, column: Column) -> set[str]:
        return {cell for row in self.rows.values() if not is_blank(cell := column.cell(row))}

    def shared(self, key: str) -> str:
        """The one value of a column that is about the whole army."""
        column, first = self._columns.get(key), ""
        for number, row in self.rows.items():
            if column and not is_blank(cell := column.cell(row)):
                first = first or cell
                if cell.lower() != first.lower():
                    cause = f"{shown(cell)} differs from {shown(first)}; a sheet holds one army"
                    raise column.where(self.where.at(f"row {number}")).refusal(cause)
        return first

    def _is_entry(self, row: list[str]) -> bool:
        """Not an empty row, a divider, a comment, a total or the titles over again."""
        filled = [cell for cell in row if not is_blank(cell)]
        if all(map(_DIVIDER.fullmatch, filled)) or row == self.titles:
            return False
        if RULES in self._columns and self._columns[RULES].cell(row) in game_names():
            return True  # as in an exported sheet, whatever the figure is called
        if re.match(r"#(?![\dA-Z])", filled[0]):
            return False
        name = self._columns["name"].cell(row)
        labels = filled if is_blank(name) else [name]
        return not any(_TOTAL.fullmatch(label) for label in labels)


def sheet_in(
    path: Path, rules: str | None = None, titles: Mapping[int, str] | None = None
) -> Sheet:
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
    return Sheet(grid, top, words)


def type_key(cell: str) -> str:
    return cell.lower().replace(" ", "-")
