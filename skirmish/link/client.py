"""The guest's end of the connection, which calls the host."""

import asyncio
import time

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from skirmish.link.channel import (
    KeyExchange,
)
from skirmish.link.invitation import Invitation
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
            WRONG_CODE: "The code is wrong",
            REPLACED: "Somebody has joined in your place, with the same code",
        }
        while not self._stop.is_set():
            closed_with = None
            try:
                if not await self._call():
                    return
            except ConnectionClosed as closed:
                closed_with = closed.rcvd.code if closed.rcvd else None
            except (*CONNECTION_ERRORS, ValueError):  # a redirect is a ValueError
                pass
            if closed_with in refusals:
                self._report(Failed(refusals[closed_with]))
                return
            late = self._gives_up_at is not None and time.monotonic() > self._gives_up_at
            if late and closed_with != TOO_MANY_GUESSES:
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
                version = await channel.receive(MAX_VERSION_BYTES)
            self._guesses.give_back()
            if not self._accepts_version(version):
                return False
            self._gives_up_at = None
            await self._converse(Peer(socket, channel), self.limits.host_message_bytes)
        return True
