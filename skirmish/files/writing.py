"""Writing a player's files: whole or not at all, readably, and keeping their comments."""

import os
import re
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path
from secrets import token_hex

from skirmish import folders
from skirmish.files.checks import Table, Where
from skirmish.files.pictures import with_paths
from skirmish.files.reading import LARGEST_FILE, MEGABYTE, Kind, is_bundled, named_files, read_text
from skirmish.files.toml_text import all_but_points, toml_text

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
        data, pictures = with_paths(data, path, all_but_points(earlier))
    content = toml_text(data, earlier).encode()
    if len(content) > LARGEST_FILE:
        limit = LARGEST_FILE // MEGABYTE
        raise Where(str(path)).refusal(f"would be over the limit of {limit} MB")
    for file, written in (*pictures.items(), (path, content)):
        write_bytes(file, written)
