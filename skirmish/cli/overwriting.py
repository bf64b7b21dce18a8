"""Which existing files a command may replace: only those that hold its own kind of output."""

import re
import zlib
from collections.abc import Callable
from pathlib import Path

from skirmish.cli.output import note
from skirmish.errors import Refusal
from skirmish.storage.files.writing import write_bytes

# Whether a file's content is output of the kind that is about to be written.
IsOutput = Callable[[bytes], bool]

_MAX_READ = 32 * 1024 * 1024  # bytes
_CHECKSUM = b"# skirmish balance may replace this file until you edit it (%08x).\n"


def check_output(path: Path, is_output: IsOutput, advice: str = "choose another name") -> None:
    """Refuse a path that holds a player's file. Every command calls this before it writes."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        content = file.read(_MAX_READ)
    if content and not is_output(content):
        raise Refusal(f"{path}: this would replace a file of yours; {advice}")


def write_export(path: Path, content: bytes, pictures: dict[Path, bytes], *, force: bool) -> None:
    """Write what `--export` asks for, and the pictures that it names."""
    if not force:  # players edit what they export, so any difference may be their work
        check_output(path, lambda old: old == content, "choose another name, or add --force")
    for file, written in (*pictures.items(), (path, content)):
        write_bytes(file, written)
    note(f"Wrote {path}")


def is_picture(content: bytes) -> bool:
    return content.startswith(b"\x89PNG") and b"tEXtSoftware\0Skirmish Table" in content


def is_printout(content: bytes) -> bool:
    # A PDF reader saves notes by adding a second ending to the file.
    return b"/Creator (Skirmish Table)" in content and content.count(b"%%EOF") == 1


def is_battle_report(content: bytes) -> bool:
    return _is_report(content, b"a battle report")


def is_balance_report(content: bytes) -> bool:
    return _is_report(content, b"a balance report")


def _is_report(content: bytes, kind: bytes) -> bool:
    return bool(re.match(rb"<!doctype html>\n(.*\n){4}<title>[^<]*: %s</title>" % kind, content))


def with_checksum(content: bytes) -> bytes:
    """TOML content under a comment whose checksum shows later whether a player has edited it."""
    return _CHECKSUM % zlib.crc32(content) + content


def is_unedited(content: bytes) -> bool:
    """Whether a file is still as `with_checksum` made it."""
    return content == with_checksum(content.partition(b"\n")[2])
