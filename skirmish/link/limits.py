"""How much, and how fast, another computer may send."""

import time
from dataclasses import dataclass

from skirmish.storage.files.reading import MEGABYTE
from skirmish.storage.saves.reading import MAX_SAVE_BYTES


@dataclass(frozen=True)
class Limits:
    guesses: int = 10  # of the code, before each further one must wait
    seconds_per_guess: float = 6
    connections: int = 16  # that may be open at once
    guest_message_bytes: int = 20 * MEGABYTE  # an army with its photos
    host_message_bytes: int = 2 * MAX_SAVE_BYTES  # a whole save, quoted as JSON strings
    save_bytes: int = MAX_SAVE_BYTES // 2  # past which the host takes no more commands
    frames_per_second: int = 300
    handshake_seconds: float = 5
    silence_seconds: float = 10  # after which a connection counts as lost
    first_try_seconds: float = 5  # for which a guest looks for a host that it has never reached
    reply_seconds: float = 1.5  # for which a guest's window waits for the host's reply
    retry_seconds: float = 0.5


LIMITS = Limits()


class TokenBucket:
    """Allows a burst of uses, and after that a steady rate."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._counted_at = burst, time.monotonic()

    def take(self) -> bool:
        """Use a token if there is one, and return whether there was."""
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if found := self._tokens >= 1:
            self._tokens -= 1
        return found

    def give_back(self) -> None:
        self._tokens += 1
