"""The kinds of file, and finding one by its path, name or title."""

import re
from pathlib import Path
from typing import Literal

from skirmish import folders
from skirmish.errors import Refusal
from skirmish.storage.files.cache import cached_until_changed, depend_on
from skirmish.storage.files.reading import read_toml
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where, quoted, suggestion
from skirmish.text import with_article

FileKind = Literal["scenarios", "armies", "maps", "prices", "campaigns"]
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
ROSTER_SUFFIXES = (".ros", ".rosz", ".json", ".txt")
# These are read as rosters too, if only to say what they are.
_LIKE_ROSTERS = (".xml", ".zip", ".cat", ".catz", ".gst", ".gstz", ".html", ".htm", ".pdf", ".rtf")
LIST_SUFFIXES = (*SHEET_SUFFIXES, *ROSTER_SUFFIXES, *_LIKE_ROSTERS)
UNREADABLE_SHEET_SUFFIXES = (".ods", ".xls", ".xlsm", ".numbers")
UVTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
KIND_NOUNS: dict[FileKind, str] = {
    "scenarios": "scenario",
    "armies": "army",
    "maps": "map",
    "prices": "price list",
    "campaigns": "campaign",
}
_BUNDLED = folders.BUNDLED.resolve()
# Keys that only one kind of file has.
_KIND_OF_KEY: dict[str, FileKind] = {
    "chapters": "campaigns",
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
    resolved = path.resolve()
    return resolved.is_relative_to(_BUNDLED) and any(
        resolved.is_relative_to(_BUNDLED / k) for k in KIND_NOUNS
    )


def named_files(kind: FileKind, *, own: bool = True) -> dict[str, Path]:
    """The files of one kind by name. One of the player's own hides a bundled one of its name.

    If two files in a folder differ only in their suffix, the second has the suffix in its name.
    """
    suffixes = (".toml", *SHEET_SUFFIXES) if kind == "armies" else (".toml",)
    found: dict[str, Path] = {}
    for root in (folders.BUNDLED, folders.home()) if own else (folders.BUNDLED,):
        found |= _files_in(root / kind, suffixes)
    return dict(sorted(found.items()))


@cached_until_changed
def _files_in(folder: Path, suffixes: tuple[str, ...]) -> dict[str, Path]:
    depend_on(folder)
    found: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.~]*"), key=lambda path: (path.suffix != ".toml", path)):
        if path.suffix.lower() in suffixes:
            found[path.name if path.stem in found else path.stem] = path
    return found


def find(kind: FileKind, name_or_path: str | Path, beside: Path | None = None) -> Path:
    """The file with a path, a name or a title. A path is relative to the file `beside`, if any."""
    path = beside.parent / str(name_or_path).replace("\\", "/") if beside else Path(name_or_path)
    where = Where(str(name_or_path) if len(str(name_or_path)) < 300 else quoted(str(name_or_path)))
    depend_on(path)
    try:
        if path.is_file():
            return path
        is_folder = path.is_dir()
    except OSError as error:
        raise where.refusal(error.strerror) from error
    # A bundled scenario means the bundled army, whatever the player has called their own.
    named = named_files(kind, own=not (beside and is_bundled(beside)))
    if str(name_or_path) in named:
        return named[str(name_or_path)]
    if is_folder:
        raise where.refusal("this is a folder, not a file")
    if not beside and (found := _find_by_title(str(name_or_path), named, where)):
        return found
    hint = suggestion(path.stem, named)
    if not hint.endswith("?"):
        hint = "; `skirmish list` shows the names"
    if other := next(
        (k for k in KIND_NOUNS if k != kind and str(name_or_path) in named_files(k)), None
    ):
        raise where.refusal(f"{_wrong_kind(other, kind)}{hint}")
    raise where.refusal(f"no such file, and no {KIND_NOUNS[kind]} of that name{hint}")


def _find_by_title(title: str, named: dict[str, Path], where: Where) -> Path | None:
    """The file whose `name` key is a title, as the window shows it. Two such files are refused."""

    def simplified(text: str) -> str:
        return re.sub(r"^the[ -]|[ '’-]", "", text.casefold())

    titles = {name: _title_of(path) for name, path in named.items()}
    found = [name for name in named if titles[name] == title] or [
        name for name in named if simplified(title) in (simplified(name), simplified(titles[name]))
    ]
    if len(found) > 1:
        raise where.refusal(f"more than one has this title; give its name: {' or '.join(found)}")
    return named[found[0]] if found else None


def _title_of(path: Path) -> str:
    try:
        return str(read_toml(path).get("name", path.stem)) if path.suffix == ".toml" else path.stem
    except Refusal:
        return path.stem  # a broken file must not hide the others


def is_uvtt(path: Path) -> bool:
    """Whether a file is named as a Universal VTT map."""
    return path.suffix.lower() in UVTT_SUFFIXES


def is_army_list(path: Path) -> bool:
    """Whether a file is named as a sheet or as another program's army list."""
    return path.suffix.lower() in LIST_SUFFIXES


def kind_of(path: Path) -> FileKind | None:
    """The kind that a file seems to be. TOML with no key of another kind is a price list."""
    suffix = path.suffix.lower()
    if is_uvtt(path):
        return "maps"
    if suffix != ".toml":
        return "armies" if suffix in LIST_SUFFIXES + UNREADABLE_SHEET_SUFFIXES else None
    data = read_toml(path)
    return next((kind for key, kind in _KIND_OF_KEY.items() if key in data), "prices")


def expect_kind(kind: FileKind, data: TomlTable, where: Where) -> None:
    """Refuse a file whose keys show that it is of another kind."""
    found = [other for key, other in _KIND_OF_KEY.items() if key in data]
    if found and kind not in found:
        raise where.refusal(_wrong_kind(found[0], kind))


def _wrong_kind(found: FileKind, expected: FileKind) -> str:
    return f"this is {with_article(KIND_NOUNS[found])}, not {with_article(KIND_NOUNS[expected])}"
