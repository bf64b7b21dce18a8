"""A document that is being edited. It has undo, and its changes reach the disk before a save."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

from skirmish.errors import Refusal
from skirmish.storage.files.cache import stamp_of
from skirmish.storage.files.writing import new_path
from skirmish.ui.editors import files
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.files import Document

T = TypeVar("T")


class Draft(Generic[T]):
    def __init__(
        self, document_type: DocumentType[T], document: Document[T], *, unsaved: bool = False
    ) -> None:
        """A document that starts out `unsaved`, such as an import, is written at once."""
        self.document_type, self._document = document_type, document
        self.warning = ""  # why the changes could not be written
        self.needs_writing = False  # whether a run of changes has yet to be written
        self._saved = None if unsaved or document.draft_path else document.value
        self._undo_values: list[T] = []
        self._redo_values: list[T] = []
        self._run: Hashable = None
        if unsaved:
            self.write_draft()

    @property
    def value(self) -> T:
        return self._document.value

    @property
    def source(self) -> Path | None:
        """The file that the document came from or was last saved to, in any folder."""
        return self._document.path

    @property
    def _toml_source(self) -> Path | None:
        return self.source if self.source and self.source.suffix.lower() == ".toml" else None

    @property
    def path(self) -> Path | None:
        """The player's own file that a save goes to, if there is one yet."""
        path = self._toml_source
        return path if path and files.is_own(self.document_type.kind, path) else None

    @property
    def unsaved(self) -> bool:
        return self.value != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_values)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo_values)

    def change(self, value: T, run: Hashable = None) -> None:
        """Set the value. Changes in a row with the same `run`, as in a drag, are undone as one."""
        if value == self.value:
            return
        if run is None or run != self._run:
            self._undo_values.append(self.value)
        self._redo_values.clear()
        self._set_value(value, run)

    def end_run(self) -> None:
        self._run = None
        self.flush()

    def flush(self) -> None:
        """Write any changes that are not on the disk. If that fails, `warning` says why."""
        draft_path = self._document.draft_path
        if self.needs_writing or self.warning or (draft_path and stamp_of(draft_path) is None):
            self.write_draft()

    def cancel_run(self) -> None:
        """Take back the run of changes that is in progress, leaving nothing to redo."""
        if self._run is not None:
            self._set_value(self._undo_values.pop())

    def undo(self) -> None:
        if self._undo_values:
            self._redo_values.append(self.value)
            self._set_value(self._undo_values.pop())

    def redo(self) -> None:
        if self._redo_values:
            self._undo_values.append(self.value)
            self._set_value(self._redo_values.pop())

    def write_draft(self) -> None:
        """Write the unsaved changes to a draft file, or remove the draft if there are none."""
        self.needs_writing = False
        try:
            if self.unsaved:
                draft_path = files.write_draft(self.document_type, self._document)
                self._document = replace(self._document, draft_path=draft_path)
            elif self._document.draft_path:
                self._document.draft_path.unlink(missing_ok=True)
                self._document = replace(self._document, draft_path=None)
            self.warning = ""
        except (Refusal, OSError) as error:
            cause = getattr(error.__cause__ or error, "strerror", None) or error
            self.warning = f"Your changes are not being kept: {cause}."

    def save(self) -> Path:
        """Save and return the path. A file that is not the player's, or has changed, is copied."""
        document_type, document, path = self.document_type, self._document, self.path
        value = document.value
        document_type.check(value)
        if not path or stamp_of(path) != document.stamp:
            value = document_type.renamed(value, files.unused_document_name(document_type, value))
            path = new_path(document_type.kind, document_type.name(value))
        document_type.write(value, path, like=self._toml_source)
        self._document, self._saved = replace(document, path=path, stamp=stamp_of(path)), value
        self._set_value(value)
        return path

    def discard(self) -> None:
        """Move the unsaved changes to the bin, from where they can be restored."""
        self.write_draft()
        if self._document.draft_path:
            with suppress(FileNotFoundError):
                files.delete(self._document.draft_path)
        self._document = replace(self._document, draft_path=None)
        self._saved, self.warning = self.value, ""

    def _set_value(self, value: T, run: Hashable = None) -> None:
        self._document, self._run = replace(self._document, value=value), run
        if run is None:
            self.write_draft()
        else:
            self.needs_writing = True


def open_editor(
    document_type: DocumentType[T], document: Document[T], *, unsaved: bool = False
) -> None:
    document_type.app.push(document_type.editor(Draft(document_type, document, unsaved=unsaved)))
