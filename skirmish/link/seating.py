"""The seats of a battle on two laptops. At each, the other's sides have a guest's seat."""

from collections.abc import Collection
from dataclasses import replace

from skirmish.games import bots_for, ruleset_named
from skirmish.session.seats import seats_for
from skirmish.storage.saves.record import Record
from skirmish.tabletop.seats import HUMAN, Seat


def usual_guest_sides(record: Record) -> frozenset[int]:
    """The sides that a guest had before, or else the second. A single side is shared."""
    seats = record.settings.seats
    before = frozenset(side for side, seat in enumerate(seats) if seat.kind == "guest")
    return before if 0 < len(before) < len(seats) else frozenset({min(1, len(seats) - 1)})


def other_sides(record: Record, sides: Collection[int]) -> frozenset[int]:
    """The sides that the other laptop plays. If these are all the sides, the two share them."""
    every = frozenset(range(len(record.scenario.sides)))
    return every.difference(sides) or every


def seats_at_laptop(
    record: Record, own_sides: Collection[int], player: str, other_player: str
) -> tuple[Seat, ...]:
    """The seats, with `player` on this laptop's sides. Raises a `Refusal` for a bad `player`.

    The other laptop's player is named only if it is a bundled bot, so it can never be a module.
    """
    scenario, real_dice = record.scenario, record.settings.real_dice
    own = seats_for(scenario, [player] * len(scenario.sides))[0]
    is_bundled = other_player in bots_for(ruleset_named(scenario.rules))
    other = Seat("guest", other_player * is_bundled)
    return tuple(
        replace(own, real_dice=side in real_dice and player == HUMAN)
        if side in own_sides
        else replace(other, real_dice=side in real_dice and other_player == HUMAN)
        for side in range(len(scenario.sides))
    )
