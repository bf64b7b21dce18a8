"""Finding a file by path or by name, and reading it within the size limit."""

import re
import tomllib
from pathlib import Path

from skirmish.storage.files.cache import depend_on
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where

MEGABYTE = 1024 * 1024
LARGEST_FILE = 2 * MEGABYTE  # apart from the pictures that it embeds
LARGEST_WITH_PICTURES = 20 * MEGABYTE
DATA_URL_PREFIX = "data:image/"  # begins a picture that is embedded in a file
_DATA_URL = re.compile(DATA_URL_PREFIX + r"[a-z]+;base64,[A-Za-z0-9+/=]*")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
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
    """The limit that the text of a file is over, or nothing if it is within both."""
    if len(_DATA_URL.sub(DATA_URL_PREFIX, text).encode()) > LARGEST_FILE:
        return f"over the limit of {LARGEST_FILE // MEGABYTE} MB"
    if len(text.encode()) > LARGEST_WITH_PICTURES:
        return f"over the limit of {LARGEST_WITH_PICTURES // MEGABYTE} MB"
    return ""


def read_text(path: Path) -> str:
    limit = LARGEST_WITH_PICTURES if path.suffix.lower() == ".toml" else LARGEST_FILE
    try:
        text = read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        where = Where(str(path)).at(f"line {line}")
        raise where.refusal("this is not UTF-8 text; save the file as UTF-8") from error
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
