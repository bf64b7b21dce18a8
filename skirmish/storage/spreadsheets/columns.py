"""Which rows are column titles, and what each column of a table holds."""

import re
from difflib import get_close_matches

from skirmish.engine.ruleset import Ruleset
from skirmish.games import ruleset_names
from skirmish.storage.keys import NONE, hints_of
from skirmish.storage.spreadsheets.cells import is_blank, is_number, is_value
from skirmish.storage.spreadsheets.interpretation import (
    SKIP,
    UNCLEAR,
    Clarifications,
    Column,
    Question,
    Row,
    SheetPart,
    column_letters,
)
from skirmish.storage.spreadsheets.looks import are_looks
from skirmish.storage.spreadsheets.values import is_readable
from skirmish.storage.spreadsheets.words import (
    ABILITIES,
    ARMY,
    COLORS,
    KIT,
    RULES,
    WORDS,
    plain_title,
    sheet_keys,
    titles_of,
    words_in,
)
from skirmish.storage.where import quoted
from skirmish.text import title_of_key

OWN_WORDS = "words of your own"  # why a column is left out
MAX_COLUMNS = 200
# These number the rows if they come before the names, and count the figures if they come after.
NUMBER_TITLES = ("#", "no", "no.", "nr", "nr.", "num")


def title_keys(cells: list[str], game: Ruleset) -> set[str]:
    """The keys that a row would have as column titles. With a number in it, it needs three."""
    keys = {titles_of(game).get(plain_title(cell), ARMY) for cell in cells if cell}
    keys -= {ARMY, RULES, COLORS, KIT}
    return keys if ("name" in keys and len(keys) > 2) or not any(map(is_number, cells)) else set()


def read_columns(
    header: Row, body: list[Row], game: Ruleset, clarified: Clarifications
) -> tuple[list[Column], list[Question]]:
    """The columns that have a title or a cell, and a question for each that is unclear."""
    cells, columns = filled_cells(header, body), []
    for number in sorted(cells):
        column = column_at(header, number)
        key = clarified.get(column.place) or _key(header, number, cells[number], game)
        columns.append(column._replace(kind=key, reason="your choice" * (key == SKIP)))
    # Of two columns with one key, the player's answer comes first, and then the key's own word.
    ranked = sorted(
        columns,
        key=lambda c: (c.place not in clarified, plain_title(c.title) != plain_title(c.kind)),
    )
    taken = {column.kind: column for column in reversed(ranked)}
    free = [key for key in column_keys(game) if key not in taken or key == ABILITIES]
    free = [key for key in free if key != KIT]  # a column of races would suit it
    questions = []
    for index, column in enumerate(columns):
        first, found = taken[column.kind], cells[column.place.column]
        if column.kind in (SKIP, ABILITIES) or (column is first and column.kind != UNCLEAR):
            continue
        outranked = first.place in clarified or plain_title(first.title) == plain_title(first.kind)
        repeats = column.kind != UNCLEAR and (
            not outranked or plain_title(first.title) == plain_title(column.title)
        )
        likely = _likely_keys(column.title, found, free, game)
        reason = _why_left_out(column, found, free, likely)
        if found and (not reason or (repeats and first.place not in clarified)):
            cause = f"it repeats column {column_letters(first.place.column)}" * repeats
            questions.append(column_question(column, cause, found, likely))
            columns[index] = column._replace(kind=UNCLEAR)
        else:
            columns[index] = column._replace(kind=SKIP, reason=reason if found else "")
    return columns, questions


def filled_cells(header: Row, body: list[Row]) -> dict[int, list[str]]:
    """The filled cells of each column that has a title or such a cell."""
    cells: dict[int, list[str]] = {n: [] for n, title in enumerate(header.cells) if title}
    for row in body:
        for number, cell in enumerate(row.cells):
            if not is_blank(cell):
                cells.setdefault(number, []).append(cell)
    if len(cells) > MAX_COLUMNS:
        raise header.where.refusal(f"the table is over the limit of {MAX_COLUMNS} columns")
    return cells


def column_at(header: Row, number: int) -> Column:
    """A column under a row of titles, before it is known what it holds."""
    title, place = header.cell(number), SheetPart("column", *header.place[1:3], number)
    name = f"column {column_letters(number)}" + f" ({quoted(title)})" * bool(title)
    return Column(place, header.where.at(name), title, UNCLEAR)


def column_keys(game: Ruleset) -> list[str]:
    """The keys that a column can have in a sheet for that game."""
    keys = [key for key in sheet_keys(game) if key != "type" or game.types]
    return [*keys, ABILITIES, ARMY]


def _key(header: Row, number: int, cells: list[str], game: Ruleset) -> str:
    """The key that a column's title stands for, or `UNCLEAR`."""
    title, titles = header.cell(number), titles_of(game)
    if title.lower() in NUMBER_TITLES and not (cells[1:] and are_row_numbers(cells)):
        after_names = "name" in {titles.get(plain_title(each)) for each in header.cells[:number]}
        return "count" if after_names else UNCLEAR
    key = titles.get(plain_title(title), UNCLEAR)
    if key == RULES and any(cell.lower() in ruleset_names() for cell in cells):
        return key
    if key in (KIT, COLORS):
        is_exported = "sprite" in header.cells and RULES in header.cells
        return key if is_exported or are_looks(cells) else UNCLEAR
    return key if key in column_keys(game) else UNCLEAR


def _likely_keys(title: str, cells: list[str], free: list[str], game: Ruleset) -> list[str]:
    """The free keys that the title resembles or that the cells suit, the likeliest first."""
    hints, distinct = hints_of(game.profile_type), {cell.lower() for cell in cells} - {NONE}
    words = [cell for cell in distinct if not is_value(cell)]

    def suits(key: str) -> bool:
        if key == ABILITIES:
            return any(is_readable(game, key, p) for w in words for p in re.split("[,;·/]", w))
        if key == "name":
            return bool(words) and not any(map(is_value, distinct))
        has_values = key in ("count", "type") or hints.get(key, str) is not str
        readable = sum(is_readable(game, key, cell) for cell in distinct) if has_values else 0
        return 2 * readable > len(distinct)

    titles = titles_of(game)
    named = [titles.get(word, "") for word in reversed(words_in(title))]
    near = [titles[word] for word in get_close_matches(plain_title(title), titles, 1, 0.75)]
    suited = [key for key in free if suits(key)]
    suited.sort(key=lambda key: (key[0] != title[:1].lower(), key == "base"))  # "W" is for wounds
    by_title = [key for key in named if key in suited]
    by_title += [key for key in near if key in hints and key in free]
    return list(dict.fromkeys(by_title)) or suited


def _why_left_out(column: Column, cells: list[str], free: list[str], likely: list[str]) -> str:
    """Why a column that has no key cannot hold figures' values, or "" if it may."""
    words = set(words_in(column.title))
    if words & WORDS["notes"]:
        return "notes"
    own = WORDS["costs"] | (frozenset() if "count" in free else WORDS["like_counts"])
    if words & own and words <= own | WORDS["with_costs"] | WORDS["filler"]:
        return "your own numbers"
    if (
        not column.place.column
        and column.title.lower() in ("", *NUMBER_TITLES)
        and are_row_numbers(cells)
    ):
        return "row numbers"
    with_digits = sum(bool(re.search(r"\d", cell)) for cell in cells)
    has_values = any(is_value(cell) and cell.lower() != NONE for cell in cells)
    return "" if likely or has_values or 2 * with_digits >= len(cells) else OWN_WORDS


def column_question(column: Column, cause: str, cells: list[str], likely: list[str]) -> Question:
    """The question of what a column holds, which offers the `likely` keys."""
    held = ", ".join(quoted(cell[:20]) for cell in list(dict.fromkeys(cells))[:3])
    cause = cause or ("its title is unknown" if column.title else "it has no title")
    fix = f"title it {' or '.join(likely[:3])}, or " * bool(likely)
    choices = {title_of_key(key): {column.place: key} for key in likely[:3]}
    return Question(
        column.place,
        column.where,
        f"{cause}, and it holds {held}",
        fix + 'put "notes" in its title to leave it out',
        choices | {"Leave it out": {column.place: SKIP}},
    )


def are_row_numbers(cells: list[str]) -> bool:
    """Whether the cells count up, as the numbers of rows do."""
    return any(cells == [str(n + first) for n in range(len(cells))] for first in (0, 1))
