"""Writing a battle to its save as it is played, by adding a line for each change to its record."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import BinaryIO

from skirmish.errors import Refusal
from skirmish.storage.files.writing import retry_while_locked, write_bytes
from skirmish.storage.saves.library import new_save_path
from skirmish.storage.saves.reading import Save
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.schema import FORMAT
from skirmish.storage.saves.writing import SaveWriter

# A power cut loses what the system has only cached, but flushing it can take a whole frame.
_FLUSHER = ThreadPoolExecutor(1, "autosave")


class Autosave:
    """Appends to a save, or starts a new one if it has none or another window has changed it."""

    def __init__(self, save: Save | None = None) -> None:
        self.path: Path | None = save.path if save else None
        is_current = save and save.format == FORMAT
        self._writer = SaveWriter(save.record, save.line_count) if save and is_current else None
        self._valid_size = save.valid_size if save else 0  # the bytes up to the last whole line
        self._size = save.size if save else 0  # the size that we last saw or left the file at
        self._missing_newline = b"\n" if save and save.lacks_break else b""
        # The content of a new file that could not be written, kept for the next try.
        self._unwritten: tuple[SaveWriter, bytearray] | None = None

    def write(self, record: Record) -> str:
        """Bring the file up to date. Returns why that failed, or "".

        After a failure the file still opens, and the next call catches up.
        """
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

    def write_whole_next(self) -> None:
        """Have the next write replace the file, since lines that it holds have changed."""
        self._writer = self._unwritten = None

    def _start_file(self, record: Record) -> None:
        """Write the whole record, to a new file or over one that cannot be added to."""
        self._unwritten = self._unwritten or (SaveWriter(record), bytearray())
        writer, content = self._unwritten
        for line in writer.missing_lines(record):
            content += line
        path = self._file_to_replace() or new_save_path(record.settings.name)
        write_bytes(path, bytes(content))
        self.path, self._writer, self._unwritten = path, writer, None
        self._valid_size = self._size = len(content)
        self._missing_newline = b""

    def _file_to_replace(self) -> Path | None:
        """The opened save, if it must be written whole and nobody has changed it since."""
        path = None if self._writer else self.path
        unchanged = path and os.access(path, os.W_OK) and path.stat().st_size == self._size
        return path if unchanged else None

    def _append(self, record: Record) -> bool:
        """Add the missing lines. Returns False if the file is gone, read-only or has changed."""
        if not (self.path and self._writer):
            return False
        if not os.access(self.path, os.W_OK):  # deleted or read-only, but not merely locked
            return False
        file = retry_while_locked(partial(_open_to_append, self.path))
        try:
            return file.tell() == self._size and all(
                self._append_line(file, line) for line in self._writer.missing_lines(record)
            )
        finally:
            _FLUSHER.submit(_flush, file)

    def _append_line(self, file: BinaryIO, line: bytes) -> bool:
        """Write a line, over any that was cut short. Returns False if another window wrote."""
        if self._size != self._valid_size:
            self._size = file.truncate(self._valid_size)
        line = self._missing_newline + line
        while line:
            written = file.write(line)
            self._size += written
            line = line[written:]
        self._valid_size, self._missing_newline = self._size, b""
        # If another window wrote at the same instant, a reader takes the first of the two lines.
        return file.tell() == self._size


def _open_to_append(path: Path) -> BinaryIO:
    return open(path, "ab", buffering=0, opener=_open_existing)


def _open_existing(path: str, flags: int) -> int:
    """Open a file without creating it, since the player may have deleted the save."""
    return os.open(path, flags & ~os.O_CREAT)


def _flush(file: BinaryIO) -> None:
    with file:
        os.fsync(file.fileno())
