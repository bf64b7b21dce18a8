"""The host, whose program has the battle and decides on every intent of both players."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.link.guest_army import problems_of, scenario_with_army
from skirmish.link.guest_view import GuestView
from skirmish.link.intents import Intent
from skirmish.link.invitation import Invitation, remember
from skirmish.link.limits import LIMITS, Limits
from skirmish.link.link import Link
from skirmish.link.linked_session import LinkedSession
from skirmish.link.messages import (
    FROM_GUEST,
    AnyRequest,
    Consent,
    FromGuest,
    Gesture,
    HasEnding,
    Hello,
    Notice,
    Question,
    Reply,
    Request,
    Shared,
    Update,
    decode,
)
from skirmish.link.permissions import check_intent
from skirmish.link.requests import intent_of
from skirmish.link.seating import other_sides, seats_at_laptop
from skirmish.link.server import Server
from skirmish.session.session import Session
from skirmish.storage.files.reading import MEGABYTE
from skirmish.tabletop.aids.editing import PutAid
from skirmish.tabletop.armies import Army
from skirmish.tabletop.commands import Command
from skirmish.tabletop.seats import HUMAN

_NOT_UNDERSTOOD = "The host does not understand that"
_SEED_BITS = 128
_GUESSABLE = 2**64  # a smaller seed could be found by trying each against the dice so far


class _Proposal(NamedTuple):
    """A change that waits for consent."""

    question: Question
    from_guest: bool
    change: Callable[[], None]
    version: int  # of the session; any change to that withdraws it


class Host(Link):
    session: LinkedSession

    def __init__(
        self,
        session: Session,
        invitation: Invitation,
        guest_sides: Collection[int],
        player: str = HUMAN,
        limits: Limits = LIMITS,
    ) -> None:
        """Take over a session and its save, and listen. A `Refusal` leaves the session as it is."""
        super().__init__(invitation, limits)
        record = session.record
        self.guest_sides, self.own_sides = frozenset(guest_sides), other_sides(record, guest_sides)
        self.guest_has_joined = self.guest_has_ending = False
        self._player, self._numbers = player, count(1)
        self._view: GuestView | None = None
        self._proposal: _Proposal | None = None
        seats = seats_at_laptop(record, self.own_sides, player, HUMAN)
        self.open()
        if record.seed < _GUESSABLE:
            rolled = record.dice_rolled()
            earlier = (each for each in record.seeds if each[0] < rolled)
            record.seeds = (*earlier, (rolled, secrets.randbits(_SEED_BITS) | _GUESSABLE))
            session.saver.write_whole_next()
        self.session = LinkedSession(record, self)
        self.session.saver, self.session.notices[:] = session.saver, session.notices
        self.session.seat(seats)
        remember(record.id, self.invitation)

    def request(self, intent: Intent, actor: int | None = None) -> None:
        try:
            self._decide(intent, actor, from_guest=False)
        finally:
            self._publish()

    def give_consent(self, given: bool) -> None:
        if self.question:
            self._settle(given)

    def show(self, message: Shared) -> None:
        if isinstance(message, Gesture) and self._view:
            aliases = self._view.aliases
            held = sorted((aliases.get(name, name), *place) for name, *place in message.held)
            message = message.model_copy(update={"held": tuple(held)})
        super().show(message)

    # The connection

    def _new_endpoint(self, on_event: Callable[[], object]) -> Server:
        return Server(self.invitation, self.limits, on_event)

    def _on_failure(self, reason: str) -> None:
        self.notices.append(reason)

    def _disconnect(self) -> None:
        super()._disconnect()
        self._view = self._proposal = None

    def _on_message(self, data: bytes | None) -> None:
        if data is None:
            limit = self.limits.guest_message_bytes / MEGABYTE
            self._send(Reply(request=0, refusal=f"A message can be at most {limit:g} MB"))
            return
        try:
            message = decode(FROM_GUEST, data)
        except ValueError:
            self._send(Reply(request=0, refusal=_NOT_UNDERSTOOD))
            return
        if self.is_connected:
            self._handle(message)
        elif isinstance(message, Hello):
            self._welcome(message.player)

    def _welcome(self, player: str) -> None:
        record = self.session.record
        seats = seats_at_laptop(record, self.own_sides, self._player, player)
        if seats != record.settings.seats:
            self.session.seat(seats)
        self.is_connected = self.guest_has_joined = True
        self._publish()

    def _handle(self, message: FromGuest) -> None:
        match message:
            case Request():
                refusal = self._refusal_of(message)
                self._publish()
                self._send(Reply(request=message.number, refusal=refusal))
            case Consent():
                asked = self._proposal and not self._proposal.from_guest and self._proposal.question
                if asked and asked.number == message.question:
                    self._settle(message.given)
            case HasEnding():
                if self.session.outcome and isinstance(self.endpoint, Server):
                    self.guest_has_ending = True
                    self.endpoint.stop_listening()
            case Hello():
                pass
            case _:
                self._take(message)

    def _refusal_of(self, request: AnyRequest) -> str:
        """Decide on a request, and return why it was refused, or ""."""
        try:
            intent, actor = intent_of(request, self.session)
            if isinstance(intent, Command):
                self._check_room_in_save()
            if isinstance(intent, PutAid) and self._view:
                intent = replace(intent, item=self._view.with_own_ids(intent.item))
            self._decide(intent, actor, from_guest=True)
        except Refusal as refusal:
            return str(refusal)
        except Exception:  # odd data can trip the rules in any way, and the session has recovered
            return _NOT_UNDERSTOOD
        return ""

    def _check_room_in_save(self) -> None:
        """Keep a guest from growing the save, as with many photos, until it would not open."""
        path, limit = self.session.path, self.limits.save_bytes
        if path and path.exists() and path.stat().st_size > limit:
            raise Refusal(f"The host's save has grown past {limit / MEGABYTE:g} MB")

    def _publish(self) -> None:
        """Send the guest what has changed."""
        if self._proposal and self._proposal.version != self.session.version:
            self._notify("The table has changed, so ask again", self._proposal.from_guest)
            self._withdraw()
        if not self.is_connected:
            return
        whole = self._view is None or self._view.is_outdated
        if self._view is None or whole:
            self._view = GuestView(self.session.record, self.guest_sides)
        if lines := self._view.missing_lines():
            self._send(Update(lines=tuple(lines), whole=whole, sides=self.guest_sides))

    def _notify(self, text: str, to_guest: bool) -> None:
        self._send(Notice(text=text)) if to_guest else self.notices.append(text)

    # Intents

    def _decide(self, intent: Intent, actor: int | None, *, from_guest: bool) -> None:
        """Carry out an intent, or ask the other player about it, or raise a `Refusal`."""
        sides = self.guest_sides if from_guest else self.own_sides
        text = check_intent(self.session, intent, actor, sides)
        if isinstance(intent, Army):
            scenario = scenario_with_army(self.session, min(sides), intent)
            change = partial(self._begin_again, scenario)
        else:
            change = partial(self.session.carry_out, intent, actor)
        if text and self._player == HUMAN:
            self._propose(text, from_guest, change)
        elif not text or (isinstance(intent, Army) and not problems_of(self.session, intent)):
            change()
        else:
            raise Refusal(f"The host's bot does not agree. {text}")

    def _propose(self, text: str, from_guest: bool, change: Callable[[], None]) -> None:
        if not self.is_connected:
            raise Refusal("Your friend must agree to that, and is not connected")
        if self._proposal:
            raise Refusal("An earlier question has not been answered yet")
        question = Question(number=next(self._numbers), text=text)
        self._proposal = _Proposal(question, from_guest, change, self.session.version)
        if from_guest:
            self.question = question
        else:
            self._send(question)
        self._notify("Waiting for your friend to agree", from_guest)

    def _settle(self, agreed: bool) -> None:
        if proposal := self._withdraw():
            outcome = "Your friend agrees" if agreed else "Your friend does not agree"
            try:
                if agreed:
                    proposal.change()
            except Refusal as refusal:
                outcome = str(refusal)
            self._publish()
            self._notify(outcome, proposal.from_guest)

    def _withdraw(self) -> _Proposal | None:
        proposal, self._proposal, self.question = self._proposal, None, None
        if proposal and not proposal.from_guest:
            self._send(Question(number=proposal.question.number))
        return proposal

    def _begin_again(self, scenario: Scenario) -> None:
        """Begin the battle afresh, in the same save."""
        record, saver = self.session.record, self.session.saver
        record.scenario, record.actions, record.done = scenario, [], 0
        self.session, self._view = LinkedSession(record, self), None
        self.session.saver = saver
        saver.write_whole_next()
        saver.note_action()
        saver.save()
