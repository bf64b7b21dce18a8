"""Matching a save from elsewhere, such as a friend's move, with the player's own copies of it."""

import json
from collections.abc import Iterator
from contextlib import suppress

from skirmish.errors import Refusal
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import Save, read_save
from skirmish.storage.saves.record import Action, Record

_ID_WITHIN = 400  # a save has its id within this many bytes of its start


def own_copies(record: Record) -> Iterator[Save]:
    """The player's autosaves of the same battle, latest first."""
    wanted = json.dumps(record.id, ensure_ascii=False).encode()
    for path, _, _ in library.stamps_in(library.folder()):
        with suppress(OSError, Refusal):
            with path.open("rb", buffering=0) as file:
                if wanted not in file.read(_ID_WITHIN):
                    continue
            save = read_save(path)
            if save.record.id == record.id and not save.record.settings.kept:
                yield save


def continues(theirs: Record, ours: Record) -> bool:
    """Whether playing on from their copy would keep every action of ours, even an undone one."""
    same = theirs.done == ours.done and begins_with(theirs.actions, ours.actions)
    return same or begins_with(theirs.played, ours.actions)


def begins_with(actions: list[Action], start: list[Action]) -> bool:
    """Whether a list of actions begins with the actions of another."""
    return [each.time for each in actions[: len(start)]] == [each.time for each in start]
