"""Which actions of each battle have been shown on this computer."""

import hashlib

from skirmish.storage.files.data_folder import append_lines, read_lines
from skirmish.storage.saves.record import Action, Record


def mark_seen(record: Record, actions: list[Action]) -> None:
    """Remember that some actions of a battle have been shown."""
    append_lines(_file_of(record), [str(action.time) for action in actions])


def first_unseen(record: Record) -> int | None:
    """The number of the first action that has not been shown on this computer."""
    seen = set(read_lines(_file_of(record)))
    unseen = (number for number, each in enumerate(record.played) if str(each.time) not in seen)
    return next(unseen, None)


def _file_of(record: Record) -> str:
    # The id comes from a file, so it is not fit to be a path.
    return "seen/" + hashlib.sha256(record.id.encode()).hexdigest()[:16]
