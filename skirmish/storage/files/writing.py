"""Naming a player's files, and writing each one whole or not at all."""

import os
import re
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import TypeVar

from skirmish import folders
from skirmish.storage.files.finding import FileKind, is_bundled, named_files
from skirmish.storage.where import Where

T = TypeVar("T")

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")
_TEMPORARY = ".skirmish-{}.tmp"
_ABANDONED_SECONDS = 10  # a younger temporary file may be another window's write in progress
_LOCK_WAITS = (0.005, 0.015, 0.04)  # seconds; in all, too short to feel


def safe_name(title: str) -> str:
    """A file's stem that every system accepts. Letters of any script are kept."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", title).lower())
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    stem = "-".join(kept.split())[:50].rstrip("-") or "untitled"
    return f"{stem}-1" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def new_path(kind: FileKind, title: str) -> Path:
    """A path in the player's folder, under a name that no other file of its kind has."""
    taken = {name.casefold() for name in named_files(kind)}
    stem = safe_name(title)
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    free = next(each for each in stems if each.casefold() not in taken)
    return folders.home() / kind / f"{free}.toml"


def write_bytes(path: Path, content: bytes) -> None:
    """Replace a file atomically, making its folder if need be."""
    where = Where(str(path))
    if is_bundled(path):
        raise where.refusal("the bundled files cannot be changed; save a copy of your own")
    target = path.resolve()  # so that a link stays a link
    temporary = target.parent / _TEMPORARY.format(token_hex(8))
    try:
        if target.exists() and not target.is_file():
            raise where.refusal("cannot be written: it is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(target.parent)
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        retry_while_locked(partial(temporary.replace, target))
    except OSError as error:
        raise where.refusal(f"cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def retry_while_locked(action: Callable[[], T]) -> T:
    """Run a file operation, waiting a moment if a virus scanner or an indexer holds the file."""
    for seconds in _LOCK_WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


@cache  # once a run, or writing many files to one folder would take quadratic time
def _remove_abandoned(folder: Path) -> None:
    """Delete the temporary files that a killed process left in a folder."""
    for path in folder.glob(_TEMPORARY.format("*")):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
