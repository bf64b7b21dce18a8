"""Choosing the file in which an opened save goes on."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from skirmish.storage.files.finding import is_bundled
from skirmish.storage.saves import library
from skirmish.storage.saves.autosave import Autosave
from skirmish.storage.saves.reading import Save
from skirmish.storage.saves.record import Action, Record


class Destination(NamedTuple):
    """The file in which an opened save goes on, with anything to tell the player about it."""

    autosave: Autosave
    write_now: bool = False  # the save has moves that the player's library lacks
    notice: str = ""


def destination_of(save: Save, autosaves: Iterable[Save]) -> Destination:
    """Where a save goes on. Only the player's own `autosaves` of that battle are ever added to.

    A save that continues one of the player's own takes that one's name.
    """
    record = save.record
    if library.is_own_save(save.path):
        return Destination(Autosave(None if record.settings.kept else save))
    further: Save | None = None
    for own in autosaves:
        if _continues(record, own.record):
            record.settings = replace(record.settings, name=own.record.settings.name)
            return Destination(Autosave(own), write_now=True)
        if begins_with(own.record.actions, record.played):
            further = further or own
    if further:
        notice = (
            "Your own save of this battle goes further than this file, and stays as it is. "
            "Playing on from here starts a copy."
        )
        return Destination(Autosave(), notice=notice)
    has_person = bool(record.settings.people)
    return Destination(Autosave(), write_now=has_person and not is_bundled(save.path))


def _continues(theirs: Record, ours: Record) -> bool:
    """Whether playing on from their copy would keep every action of ours, even an undone one."""
    same = theirs.done == ours.done and begins_with(theirs.actions, ours.actions)
    is_intact = theirs.scenario == ours.scenario and theirs.shared_with(ours) == ours.done
    return is_intact and (same or begins_with(theirs.played, ours.actions))


def begins_with(actions: list[Action], start: list[Action]) -> bool:
    """Whether a list of actions begins with the actions of another."""
    return [each.time for each in actions[: len(start)]] == [each.time for each in start]
