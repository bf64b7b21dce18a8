"""Reading a save. No rule runs here, and the file is never changed."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import from_json

from skirmish.errors import Refusal
from skirmish.storage.error_messages import refusal_for
from skirmish.storage.files.reading import MEGABYTE
from skirmish.storage.saves.checksums import has_checksum
from skirmish.storage.saves.decoding import RecordBuilder
from skirmish.storage.saves.migration import upgrade_format_1
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.schema import (
    FORMAT,
    MAGIC,
)
from skirmish.storage.where import Where
from skirmish.tasks import Task, complete

SUFFIX = ".skirmish"
MAX_SAVE_BYTES = 100 * MEGABYTE

_HEADER_START = re.compile(
    rb'(?:%s)?\s*\{\s*"file"\s*:\s*"%s"\s*,\s*"format"\s*:\s*(\d{1,9})\b'
    % (codecs.BOM_UTF8, MAGIC.encode())
)
# Control characters as JSON spells them. An escaped backslash is matched so as to be stepped over.
_CONTROL = re.compile(rb"\\(?:\\|u00(?:[0189][0-9a-fA-F]|7[fF])|[bfr])|\x7f|\xc2[\x80-\x9f]")


@dataclass(frozen=True, slots=True)
class Save:
    """A save as it was read, with what an `Autosave` needs in order to add to its file."""

    path: Path
    record: Record
    format: int  # of the file on the disk
    line_count: int
    valid_size: int  # the bytes up to the end of the last whole line
    size: int
    lacks_break: bool  # whether the last whole line has no line break
    notice: str  # for the player, if it was cut short


def is_save(path: Path) -> bool:
    """Whether a file is named as a save, or begins as one of any version does."""
    try:
        return path.suffix.lower() == SUFFIX or _format_of(path) is not None
    except OSError:
        return False


def read_save(path: Path) -> Save:
    """Read a save, or raise a `Refusal` that names the file and the cause."""
    return complete(reading_save(path))


def reading_save(path: Path) -> Task[Save]:
    """`read_save` as a task. A save of less than a megabyte is read without a pause."""
    version, data = _contents(path)
    builder = RecordBuilder(path)
    valid_size, notice = 0, ""
    for number, line in enumerate(data.splitlines(keepends=True), start=1):
        text = line.removeprefix(codecs.BOM_UTF8).strip()
        if text and has_checksum(text):
            read_line(builder, text, Where(str(path)).at(f"line {number}"), version)
        elif text:
            # Only a write that was interrupted leaves a bad line with nothing after it.
            if data[valid_size + len(line) :].strip(b"\0\r\n\t "):
                raise _damaged(Where(str(path)).at(f"line {number}"), "its checksum is wrong")
            notice = f"{path.name} was cut short, so it opens at its last whole action"
            break
        valid_size += len(line)
        if valid_size > MEGABYTE:
            yield valid_size / len(data)
    lacks_break = data[valid_size - 1 : valid_size] != b"\n"
    sizes = builder.line_count, valid_size, len(data)
    return Save(path, builder.finish(), version, *sizes, lacks_break, notice)


def read_line(builder: RecordBuilder, text: bytes, where: Where, version: int = FORMAT) -> None:
    """Add a line of a save to a record, or raise a `Refusal`."""
    try:
        line = from_json(without_controls(text))
        if version == 1:
            upgrade_format_1(line)
        builder.add_line(line)
    except ValidationError as error:
        raise _damaged(where, refusal_for(error, line, Where(""))) from error
    except ValueError as error:
        raise _damaged(where, error) from error


def _format_of(path: Path) -> int | None:
    """The format number at the start of a file, or None if it does not begin as a save."""
    if not path.is_file():  # reading a pipe would never end
        return None
    with path.open("rb") as file:
        found = _HEADER_START.match(file.read(200))
    return int(found[1]) if found else None


def _contents(path: Path) -> tuple[int, bytes]:
    """The format number and the bytes of a save that this version can read."""
    try:
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise Refusal(f"{path}: a save can be at most {MAX_SAVE_BYTES // MEGABYTE} MB")
        version = _format_of(path)
        if version is None:
            raise Refusal(f"{path}: this is not a saved battle")
        if version > FORMAT:
            raise Refusal(
                f"{path}: saved by a newer version of Skirmish Table (format {version}; "
                f"this one reads {FORMAT}). Upgrade to open it."
            )
        return version, path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from error


def without_controls(line: bytes) -> bytes:
    """A line with spaces for its control characters, which could harm a terminal or a font."""
    return _CONTROL.sub(lambda found: found[0] if found[0] == rb"\\" else b" ", line)


def _damaged(where: Where, cause: object) -> Refusal:
    return where.refusal(f"the save is damaged ({cause})")
