"""Where work lies on the disk: saved files, unsaved drafts, and the bin.

A deleted file stays in its folder under a hidden name, so the paths in it go on working.
"""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from skirmish.errors import Refusal
from skirmish.folders import home
from skirmish.storage.files.cache import Stamp, stamp_of
from skirmish.storage.files.finding import FileKind, is_bundled, named_files
from skirmish.storage.files.reading import MEGABYTE, read_bytes
from skirmish.storage.files.writing import new_path, retry_while_locked, write_bytes
from skirmish.storage.where import Where
from skirmish.ui.editors.document_type import DocumentType

T = TypeVar("T")

_BINNED = ".deleted-"
_LARGEST_DRAFT = 100 * MEGABYTE


@dataclass(frozen=True)
class Work(Generic[T]):
    value: T
    path: Path | None = None  # the file that it came from
    stamp: Stamp = None  # of that file, at that time
    kept: Path | None = None  # where its unsaved changes are

    @property
    def bundled(self) -> bool:
        return bool(self.path and is_bundled(self.path))


@dataclass(frozen=True)
class Broken:
    """A file that cannot be read, and why."""

    path: Path
    problem: str


@dataclass(frozen=True)
class _Kept:
    path: str | None
    stamp: Stamp
    data: dict[str, Any]


def works(document_type: DocumentType[T]) -> list[Work[T] | Broken]:
    """Unsaved work first, then the player's own files, then the bundled ones, the legal first."""

    def is_cautionary(work: Work[T] | Broken) -> bool:
        return isinstance(work, Work) and work.bundled and not document_type.is_legal(work.value)

    drafts = _unsaved(document_type)
    # A draft stands for its file, unless that has been saved over since the draft was begun.
    begun = {
        each.path
        for each in drafts
        if isinstance(each, Work) and each.path and not each.bundled
        if each.stamp == stamp_of(each.path)
    }
    files = sorted(named_files(document_type.kind).values(), key=is_bundled)
    saved = (_read(document_type, path) for path in files if path not in begun)
    return [*drafts, *sorted(saved, key=is_cautionary)]


def work_on(document_type: DocumentType[T], path: Path) -> Work[T]:
    """A file, with any unsaved changes that it was left with."""
    begun = (
        each for each in _unsaved(document_type) if isinstance(each, Work) and each.path == path
    )
    return next(begun, None) or Work(document_type.load(path), path, stamp_of(path))


def count_drafts(kind: FileKind) -> int:
    return len(list(_drafts(kind).glob("[!.]*.json")))


def binned(document_type: DocumentType[T]) -> list[Work[T] | Broken]:
    """The latest first."""
    return [_read(document_type, path) for path in _binned(document_type.kind)]


def keep(document_type: DocumentType[T], work: Work[T]) -> Path:
    """Write a draft in place of the work's last one, and say where.

    Each version gets a new file, so that a window can only ever replace or delete one that it has
    seen, and never another window's later changes.
    """
    kept = _drafts(document_type.kind) / f"{token_hex(8)}.json"
    path = work.path and str(work.path.absolute())
    content = {"path": path, "stamp": work.stamp, "data": document_type.data(work.value)}
    write_bytes(kept, json.dumps(content).encode())
    if work.kept:
        with suppress(OSError):  # another window may have taken it
            retry_while_locked(work.kept.unlink)
    return kept


def delete(path: Path) -> Path:
    """Returns its place in the bin."""
    if is_bundled(path):
        raise Where(str(path)).refusal("the bundled files cannot be deleted")
    return path.rename(path.with_name(f"{_BINNED}{time.time_ns()}-{path.name}"))


def restore(kind: FileKind, path: Path) -> Path:
    """Under its old name, unless another file has taken that."""
    old = path.with_name(path.name.removeprefix(_BINNED).partition("-")[2])
    return path.rename(new_path(kind, old.stem).with_suffix(old.suffix) if old.exists() else old)


def empty_bin(kind: FileKind) -> None:
    for path in _binned(kind):
        path.unlink()


def is_own(kind: FileKind, path: Path) -> bool:
    return path.parent.resolve() == (home() / kind).resolve() and not is_bundled(path)


def free_name(document_type: DocumentType[T], value: T) -> str:
    """Its name, numbered if a file of the same game has that name already."""
    files = (_read(document_type, path) for path in named_files(document_type.kind).values())
    values = [each.value for each in files if isinstance(each, Work)]
    taken = {
        document_type.name(each)
        for each in values
        if document_type.rules(each) == document_type.rules(value)
    }
    name = document_type.name(value)
    names = (f"{name[:190]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def _drafts(kind: FileKind) -> Path:
    return home() / "drafts" / kind


def _unsaved(document_type: DocumentType[T]) -> list[Work[T] | Broken]:
    """The latest first."""
    kept = sorted(
        _drafts(document_type.kind).glob("[!.]*.json"), key=lambda path: stamp_of(path) or (0, 0)
    )
    return [_read(document_type, path) for path in reversed(kept)]


def _binned(kind: FileKind) -> list[Path]:
    paths = [
        path for folder in (home() / kind, _drafts(kind)) for path in folder.glob(f"{_BINNED}*")
    ]
    return sorted(paths, key=lambda path: path.name, reverse=True)


def _read(document_type: DocumentType[T], path: Path) -> Work[T] | Broken:
    try:
        if path.suffix != ".json":
            return Work(document_type.load(path), path, stamp_of(path))
        kept = TypeAdapter(_Kept).validate_json(read_bytes(path, _LARGEST_DRAFT))
        value = document_type.read(kept.data, Where(str(path)))
        return Work(value, Path(kept.path) if kept.path else None, kept.stamp, path)
    except Refusal as refusal:
        return Broken(path, str(refusal))
    except ValidationError:
        return Broken(path, f"{path}: this draft is damaged")
