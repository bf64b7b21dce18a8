"""What the host's server and the guest's client share.

Each runs in a thread, and reports through a queue. They carry bytes, and know nothing of battles.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from websockets.asyncio.connection import Connection
from websockets.exceptions import WebSocketException

from skirmish.link.channel import (
    MAX_FRAME_BYTES,
    Channel,
    WrongKey,
)
from skirmish.link.invitation import Invitation
from skirmish.link.limits import Limits, TokenBucket
from skirmish.version import name_and_version

PROTOCOL = 1  # it changes with the messages

WRONG_CODE, TOO_MANY_GUESSES, REPLACED = 4001, 4002, 4003  # why the host closes a WebSocket
MAX_VERSION_BYTES = 200
_MAX_UNREAD_EVENTS = 16
_CLOSE_SECONDS = 1
CONNECTION_ERRORS = (OSError, WebSocketException, WrongKey)  # a timeout is an OSError
# websockets logs each bad connection with a traceback, and Python would print that.
_LOGGER = logging.Logger("link", logging.CRITICAL + 1)


class Peer:
    """One connection to the other laptop. Any thread may send on it."""

    def __init__(self, socket: Connection, channel: Channel) -> None:
        self.socket, self.channel = socket, channel
        self.outbox: asyncio.Queue[bytes | None] = asyncio.Queue()  # None closes the connection
        self._loop = asyncio.get_running_loop()

    def send(self, message: bytes | None) -> None:
        """Queue a message. It is dropped if the connection has been lost."""
        with suppress(RuntimeError):  # the loop has stopped
            self._loop.call_soon_threadsafe(self.outbox.put_nowait, message)


@dataclass(frozen=True)
class Connected:
    peer: Peer


@dataclass(frozen=True)
class Received:
    peer: Peer
    message: bytes | None  # None if it was too long


@dataclass(frozen=True)
class Lost:
    peer: Peer


@dataclass(frozen=True)
class Failed:
    """A try at connecting has been refused. A guest then stops trying, and a host listens on."""

    reason: str


Event = Connected | Received | Lost | Failed
OnEvent = Callable[[], object]


class Endpoint(ABC):
    """One end of the link, with at most one peer at a time."""

    version = f"{name_and_version()} (link {PROTOCOL})"

    def __init__(self, invitation: Invitation, limits: Limits, on_event: OnEvent) -> None:
        """`on_event` is called in the network's thread, whenever there is a new event."""
        self.invitation, self.limits, self._on_event = invitation, limits, on_event
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._guesses = TokenBucket(limits.guesses, 1 / limits.seconds_per_guess)
        self._peer: Peer | None = None
        self._stop = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._run_loop, name="link", daemon=True)
        self._thread.start()

    def next_event(self, seconds: float = 0) -> Event | None:
        """The next event, if there is one within that time."""
        try:
            return self._events.get(timeout=max(0, seconds))
        except Empty:
            return None

    def close(self) -> None:
        """Send what is queued, and stop listening or calling."""
        with suppress(RuntimeError):  # it has stopped already
            self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(3 * _CLOSE_SECONDS)

    @abstractmethod
    async def _run(self) -> None:
        """Listen or call, until cancelled."""

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._run_until_stopped())

    async def _run_until_stopped(self) -> None:
        task = asyncio.create_task(self._run())
        await self._stop.wait()
        if peer := self._peer:
            peer.outbox.put_nowait(None)
            with suppress(TimeoutError):
                await asyncio.wait_for(peer.socket.wait_closed(), _CLOSE_SECONDS)
        task.cancel()

    def _report(self, event: Event) -> None:
        self._events.put(event)
        self._on_event()

    @property
    def _options(self) -> dict[str, Any]:
        """The options of websockets that both ends use."""
        return {
            "compression": None,
            "max_size": MAX_FRAME_BYTES,
            "open_timeout": self.limits.handshake_seconds,
            "close_timeout": _CLOSE_SECONDS,
            "ping_interval": self.limits.silence_seconds / 3,
            "ping_timeout": self.limits.silence_seconds * 2 / 3,
            "logger": _LOGGER,
        }

    def _accepts_version(self, theirs: bytes | None) -> bool:
        """Whether the other end has this version. If it has not, the player is told."""
        if theirs != self.version.encode():
            text = "".join(filter(str.isprintable, (theirs or b"").decode(errors="replace")))
            versions = f"The other laptop has {text}, and this one has {self.version}"
            self._report(Failed(f"{versions}. Both need the same version."))
        return theirs == self.version.encode()

    async def _converse(self, peer: Peer, max_bytes: int) -> None:
        """Pass messages both ways until the connection ends."""
        self._peer = peer
        self._report(Connected(peer))
        sending = asyncio.create_task(_send_queued(peer))
        try:
            while True:
                self._report(Received(peer, await peer.channel.receive(max_bytes)))
                while self._events.qsize() > _MAX_UNREAD_EVENTS:
                    await asyncio.sleep(0.005)
        finally:
            sending.cancel()
            if self._peer is peer:
                self._peer = None
            self._report(Lost(peer))


async def _send_queued(peer: Peer) -> None:
    try:
        while (message := await peer.outbox.get()) is not None:
            await peer.channel.send(message)
        await peer.socket.close()
    except CONNECTION_ERRORS:
        peer.socket.transport.abort()
