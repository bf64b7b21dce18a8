"""What each column of a sheet for the free table holds. Most are simply values of the card."""

from collections.abc import Iterator
from itertools import pairwise

from skirmish.games import ruleset_names
from skirmish.storage.spreadsheets.cells import is_number
from skirmish.storage.spreadsheets.columns import (
    NUMBER_TITLES,
    are_row_numbers,
    column_at,
    column_question,
    filled_cells,
)
from skirmish.storage.spreadsheets.counts import is_count, split_count
from skirmish.storage.spreadsheets.interpretation import (
    SKIP,
    UNCLEAR,
    Clarifications,
    Column,
    Question,
    Row,
    column_letters,
)
from skirmish.storage.spreadsheets.looks import are_looks
from skirmish.storage.spreadsheets.words import (
    ARMY,
    COLORS,
    FREE_WORDS,
    KIT,
    NOTES,
    ROW_COST,
    RULES,
    STAT,
    UNIT_SIZE,
    free_key,
    words_in,
)

FREE_KEYS = [STAT, "name", "count", "unit", "base", "wounds", "move", "cost", ROW_COST, NOTES, ARMY]
_REPEATABLE = (STAT, NOTES, SKIP, UNCLEAR)


def free_title_keys(rows: list[Row]) -> list[set[str]]:
    """The keys that each row would have as column titles. A game's titles may all be its own."""
    found = []
    for row in rows:
        keys = {free_key(cell) for cell in row.cells} - {STAT, ARMY, RULES, COLORS, KIT}
        keys = keys if "name" in keys else {"name" if key == "unit" else key for key in keys}
        found.append(keys if ("name" in keys and len(keys) > 2) or not _has_numbers(row) else set())
    if not any("name" in keys or len(keys) > 1 for keys in found):
        for number, (row, below) in enumerate(pairwise(rows)):
            if sum(map(bool, row.cells)) > 1 and not _has_numbers(row) and _has_numbers(below):
                found[number] = {"name", STAT}
                break
    return found


def read_free_columns(
    header: Row, body: list[Row], clarified: Clarifications
) -> tuple[list[Column], list[Question]]:
    """The columns that have a title or a cell, and a question for each that is unclear."""
    cells = filled_cells(header, body)
    columns = [column_at(header, number) for number in sorted(cells)]
    keys = {c.place.column: _key(c, cells[c.place.column]) for c in columns}
    chosen = {c.place.column: clarified[c.place] for c in columns if c.place in clarified}
    if "name" not in (keys | chosen).values():
        names = (n for n in _likely_names(keys, cells) if n not in chosen)
        keys |= {number: "name" for number in [next(names, None)] if number is not None}
    keys |= chosen
    first = {key: number for number, key in reversed([*chosen.items(), *keys.items()])}
    result, questions = [], []
    for column in columns:
        number = column.place.column
        key, cause = keys[number], ""
        if key == "cost" and number not in chosen:
            key = _kind_of_cost(column, columns, keys, body)
        elif key == "count" and first[key] != number:
            key, cause = UNCLEAR, f"column {column_letters(first[key])} has the counts"
        if keys[number] not in _REPEATABLE and first[keys[number]] != number and not cause:
            key = STAT
        if key == STAT and not column.title and number not in chosen:
            key = UNCLEAR
        if key == UNCLEAR and cells[number]:
            likely = ["count"] * ("count" not in first and all(map(is_count, cells[number])))
            question = column_question(column, cause, cells[number], [*likely, STAT])
            fix = "remove one of the two" if cause else "give it a title"
            questions.append(question._replace(fix=fix))
        reason = "your choice" if number in chosen else "ids or row numbers"
        result.append(column._replace(kind=key, reason=reason * (key == SKIP)))
    return result, questions


def column_remarks(rows: list[Row]) -> Iterator[str]:
    """A sentence for each column whose title alone does not say how it was read."""
    columns = {each.place: each for row in rows if row.entry for each in row.columns}
    has_many = any(row.entry and row.entry.count > 1 for row in rows)
    for column in columns.values():
        name, by_title = f"Column {column.where.trail[-1][7:]}", free_key(column.title)
        if column.kind == "name" and by_title not in ("name", "unit"):
            yield f"{name} is taken for the names"
        elif by_title == UNIT_SIZE and column.kind == STAT:
            yield f"{name} is not all plain numbers, so it is on the cards and counts no models"
        elif by_title == UNIT_SIZE and column.kind == "count":
            yield f"{name} is taken for the number of models in each unit"
        elif by_title == "cost" and column.title != "cost" and has_many:
            whose = {"cost": "each model", ROW_COST: "all the models of a row"}.get(column.kind)
            yield from [f"{name} is taken for the cost of {whose}"] * bool(whose)


def _has_numbers(row: Row) -> bool:
    return any(is_number(cell) or split_count(cell) for cell in row.cells)


def _key(column: Column, cells: list[str]) -> str:
    key, title = free_key(column.title), column.title.lower()
    if title in ("", *NUMBER_TITLES):
        if cells[1:] and are_row_numbers(cells):
            return SKIP
        return "count" if title and column.place.column else UNCLEAR
    if FREE_WORDS["ids"].issuperset(words_in(title)[-1:] or [""]):
        return SKIP
    if key == UNIT_SIZE:  # "10-30" is what a unit may have, and "Large" is no count at all
        return "count" if all(map(is_count, cells)) else STAT
    if key == RULES:
        return key if any(cell.lower() in ruleset_names() for cell in cells) else STAT
    return STAT if key in (KIT, COLORS) and not are_looks(cells) else key


def _likely_names(keys: dict[int, str], cells: dict[int, list[str]]) -> Iterator[int]:
    """The columns that may hold the names, in a table with no such title: the likeliest first."""
    yield from (number for number, key in keys.items() if key == "unit")
    for number, key in keys.items():
        found = cells[number]
        if key in (STAT, UNCLEAR) and 2 * sum(map(is_number, found)) < len(found) < 3 * len(
            {*found}
        ):
            yield number


def _kind_of_cost(
    cost: Column, columns: list[Column], keys: dict[int, str], body: list[Row]
) -> str:
    """Whether a column of costs has each model's, or each row's."""
    if ROW_COST in keys.values() or {"each", "model"} & {*words_in(cost.title)}:
        return "cost"
    counts = (each for each in columns if keys[each.place.column] == "count")
    is_unit = "unit" in words_in(cost.title) or any(free_key(c.title) == UNIT_SIZE for c in counts)
    numbers = [int(cell) for row in body if (cell := row.cell(cost.place.column)[:12]).isdecimal()]
    ends_in_sum = len(numbers) > 2 and sum(numbers[:-1]) == numbers[-1]
    has_total = bool(body) and any("total" in words_in(cell) for cell in body[-1].cells)
    return ROW_COST if is_unit or (ends_in_sum and has_total) else "cost"
