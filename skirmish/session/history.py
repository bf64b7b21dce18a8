"""A match and its record, kept in step, so that every action can be undone and redone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from skirmish.engine.match import Match
from skirmish.errors import Refusal
from skirmish.session.resuming import restart_from_checkpoint, restore, restore_first
from skirmish.storage.saves.record import Action, ActionKind, Bookmark, Record
from skirmish.tabletop.commands import Command

_EARLIER_RULES = "That part of the battle was played under earlier rules"


class History:
    """Records the actions in a match, and moves the match back and forth among them.

    A stop is a position at which undo and redo halt, given as the number of actions done.
    """

    def __init__(self, match: Match, record: Record, notify: Callable[[str], None]) -> None:
        """Bring a new match to the record's position. `notify` takes notices for the player."""
        self._match, self._record, self._notify = match, record, notify
        if record.actions:
            self._resume()
        else:
            record.add(Bookmark().action_since(match, "rolls"))

    def perform(
        self,
        change: Callable[[], None],
        kind: ActionKind,
        side: int | None = None,
        command: Command | None = None,
    ) -> None:
        """Change the match, and record that as one action. If the change raises, none is made."""
        match, bookmark = self._match, Bookmark.of(self._match)
        try:
            change()
        except Exception as error:
            if not isinstance(error, Refusal) or Bookmark.of(match) != bookmark:
                self.reload()  # a fault in the rules must not cost the battle
            raise
        match.shorten_position()
        player = "" if side is None else self._record.settings.players[side]
        action = bookmark.action_since(match, kind, side, player)
        self._record.add(replace(action, command=command))

    def reload(self) -> None:
        """Build the match afresh from the record."""
        restore(self._match, self._record)

    @property
    def can_undo(self) -> bool:
        return any(self._earlier_stops())

    @property
    def can_redo(self) -> bool:
        return self._record.done < len(self._record.actions)

    def undo(self) -> bool:
        """Go back to the last stop. Returns whether the position changed."""
        return self._go_to_first(self._earlier_stops())

    def redo(self) -> bool:
        """Go on to the next stop, or to the end. Returns whether the position changed."""
        end = len(self._record.actions)
        later = range(self._record.done + 1, end + 1)
        return self._go_to_first(each for each in later if each == end or self.is_stop(each))

    def is_stop(self, number: int) -> bool:
        """Whether undo and redo halt before an action, which they do if it is a person's to do."""
        action, settings = self._record.actions[number], self._record.settings
        if action.kind in ("rolls", "waiver"):
            return False
        if action.kind == "die":
            return action.side in settings.real_dice
        if action.side is None or not settings.people:
            return True
        return settings.seats[action.side].kind in ("person", "guest")

    def last_undoable(self) -> Action | None:
        """The earliest of the actions that an undo would take back."""
        return next((self._record.actions[each] for each in self._earlier_stops()), None)

    def _earlier_stops(self) -> Iterator[int]:
        first = max(1, self._record.settings.sent)
        return filter(self.is_stop, reversed(range(first, self._record.done)))

    def _go_to_first(self, stops: Iterable[int]) -> bool:
        """Go to the first stop that these rules can play on from. No action is lost."""
        stops = iter(stops)
        if (nearest := next(stops, None)) is None:
            return False
        if not restore_first(self._match, self._record, chain([nearest], stops)):
            self.reload()
            self._notify(f"{_EARLIER_RULES}, so it cannot be played again. Replay shows it.")
            return False
        if self._record.done != nearest:
            self._notify(f"{_EARLIER_RULES}, so it is passed over")
        return True

    def _resume(self) -> None:
        """Bring the match to the record's position, or as near before it as these rules allow."""
        match, record = self._match, self._record
        if restore(match, record):
            return
        # An undo keeps the actions that are still to be redone, and a restart does not.
        if not (self.can_redo and restore_first(match, record, self._earlier_stops())):
            restart_from_checkpoint(match, record)
        self._notify(
            "This version's rules do not allow the last actions of this battle, so it resumes "
            f"a little earlier, in turn {max(1, match.battle.turn)}. Your save keeps them."
        )
