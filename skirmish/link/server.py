"""The host's end of the connection, which listens and admits a guest who has the code."""

import asyncio
import socket
from contextlib import suppress
from dataclasses import replace

from websockets.asyncio.server import ServerConnection, serve

from skirmish.errors import Refusal
from skirmish.link.channel import (
    KEY_MESSAGE_BYTES,
    Channel,
    KeyExchange,
    WrongKey,
)
from skirmish.link.invitation import USUAL_PORT, Invitation
from skirmish.link.limits import Limits
from skirmish.link.transport import (
    CONNECTION_ERRORS,
    MAX_VERSION_BYTES,
    REPLACED,
    TOO_MANY_GUESSES,
    WRONG_CODE,
    Endpoint,
    Failed,
    OnEvent,
    Peer,
)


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
        with suppress(*CONNECTION_ERRORS):
            async with asyncio.timeout(self.limits.handshake_seconds):
                channel = await self._admit(socket)
            if channel:
                async with asyncio.TaskGroup() as tasks:
                    if self._peer:
                        tasks.create_task(self._peer.socket.close(REPLACED))
                    with suppress(*CONNECTION_ERRORS):
                        await self._converse(Peer(socket, channel), self.limits.guest_message_bytes)

    async def _admit(self, socket: ServerConnection) -> Channel | None:
        """The channel to a guest who has the code and this version. Anybody else learns nothing."""
        theirs = await socket.recv(decode=False)
        if len(theirs) != KEY_MESSAGE_BYTES:
            return None
        if not self._guesses.take():
            await socket.close(TOO_MANY_GUESSES)
            return None
        exchange = KeyExchange(self.invitation.password, is_host=True)
        try:
            channel = exchange.finish(theirs, socket, self.limits)
            await socket.send(exchange.message)
            version = await channel.receive(MAX_VERSION_BYTES)
        except WrongKey:
            self._report(Failed("Somebody tried to join with a wrong code"))
            await socket.close(WRONG_CODE)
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
