"""Saving a battle as it is played, along with what has been seen of it and its result."""

from pathlib import Path

from skirmish.session.destination import Destination, begins_with
from skirmish.storage.saves.autosave import Autosave
from skirmish.storage.saves.record import Action, Record
from skirmish.storage.saves.results import add_result
from skirmish.storage.saves.seen import mark_seen


class Saver:
    """Decides when a record is written, and to which file. It writes nothing until started."""

    def __init__(self, record: Record) -> None:
        self.warning = ""  # why the last write failed, if it did
        self._record = record
        self._autosave: Autosave | None = None
        self._waits_for_person = False

    @property
    def path(self) -> Path | None:
        """The autosave's file, once there is one."""
        return self._autosave.path if self._autosave else None

    @property
    def is_enabled(self) -> bool:
        """Whether the battle is saved as it is played, or will be. A lesson is not."""
        return self._waits_for_person or self._autosave is not None

    def start(self) -> None:
        """Save the battle in a new file, from now on."""
        self._autosave = Autosave()
        mark_seen(self._record, self._record.actions)
        self.save()

    def start_once_played(self) -> None:
        """Start when a person first acts, so that a battle that is only looked at is not kept."""
        self._waits_for_person = True

    def resume(self, destination: Destination, stored: Record, *, bot_to_play: bool) -> None:
        """Go on saving an opened battle, which its file held as `stored`.

        It goes on in a copy if resuming has replaced stored actions, or if a bot is about to.
        """
        record, self._autosave = self._record, destination.autosave
        if destination.write_now:
            self._write(stored)
        intact = record.done >= stored.done and begins_with(record.actions, stored.actions)
        if not intact or (bot_to_play and record.done < len(record.actions)):
            self._autosave = Autosave()

    def note_action(self) -> None:
        """Note that the last action has been shown here, and any result that it brought."""
        self._note(self._record.actions[-1:])

    def note_person_acted(self) -> None:
        """Start the autosave, if it was waiting for a person."""
        if self._waits_for_person:
            self._waits_for_person, self._autosave = False, Autosave()
            self._note(self._record.actions)

    def write_whole_next(self) -> None:
        """Have the next save replace the file, since the record has changed from its start."""
        if self._autosave:
            self._autosave.write_whole_next()

    def save(self) -> None:
        """Bring the file up to date. If that fails, `warning` says why."""
        self._write(self._record)

    def _write(self, record: Record) -> None:
        cause = self._autosave.write(record) if self._autosave else ""
        if self.warning and not cause:  # these notes failed along with the save
            self._note(self._record.actions)
        self.warning = cause and f"The battle is not being saved: {cause}."

    def _note(self, actions: list[Action]) -> None:
        if self._autosave:
            mark_seen(self._record, actions)
            add_result(self._record)
