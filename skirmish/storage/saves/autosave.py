"""Keeping one file in step with a record, whatever the disk or another window does."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import BinaryIO

from skirmish.errors import Refusal
from skirmish.storage.files.writing import retry_while_locked, write_bytes
from skirmish.storage.saves.library import fresh_path
from skirmish.storage.saves.reading import Save
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.schema import FORMAT
from skirmish.storage.saves.writing import SaveWriter

# A flat battery loses what the system has only cached, but flushing it can take a whole frame.
_FLUSHER = ThreadPoolExecutor(1, "autosave")


class Autosave:
    """Appends to a save that it has opened, or starts a new one in the library."""

    def __init__(self, save: Save | None = None) -> None:
        self.path: Path | None = save.path if save else None
        current = save and save.format == FORMAT
        self._writer = SaveWriter(save.record, save.entries) if save and current else None
        self._whole = save.whole if save else 0  # the bytes up to the last whole line
        self._size = save.size if save else 0  # the bytes as we last knew them
        self._break = b"\n" if save and save.unended else b""
        self._draft: tuple[SaveWriter, bytearray] | None = None  # of a file that could not be made

    def write(self, record: Record) -> str:
        """Returns why it could not. The file then still opens, and the next call catches up."""
        try:
            if not self._append(record):
                self._start_file(record)
        except OSError as error:
            return error.strerror or str(error)
        except Refusal as refusal:
            return getattr(refusal.__cause__, "strerror", None) or str(refusal)
        except ValueError:
            return "it holds something that a save cannot"
        return ""

    def _start_file(self, record: Record) -> None:
        writer, content = self._draft = self._draft or (SaveWriter(record), bytearray())
        for line in writer.missing_lines(record):
            content += line
        path = self._file_to_upgrade() or fresh_path(record.settings.name)
        write_bytes(path, bytes(content))
        self.path, self._writer, self._draft = path, writer, None
        self._whole = self._size = len(content)
        self._break = b""

    def _file_to_upgrade(self) -> Path | None:
        """The opened save, if it is in an earlier format and nobody has changed it since."""
        path = None if self._writer else self.path
        unchanged = path and os.access(path, os.W_OK) and path.stat().st_size == self._size
        return path if unchanged else None

    def _append(self, record: Record) -> bool:
        """Returns False if the file is no longer ours alone, so that we leave it to the other."""
        if not (self.path and self._writer):
            return False
        if not os.access(self.path, os.W_OK):  # deleted or read-only, but not merely locked
            return False
        file = retry_while_locked(partial(_open_to_append, self.path))
        try:
            return file.tell() == self._size and all(
                self._add(file, line) for line in self._writer.missing_lines(record)
            )
        finally:
            _FLUSHER.submit(_flush, file)

    def _add(self, file: BinaryIO, line: bytes) -> bool:
        if self._size != self._whole:
            self._size = file.truncate(self._whole)
        line = self._break + line
        while line:
            written = file.write(line)
            self._size += written
            line = line[written:]
        self._whole, self._break = self._size, b""
        # If another window wrote at the same instant, a reader takes the first of the two lines.
        return file.tell() == self._size


def _open_to_append(path: Path) -> BinaryIO:
    return open(path, "ab", buffering=0, opener=_existing)


def _existing(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_CREAT)


def _flush(file: BinaryIO) -> None:
    with file:
        os.fsync(file.fileno())
