"""The cells of a CSV or xlsx file, as rows of tidy text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from skirmish.engine.answers import Refusal
from skirmish.engine.scenario import MOST_FIGURES
from skirmish.files.checks import Where, plain, shown
from skirmish.files.reading import MEGABYTE, read_bytes, read_text

Rows = list[list[str]]
Cell = tuple[int, int]  # row and column

MOST_CELLS = 1_000_000
MOST_FILLED = 50_000  # cells; 500 entries with every column fill a quarter of this
LARGEST_XML = 10 * MEGABYTE
UNCALCULATED = "(a formula with no value)"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


class Grid(NamedTuple):
    rows: Rows
    where: Where
    fault: str = ""  # why its last rows are missing


def csv_grids(path: Path) -> list[Grid]:
    """The file as each separator would split it. The column titles tell which is right."""
    text, where = read_text(path), Where(str(path))
    separators = [each for each in ",;\t|" if each in text] or [","]
    separators.sort(key=text.count, reverse=True)
    return [_split(text, separator, where) for separator in separators]


def xlsx_grids(path: Path) -> list[Grid]:
    """The visible sheets of a workbook."""
    import python_calamine as calamine

    content, where = read_bytes(path), Where(str(path))
    try:
        faults = dict(_survey(zipfile.ZipFile(io.BytesIO(content)), where))
        book = calamine.load_workbook(io.BytesIO(content))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in faults]
    except Refusal:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has layers
        raise where.refusal(f"this is not a readable xlsx workbook ({shown(error)})") from error
    grids = []
    for sheet in sheets:
        cells = sheet.to_python(skip_empty_area=False)
        _check_filled(sum(len(row) - row.count("") for row in cells), where)
        rows = [["" if cell == "" else _tidy(str(plain(cell))) for cell in row] for row in cells]
        for (row, column), fault in faults[sheet.name].items():
            if row < len(rows):
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = fault
        _fill_down(rows, sheet.merged_cell_ranges)
        grids.append(Grid(rows, where.at(f"sheet {shown(sheet.name)}")))
    return grids


def letters(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _split(text: str, separator: str, where: Where) -> Grid:
    # The empty line at the end is a row of its own, unless an open quotation swallows it.
    lines = io.StringIO(f"{text}\n\n", newline="")
    rows: Rows = []
    filled = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            filled += len(row) - row.count("")
            _check_filled(filled, where)
            rows.append([cell and _tidy(cell) for cell in row])
    except csv.Error as error:
        return Grid(rows, where, f"row {len(rows) + 1}: {error}")
    fault = f"row {len(rows)}: a quotation mark is never closed" if rows[-1] else ""
    return Grid(rows, where, fault)


def _check_filled(cells: int, where: Where) -> None:
    if cells > MOST_FILLED:
        raise where.refusal(
            f"the sheet is over the limit of {MOST_FILLED:,} filled cells; "
            f"an army has at most {MOST_FIGURES} figures"
        )


def _fill_down(rows: Rows, merges: list[tuple[Cell, Cell]]) -> None:
    """A merged cell belongs to each row that it spans, if that row has anything of its own."""
    used = [any(row) for row in rows]
    for (top, column), (bottom, _) in merges:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if used[row] and column < min(len(rows[top]), len(rows[row])):
                rows[row][column] = rows[top][column]


def _tidy(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula, and is not part of it."""
    return re.sub(r"^'(?=['=+\-@\d])", "", " ".join(cell.translate(_INVISIBLE).split()))


def _survey(book: zipfile.ZipFile, where: Where) -> Iterator[tuple[str, dict[Cell, str]]]:
    """Each visible sheet's name and faulty cells, which calamine would read as empty."""
    parts = [each for each in book.infolist() if not each.filename.startswith("xl/media/")]
    if sum(each.file_size for each in parts) > LARGEST_XML:
        raise where.refusal(f"unpacked, it is over the limit of {LARGEST_XML // MEGABYTE} MB")
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        target = targets[next(link for key, link in sheet.items() if key.endswith("}id"))]
        if sheet.get("state", "visible") == "visible" and "chartsheets" not in target:
            xml = book.read(target[1:] if target.startswith("/") else f"xl/{target}")
            yield sheet.get("name", ""), _faults(ElementTree.fromstring(xml), where)


def _faults(sheet: ElementTree.Element, where: Where) -> dict[Cell, str]:
    faults, height, width = {}, 0, 0
    for cell in sheet.iterfind(".//{*}c[@r]"):
        if not len(cell):
            continue
        row, column = _position(cell.attrib["r"].upper())
        height, width = max(height, row + 1), max(width, column + 1)
        # Calamine would set aside memory for every cell up to the farthest.
        if height * width > MOST_CELLS:
            cause = f"a cell this far out takes the sheet over the limit of {MOST_CELLS:,} cells"
            raise where.at(f"row {row + 1}, column {letters(column)}").refusal(cause)
        value = cell.findtext("{*}v")
        if cell.get("t") == "e":
            faults[row, column] = value or UNCALCULATED
        elif cell.find("{*}f") is not None and not value and cell.get("t") != "str":
            faults[row, column] = UNCALCULATED
    return faults


def _position(reference: str) -> Cell:
    column = 0
    for letter in (name := reference.rstrip("0123456789")):
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(name) :]) - 1, column - 1
