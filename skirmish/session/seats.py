"""Who plays each side."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import HUMAN, bot_named, bot_or_best, game_named
from skirmish.storage.saves import memory
from skirmish.storage.saves.record import Record

STAND_IN = "recruit"


def seated(scenario: Scenario, players: Sequence[str]) -> tuple[str, str]:
    """Players that were chosen on this machine, or a `Refusal` if one cannot play."""
    if len(players) != 2:
        raise Refusal("Name two players, such as human,recruit")
    for name in players:
        if name != HUMAN:
            bot_named(game_named(scenario.rules), name)
            memory.trust(name)
    return players[0], players[1]


def reseat(record: Record, players: Sequence[str] | None) -> list[str]:
    """Seat the chosen players, or else the save's own as far as is safe. Returns any notices."""
    notices = []
    if players is None:
        saved = record.settings.players
        stand_in = bot_or_best(game_named(record.scenario.rules), STAND_IN)
        players = [name if _is_here(record.scenario, name) else stand_in for name in saved]
        notices = [
            f"{stand_in} plays in place of the bot {name[:60]!r}, which was not set up here"
            for name in dict.fromkeys(saved)
            if name not in players
        ]
    record.settings = replace(record.settings, players=seated(record.scenario, players))
    return notices


def _is_here(scenario: Scenario, name: str) -> bool:
    with suppress(Refusal):
        return memory.is_trusted(name) and bool(seated(scenario, (name, HUMAN)))
    return False
