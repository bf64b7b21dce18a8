"""An army from a spreadsheet. Each part of it is read, named as left out, or asked about."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from skirmish.engine.free_table import FREE
from skirmish.engine.ruleset import Ruleset
from skirmish.games import game_names, ruleset_named, ruleset_names
from skirmish.storage.files.reading import read_text
from skirmish.storage.formats.header import game_of
from skirmish.storage.spreadsheets.cells import is_blank, is_number
from skirmish.storage.spreadsheets.columns import OWN_WORDS, column_keys, read_columns, title_keys
from skirmish.storage.spreadsheets.counts import split_count
from skirmish.storage.spreadsheets.free_columns import (
    FREE_KEYS,
    column_remarks,
    free_title_keys,
    read_free_columns,
)
from skirmish.storage.spreadsheets.free_entries import finish_free_rows
from skirmish.storage.spreadsheets.interpretation import (
    FIGURE,
    GAME,
    SKIP,
    TAB,
    TITLES,
    Clarifications,
    Interpretation,
    Question,
    Row,
    SheetPart,
    question_of_size,
)
from skirmish.storage.spreadsheets.looks import colors_in
from skirmish.storage.spreadsheets.rows import RowReader
from skirmish.storage.spreadsheets.values import is_readable
from skirmish.storage.spreadsheets.words import (
    ARMY,
    COLORS,
    OTHER_POINTS,
    RULES,
    STAT,
    WORDS,
    free_key,
    words_in,
)
from skirmish.storage.spreadsheets.worksheets import Worksheet, read_csv, read_xlsx
from skirmish.storage.validation import check_value
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.armies import MAX_FIGURES, Army
from skirmish.tabletop.figures import Profile

_DIVIDER = re.compile(r"[-=_*~`:]{3,}")
_WHOLE_NUMBER = re.compile(r"-?\d{1,6}")
_COMMENT = re.compile(r"#(?![\dA-Z])")
_MANY_COLUMNS = 3  # a sheet with so many that no game can read is taken for the free table
_TITLES_WITHIN = 100  # a CSV file has its titles within this many rows of the top


class Spreadsheet:
    """A file's cells, which can be read again and again as the player answers questions."""

    is_roster = False

    def __init__(
        self,
        path: Path,
        rules: str | None = None,
        usual: Ruleset | None = None,
        text: str | None = None,
    ) -> None:
        """Read the cells of a file, or of its `text` if that is given.

        Only the game `rules` is accepted. Without it, `usual` is tried first.
        """
        self._name, self._rules, self._where = path.stem, rules, Where(str(path))
        self._usual = usual or game_of("", rules, self._where)
        if path.suffix.lower() == ".xlsx":
            self._worksheets = read_xlsx(path)
        else:
            splits = read_csv(read_text(path) if text is None else text, self._where)
            self._worksheets = [max(splits, key=self._title_count)]
            if self._worksheets[0].fault:
                raise self._where.refusal(self._worksheets[0].fault)

    def read(self, clarified: Clarifications) -> Interpretation:
        """The sheet's army and open questions, given what the player has clarified so far."""
        if GAME in clarified:
            return self._read_as(ruleset_named(clarified[GAME]), clarified)
        first, is_certain = self._first_reading
        game = ruleset_named(first.army.rules)
        reading = self._read_as(game, clarified) if clarified else first
        if is_certain:
            return reading
        text = f"this looks like a {game.title} army"
        if game.is_free:
            text = "this looks like a sheet for another game, which the free table can play"
        fix = f"name its game with `--rules {game.name}`, or in a column titled rules"
        choices = {each.title: {GAME: each.name} for each in (game, self._usual)}
        question = Question(GAME, self._where, text, fix, choices)
        return replace(reading, questions=[question, *reading.questions])

    @cached_property
    def _first_reading(self) -> tuple[Interpretation, bool]:
        """The sheet as the game that it suits best, and whether that game needs no question."""
        reading = self._read_as(self._usual, {})
        if stated := next((cell.lower() for _, cell in _cells(reading.rows, RULES)), ""):
            game = game_of(stated, self._rules, self._where)
            return reading if game is self._usual else self._read_as(game, {}), True
        unread = any(each.place.thing in ("column", "cell") for each in reading.questions)
        unread |= not reading.army.entries
        is_settled = self._rules or self._usual.is_free
        if is_settled or not (unread or any(e.reason == OWN_WORDS for e in reading.left_out())):
            return reading, True  # with no need to load the other games
        others = (
            self._read_as(ruleset_named(n), {}) for n in game_names() if n != self._usual.name
        )
        best = max(reading, *others, key=_cells_understood)
        unclear = {q.place.column for q in best.questions if q.place.thing in ("column", "cell")}
        is_untitled = not any(row.kind == TITLES for row in best.rows)
        if len(unclear) >= _MANY_COLUMNS or is_untitled:
            free = self._read_as(FREE, {})
            best = free if free.army.entries else best
        return best, best is reading

    def _title_count(self, worksheet: Worksheet) -> tuple[int, int]:
        """The most known titles in any of the first rows: the game's, and the free table's."""
        rows = worksheet.rows[:_TITLES_WITHIN]
        known = (len(title_keys(row, self._usual)) for row in rows)
        return max(known, default=0), max(
            (len({*map(free_key, row)} - {STAT}) for row in rows), default=0
        )

    def _read_as(self, game: Ruleset, clarified: Clarifications) -> Interpretation:
        rows: list[Row] = []
        questions: list[Question] = []
        for number, worksheet in enumerate(self._worksheets):
            tab = Row(SheetPart("tab", number), worksheet.where, [*worksheet.where.trail], TAB)
            own = list(_rows_of(worksheet, number, clarified))
            if worksheet.hidden or clarified.get(tab.place) == SKIP:
                reason = "hidden in the workbook" if worksheet.hidden else "your choice"
                rows.append(_leave_out(tab, reason))
                continue
            questions += _read_tab(game, worksheet, own, clarified)
            if _has_figures(own) and _has_figures(rows) and tab.place not in clarified:
                questions.append(_question_second_tab(tab, rows))
            rows += [tab] * (len(self._worksheets) > 1 and bool(own)) + own
        for key in (RULES, ARMY):
            questions += _question_differences(rows, key)
        name = next((cell for _, cell in _cells(rows, ARMY)), "")
        remarks = (
            [*column_remarks(rows), *finish_free_rows(rows, name or self._name)]
            if game.is_free
            else []
        )
        entries = tuple(row.entry for row in rows if row.entry)
        with self._where.at(ARMY).prefix_refusals():
            check_value(Profile, "name", name or ARMY)
        with self._where.at(COLORS).prefix_refusals():
            colors = next((colors_in(cell) for _, cell in _cells(rows, COLORS)), None)
        points = (cell for _, cell in _cells(rows, OTHER_POINTS))
        other_points = next((int(cell) for cell in points if _WHOLE_NUMBER.fullmatch(cell)), 0)
        army = Army(name or self._name, game.name, entries, colors, other_points)
        questions.sort(key=lambda each: (each.place.tab, each.place.thing != "tab", each.place.row))
        if army.size > MAX_FIGURES:
            questions.append(question_of_size(self._where))
        elif not entries and not questions:
            titled = any(row.kind == TITLES for row in rows)
            untitled = "no row of column titles has a 'name' column"
            text = "the army has no figures" if titled else untitled
            questions.append(Question(GAME, self._where, text))
        return Interpretation(
            army, rows, questions, FREE_KEYS if game.is_free else column_keys(game), remarks
        )


def _rows_of(worksheet: Worksheet, tab: int, clarified: Clarifications) -> Iterator[Row]:
    """The rows that are not empty, with the cells that the player has corrected."""
    corrected: dict[int, dict[int, str]] = {}
    for place, text in clarified.items():
        if place[:2] == ("cell", tab):
            corrected.setdefault(place.row, {})[place.column] = text
    for number, cells in enumerate(worksheet.rows):
        if changes := corrected.get(number):
            padded = cells + [""] * (max(changes) + 1 - len(cells))
            cells = [changes.get(column, cell) for column, cell in enumerate(padded)]
        if not all(is_blank(cell) or _DIVIDER.fullmatch(cell) for cell in cells):
            yield Row(SheetPart("row", tab, number), worksheet.where.at(f"row {number + 1}"), cells)


def _read_tab(
    game: Ruleset, worksheet: Worksheet, rows: list[Row], clarified: Clarifications
) -> Iterator[Question]:
    """Split a tab into tables, each under its row of titles, and read them."""
    keys = free_title_keys(rows) if game.is_free else [title_keys(row.cells, game) for row in rows]
    # One known title is enough only where no row has more: "Name, Bob" may stand above a table.
    enough = min(2, max(map(len, keys), default=0))
    untitled = Row(SheetPart("row", rows[0].place.tab if rows else 0, -1), worksheet.where, [])
    tables: list[tuple[Row, list[Row]]] = [(untitled, [])]
    for row, found in zip(rows, keys, strict=True):
        (header, body), answer = tables[-1], clarified.get(row.place)
        named = "name" in found and (enough == 1 or header is not untitled)
        if answer == TITLES or (not answer and (len(found) > 1 or named)):
            row.kind = TITLES
            tables.append((row, []))
            continue
        row.columns = header.columns
        if answer == SKIP:
            _leave_out(row, "your choice")
        elif not answer and _is_comment(row):
            _leave_out(row, "a comment")
        elif answer == FIGURE or header is not untitled:
            body.append(row)
        else:
            yield from _read_untitled_row(row)
    keys_above: set[str] = set()
    for header, body in tables:
        columns, questions = (
            read_free_columns(header, body, clarified)
            if game.is_free
            else read_columns(header, body, game, clarified)
        )
        header.columns += columns
        for row in body:
            row.columns = header.columns
        yield from questions
        if body and (not questions or any(column.kind == "name" for column in columns)):
            yield from RowReader(game, worksheet, body, clarified).read("move" in keys_above)
        keys_above |= {column.kind for column in columns}


def _is_comment(row: Row) -> bool:
    exported = any(cell in ruleset_names() for cell in row.cells)  # whatever the figure is called
    return not exported and bool(_COMMENT.match(next(filter(None, row.cells))))


def _read_untitled_row(row: Row) -> Iterator[Question]:
    numbers = any(split_count(cell) or is_number(cell) for cell in row.cells)
    if not numbers or WORDS["totals"].intersection(words_in(next(filter(None, row.cells)))):
        _leave_out(row, "outside the table")
        return
    text = "has numbers, but no row of column titles above it"
    fix = "add the titles, or begin it with '# ' to leave it out"
    choices = {"Leave it out": {row.place: SKIP}, "It is a figure": {row.place: FIGURE}}
    yield Question(row.place, row.where, text, fix, choices, "no titles")


def _question_second_tab(tab: Row, earlier: list[Row]) -> Question:
    others = {row.place.tab: row for row in earlier if row.entry}
    text = f"this tab and {next(iter(others.values())).where.trail[0]} both hold an army"
    choices = {
        "They are one army": {tab.place: TAB},
        "Leave this tab out": {tab.place: SKIP},
        "Use only this tab": {SheetPart("tab", number): SKIP for number in others}
        | {tab.place: TAB},
    }
    fix = "put the army on one tab, and hide any other"
    return Question(tab.place, tab.where, text, fix, choices, "second tab")


def _question_differences(rows: list[Row], key: str) -> Iterator[Question]:
    """A question for each row that differs from the first in a column about the whole army."""
    cells = list(_cells(rows, key))
    for row, cell in cells:
        if cell.lower() != cells[0][1].lower():
            text = f"{quoted(cell)} differs from {quoted(cells[0][1])}; a sheet holds one army"
            choices = {"Leave it out": {row.place: SKIP}}
            yield Question(row.place, row.where, text, "", choices, cell)


def _cells(rows: list[Row], key: str) -> Iterator[tuple[Row, str]]:
    """The filled cells of the columns with that key, each with its row."""
    for row in rows:
        for column in row.columns if row.kind not in (TITLES, SKIP) else ():
            if column.kind == key and not is_blank(cell := row.cell(column.place.column)):
                yield row, cell


def _cells_understood(reading: Interpretation) -> int:
    game = ruleset_named(reading.army.rules)
    cells = ((key, cell) for key in reading.keys for _, cell in _cells(reading.rows, key))
    return sum(is_readable(game, key, cell) for key, cell in cells)


def _has_figures(rows: list[Row]) -> bool:
    return any(row.entry for row in rows)


def _leave_out(row: Row, reason: str) -> Row:
    row.kind, row.reason = SKIP, reason
    return row
