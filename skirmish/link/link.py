"""What the host and the guest have in common: a connection, chat, gestures and questions."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from skirmish.geometry.points import Point
from skirmish.link.intents import Intent
from skirmish.link.invitation import Invitation
from skirmish.link.limits import Limits
from skirmish.link.linked_session import LinkedSession
from skirmish.link.messages import Chat, Gesture, Message, Pointing, Question, Shared
from skirmish.link.transport import Connected, Endpoint, Failed, Lost, Peer, Received

_MAX_CHAT_LINES = 100
_MAX_NOTICES = 5
_EVENTS_PER_POLL = 20  # so that a flood cannot stop the window from drawing


class ChatLine(NamedTuple):
    text: str
    is_own: bool


class Link(ABC):
    """One laptop's end of a battle. One thread uses it, and calls `poll` to take in what came."""

    def __init__(self, invitation: Invitation, limits: Limits) -> None:
        self.invitation, self.limits = invitation, limits
        self.session: LinkedSession | None = None  # it is replaced if the battle begins afresh
        self.is_connected = False  # whether the other player is at the table
        self.question: Question | None = None  # that the player here is to answer
        self.gesture = Gesture()  # the other player's
        self.pointed_at: Point | None = None  # by the other player, until the window takes it
        self.chat: deque[ChatLine] = deque(maxlen=_MAX_CHAT_LINES)
        self.notices: deque[str] = deque(maxlen=_MAX_NOTICES)
        self.on_event: Callable[[], object] = lambda: None  # any thread calls it, to ask for a poll
        self.endpoint: Endpoint | None = None
        self._peer: Peer | None = None

    def open(self) -> None:
        """Begin to listen or to call, unless that has begun. Raises a `Refusal` if it cannot."""
        if self.endpoint is None:
            self.endpoint = self._new_endpoint(lambda: self.on_event())
            self.invitation = self.endpoint.invitation

    def close(self) -> None:
        if endpoint := self.endpoint:
            self.endpoint = None
            endpoint.close()
            self._disconnect()

    def poll(self, seconds: float = 0) -> None:
        """Handle what has arrived. If nothing has, wait that long for something."""
        for count in range(_EVENTS_PER_POLL):
            match self.endpoint and self.endpoint.next_event(0 if count else seconds):
                case None:
                    return
                case Connected(peer):
                    self._disconnect()
                    self._peer = peer
                    self._on_connected()
                case Received(peer, message) if peer is self._peer:
                    self._on_message(message)
                case Lost(peer) if peer is self._peer:
                    self._disconnect()
                case Failed(reason):
                    self._on_failure(reason)
        self.on_event()

    def take_notices(self) -> list[str]:
        notices = list(self.notices)
        self.notices.clear()
        return notices

    def show(self, message: Shared) -> None:
        """Show the other player a gesture, a spot or a line of text."""
        if isinstance(message, Chat):
            self.chat.append(ChatLine(message.text, is_own=True))
        if self.is_connected:
            self._send(message)

    @abstractmethod
    def request(self, intent: Intent, actor: int | None = None) -> None:
        """Have the host carry out an intent or ask for consent to it, or raise a `Refusal`."""

    @abstractmethod
    def give_consent(self, given: bool) -> None:
        """Answer the `question`, if it still stands."""

    @abstractmethod
    def _new_endpoint(self, on_event: Callable[[], object]) -> Endpoint: ...

    @abstractmethod
    def _on_message(self, data: bytes | None) -> None:
        """Handle a message. It is None if it was too long."""

    @abstractmethod
    def _on_failure(self, reason: str) -> None: ...

    def _on_connected(self) -> None:  # noqa: B027
        """Called when a program with the code and this version is at the other end."""

    def _disconnect(self) -> None:
        self._peer, self.is_connected = None, False
        self.question, self.gesture = None, Gesture()

    def _send(self, message: Message) -> None:
        if self._peer:
            self._peer.send(message.encode())

    def _take(self, message: Shared) -> None:
        """Keep what the other player shows."""
        match message:
            case Gesture():
                self.gesture = message
            case Pointing():
                self.pointed_at = message.at
            case Chat():
                self.chat.append(ChatLine(message.text, is_own=False))
