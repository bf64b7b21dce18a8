"""The session at either of two laptops."""

from collections.abc import Iterable
from typing import Protocol

from skirmish.engine.answers import Answer
from skirmish.errors import Refusal
from skirmish.link.intents import Intent, Undo
from skirmish.session.resuming import restore
from skirmish.session.session import Session
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.seen import mark_seen
from skirmish.tabletop.commands import Command
from skirmish.tabletop.seats import Seat


class Requester(Protocol):
    def request(self, intent: Intent, actor: int | None = None) -> None:
        """Have the host carry out an intent or ask for consent to it, or raise a `Refusal`."""


class LinkedSession(Session):
    """A session that turns each change into a request to its link."""

    is_linked = True

    def __init__(self, record: Record, link: Requester) -> None:
        super().__init__(record)
        self.link = link
        self.rewinds = 0  # how often the journal has changed other than by growing

    def answer(self, answer: Answer, actor: int | None = None) -> None:
        self.link.request(answer)

    def apply(self, command: Command, actor: int | None = None) -> None:
        self.link.request(command, actor)

    def undo(self) -> bool:
        """Ask the other player for an undo. Returns False, since nothing has changed yet."""
        if self.can_undo:
            self.link.request(Undo())
        return False

    def redo(self) -> bool:
        """Ask the other player for a redo. Returns False, since nothing has changed yet."""
        if self.can_redo:
            self.link.request(Undo(redo=True))
        return False

    def set_seats(self, seats: Iterable[Seat]) -> None:
        raise Refusal("The players and their dice cannot change during play on two laptops")

    def try_again(self, seed: int | None = None) -> Session:
        raise Refusal("A battle cannot be tried again during play on two laptops")

    # At the host

    def carry_out(self, intent: Answer | Command | Undo, actor: int | None) -> None:
        """Make a change that has been permitted, with all the checks of a click."""
        if isinstance(intent, Undo):
            self.rewinds += 1
            super().redo() if intent.redo else super().undo()
        elif isinstance(intent, Command):
            super().apply(intent, actor)
        else:
            super().answer(intent, actor)

    def describe(self, undo: Undo) -> str:
        """What an undo or a redo would do, in words that give away no hidden piece and no die."""
        if undo.redo and self.can_redo:
            return "Redo what was last undone"
        if undo.redo or not (action := self._history.last_undoable()):
            raise Refusal(f"There is nothing to {'redo' if undo.redo else 'undo'}")
        who = "the referee" if action.side is None else self.battle.side_name(action.side)
        return f"Undo the last action of {who}"

    def seat(self, seats: Iterable[Seat]) -> None:
        super().set_seats(seats)

    # At the guest

    def follow(self, latest: Record) -> None:
        """Take the position of the host's record, and save it."""
        record = self.record
        seen = {action.time for action in record.played}
        self.rewinds += not seen <= {action.time for action in latest.played}
        record.scenario, record.settings = latest.scenario, latest.settings
        record.actions, record.done = latest.actions.copy(), latest.done
        self.match.real_dice = self.real_dice
        if not restore(self.match, record):
            raise Refusal("The two laptops do not agree on the battle")
        self._changed()
        mark_seen(record, [action for action in record.played if action.time not in seen])
