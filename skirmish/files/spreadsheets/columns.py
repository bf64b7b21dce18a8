"""Finding a sheet's column titles, and what each column holds."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from skirmish.engine.answers import Refusal
from skirmish.engine.game import Game
from skirmish.files.cells import is_blank, is_value
from skirmish.files.checks import NONE, Where, fields_of, shown
from skirmish.files.spreadsheets.grids import Rows, letters
from skirmish.files.spreadsheets.phrases import phrasebook, stat_names
from skirmish.files.spreadsheets.titles import ABILITIES, bare, is_own, vocabulary

TITLES_WITHIN = 100  # rows from the top
SKIP = "notes"  # a title for a column that is not to be read

# These number the rows if they come before the names, and count the figures if they come after.
_NUMBER = ("#", "no", "no.", "nr", "nr.", "num")


class Column(NamedTuple):
    number: int
    title: str
    key: str

    def where(self, row: Where) -> Where:
        return row.at(
            f"column {letters(self.number)}" + f" ({shown(self.title)})" * bool(self.title)
        )

    def cell(self, row: list[str]) -> str:
        return row[self.number] if self.number < len(row) else ""

    @property
    def unit(self) -> str:
        """As in "Base (mm)"."""
        found = re.search(r"(?<![a-z])[mc]m\b", self.title.lower())
        return found[0] if found else ""


class UnknownColumn(Refusal):
    """A column that may hold figures' values, under a title that says nothing certain."""

    def __init__(self, words: str, column: Column, cells: list[str], likely: list[str]) -> None:
        super().__init__(words)
        self.column, self.cells, self.likely = column, cells, likely  # keys, the likeliest first


# Whether the cells of a column could be values of its key.
Fits = Callable[[Column], bool]


def rolls_named(titles: list[str], body: Rows, game: Game) -> dict[str, str]:
    """More titles: "Hit" is the hit bonus, if each cell shows by its plus what it means."""
    words, fields = {}, fields_of(game.profile_type)
    for key in (key for key, field in fields.items() if field.metadata.get("off")):
        roll = key.removesuffix("_bonus")
        for number, title in enumerate(titles):
            cells = map(Column(number, title, key).cell, body)
            if bare(title) in (roll, f"to{roll}") and all("+" in c or is_blank(c) for c in cells):
                words[bare(title)] = key
    return words


def stats_named(titles: list[str], body: Rows, game: Game) -> dict[str, str]:
    """More titles: those of a card's numbers, such as "Defend", over cells as a card has them."""
    names, known = stat_names(game), vocabulary(game) | rolls_named(titles, body, game)
    columns = (Column(number, title, ABILITIES) for number, title in enumerate(titles))
    return {
        name: ABILITIES
        for column in columns
        if (name := bare(column.title)) in names - known.keys()
        and any(phrasebook(game).knows(f"{name} {column.cell(row)}") for row in body)
    }


def title_row(rows: Rows, words: Mapping[str, str]) -> tuple[int, int]:
    """Of the rows that title a name column, the most known titles in one, and its index."""
    best = (0, 0)
    for number, row in enumerate(rows[:TITLES_WITHIN]):
        keys = {words.get(bare(cell)) for cell in row if cell} - {None}
        if "name" in keys and len(keys) > best[0]:
            best = (len(keys), number)
    return best


def columns_of(titles: list[str], words: Mapping[str, str]) -> list[Column]:
    """Those with a known title. A key's own word wins over a synonym beside it."""
    exact = {bare(title) for title in titles} & {bare(key) for key in words.values()}
    exact.discard(ABILITIES)
    found = [Column(n, title, words.get(bare(title), "")) for n, title in enumerate(titles)]
    known = [c for c in found if c.key and (bare(c.title) in exact or bare(c.key) not in exact)]
    places = {column.key: column.number for column in known}
    if "name" in places and "count" not in places:
        later = found[places["name"] :]
        known += [c._replace(key="count") for c in later if c.title.lower() in _NUMBER]
    return known


def check_columns(
    titles: list[str], body: Rows, words: Mapping[str, str], where: Where, fits: Fits
) -> None:
    """Refuse a column that would be read twice, or ignored though it may hold figures' values."""
    known: dict[str, Column] = {}
    columns = columns_of(titles, words)
    for column in (each for each in columns if each.key != ABILITIES):
        if (first := known.setdefault(column.key, column)) is not column:
            raise column.where(where).refusal(f"repeats column {letters(first.number)}")
        if column.title.lower() in _NUMBER and body[1:] and _numbers(list(map(column.cell, body))):
            raise column.where(where).refusal(
                'could number the rows; title it "count", or else "notes" to skip it'
            )
    unread: dict[int, list[str]] = {}
    for row in body:
        for number, cell in enumerate(row):
            if not is_blank(cell):
                unread.setdefault(number, []).append(cell)
    for number in sorted(unread.keys() - {column.number for column in columns}):
        column = Column(number, titles[number] if number < len(titles) else "", "")
        missing = [key for key in dict.fromkeys(words.values()) if key not in known]
        missing.remove(ABILITIES)
        _check_unread(column, unread[number], missing, where, fits)


def _check_unread(
    column: Column, cells: list[str], missing: list[str], where: Where, fits: Fits
) -> None:
    title = column.title.lower().replace("_", " ")
    if is_own(title) or (column.number == 0 and title in ("", *_NUMBER) and _numbers(cells)):
        return
    possible = [key for key in missing if fits(column._replace(key=key))]
    if not (possible and any(map(is_value, cells))) and fits(column._replace(key=ABILITIES)):
        advice = f'title it "{ABILITIES}", or put "{SKIP}" in its title to skip it'
        words = str(column.where(where).refusal(f"holds words from the cards; {advice}"))
        raise UnknownColumn(words, column, cells, [ABILITIES])
    near = get_close_matches(title[:60].replace(" ", "_"), missing, 1, 0.75)
    # An odd cell, such as "12 (mounted)", leaves it a column of numbers.
    telling = [cell for cell in cells if cell.lower() != NONE]
    if not (near or possible or 2 * sum(map(is_value, telling)) >= len(telling)):
        return
    said = {"count"} if title in _NUMBER else set(title.split()) - {"on", "the", "to"}
    named = near or [key for key in missing if said & set(key.split("_"))]
    possible.sort(key=lambda key: not key.startswith(title[:1]))  # "W" is for wounds
    what = "unknown column" if column.title else f"{shown(cells[0])} has no column title"
    advice = f'put "{SKIP}" in its title to skip it'
    if near:
        advice = f"did you mean {near[0]!r}?"
    elif keys := named or possible:
        advice = f"title it {' or '.join(keys)}, or {advice}"
    words = str(column.where(where).refusal(f"{what}; {advice}"))
    raise UnknownColumn(words, column, cells, list(dict.fromkeys(named + possible)))


def _numbers(cells: list[str]) -> bool:
    """Whether they count up, as the numbers of rows do."""
    return any(cells == [str(n + first) for n in range(len(cells))] for first in (0, 1))
