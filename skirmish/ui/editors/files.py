"""The editors' files on the disk: saved documents, drafts of unsaved changes, and the bin.

A deleted file stays in its folder under a hidden name, so that the paths in it still work.
"""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from skirmish.errors import Refusal
from skirmish.folders import home
from skirmish.storage.files.cache import Stamp, stamp_of
from skirmish.storage.files.finding import FileKind, is_bundled, named_files
from skirmish.storage.files.reading import MEGABYTE, read_bytes
from skirmish.storage.files.writing import new_path, retry_while_locked, write_bytes
from skirmish.storage.validation import adapter
from skirmish.storage.where import Where
from skirmish.text import unused_name
from skirmish.ui.editors.document_type import DocumentType

T = TypeVar("T")

_DELETED_PREFIX = ".deleted-"
_MAX_DRAFT_BYTES = 100 * MEGABYTE


@dataclass(frozen=True)
class Document(Generic[T]):
    value: T
    path: Path | None = None  # the file that it came from
    stamp: Stamp = None  # of that file, when it was read
    draft_path: Path | None = None  # the draft that holds its unsaved changes

    @property
    def bundled(self) -> bool:
        return bool(self.path and is_bundled(self.path))

    @property
    def file(self) -> Path:
        """The file that the library's row stands for."""
        return self.draft_path or self.path or Path()


@dataclass(frozen=True)
class BrokenFile:
    """A file that cannot be read, and the reason."""

    path: Path
    problem: str

    @property
    def file(self) -> Path:
        return self.path


Listed = Document[T] | BrokenFile


@dataclass(frozen=True)
class _DraftFile:
    path: str | None
    stamp: Stamp
    data: dict[str, Any]


def list_documents(document_type: DocumentType[T]) -> list[Listed[T]]:
    """All documents: drafts, then the player's files, then the legal and illegal bundled ones."""

    def is_illegal_example(each: Listed[T]) -> bool:
        return (
            isinstance(each, Document) and each.bundled and not document_type.is_legal(each.value)
        )

    drafts = _read_drafts(document_type)
    # A draft hides its file, unless the file has changed since the draft was begun.
    hidden = {
        each.path
        for each in drafts
        if isinstance(each, Document) and each.path and not each.bundled
        if each.stamp == stamp_of(each.path)
    }
    paths = sorted(named_files(document_type.kind).values(), key=is_bundled)
    saved = (_read(document_type, path) for path in paths if path not in hidden)
    return [*drafts, *sorted(saved, key=is_illegal_example)]


def open_with_draft(document_type: DocumentType[T], path: Path) -> Document[T]:
    """The document in a file, with any unsaved changes that it was left with."""
    for draft in _read_drafts(document_type):
        if isinstance(draft, Document) and draft.path == path:
            return draft
    return Document(document_type.load(path), path, stamp_of(path))


def count_drafts(kind: FileKind) -> int:
    return len(list(_drafts_folder(kind).glob("[!.]*.json")))


def list_deleted(document_type: DocumentType[T]) -> list[Listed[T]]:
    """The documents in the bin, the latest first."""
    return [_read(document_type, path) for path in _deleted_paths(document_type.kind)]


def write_draft(document_type: DocumentType[T], document: Document[T]) -> Path:
    """Write a new draft of a document, remove its last one, and return the new path.

    Each version gets a new file, so that a window never replaces another window's later changes.
    """
    draft_path = _drafts_folder(document_type.kind) / f"{token_hex(8)}.json"
    path = document.path and str(document.path.absolute())
    content = {"path": path, "stamp": document.stamp, "data": document_type.data(document.value)}
    write_bytes(draft_path, json.dumps(content).encode())
    if document.draft_path:
        with suppress(OSError):  # another window may have taken it
            retry_while_locked(document.draft_path.unlink)
    return draft_path


def delete(path: Path) -> Path:
    """Move a file to the bin, and return its path there."""
    if is_bundled(path):
        raise Where(str(path)).refusal("the bundled files cannot be deleted")
    return path.rename(path.with_name(f"{_DELETED_PREFIX}{time.time_ns()}-{path.name}"))


def restore(kind: FileKind, path: Path) -> Path:
    """Take a file out of the bin, under its old name unless another file has taken that."""
    old = path.with_name(path.name.removeprefix(_DELETED_PREFIX).partition("-")[2])
    return path.rename(new_path(kind, old.stem).with_suffix(old.suffix) if old.exists() else old)


def empty_bin(kind: FileKind) -> None:
    for path in _deleted_paths(kind):
        path.unlink()


def is_own(kind: FileKind, path: Path) -> bool:
    return path.parent.resolve() == (home() / kind).resolve() and not is_bundled(path)


def unused_document_name(document_type: DocumentType[T], value: T) -> str:
    """A document's name, with a number added if a file of the same game has that name."""
    files = (_read(document_type, path) for path in named_files(document_type.kind).values())
    values = [each.value for each in files if isinstance(each, Document)]
    name, rules = document_type.name(value), document_type.rules(value)
    taken = {document_type.name(each) for each in values if document_type.rules(each) == rules}
    return unused_name(name, taken)


def _drafts_folder(kind: FileKind) -> Path:
    return home() / "drafts" / kind


def _read_drafts(document_type: DocumentType[T]) -> list[Listed[T]]:
    paths = _drafts_folder(document_type.kind).glob("[!.]*.json")
    oldest_first = sorted(paths, key=lambda path: stamp_of(path) or (0, 0))
    return [_read(document_type, path) for path in reversed(oldest_first)]


def _deleted_paths(kind: FileKind) -> list[Path]:
    folders = home() / kind, _drafts_folder(kind)
    paths = [path for folder in folders for path in folder.glob(f"{_DELETED_PREFIX}*")]
    return sorted(paths, key=lambda path: path.name, reverse=True)


def _read(document_type: DocumentType[T], path: Path) -> Listed[T]:
    try:
        if path.suffix != ".json":
            return Document(document_type.load(path), path, stamp_of(path))
        draft = adapter(_DraftFile).validate_json(read_bytes(path, _MAX_DRAFT_BYTES))
        value = document_type.read(draft.data, Where(str(path)))
        return Document(value, Path(draft.path) if draft.path else None, draft.stamp, path)
    except Refusal as refusal:
        return BrokenFile(path, str(refusal))
    except ValidationError:
        return BrokenFile(path, f"{path}: this draft is damaged")
