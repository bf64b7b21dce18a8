"""Reading a file as bytes, text or TOML, within the limits on its size."""

import re
import tomllib
from pathlib import Path

from skirmish.storage.files.cache import depend_on
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE  # apart from the pictures that it embeds
MAX_BYTES_WITH_PICTURES = 20 * MEGABYTE
DATA_URL_PREFIX = "data:image/"  # begins a picture that is embedded in a file
_DATA_URL = re.compile(DATA_URL_PREFIX + r"[a-z]+;base64,[A-Za-z0-9+/=]*")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    depend_on(path)
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise Where(str(path)).refusal(f"cannot be read: {error.strerror}") from error
    if len(content) > limit:
        raise Where(str(path)).refusal(f"the file is over the limit of {limit // MEGABYTE} MB")
    return content


def size_problem(text: str) -> str:
    """The limit that the text of a file is over, or "" if it is within both."""
    if len(_DATA_URL.sub(DATA_URL_PREFIX, text).encode()) > MAX_BYTES:
        return f"over the limit of {MAX_BYTES // MEGABYTE} MB"
    if len(text.encode()) > MAX_BYTES_WITH_PICTURES:
        return f"over the limit of {MAX_BYTES_WITH_PICTURES // MEGABYTE} MB"
    return ""


def decoded(content: bytes, where: Where) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = "this is not UTF-8 text; save the file as UTF-8"
        raise where.at(f"line {line}").refusal(cause) from error


def read_text(path: Path) -> str:
    limit = MAX_BYTES_WITH_PICTURES if path.suffix.lower() == ".toml" else MAX_BYTES
    text = decoded(read_bytes(path, limit), Where(str(path)))
    if problem := size_problem(text):
        raise Where(str(path)).refusal(f"the file is {problem}")
    return text


def read_toml(path: Path) -> TomlTable:
    text, where = read_text(path), Where(str(path))
    if not text.strip():
        raise where.refusal("the file is empty")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise where.refusal(f"this is not valid TOML: {error}"[:200]) from error
    except RecursionError as error:
        raise where.refusal("its brackets are nested too deeply") from error
