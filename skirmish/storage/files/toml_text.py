"""Tables as readable TOML, keeping the comments and layout of an earlier text."""

import re
import tomllib
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from skirmish.storage.files import embedded
from skirmish.storage.files.point_lists import PointLists, is_points
from skirmish.storage.validation import TomlTable

_WIDTH = 100
_MOVED = "# \ue000"
_ABOVE = re.compile(r"^((?!#).*\n)((?:#.*\n)+)(\[\[?[a-z].*\n)", re.MULTILINE)
_INSIDE = re.compile(rf"^(.*\n){_MOVED}\n((?:#.*\n)+?){_MOVED}\n", re.MULTILINE)


def toml_text(data: TomlTable, earlier: str = "") -> str:
    """To tomlkit, a comment above a table ends the one before. So meanwhile it is put inside."""
    lists = PointLists()
    document = _document(_ABOVE.sub(rf"\1\3{_MOVED}\n\2{_MOVED}\n", lists.out_of_text(earlier)))
    _update(document, lists.out_of_data(data), lists)
    return lists.put_back(_INSIDE.sub(r"\2\1", tomlkit.dumps(document))).rstrip() + "\n"


def all_but_points(text: str) -> TomlTable:
    """The tables of a text, or none if it is spoiled."""
    try:
        return tomllib.loads(PointLists().out_of_text(text))
    except (ValueError, RecursionError):
        return {}


def _document(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError:
        return tomlkit.document()


def _update(table: MutableMapping[str, Any], data: TomlTable, lists: PointLists) -> None:
    for key in [key for key in table if key not in data and key != "format"]:
        del table[key]
    for key, value in data.items():
        old = table.get(key)
        if old == value:
            continue
        if isinstance(old, MutableMapping) and isinstance(value, Mapping):
            _update(old, value, lists)
        elif isinstance(old, AoT) and _is_tables(value):
            table[key] = _updated_tables(old, value, lists)
        else:
            table[key] = _item(value, lists)


def _updated_tables(old: AoT, new: list[TomlTable], lists: PointLists) -> AoT:
    """A table keeps its comments if it is unchanged, or keeps its name, or else its position."""
    spare, matched = dict(enumerate(old.unwrap())), {}
    tests = (
        lambda at, was: spare[was] == new[at],
        lambda at, was: "name" in new[at] and spare[was].get("name") == new[at]["name"],
        lambda at, was: at == was,
    )
    for test in tests:
        for at in (at for at in range(len(new)) if at not in matched):
            was = next((was for was in spare if test(at, was)), None)
            if was is not None:
                matched[at] = old[was]
                del spare[was]
    tables = tomlkit.aot()
    for at, data in enumerate(new):
        table = matched.get(at, tomlkit.table())
        _update(table, data, lists)
        spaced = at and re.search(r"\n\s*\n$", tables[-1].as_string())
        tables.append(table)
        if spaced:
            table.trivia.indent = ""
    return tables


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Mapping)


def _item(value: Any, lists: PointLists) -> Any:
    if is_points(value):
        return lists.new(value)
    if isinstance(value, Mapping):
        table = tomlkit.table()
        _update(table, value, lists)
        return table
    if _is_tables(value):
        return _updated_tables(tomlkit.aot(), value, lists)
    if isinstance(value, list) and len(str(value)) > _WIDTH - 12:
        array = tomlkit.array()
        for start in range(0, len(value), 6):
            array.add_line(*value[start : start + 6])
        array.add_line(indent="")
        return array
    if isinstance(value, str) and embedded.URL.fullmatch(value):
        return tomlkit.string(value, literal=True)  # with no escapes, it is far quicker to parse
    if isinstance(value, str) and "\n" in value.strip() and '"' not in value:
        return tomlkit.string(value, multiline=True)
    return value
