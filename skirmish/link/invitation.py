"""The address and the code that a host shows, and a guest types."""

import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from skirmish.errors import Refusal
from skirmish.storage.files.data_folder import read_json, write_json
from skirmish.storage.where import quoted

USUAL_PORT = 24646
EVERY_ADDRESS = "0.0.0.0"

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none can be mistaken for another
_FILE = "invitations.json"
_MAX_REMEMBERED = 50


@dataclass(frozen=True)
class Invitation:
    """Where a host listens, and its code. A host's `port` of None takes the usual one if free."""

    host: str
    port: int | None
    code: str

    def __post_init__(self) -> None:
        _ip_address(self.host)  # a file may hold anything
        if not self.password:
            raise Refusal("The code is missing")

    @classmethod
    def for_host(
        cls, bind: str | None = None, port: int | None = None, code: str | None = None
    ) -> "Invitation":
        """A host's invitation, with a new code unless one is given."""
        bind = bind or os.environ.get("SKIRMISH_BIND") or EVERY_ADDRESS
        try:
            bind = _ip_address(bind)
        except ValueError:
            raise Refusal(f"{quoted(bind)} is not an address such as 192.168.1.20") from None
        return cls(bind, port, _new_code() if code is None else code)

    @classmethod
    def typed(cls, address: str, code: str = "") -> "Invitation":
        """The invitation that a guest has typed. The code may follow the address, as pasted."""
        address, _, rest = " ".join(address.split()).partition(" ")
        with suppress(ValueError):
            parts = urlsplit(f"//{address}")
            return cls(_ip_address(parts.hostname), parts.port or USUAL_PORT, code.strip() or rest)
        raise Refusal(f"{quoted(address)} is not an address such as 192.168.1.20:{USUAL_PORT}")

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def password(self) -> bytes:
        """The code without its letter case, spaces and dashes, which people type in any way."""
        return re.sub(r"[\s\-\u2010-\u2015]", "", self.code).casefold().encode(errors="replace")

    def addresses(self) -> list[str]:
        """The addresses at which a guest may find this host, likeliest first. Nothing is sent."""
        if self.host != EVERY_ADDRESS:
            return [self.address]
        import ifaddr

        found = [
            ip_address(each.ip)
            for adapter in ifaddr.get_adapters()
            for each in adapter.ips
            if isinstance(each.ip, str)  # IPv4
        ]
        others = [each for each in found if not each.is_loopback] or found
        # Hotspots and home networks use 192.168 and 172.20. Virtual machines favor 172.17 and up.
        likely = ("192.168.", "172.20.10.", "10.")
        others.sort(key=lambda ip: (ip.is_link_local, [not str(ip).startswith(x) for x in likely]))
        return [f"{each}:{self.port}" for each in others]


def _ip_address(text: str | None) -> str:
    """An address in figures, or a `ValueError`. Looking a name up could ask the whole network."""
    return str(ip_address("127.0.0.1" if text == "localhost" else text or ""))


def _new_code() -> str:
    letters = "".join(secrets.choice(_LETTERS) for _ in range(8))
    return f"{letters[:4]}-{letters[4:]}"


def invitation_to_host(
    battle_id: str, bind: str | None = None, port: int | None = None, code: str | None = None
) -> Invitation:
    """The invitation for hosting a battle. What is not given is as it was last time, if any."""
    if not (earlier := recall(battle_id)):
        return Invitation.for_host(bind, port, code)
    # The laptop may be on another network by now, but loopback is never widened unasked.
    bind = bind or (earlier.host if ip_address(earlier.host).is_loopback else None)
    port, code = earlier.port if port is None else port, earlier.code if code is None else code
    return Invitation.for_host(bind, port, code)


def remember(key: str, invitation: Invitation) -> None:
    """Keep an invitation, so that a battle can go on with the same address and code."""
    others = [each for each in _remembered().items() if each[0] != key]
    with suppress(Refusal):  # it can be typed again
        kept = dict([*others, (key, invitation)][-_MAX_REMEMBERED:])
        write_json(_FILE, dict[str, Invitation], kept)


def recall(key: str) -> Invitation | None:
    return _remembered().get(key)


def _remembered() -> dict[str, Invitation]:
    try:
        return read_json(_FILE, dict[str, Invitation])
    except Refusal:
        return {}
