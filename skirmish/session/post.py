"""Playing by post: the copy of a battle that is sent, and the checks on one that comes back."""

from collections.abc import Iterable
from dataclasses import replace

from skirmish.storage.saves import library
from skirmish.storage.saves.reading import Save
from skirmish.storage.saves.record import Action, Record
from skirmish.tabletop.seats import Seat


def copy_to_send(record: Record) -> Record:
    """A record as the friend is to have it. By post, the two players' seats are swapped."""
    copy, settings = record.without_secrets(), record.settings
    if settings.is_by_post:
        seats = tuple(map(_as_the_friend_sees, settings.seats))
        copy.settings = replace(settings, seats=seats, sent=record.done)
    return copy


def own_copies(save: Save) -> list[Save]:
    """The player's own autosaves of a battle whose file comes from elsewhere."""
    return [] if library.is_own_save(save.path) else list(library.autosaves_of(save.record.id))


def receive(record: Record, copies: Iterable[Save]) -> None:
    """Give a record from elsewhere the dice and seats of the player's own `copies` of it."""
    if own := _closest_to(record, copies):
        record.seeds = own.seeds
        if own.settings.is_by_post:
            record.settings = replace(own.settings, sent=record.done)


def warning_about(save: Save) -> str:
    """What a friend by post has done in a file besides playing their side, or ""."""
    own = _closest_to(record := save.record, own_copies(save))
    if own is None or not own.settings.is_by_post:
        return ""
    shared = record.shared_with(own)
    if record.scenario != own.scenario:
        return "This file has another map, army or option than your own save, which stays as it is."
    if shared < min(record.done, own.done):
        turn = max(1, replace(own, done=shared).turn)
        return f"From turn {turn} on, this file differs from your own save, which stays as it is."
    return _beyond_own_side(record.played[shared:], own.settings.people)


def _closest_to(record: Record, copies: Iterable[Save]) -> Record | None:
    return max((each.record for each in copies), key=record.shared_with, default=None)


def _as_the_friend_sees(seat: Seat) -> Seat:
    if seat.kind == "bot":
        return seat
    return replace(seat, kind="person" if seat.kind == "post" else "post")


def _beyond_own_side(actions: list[Action], own_sides: list[int]) -> str:
    if any(action.kind == "referee" for action in actions):
        return "Your friend has changed the table as referee. The log says what they changed."
    if any(action.side in own_sides for action in actions):
        return "Your friend has played some of your own side's moves."
    return ""
