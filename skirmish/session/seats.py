"""Seating players, without ever running a bot that was not chosen on this computer."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from skirmish.engine.free_table import FREE
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import bot_named, bot_or_best, game_named
from skirmish.storage.files.data_folder import append_lines, read_lines
from skirmish.storage.saves.record import Record
from skirmish.tabletop.seats import BY_POST, HUMAN, Seat

FALLBACK_BOT = "recruit"
_TRUSTED_BOTS = "own-bots.txt"  # lists the players' own bots that were chosen on this computer


def seats_for(
    scenario: Scenario, players: Sequence[str], real_dice: Collection[int] = ()
) -> tuple[Seat, ...]:
    """The seats of players who were chosen on this computer. Raises a `Refusal` for a bad one."""
    if scenario.rules == FREE.name and not set(players) <= {HUMAN, BY_POST}:
        raise Refusal("The computer cannot play on a free table, which has no rules")
    if len(players) != len(scenario.sides):
        raise Refusal("Name a player for each side, such as human,recruit")
    seats = tuple(Seat.of(name, real_dice=side in real_dice) for side, name in enumerate(players))
    for seat in seats:
        if seat.kind == "bot":
            bot_named(game_named(scenario.rules), seat.bot)
            if not _is_trusted(seat.bot):
                append_lines(_TRUSTED_BOTS, [seat.bot])
    return seats


def reseat(record: Record, players: Sequence[str] | None) -> list[str]:
    """Seat the chosen players, or else the save's own as far as is safe. Returns any notices.

    A guest's side is played here, since the guest is not connected.
    """
    settings, notices = record.settings, []
    if players is None and record.scenario.rules == FREE.name:
        players = [BY_POST if seat.kind == "post" else HUMAN for seat in settings.seats]
    elif players is None:
        fallback = bot_or_best(game_named(record.scenario.rules), FALLBACK_BOT)
        missing = [seat.bot for seat in settings.seats if not _can_play(record.scenario, seat)]
        players = [fallback if name in missing else name for name in settings.players]
        notices = [
            f"{fallback} plays in place of the bot {name[:60]!r}, which was not set up here"
            for name in dict.fromkeys(missing)
        ]
    seats = seats_for(record.scenario, players, settings.real_dice)
    record.settings = replace(settings, seats=seats)
    return notices


def _can_play(scenario: Scenario, seat: Seat) -> bool:
    """Whether a seat needs no bot, or one that is trusted and can be loaded."""
    if seat.kind != "bot" and seat.player in (HUMAN, BY_POST):
        return True
    try:
        return _is_trusted(seat.bot) and bool(bot_named(game_named(scenario.rules), seat.bot))
    except Refusal:
        return False


def _is_trusted(bot: str) -> bool:
    """Whether a save may load a bot. A name such as `module:Class` could run any code."""
    return ":" not in bot or bot in read_lines(_TRUSTED_BOTS)
