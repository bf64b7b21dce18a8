"""Tables as readable TOML, keeping the comments and layout of an earlier text."""

import json
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any

from tomledit import DictItem, Document, Item, ListItem

from skirmish.storage.validation import TomlTable

_MAX_LIST_WIDTH = 88  # characters; a longer list of points takes several lines
_POINTS_PER_LINE = 6

# Gives, for each new table of a list, the old one whose comments it keeps, or an empty one.
Matcher = Callable[[list[Item], list[TomlTable]], list[Item | TomlTable]]


def document_of(text: str) -> Document:
    """The tables of a text that is about to be replaced, or none if it is not valid TOML."""
    try:
        return Document.parse(text)
    except ValueError:
        return Document()


def toml_text(data: TomlTable, earlier: str = "") -> str:
    """The text of some tables. Whatever is unchanged stays as the `earlier` text wrote it."""
    earlier = earlier.replace("\r\n", "\n")  # or tomledit would add empty lines
    # A comment is deleted with the key below it, but one at the top is about the whole file.
    heading = list(takewhile(lambda line: line.startswith("#"), earlier.split("\n")))
    body = earlier[len("\n".join(heading)) :].removeprefix("\n")
    text = _updated(body, data, _matching_tables)
    # tomledit leaves the inner tables of a moved table where they were, and so under another one.
    if not _holds(text, data):
        text = _updated(body, data, _tables_in_place)
    return "\n".join([*map(str.rstrip, heading), text]).strip() + "\n"


def _updated(text: str, data: TomlTable, match: Matcher) -> str:
    document = document_of(text)
    _update_table(document, data, match)
    return document.as_toml()


def _holds(text: str, data: TomlTable) -> bool:
    document = document_of(text)
    return all(document.get(key) == value for key, value in data.items())


def _update_table(table: Document | Item, data: TomlTable, match: Matcher) -> None:
    for key in [key for key in table if key not in data and key != "format"]:
        del table[key]
    for key, value in data.items():
        old = table.get(key)
        if old == value:
            continue
        if isinstance(value, Mapping):
            if not isinstance(old, DictItem):
                table[key] = {}
            _update_table(table[key], value, match)
        elif isinstance(value, list) and value and isinstance(value[0], Mapping):
            if not isinstance(old, ListItem):
                table[key] = [{} for _ in value]
            elif (matching := match(list(old), value)) != old:
                table[key] = matching
            for each, each_data in zip(table[key], value, strict=True):
                _update_table(each, each_data, match)
        else:
            table[key] = _formatted(value)


def _matching_tables(old: list[Item], new: list[TomlTable]) -> list[Item | TomlTable]:
    """Match a table with one of the same values, or else the same name or the same position."""
    unmatched = {at: each.value for at, each in enumerate(old) if isinstance(each, DictItem)}
    matches: dict[int, Item] = {}
    tests = (
        lambda at, was: unmatched[was] == new[at],
        lambda at, was: "name" in new[at] and unmatched[was].get("name") == new[at]["name"],
        lambda at, was: at == was,
    )
    for test in tests:
        for at in (at for at in range(len(new)) if at not in matches):
            was = next((was for was in unmatched if test(at, was)), None)
            if was is not None:
                matches[at] = old[was]
                del unmatched[was]
    return [matches.get(at, {}) for at in range(len(new))]


def _tables_in_place(old: list[Item], new: list[TomlTable]) -> list[Item | TomlTable]:
    """Match each table with the one at its position, so that none moves."""
    kept = [each if isinstance(each, DictItem) else {} for each in old[: len(new)]]
    return [*kept, *({} for _ in new[len(old) :])]


def _formatted(value: Any) -> Any:
    """A value to write. A long list of points is broken into lines."""
    is_points = isinstance(value, list) and value and isinstance(value[0], list)
    if not is_points or len(json.dumps(value)) <= _MAX_LIST_WIDTH:
        return value
    starts = range(0, len(value), _POINTS_PER_LINE)
    lines = (json.dumps(value[at : at + _POINTS_PER_LINE])[1:-1] for at in starts)
    return Item.parse("[\n" + "".join(f"    {line},\n" for line in lines) + "]")
