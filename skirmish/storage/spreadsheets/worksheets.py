"""The cells of a CSV or xlsx file, as rows of tidy text."""

import csv
import io
import re
import zipfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple
from xml.etree import ElementTree

from skirmish.errors import Refusal
from skirmish.storage.files.reading import MEGABYTE, read_bytes
from skirmish.storage.files.unpacking import parse_xml
from skirmish.storage.keys import toml_value
from skirmish.storage.spreadsheets.interpretation import column_letters
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.armies import MAX_FIGURES

Rows = list[list[str]]
Cell = tuple[int, int]  # row and column
Extras = tuple[dict[Cell, str], dict[int, str]]  # a tab's faulty cells, and its marked rows

MAX_CELLS = 1_000_000
MAX_FILLED_CELLS = 50_000  # cells; 500 entries with every column fill a quarter of this
MAX_XML_BYTES = 10 * MEGABYTE
UNCALCULATED = "(a formula with no value)"
_TRUE = ("1", "true")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


class Worksheet(NamedTuple):
    """The cells of a CSV file, or of one tab of a workbook."""

    rows: Rows
    where: Where
    fault: str = ""  # why its last rows are missing
    hidden: bool = False  # a hidden tab, whose rows are not read
    marked: Mapping[int, str] = MappingProxyType({})  # the rows that are hidden or struck out
    merged: Collection[Cell] = ()  # the cells that were filled from a merged cell above


def read_csv(text: str, where: Where) -> list[Worksheet]:
    """The file as each separator would split it. The column titles tell which is right."""
    separators = [each for each in ",;\t|" if each in text] or [","]
    separators.sort(key=text.count, reverse=True)
    return [_split(text, separator, where) for separator in separators]


def read_xlsx(path: Path) -> list[Worksheet]:
    """The tabs of a workbook."""
    import python_calamine as calamine

    content, where = read_bytes(path), Where(str(path))
    try:
        tabs = dict(_read_extras(zipfile.ZipFile(io.BytesIO(content)), where))
        book = calamine.load_workbook(io.BytesIO(content))
        sheets = {n: book.get_sheet_by_name(n, load_merged_cells=True) for n in tabs if tabs[n]}
    except Refusal:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has layers
        raise where.refusal(f"this is not a readable xlsx workbook ({quoted(error)})") from error
    worksheets = []
    for name, extras in tabs.items():
        tab = where.at(f"sheet {quoted(name)}")
        if not extras:
            worksheets.append(Worksheet([], tab, hidden=True))
            continue
        sheet, (faults, marked) = sheets[name], extras
        cells = sheet.to_python(skip_empty_area=False)
        _check_filled(sum(len(row) - row.count("") for row in cells), where)
        rows = [
            ["" if cell == "" else tidy(str(toml_value(cell))) for cell in row] for row in cells
        ]
        for (row, column), fault in faults.items():
            if row < len(rows):
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = fault
        merged = set(_fill_down(rows, sheet.merged_cell_ranges))
        worksheets.append(Worksheet(rows, tab, marked=marked, merged=merged))
    return worksheets


def _split(text: str, separator: str, where: Where) -> Worksheet:
    # The empty line at the end is a row of its own, unless an open quotation swallows it.
    lines = io.StringIO(f"{text}\n\n", newline="")
    rows: Rows = []
    filled = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            filled += len(row) - row.count("")
            _check_filled(filled, where)
            rows.append([cell and tidy(cell) for cell in row])
    except csv.Error as error:
        return Worksheet(rows, where, f"row {len(rows) + 1}: {error}")
    fault = f"row {len(rows)}: a quotation mark is never closed" if rows[-1] else ""
    return Worksheet(rows, where, fault)


def _check_filled(cells: int, where: Where) -> None:
    if cells > MAX_FILLED_CELLS:
        raise where.refusal(
            f"the sheet is over the limit of {MAX_FILLED_CELLS:,} filled cells; "
            f"an army has at most {MAX_FIGURES} figures"
        )


def _fill_down(rows: Rows, merges: list[tuple[Cell, Cell]]) -> Iterator[Cell]:
    """Copy each merged cell to its other rows that are not empty. Yields the copies."""
    used = [any(row) for row in rows]
    for (top, column), (bottom, _) in merges:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if used[row] and column < min(len(rows[top]), len(rows[row])):
                rows[row][column] = rows[top][column]
                yield row, column


def tidy(cell: str) -> str:
    """A cell without odd spaces, or the apostrophe that keeps text from being a formula."""
    return re.sub(r"^'(?=['=+\-@\d])", "", " ".join(cell.translate(_INVISIBLE).split()))


def _read_extras(book: zipfile.ZipFile, where: Where) -> Iterator[tuple[str, Extras | None]]:
    """Each tab's name and, unless it is hidden, the details that calamine leaves out."""
    parts = [each for each in book.infolist() if not each.filename.startswith("xl/media/")]
    if sum(each.file_size for each in parts) > MAX_XML_BYTES:
        raise where.refusal(f"unpacked, it is over the limit of {MAX_XML_BYTES // MEGABYTE} MB")
    links = parse_xml(book.read("xl/_rels/workbook.xml.rels"), where)
    struck = _struck_styles(book, where)
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in parse_xml(book.read("xl/workbook.xml"), where).iterfind(".//sheet"):
        target = targets[next(link for key, link in sheet.items() if key.endswith("}id"))]
        if sheet.get("state", "visible") != "visible":
            yield sheet.get("name", ""), None
        elif "chartsheets" not in target:
            xml = parse_xml(book.read(target[1:] if target[0] == "/" else f"xl/{target}"), where)
            marked = dict(_marked_rows(xml, struck))
            yield sheet.get("name", ""), (_faulty_cells(xml, where), marked)


def _struck_styles(book: zipfile.ZipFile, where: Where) -> set[str]:
    """The numbers of the cell styles whose font is struck out."""
    if "xl/styles.xml" not in book.namelist():
        return set()
    styles = parse_xml(book.read("xl/styles.xml"), where)
    strikes = (font.find("strike") for font in styles.iterfind("fonts/font"))
    fonts = {str(n) for n, s in enumerate(strikes) if s is not None and s.get("val", "1") in _TRUE}
    formats = enumerate(styles.iterfind("cellXfs/xf"))
    return {str(number) for number, each in formats if each.get("fontId") in fonts}


def _marked_rows(sheet: ElementTree.Element, struck: set[str]) -> Iterator[tuple[int, str]]:
    for row in sheet.iterfind(".//row[@r]"):
        if row.get("hidden") in _TRUE:
            yield int(row.attrib["r"]) - 1, "is in a hidden row"
        elif any(len(cell) and cell.get("s") in struck for cell in row):
            yield int(row.attrib["r"]) - 1, "is struck out"


def _faulty_cells(sheet: ElementTree.Element, where: Where) -> dict[Cell, str]:
    """The cells that hold an error, or a formula with no value. A vast sheet is refused."""
    faults, height, width = {}, 0, 0
    for cell in sheet.iterfind(".//c[@r]"):
        if not len(cell):
            continue
        row, column = _position(cell.attrib["r"].upper())
        height, width = max(height, row + 1), max(width, column + 1)
        # Calamine would set aside memory for every cell up to the farthest.
        if height * width > MAX_CELLS:
            cause = f"a cell this far out takes the sheet over the limit of {MAX_CELLS:,} cells"
            raise where.at(f"row {row + 1}, column {column_letters(column)}").refusal(cause)
        value = cell.findtext("v")
        if cell.get("t") == "e":
            faults[row, column] = value or UNCALCULATED
        elif cell.find("f") is not None and not value and cell.get("t") != "str":
            faults[row, column] = UNCALCULATED
    return faults


def _position(reference: str) -> Cell:
    """The row and column of a reference such as "B3"."""
    column = 0
    for letter in (name := reference.rstrip("0123456789")):
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(name) :]) - 1, column - 1
