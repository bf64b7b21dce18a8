"""The small files in which the program keeps its own state, in the player's data folder.

None of them is needed to play, so one that is missing or damaged counts as empty.
"""

from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from skirmish.folders import home
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.validation import adapter

T = TypeVar("T")


def read_json(name: str, value_type: type[T]) -> T:
    """The value in a JSON file of the data folder, or an empty value if it cannot be read."""
    try:
        return adapter(value_type).validate_json((home() / name).read_bytes())
    except (OSError, ValidationError):
        return value_type()


def write_json(name: str, value_type: type[T], value: T) -> None:
    """Replace a JSON file of the data folder, or raise a `Refusal`."""
    write_bytes(home() / name, adapter(value_type).dump_json(value, indent=2))


def read_lines(name: str) -> list[str]:
    """The lines of a text file in the data folder."""
    try:
        return (home() / name).read_text("utf-8", errors="replace").split("\n")
    except OSError:
        return []


def append_lines(name: str, lines: list[str]) -> None:
    """Add lines to a text file in the data folder, if the disk allows it."""
    path = home() / name
    with suppress(OSError):  # a full disk fails the autosave too, which warns the player
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            # The break comes first, so that a line that was cut short spoils no other.
            file.write("".join(f"\n{line}" for line in lines))
