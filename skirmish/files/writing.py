"""Writing a player's files: whole or not at all, readably, and keeping their comments."""

import os
import re
import unicodedata
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from skirmish import folders
from skirmish.files.checks import Table, Where
from skirmish.files.pictures import with_paths
from skirmish.files.reading import LARGEST_FILE, MEGABYTE, Kind, is_bundled, named_files, read_text

_WIDTH = 100
_MOVED = "# \ue000"
_ABOVE = re.compile(r"^((?!#).*\n)((?:#.*\n)+)(\[\[?[a-z].*\n)", re.MULTILINE)
_INSIDE = re.compile(rf"^(.*\n){_MOVED}\n((?:#.*\n)+?){_MOVED}\n", re.MULTILINE)
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")


def safe_name(title: str) -> str:
    """A file's stem that every system accepts. Letters of any script are kept."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", title).lower())
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    stem = "-".join(kept.split())[:50].rstrip("-") or "untitled"
    return f"{stem}-1" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def new_path(kind: Kind, title: str) -> Path:
    """A place in the player's folder, under a name that no other file of its kind has."""
    taken = {name.casefold() for name in named_files(kind)}
    stem = safe_name(title)
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    free = next(each for each in stems if each.casefold() not in taken)
    return folders.home() / kind / f"{free}.toml"


def write_bytes(path: Path, content: bytes) -> None:
    """Replace a file at a stroke, making its folder if need be."""
    where = Where(str(path))
    if is_bundled(path):
        raise where.refusal("the bundled files cannot be changed; save a copy of your own")
    target = path.resolve()  # so that a link stays a link
    draft = target.parent / f".{token_hex(8)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise where.refusal("cannot be written: it is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise where.refusal(f"cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_toml(path: Path, data: Table, *, like: Path | None = None, whole: bool = False) -> None:
    """Write `army_data(...)` or the like. It keeps the comments and layout of the file that it
    replaces, or is `like`. Pictures go in a folder beside it, unless it is to be `whole`.
    """
    like = like or path
    earlier = read_text(like) if like.is_file() else ""
    pictures: dict[Path, bytes] = {}
    if not whole:
        data, pictures = with_paths(data, path, _document(earlier).unwrap())
    content = toml_text(data, earlier).encode()
    if len(content) > LARGEST_FILE:
        limit = LARGEST_FILE // MEGABYTE
        raise Where(str(path)).refusal(f"would be over the limit of {limit} MB")
    for file, written in (*pictures.items(), (path, content)):
        write_bytes(file, written)


def toml_text(data: Table, earlier: str = "") -> str:
    """To tomlkit, a comment above a table ends the one before. So meanwhile it is put inside."""
    document = _document(_ABOVE.sub(rf"\1\3{_MOVED}\n\2{_MOVED}\n", earlier))
    _update(document, data)
    return _INSIDE.sub(r"\2\1", tomlkit.dumps(document)).rstrip() + "\n"


def _document(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError:
        return tomlkit.document()


def _update(table: MutableMapping[str, Any], data: Table) -> None:
    for key in [key for key in table if key not in data and key != "format"]:
        del table[key]
    for key, value in data.items():
        old = table.get(key)
        if old == value:
            continue
        if isinstance(old, MutableMapping) and isinstance(value, Mapping):
            _update(old, value)
        elif isinstance(old, AoT) and _is_tables(value):
            table[key] = _updated_tables(old, value)
        else:
            table[key] = _item(value)


def _updated_tables(old: AoT, new: list[Table]) -> AoT:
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
        _update(table, data)
        spaced = at and re.search(r"\n\s*\n$", tables[-1].as_string())
        tables.append(table)
        if spaced:
            table.trivia.indent = ""
    return tables


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Mapping)


def _item(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.table()
        _update(table, value)
        return table
    if _is_tables(value):
        return _updated_tables(tomlkit.aot(), value)
    if isinstance(value, list) and len(str(value)) > _WIDTH - 12:
        array = tomlkit.array()
        for start in range(0, len(value), 6):
            array.add_line(*value[start : start + 6])
        array.add_line(indent="")
        return array
    if isinstance(value, str) and "\n" in value.strip() and '"' not in value:
        return tomlkit.string(value, multiline=True)
    return value
