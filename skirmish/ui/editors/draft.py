"""Work in hand: it can be undone and redone, and is on the disk before it is ever saved."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

from skirmish.errors import Refusal
from skirmish.storage.files.cache import stamp_of
from skirmish.storage.files.writing import new_path
from skirmish.ui.editors import shelf
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.shelf import Work

T = TypeVar("T")


class Draft(Generic[T]):
    def __init__(
        self, document_type: DocumentType[T], work: Work[T], *, unsaved: bool = False
    ) -> None:
        """Work that is `unsaved` from the start, such as an import, is kept at once."""
        self.document_type, self._work = document_type, work
        self.warning = ""  # why the changes are not on the disk, while they are not
        self.behind = False  # a run of changes is still to be kept
        self._saved = None if unsaved or work.kept else work.value
        self._past: list[T] = []
        self._future: list[T] = []
        self._run: Hashable = None
        if unsaved:
            self.keep()

    @property
    def value(self) -> T:
        return self._work.value

    @property
    def source(self) -> Path | None:
        """The file that it came from or was last saved to, whoever's that is."""
        return self._work.path

    @property
    def path(self) -> Path | None:
        """The player's own file that a save goes to, once there is one."""
        path = self._work.path
        own = (
            path and path.suffix.lower() == ".toml" and shelf.is_own(self.document_type.kind, path)
        )
        return path if own else None

    @property
    def unsaved(self) -> bool:
        return self.value != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, value: T, run: Hashable = None) -> None:
        """Changes in a row with the same `run`, as of a drag or of typing, are one to undo."""
        if value == self.value:
            return
        if run is None or run != self._run:
            self._past.append(self.value)
        self._future.clear()
        self._become(value, run)

    def end_run(self) -> None:
        self._run = None
        self.flush()

    def flush(self) -> None:
        """Keep any changes that are not on the disk. `warning` then says whether that failed."""
        kept = self._work.kept
        if self.behind or self.warning or (kept and stamp_of(kept) is None):
            self.keep()

    def cancel_run(self) -> None:
        """Take back the run of changes that is in progress, leaving nothing to redo."""
        if self._run is not None:
            self._become(self._past.pop())

    def undo(self) -> None:
        if self._past:
            self._future.append(self.value)
            self._become(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.value)
            self._become(self._future.pop())

    def keep(self) -> None:
        """Put the unsaved changes where they outlive the program."""
        self.behind = False
        try:
            if self.unsaved:
                self._work = replace(self._work, kept=shelf.keep(self.document_type, self._work))
            elif self._work.kept:
                self._work.kept.unlink(missing_ok=True)
                self._work = replace(self._work, kept=None)
            self.warning = ""
        except (Refusal, OSError) as error:
            cause = getattr(error.__cause__ or error, "strerror", None) or error
            self.warning = f"Your changes are not being kept: {cause}."

    def save(self) -> Path:
        """A file that is not the player's own, or has changed meanwhile, is left as it is."""
        document_type, work, path = self.document_type, self._work, self.path
        value = work.value
        document_type.check(value)
        if not path or stamp_of(path) != work.stamp:
            value = document_type.renamed(value, shelf.free_name(document_type, value))
            path = new_path(document_type.kind, document_type.name(value))
        like = work.path if work.path and work.path.suffix.lower() == ".toml" else None
        document_type.write(value, path, like)
        self._work, self._saved = Work(value, path, stamp_of(path), work.kept), value
        self._become(value)
        return path

    def discard(self) -> None:
        """The changes go to the bin, from where they can still be had."""
        self.keep()
        if self._work.kept:
            with suppress(FileNotFoundError):
                shelf.delete(self._work.kept)
        self._work, self._saved, self.warning = replace(self._work, kept=None), self.value, ""

    def _become(self, value: T, run: Hashable = None) -> None:
        self._work, self._run = replace(self._work, value=value), run
        if run is None:
            self.keep()
        else:
            self.behind = True
