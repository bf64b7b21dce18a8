"""The guest, whose program keeps a copy of the battle and sends its player's intents."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from skirmish.errors import Refusal
from skirmish.link.client import Client
from skirmish.link.guest_army import has_played
from skirmish.link.guest_view import GUEST_ID_PREFIX
from skirmish.link.intents import Intent
from skirmish.link.invitation import Invitation, remember
from skirmish.link.limits import LIMITS, Limits
from skirmish.link.link import Link
from skirmish.link.linked_session import LinkedSession
from skirmish.link.messages import (
    FROM_HOST,
    Consent,
    FromHost,
    HasEnding,
    Hello,
    Notice,
    Question,
    Reply,
    Update,
    decode,
)
from skirmish.link.requests import request_for
from skirmish.link.seating import other_sides, seats_at_laptop
from skirmish.session.destination import Destination, begins_with
from skirmish.storage.saves import library
from skirmish.storage.saves.autosave import Autosave
from skirmish.storage.saves.decoding import RecordBuilder
from skirmish.storage.saves.reading import read_line
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.seen import mark_seen
from skirmish.storage.where import Where
from skirmish.tabletop.seats import HUMAN

_SOURCE = "The host's battle"


class NoReply(Refusal):
    """The host has not replied to a request. It may still carry it out."""


class Guest(Link):
    def __init__(
        self,
        invitation: Invitation,
        player: str = HUMAN,
        limits: Limits = LIMITS,
        *,
        waits_for_host: bool = False,
    ) -> None:
        """Begin to call the host. `session` is set once its battle has come."""
        super().__init__(invitation, limits)
        self.failure = ""  # why it has stopped calling, if it has
        self._player, self._waits_for_host = player, waits_for_host
        self._builder = RecordBuilder(Path(_SOURCE))
        self._numbers = count(1)
        self._awaited: int | None = None  # the number of the request that has no reply yet
        self._reply: Reply | None = None
        self._is_waiting = False
        self.open()

    @property
    def is_idle(self) -> bool:
        """Whether a request can be sent."""
        return self.is_connected and self._awaited is None

    def request(self, intent: Intent, actor: int | None = None) -> None:
        if not (self.session and self.is_idle):
            cause = "The host has not replied yet" if self.is_connected else "The link is down"
            raise NoReply(self.failure or f"{cause}. Wait a moment.")
        try:
            request = request_for(intent, actor, self.session, next(self._numbers))
        except ValidationError:
            raise Refusal("That has a number or a text that is too large to send") from None
        self._awaited, self._reply = request.number, None
        self._send(request)
        if not (reply := self._wait_for_reply()):
            raise NoReply("The host has not replied yet")
        if reply.refusal:
            raise Refusal(reply.refusal)

    def give_consent(self, given: bool) -> None:
        if question := self.question:
            self.question = None
            self._send(Consent(question=question.number, given=given))

    def _wait_for_reply(self) -> Reply | None:
        deadline, self._is_waiting = time.monotonic() + self.limits.reply_seconds, True
        try:
            while self._awaited and (left := deadline - time.monotonic()) > 0:
                self.poll(left)
        finally:
            self._is_waiting = False
        return self._reply

    def _new_endpoint(self, on_event: Callable[[], object]) -> Client:
        self.failure, waits = "", self._waits_for_host or self.session is not None
        return Client(self.invitation, self.limits, on_event, waits_for_host=waits)

    def _on_connected(self) -> None:
        self._send(Hello(player=self._player if ":" not in self._player else "bot"))

    def _on_failure(self, reason: str) -> None:
        self.failure = reason
        self.close()

    def _disconnect(self) -> None:
        was_connected, self._awaited = self.is_connected, None
        super()._disconnect()
        if was_connected and self.session and self.session.outcome:
            self.close()  # the host has stopped listening

    def _on_message(self, data: bytes | None) -> None:
        try:
            self._handle(decode(FROM_HOST, data or b""))
        except ValueError:
            self._on_failure("The host has sent something that this program does not understand")
        except Refusal as refusal:
            self._on_failure(str(refusal))

    def _handle(self, message: FromHost) -> None:
        match message:
            case Update():
                self._update(message)
            case Reply():
                # A message that the host could not read has the number 0.
                if message.request in (0, self._awaited):
                    self._awaited, self._reply = None, message
                    if message.refusal and not self._is_waiting:
                        self.notices.append(message.refusal)
            case Question():
                self.question = message if message.text else None
            case Notice():
                self.notices.append(message.text)
            case _:
                self._take(message)

    def _update(self, update: Update) -> None:
        if update.whole:
            self._builder = RecordBuilder(Path(_SOURCE))
        for line in update.lines:
            read_line(self._builder, line.encode(), Where(_SOURCE))
        record = self._own_copy(self._builder.finish(), update.sides)
        if self.session and self._goes_on(self.session.record, record):
            if update.whole:  # other pieces may be hidden now, so the earlier lines may differ
                self.session.saver.write_whole_next()
                self.session.rewinds += self.session.game.is_free
            self.session.follow(record)
        else:
            self.session = self._new_session(record)
        self.is_connected = True
        if record.outcome:
            self._send(HasEnding())

    def _goes_on(self, own: Record, latest: Record) -> bool:
        """Whether the host's record may replace this one. A host may resume an older save."""
        has_all = self.is_connected or begins_with(latest.played, own.played)
        return has_all and _is_same_battle(own, latest)

    def _own_copy(self, record: Record, sides: frozenset[int]) -> Record:
        """The host's record with this laptop's seats. Its seed is one of this laptop's own."""
        if not record.id.startswith(GUEST_ID_PREFIX) or max(sides) >= len(record.scenario.sides):
            raise ValueError("it is no guest's copy")
        host_player = record.settings.players[min(other_sides(record, sides))]
        seats = seats_at_laptop(record, sides, self._player, host_player)
        return replace(
            record,
            settings=replace(record.settings, seats=seats, kept=False),
            actions=record.actions.copy(),
        )

    def _new_session(self, record: Record) -> LinkedSession:
        """A session that is saved in this battle's earlier save, if that would lose nothing."""
        session = LinkedSession(record, self)
        saves = library.autosaves_of(record.id)
        earlier = next((each for each in saves if _replaces(record, each.record)), None)
        (autosave := Autosave(earlier)).write_whole_next()
        session.saver.resume(Destination(autosave, write_now=True), record, bot_to_play=False)
        mark_seen(record, record.played)
        remember(record.id, self.invitation)
        return session


def _is_same_battle(one: Record, other: Record) -> bool:
    return (one.id, one.actions[0].time) == (other.id, other.actions[0].time)


def _replaces(new: Record, old: Record) -> bool:
    """Whether a record has all of an older one, or that has nothing that was played here."""
    own_sides = [side for side, seat in enumerate(old.settings.seats) if seat.kind != "guest"]
    is_unplayed = not any(has_played(old, side) for side in own_sides)
    return begins_with(new.played, old.played) or (is_unplayed and not _is_same_battle(new, old))
