"""Encrypted messages over a WebSocket, between two programs that know the same code.

SPAKE2 turns the code into a strong key, and lets a stranger test only one guess in a connection.
HKDF derives a key for each direction. Frames are sealed with ChaCha20-Poly1305 and numbered by
their nonces, so none can be changed, repeated or dropped unnoticed.
"""

import asyncio
from itertools import count

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from spake2 import SPAKE2_A, SPAKE2_B
from websockets.asyncio.connection import Connection

from skirmish.link.limits import Limits, TokenBucket

_PART_BYTES = 2**16
# A long message goes in parts, so that a stranger can never make the host hold a large frame.
MAX_FRAME_BYTES = 1 + _PART_BYTES + 16
KEY_MESSAGE_BYTES = 33

_LAST, _MORE = b"\0", b"\1"
_NAMES = {"idA": b"skirmish-table guest", "idB": b"skirmish-table host"}


class WrongKey(Exception):
    """The other end has another code, or what it sent was changed on the way."""


class KeyExchange:
    """One end's half of an exchange. It sends its `message`, and finishes with the other's."""

    def __init__(self, password: bytes, *, is_host: bool) -> None:
        self._is_host = is_host
        self._spake = (SPAKE2_B if is_host else SPAKE2_A)(password, **_NAMES)
        self.message: bytes = self._spake.start()

    def finish(self, message: bytes | str, socket: Connection, limits: Limits) -> "Channel":
        """The channel. Whether the codes match shows when its first message is received."""
        try:
            key = self._spake.finish(message)
        except Exception as error:  # spake2 has no one type of error for a bad message
            raise WrongKey from error
        to_host, to_guest = (
            ChaCha20Poly1305(HKDF(SHA256(), 32, None, purpose).derive(key))
            for purpose in (b"to the host", b"to the guest")
        )
        ciphers = (to_guest, to_host) if self._is_host else (to_host, to_guest)
        return Channel(socket, *ciphers, limits)


class Channel:
    def __init__(
        self, socket: Connection, out: ChaCha20Poly1305, back: ChaCha20Poly1305, limits: Limits
    ) -> None:
        self._socket, self._out, self._back, self._limits = socket, out, back, limits
        self._sent, self._received = count(), count()
        self._frames = TokenBucket(limits.frames_per_second, limits.frames_per_second)

    async def send(self, message: bytes) -> None:
        for start in range(0, len(message) or 1, _PART_BYTES):
            end = start + _PART_BYTES
            part = (_MORE if end < len(message) else _LAST) + message[start:end]
            async with asyncio.timeout(self._limits.silence_seconds):
                await self._socket.send(self._out.encrypt(_nonce(next(self._sent)), part, None))

    async def receive(self, max_bytes: int) -> bytes | None:
        """The next message, or None if it was too long. A sender that is too fast is slowed."""
        parts: list[bytes] = []
        size, part = 0, _MORE
        while part.startswith(_MORE):
            while not self._frames.take():
                await asyncio.sleep(1 / self._limits.frames_per_second)
            frame = await self._socket.recv(decode=False)
            try:
                part = self._back.decrypt(_nonce(next(self._received)), frame, None)
            except InvalidTag:
                raise WrongKey from None
            size += len(part) - 1
            if size <= max_bytes and len(part) > 1:
                parts.append(part[1:])
        return b"".join(parts) if size <= max_bytes else None


def _nonce(number: int) -> bytes:
    return number.to_bytes(12, "big")
