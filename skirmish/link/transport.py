"""The host's server and the guest's client. Each runs in a thread, and reports through a queue.

They carry bytes, and know nothing of battles.
"""

import asyncio
import logging
import socket
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed, WebSocketException

from skirmish.errors import Refusal
from skirmish.link.channel import (
    KEY_MESSAGE_BYTES,
    MAX_FRAME_BYTES,
    Channel,
    KeyExchange,
    WrongKey,
)
from skirmish.link.invitation import USUAL_PORT, Invitation
from skirmish.link.limits import Limits, TokenBucket
from skirmish.version import name_and_version

PROTOCOL = 1  # it changes with the messages

_WRONG_CODE, _TOO_MANY_GUESSES, _REPLACED = 4001, 4002, 4003  # why the host closes a WebSocket
_MAX_VERSION_BYTES = 200
_MAX_UNREAD_EVENTS = 16
_CLOSE_SECONDS = 1
_CONNECTION_ERRORS = (OSError, WebSocketException, WrongKey)  # a timeout is an OSError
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
    except _CONNECTION_ERRORS:
        peer.socket.transport.abort()


class Server(Endpoint):
    """Listens for guests. One who has the code replaces the last, whose lid may have closed."""

    def __init__(self, invitation: Invitation, limits: Limits, on_event: OnEvent) -> None:
        """Raises a `Refusal` if it cannot listen there."""
        self._socket = _listening_socket(invitation)
        self._open: set[asyncio.BaseTransport] = set()
        self._listener: asyncio.Server | None = None
        port = self._socket.getsockname()[1]
        super().__init__(replace(invitation, port=port), limits, on_event)

    def stop_listening(self) -> None:
        """Accept no more connections. The one that is open stays so."""
        if listener := self._listener:
            self._loop.call_soon_threadsafe(listener.close)

    def close(self) -> None:
        super().close()
        self._socket.close()  # in case it was stopped before it had begun to serve

    async def _run(self) -> None:
        opened, limit = self._open, self.limits.connections

        class CountedConnection(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                # Without this, the second of two small messages waits 40 ms for an acknowledgment.
                accepted = transport.get_extra_info("socket")
                accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                opened.difference_update([each for each in opened if each.is_closing()])
                opened.add(transport)
                if len(opened) > limit:
                    transport.close()

        server = await serve(
            self._serve,
            sock=self._socket,
            origins=[None],  # a web page always names its origin, so none can connect
            server_header=None,
            create_connection=CountedConnection,
            **self._options,
        )
        self._listener = server.server
        try:
            await asyncio.Future()
        finally:
            server.server.close()
            for transport in opened:
                transport.close()

    async def _serve(self, socket: ServerConnection) -> None:
        with suppress(*_CONNECTION_ERRORS):
            async with asyncio.timeout(self.limits.handshake_seconds):
                channel = await self._admit(socket)
            if channel:
                async with asyncio.TaskGroup() as tasks:
                    if self._peer:
                        tasks.create_task(self._peer.socket.close(_REPLACED))
                    with suppress(*_CONNECTION_ERRORS):
                        await self._converse(Peer(socket, channel), self.limits.guest_message_bytes)

    async def _admit(self, socket: ServerConnection) -> Channel | None:
        """The channel to a guest who has the code and this version. Anybody else learns nothing."""
        theirs = await socket.recv(decode=False)
        if len(theirs) != KEY_MESSAGE_BYTES:
            return None
        if not self._guesses.take():
            await socket.close(_TOO_MANY_GUESSES)
            return None
        exchange = KeyExchange(self.invitation.password, is_host=True)
        try:
            channel = exchange.finish(theirs, socket, self.limits)
            await socket.send(exchange.message)
            version = await channel.receive(_MAX_VERSION_BYTES)
        except WrongKey:
            self._report(Failed("Somebody tried to join with a wrong code"))
            await socket.close(_WRONG_CODE)
            return None
        self._guesses.give_back()
        await channel.send(self.version.encode())
        return channel if self._accepts_version(version) else None


def _listening_socket(invitation: Invitation) -> socket.socket:
    host, port = invitation.host, invitation.port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Refusal(f"Cannot listen on {host}, port {port or USUAL_PORT}: {cause}") from error


class Client(Endpoint):
    """Calls a host, and calls again whenever the connection is lost."""

    def __init__(
        self, invitation: Invitation, limits: Limits, on_event: OnEvent, *, waits_for_host: bool
    ) -> None:
        """With `waits_for_host`, it goes on calling even if the host has never answered."""
        self._gives_up_at = None if waits_for_host else time.monotonic() + limits.first_try_seconds
        super().__init__(invitation, limits, on_event)

    async def _run(self) -> None:
        refusals = {
            _WRONG_CODE: "The code is wrong",
            _REPLACED: "Somebody has joined in your place, with the same code",
        }
        while not self._stop.is_set():
            closed_with = None
            try:
                if not await self._call():
                    return
            except ConnectionClosed as closed:
                closed_with = closed.rcvd.code if closed.rcvd else None
            except (*_CONNECTION_ERRORS, ValueError):  # a redirect is a ValueError
                pass
            if closed_with in refusals:
                self._report(Failed(refusals[closed_with]))
                return
            late = self._gives_up_at is not None and time.monotonic() > self._gives_up_at
            if late and closed_with != _TOO_MANY_GUESSES:
                advice = "Check the address, and that both laptops are on the same network."
                self._report(Failed(f"No host answers at {self.invitation.address}. {advice}"))
                return
            await asyncio.sleep(self.limits.retry_seconds)

    async def _call(self) -> bool:
        """Connect, and talk until that raises. Returns False if the host's version differs."""
        invitation = self.invitation
        # With an explicit host and no proxy, websockets connects to no other address.
        async with connect(
            f"ws://{invitation.address}/",
            host=invitation.host,
            port=invitation.port,
            proxy=None,
            user_agent_header=None,
            **self._options,
        ) as socket:
            async with asyncio.timeout(self.limits.handshake_seconds):
                exchange = KeyExchange(invitation.password, is_host=False)
                await socket.send(exchange.message)
                channel = exchange.finish(await socket.recv(decode=False), socket, self.limits)
                if not self._guesses.take():  # a false host also tests one guess in each call
                    return True
                await channel.send(self.version.encode())
                version = await channel.receive(_MAX_VERSION_BYTES)
            self._guesses.give_back()
            if not self._accepts_version(version):
                return False
            self._gives_up_at = None
            await self._converse(Peer(socket, channel), self.limits.host_message_bytes)
        return True
