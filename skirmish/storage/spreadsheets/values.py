"""The values that one cell gives a figure."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from skirmish.engine.ruleset import Ruleset
from skirmish.errors import Refusal
from skirmish.storage.keys import NONE, fields_of, hints_of
from skirmish.storage.lengths import base_width
from skirmish.storage.spreadsheets.cells import cell_value
from skirmish.storage.spreadsheets.counts import count_in
from skirmish.storage.spreadsheets.looks import kit_in
from skirmish.storage.spreadsheets.words import (
    ABILITIES,
    KIT,
    Phrase,
    number_pattern,
    phrases_of,
    titles_of,
    words_in,
)
from skirmish.storage.spreadsheets.worksheets import UNCALCULATED
from skirmish.storage.validation import check_value
from skirmish.storage.where import Where, one_of, quoted
from skirmish.storage.where import suggestion as nearest

_NO_PLACE = Where("")  # the caller knows the row and the column
_MAX_PHRASE_WORDS = 10


class RollOrBonus(Refusal):
    """A bare number under a title such as "Hit"."""


@lru_cache(4096)
def read_cell(game: Ruleset, key: str, title: str, cell: str) -> tuple[Phrase, ...]:
    """What a cell says under that key and title. Raises a `Refusal` if it cannot be read."""
    refuse_error(cell)
    if key == ABILITIES:
        return () if cell.lower() == NONE else tuple(_phrases_in(game, cell))
    unit = re.search(r"(?<![a-z])(mm|cm|ft)\b", title.lower())
    if unit and cell[-1].isdigit():
        cell += unit[0]
    try:
        return (Phrase({key: _value(game, key, title, cell)}),)
    except Refusal:
        for text in (f"{key} {cell}", f"{title} {cell}", cell):
            if (phrase := _known_phrase(game, words_in(text))) and key in phrase.values:
                return (phrase,)
        raise


def refuse_error(cell: str) -> None:
    """Refuse a cell that holds a formula's error, or a formula that has no value."""
    if cell == UNCALCULATED or re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", cell):
        raise Refusal(f"holds {cell.strip('()')}; mend it and save the sheet again")


def is_readable(game: Ruleset, key: str, cell: str) -> bool:
    with suppress(Refusal):
        return bool(read_cell(game, key, key, cell))
    return False


def _value(game: Ruleset, key: str, title: str, cell: str) -> object:
    if key == "count":
        return count_in(cell)
    if key == "type":
        return one_of(cell.lower().replace(" ", "-"), game.types, "type", _NO_PLACE)
    if key not in (hints := hints_of(game.profile_type)):
        return cell
    if key == KIT:
        return NONE if cell.lower() == NONE else kit_in(cell)
    if key == "base":
        return base_width(cell, _NO_PLACE)
    field = fields_of(game.profile_type)[key]
    if field.metadata.get("off") and re.fullmatch("[1-6]", cell) and "bonus" not in title.lower():
        raise RollOrBonus(f"{quoted(cell)} could be a roll or a bonus; write {cell}+ or +{cell}")
    value = cell if hints[key] is str else cell_value(cell, hints[key], field, _NO_PLACE)
    check_value(game.profile_type, key, value)
    return value


def _phrases_in(game: Ruleset, cell: str) -> Iterator[Phrase]:
    """The phrases in a list of abilities. With no comma between two, the longest match is taken."""
    for part in filter(str.strip, re.split("[,;·/]", cell)):
        words = words_in(part) or (part,)
        while words:
            for size in range(min(len(words), _MAX_PHRASE_WORDS), 0, -1):
                if phrase := _known_phrase(game, words[:size]) or _title_and_value(
                    game, words[:size]
                ):
                    yield phrase
                    words = words[size:]
                    break
            else:
                known = [key.replace("_", " ") for key in fields_of(game.profile_type)]
                hint = nearest(" ".join(words), known, 0.75)
                advice = hint if hint.endswith("?") else "; move it to a column of notes"
                raise Refusal(f"{game.title} has no {quoted(part.strip())}{advice}")


def _known_phrase(game: Ruleset, words: tuple[str, ...]) -> Phrase | None:
    """The phrase in words.toml that has those words, if any."""
    table, pattern = phrases_of(game), number_pattern(words)
    with suppress(Refusal):
        if phrase := table.get(words) or table.get(pattern):
            number = words[pattern.index("#")] if "#" in pattern else ""
            cells = {key: cell.replace("#", number) for key, cell in phrase.values.items()}
            return phrase._replace(values={k: _value(game, k, k, c) for k, c in cells.items()})
    return None


def _title_and_value(game: Ruleset, words: tuple[str, ...]) -> Phrase | None:
    """A phrase that is a title and its value ("Dodge 2"), or a yes-or-no title ("Long reach")."""
    for title, cell in (("".join(words), "yes"), ("".join(words[:-1]), words[-1])):
        key = titles_of(game).get(title, "")
        if hints_of(game.profile_type).get(key, str) is not str:
            with suppress(Refusal):
                return Phrase({key: _value(game, key, title, cell)})
    return None
