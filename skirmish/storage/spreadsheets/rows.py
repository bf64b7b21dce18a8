"""What each row of a table is: a figure, something to leave out, or a reason to ask."""

import re
from collections.abc import Iterator

from skirmish.engine.ruleset import Ruleset
from skirmish.storage.spreadsheets.cells import is_blank, is_number
from skirmish.storage.spreadsheets.counts import possible_count, split_count
from skirmish.storage.spreadsheets.entries import EntryReader
from skirmish.storage.spreadsheets.free_entries import FreeEntryReader
from skirmish.storage.spreadsheets.interpretation import FIGURE, SKIP, Clarifications, Question, Row
from skirmish.storage.spreadsheets.words import RULES, WORDS, words_in
from skirmish.storage.spreadsheets.worksheets import Worksheet
from skirmish.storage.where import quoted

_TOTAL = re.compile(
    r"(grand |sub[ -]?|army |points? )?(totals?|sum)( (points?|pts|costs?|figures|models))?"
    r"\W*(\d+ ?(points|pts)?)?",
    re.IGNORECASE,
)
_EQUIPMENT_PREFIX = re.compile(r"[-–+•>↳]|\* |w/|with |on ")
_NUMBER = re.compile(r"\d{1,9}")
_MAX_SUMMED_ROWS = 100


class RowReader:
    """Reads the rows under one row of titles, and fills in each one's kind and entry."""

    def __init__(
        self, game: Ruleset, worksheet: Worksheet, body: list[Row], clarified: Clarifications
    ) -> None:
        self._worksheet, self._body, self._clarified = worksheet, body, clarified
        self._entries = (
            FreeEntryReader(body, clarified) if game.is_free else EntryReader(game, body)
        )
        # Only on the free table can any words be values, so that unknown titles pass for a figure.
        self._has_numbers = game.is_free and 3 * sum(map(_has_digit, body)) > 2 * len(body)
        self._columns, self._stats = self._entries.columns, self._entries.stats
        self._names = {self._cell(row, "name") for row in body}
        self._all_capitals = all(name.isupper() for name in self._names if name)
        self._has_details = any(sum(map(bool, row.cells)) > 1 for row in body)
        self._has_stats = 3 * sum(len(self._stats(row)) > 1 for row in body) >= len(body)
        self._has_moves = 2 * sum(bool(self._cell(row, "move")) for row in body) >= len(body)

    def read(self, moves_above: bool) -> Iterator[Question]:
        """Read the rows, and yield a question for each that is unclear.

        `moves_above` says that an earlier table gives moves, so one without may list weapons.
        """
        self._has_moves |= moves_above and "move" not in self._columns
        for index, row in enumerate(self._body):
            sure = self._is_surely_a_figure(row)
            if reason := not sure and self._why_left_out(row, index):
                row.kind, row.reason = SKIP, reason
            elif doubt := not sure and self._why_doubtful(row, index):
                yield self._is_it_a_figure(row, doubt)
            else:
                yield from self._read_figure(row)

    def _cell(self, row: Row, key: str) -> str:
        """A row's cell in the column with that key, or "" if it is blank or there is none."""
        column = self._columns.get(key)
        return "" if not column or is_blank(cell := row.cell(column.place.column)) else cell

    def _name_and_count(self, row: Row) -> tuple[str, str]:
        """A row's name and count, with the player's corrections."""
        name = self._clarified.get(row.place._replace(thing="name")) or self._cell(row, "name")
        count = self._clarified.get(row.place._replace(thing="count")) or self._cell(row, "count")
        return name, count

    def _is_merged(self, row: Row, key: str) -> bool:
        column = self._columns.get(key)
        return column is not None and (row.place.row, column.place.column) in self._worksheet.merged

    def _formatting(self, row: Row) -> str:
        """What sets a row apart in a workbook, if anything does."""
        merged = self._is_merged(row, "name") or self._is_merged(row, "count")
        marked = self._worksheet.marked.get(row.place.row, "")
        return "is merged with the row above" if merged else marked

    def _is_exported(self, row: Row) -> bool:
        """Whether a row is as `--export` writes it, in which case its name can be anything."""
        has_game_and_count = all(self._cell(row, key) for key in (RULES, "count"))
        return has_game_and_count and self._entries.is_complete(row)

    def _is_surely_a_figure(self, row: Row) -> bool:
        """Whether the player has said that a row is a figure, in the window or in the sheet."""
        if row.place in self._clarified or self._clarified.get(row.place._replace(thing="count")):
            return True
        count_in_name = split_count(self._cell(row, "name")) and not self._cell(row, "count")
        return bool(self._is_exported(row) or count_in_name) and not self._formatting(row)

    def _rows_summed(self, index: int) -> int:
        """How many rows, just above or below, add up to all the numbers of this one; or 0."""
        wanted = {n: int(c) for n, c in enumerate(self._body[index].cells) if _NUMBER.fullmatch(c)}
        above = reversed(self._body[max(0, index - _MAX_SUMMED_ROWS) : index])
        for rows in (above, self._body[index + 1 : index + _MAX_SUMMED_ROWS]) if wanted else ():
            rest = dict(wanted)
            for size, row in enumerate(rows, start=1):
                for number in rest:
                    rest[number] -= int(cell) if _NUMBER.fullmatch(cell := row.cell(number)) else 0
                if not any(rest.values()):
                    return size
                if min(rest.values()) < 0:
                    break
        return 0

    def _why_left_out(self, row: Row, index: int) -> str:
        """Why a row cannot be a figure, or "" if it can."""
        (name, count), stats = self._name_and_count(row), self._stats(row)
        keys = [column.kind for column, _ in stats] + ["count"] * bool(count)
        if count == "0":
            return "a count of 0"
        if all(self._is_merged(row, key) for key in ("name", *keys)):
            return "part of the row above"
        if any(map(_TOTAL.fullmatch, [name] if name else row.cells)):
            return "a total"
        may_be_total = not name or WORDS["totals"] & {*words_in(name)[-1:]}
        last_line = not name and row is self._body[-1]
        if stats or not may_be_total or (count and not (last_line or self._rows_summed(index))):
            return ""
        return "a total or a limit" if name or count else "no name"

    def _why_doubtful(self, row: Row, index: int) -> str:
        """Why a row may be no figure, or "" if it is one."""
        (name, count), stats = self._name_and_count(row), self._stats(row)
        words = set(words_in(name))
        if not name or self._formatting(row):
            return self._formatting(row)
        if words & WORDS["totals"] or (not stats and self._rows_summed(index) > 1):
            return "may be a total"
        marked = name.endswith(":") or (name.isupper() and not self._all_capitals)
        alone = sum(map(bool, row.cells)) == 1 and self._has_details
        if not stats and (marked or alone or words <= WORDS["headings"]):
            return "may be a heading"
        if self._has_numbers and stats and not _has_digit(row):
            return "may be a heading or column titles"
        if "count" in self._columns and not count and stats:
            return "has no count"
        sparse = not stats and (self._has_stats or ("count" in self._columns and not count))
        lacks_move = self._has_moves and not (count or self._cell(row, "move"))
        odd = sparse or lacks_move or _EQUIPMENT_PREFIX.match(name) or is_number(name)
        return "may be a heading or equipment" if odd else ""

    def _is_it_a_figure(self, row: Row, doubt: str) -> Question:
        name, count = self._name_and_count(row)
        figure = f"write {quoted(f'{count or 1} x {name}')} with no other count"
        if self._formatting(row):
            figure = "make it an ordinary row"
        elif doubt == "has no count":
            figure = "give it a count"
        fix = f"if it is a figure, {figure}; if not, begin it with '# '"
        choices = {"Leave it out": {row.place: SKIP}, "It is a figure": {row.place: FIGURE}}
        return Question(row.place, row.where, f"{quoted(name)} {doubt}", fix, choices, doubt)

    def _read_figure(self, row: Row) -> Iterator[Question]:
        name, count = self._name_and_count(row)
        name_place, count_place = (row.place._replace(thing=each) for each in ("name", "count"))
        if not name:
            choices = {"Leave it out": {row.place: SKIP}}
            yield Question(name_place, row.where, "the figure has no name", "", choices, "no name")
            return
        if count == "0" and row.place in self._clarified:
            count = ""
        answered = self._clarified.get(count_place)
        if not answered and not count and (found := split_count(name)):
            count, name = str(found[0]), found[1]
        elif not answered and (found := self._count_in_name(row, name)):
            times = int(count) if count.isdecimal() else 1
            many, one = f"{found[0] * times} x {found[1]}", f"{times} x {name}"
            fix = f"write {quoted(many)} or {quoted(one)}" + ", with no other count" * bool(count)
            options = {
                many: {count_place: str(found[0] * times), name_place: found[1]},
                one: {count_place: str(times)},
            }
            text = f"{quoted(name)} may hold a count"
            yield Question(row.place, row.where, text, fix, options, "count in name")
            return
        yield from self._entries.read(row, name, count or "1")

    def _count_in_name(self, row: Row, name: str) -> tuple[int, str] | None:
        """A number in a name that may be a count. "Orc 2" has none if there is an "Orc 1"."""
        found = split_count(name) or possible_count(name)
        if not found or self._is_exported(row):
            return None
        numbered = name == f"{found[1]} {found[0]}"
        is_label = numbered and (f"{found[1]} 1" in self._names or self._cell(row, "count"))
        return None if is_label else found


def _has_digit(row: Row) -> bool:
    return any(map(_NUMBER.search, row.cells))
