"""Tables as readable TOML, keeping the comments and layout of an earlier text."""

import json
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from tomledit import DictItem, Document, Item, ListItem

from skirmish.storage.validation import TomlTable

_MAX_LIST_WIDTH = 88  # characters; a longer list of points takes several lines
_POINTS_PER_LINE = 6


def document_of(text: str) -> Document:
    """The tables of a text that is about to be replaced, or none if it is not valid TOML."""
    try:
        return Document.parse(text)
    except ValueError:
        return Document()


def toml_text(data: TomlTable, earlier: str = "") -> str:
    """The text of some tables. Whatever is unchanged stays as the `earlier` text wrote it."""
    # A comment is deleted with the key below it, but one at the top is about the whole file.
    heading = list(takewhile(lambda line: line.startswith("#"), earlier.split("\n")))
    document = document_of(earlier[len("\n".join(heading)) :].removeprefix("\n"))
    _update_table(document, data)
    return "\n".join([*map(str.rstrip, heading), document.as_toml()]).strip() + "\n"


def _update_table(table: Document | Item, data: TomlTable) -> None:
    for key in [key for key in table if key not in data and key != "format"]:
        del table[key]
    for key, value in data.items():
        old = table.get(key)
        if old == value:
            continue
        if isinstance(value, Mapping):
            if not isinstance(old, DictItem):
                table[key] = {}
            _update_table(table[key], value)
        elif isinstance(value, list) and value and isinstance(value[0], Mapping):
            if not isinstance(old, ListItem):
                table[key] = [{} for _ in value]
            elif (matching := _matching_tables(list(old), value)) != old:
                table[key] = matching
            for each, each_data in zip(table[key], value, strict=True):
                _update_table(each, each_data)
        else:
            table[key] = _formatted(value)


def _matching_tables(old: list[Item], new: list[TomlTable]) -> list[Item | TomlTable]:
    """For each new table, the old one whose comments it keeps, or else an empty table.

    That is an old table with the same values, or else the same name, or else the same position.
    """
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


def _formatted(value: Any) -> Any:
    """A value to write. A long list of points is broken into lines."""
    is_points = isinstance(value, list) and value and isinstance(value[0], list)
    if not is_points or len(json.dumps(value)) <= _MAX_LIST_WIDTH:
        return value
    starts = range(0, len(value), _POINTS_PER_LINE)
    lines = (json.dumps(value[at : at + _POINTS_PER_LINE])[1:-1] for at in starts)
    return Item.parse("[\n" + "".join(f"    {line},\n" for line in lines) + "]")
