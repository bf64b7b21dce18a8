"""The battle as far as its animation has got, which is all that the panels may tell."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.state import State
from skirmish.games import ruleset_named
from skirmish.storage.saves.record import Record
from skirmish.tabletop.events import JournalLine, items_after, map_after
from skirmish.ui.battle.animation.playback import Playback


def battle_at(
    playback: Playback, record: Record, journal: Sequence[JournalLine], latest: State
) -> AnyBattle:
    """The battle at a playback's moment. `latest` is its state after the journal's last line."""
    scenario, shown = record.scenario, journal[: playback.finished]
    game, earlier = ruleset_named(scenario.rules), record.state_after(playback.finished)
    if game.is_free:  # each of its actions has a checkpoint, and figures can come back
        latest = earlier
    line = journal[playback.finished - (0 if playback.animation else 1)]
    # Reserves that arrive later in the journal are no longer among the latest departures.
    waiting = [each for each in earlier.departures if each.fate == "reserve"]
    departed = (each for each in (*waiting, *latest.departures) if each.turn <= line.turn)
    gone = {each.figure.id: each for each in departed}
    state = replace(
        latest,
        figures=tuple(playback.figures.values()),
        notes=earlier.notes,
        turn=latest.turn if game.is_free else line.turn,
        phase=line.phase,
        departures=tuple(each for key, each in gone.items() if key not in playback.figures),
        map=map_after(shown, scenario.map),
        items=items_after(shown, scenario.first_items),
    )
    return Battle(game, scenario, state)
