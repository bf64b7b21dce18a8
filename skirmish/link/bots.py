"""Playing one laptop's side with a bot, and no window."""

import time
from collections.abc import Callable
from contextlib import suppress

from skirmish.errors import Refusal
from skirmish.link.guest import Guest, NoReply
from skirmish.link.host import Host
from skirmish.link.linked_session import LinkedSession

_POLL_SECONDS = 0.2
_LAST_CALL_SECONDS = 60  # for which a host waits, after the end, for a guest that has been cut off

Notify = Callable[[str], object]


def host_with_bot(host: Host, notify: Notify) -> LinkedSession:
    """Play from when a guest has joined until it has the ending."""
    ends_at = None
    while not host.guest_has_ending and (ends_at is None or time.monotonic() < ends_at):
        is_due = host.is_connected and host.session.bot_to_play
        if is_due:
            host.session.play_bot()
        _poll(host, 0 if is_due else _POLL_SECONDS, notify)
        if host.session.outcome:
            ends_at = ends_at or time.monotonic() + _LAST_CALL_SECONDS
    return host.session


def join_with_bot(guest: Guest, notify: Notify) -> LinkedSession:
    """Play until the battle ends. The bot agrees to no undo and no change of the referee's."""
    while not (guest.session and guest.session.outcome):
        if guest.failure:
            raise Refusal(guest.failure)
        guest.give_consent(False)
        if guest.session and guest.is_idle and guest.session.bot_to_play:
            with suppress(NoReply):
                guest.session.play_bot()
        else:
            _poll(guest, _POLL_SECONDS, notify)
    return guest.session


def _poll(link: Host | Guest, seconds: float, notify: Notify) -> None:
    was_connected = link.is_connected
    link.poll(seconds)
    if link.is_connected != was_connected and not (link.session and link.session.outcome):
        notify("Connected" if link.is_connected else "The link is down. Waiting for it.")
    for notice in (*link.take_notices(), *(link.session.take_notices() if link.session else ())):
        notify(notice)
