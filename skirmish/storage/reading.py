"""Finding a file by path or by name, and reading it within the size limit."""

import re
import tomllib
from pathlib import Path
from typing import Literal

from skirmish import folders
from skirmish.errors import Refusal
from skirmish.storage.embedded import without_pictures
from skirmish.storage.file_cache import depend_on, remembered
from skirmish.storage.validation import TomlTable, Where, shown, suggestion

FileKind = Literal["scenarios", "armies", "maps", "prices"]

MEGABYTE = 1024 * 1024
LARGEST_FILE = 2 * MEGABYTE  # apart from the pictures that it embeds
LARGEST_WITH_PICTURES = 20 * MEGABYTE
SHEETS = (".csv", ".tsv", ".xlsx")
OTHER_SHEETS = (".ods", ".xls", ".xlsm", ".numbers")  # which are known, but not read
SINGULAR: dict[FileKind, str] = {
    "scenarios": "scenario",
    "armies": "army",
    "maps": "map",
    "prices": "price list",
}
_BUNDLED = folders.BUNDLED.resolve()
# Keys that only one kind of file has.
_SIGNS: dict[str, FileKind] = {
    "sides": "scenarios",
    "armies": "scenarios",
    "map": "scenarios",
    "figures": "armies",
    "areas": "maps",
    "width": "maps",
    "height": "maps",
    "grid": "maps",
    "underlay": "maps",
}


def is_bundled(path: Path) -> bool:
    """Whether a path is in one of the data folders that come with the program."""
    whole = path.resolve()
    return whole.is_relative_to(_BUNDLED) and any(
        whole.is_relative_to(_BUNDLED / k) for k in SINGULAR
    )


def named_files(kind: FileKind, *, own: bool = True) -> dict[str, Path]:
    """Files by name. One of the player's own hides a bundled one of the same name.

    Of two files in a folder that differ only in their ending, the second keeps it in its name.
    """
    suffixes = (".toml", *SHEETS) if kind == "armies" else (".toml",)
    found: dict[str, Path] = {}
    for root in (folders.BUNDLED, folders.home()) if own else (folders.BUNDLED,):
        found |= _files_in(root / kind, suffixes)
    return dict(sorted(found.items()))


@remembered
def _files_in(folder: Path, suffixes: tuple[str, ...]) -> dict[str, Path]:
    depend_on(folder)
    found: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.~]*"), key=lambda path: (path.suffix != ".toml", path)):
        if path.suffix.lower() in suffixes:
            found[path.name if path.stem in found else path.stem] = path
    return found


def find(kind: FileKind, wanted: str | Path, beside: Path | None = None) -> Path:
    """A path, or else a name. A path in a file is relative to that file, which is `beside`."""
    path = beside.parent / str(wanted).replace("\\", "/") if beside else Path(wanted)
    where = Where(str(wanted) if len(str(wanted)) < 300 else shown(str(wanted)))
    depend_on(path)
    try:
        if path.is_file():
            return path
        is_folder = path.is_dir()
    except OSError as error:
        raise where.refusal(error.strerror) from error
    # A bundled scenario means the bundled army, whatever the player has called their own.
    named = named_files(kind, own=not (beside and is_bundled(beside)))
    if str(wanted) in named:
        return named[str(wanted)]
    if is_folder:
        raise where.refusal("this is a folder, not a file")
    if not beside and (found := _titled(str(wanted), named, where)):
        return found
    hint = suggestion(path.stem, named)
    if not hint.endswith("?"):
        hint = "; `skirmish list` shows the names"
    if other := next((k for k in SINGULAR if k != kind and str(wanted) in named_files(k)), None):
        raise where.refusal(f"{_mistaken(other, kind)}{hint}")
    raise where.refusal(f"no such file, and no {SINGULAR[kind]} of that name{hint}")


def _titled(title: str, named: dict[str, Path], where: Where) -> Path | None:
    """The window shows titles, which may differ from the files' names, and may repeat."""

    def bare(text: str) -> str:
        return re.sub(r"^the[ -]|[ '’-]", "", text.casefold())

    titles = {name: _title_of(path) for name, path in named.items()}
    found = [name for name in named if titles[name] == title] or [
        name for name in named if bare(title) in (bare(name), bare(titles[name]))
    ]
    if len(found) > 1:
        raise where.refusal(f"more than one has this title; give its name: {' or '.join(found)}")
    return named[found[0]] if found else None


def _title_of(path: Path) -> str:
    try:
        return str(read_toml(path).get("name", path.stem)) if path.suffix == ".toml" else path.stem
    except Refusal:
        return path.stem  # a broken file must not hide the others


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    depend_on(path)
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise Where(str(path)).refusal(f"cannot be read: {error.strerror}") from error
    if len(content) > limit:
        raise Where(str(path)).refusal(f"the file is over the limit of {limit // MEGABYTE} MB")
    return content


def size_problem(text: str) -> str:
    """The limit that the text of a file is over, or nothing if it is within both."""
    if len(without_pictures(text).encode()) > LARGEST_FILE:
        return f"over the limit of {LARGEST_FILE // MEGABYTE} MB"
    if len(text.encode()) > LARGEST_WITH_PICTURES:
        return f"over the limit of {LARGEST_WITH_PICTURES // MEGABYTE} MB"
    return ""


def read_text(path: Path) -> str:
    limit = LARGEST_WITH_PICTURES if path.suffix.lower() == ".toml" else LARGEST_FILE
    try:
        text = read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        where = Where(str(path)).at(f"line {line}")
        raise where.refusal("this is not UTF-8 text; save the file as UTF-8") from error
    if problem := size_problem(text):
        raise Where(str(path)).refusal(f"the file is {problem}")
    return text


def read_toml(path: Path) -> TomlTable:
    text, where = read_text(path), Where(str(path))
    if not text.strip():
        raise where.refusal("the file is empty")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise where.refusal(f"this is not valid TOML: {error}"[:200]) from error
    except RecursionError as error:
        raise where.refusal("its brackets are nested too deeply") from error


def kind_of(path: Path) -> FileKind | None:
    """What a file seems to be. A TOML file with no other sign is taken for a price list."""
    suffix = path.suffix.lower()
    if suffix != ".toml":
        return "armies" if suffix in SHEETS + OTHER_SHEETS else None
    data = read_toml(path)
    return next((kind for key, kind in _SIGNS.items() if key in data), "prices")


def expect(kind: FileKind, data: TomlTable, where: Where) -> None:
    """Refuse a file of another kind as such, which says more than its first unknown key would."""
    found = [other for key, other in _SIGNS.items() if key in data]
    if found and kind not in found:
        raise where.refusal(_mistaken(found[0], kind))


def _mistaken(found: FileKind, wanted: FileKind) -> str:
    return f"this is {with_article(SINGULAR[found])}, not {with_article(SINGULAR[wanted])}"


def with_article(thing: str) -> str:
    return f"an {thing}" if thing[0] in "aeiou" else f"a {thing}"
