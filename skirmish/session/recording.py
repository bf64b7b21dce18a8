"""Saving a match that was played with no session, as in a simulation."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from skirmish.engine.answers import Die
from skirmish.engine.match import Match
from skirmish.errors import Refusal
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.record import BattleSettings, Bookmark, Record, action_kind
from skirmish.storage.saves.writing import write_save
from skirmish.tabletop.seats import Seat


def record_of(match: Match, seed: int, players: Sequence[str]) -> Record:
    """The record of a match. A match does not keep its actions, so its answers are replayed."""
    faces = [answer.face for answer in match.answers if isinstance(answer, Die)]
    again = Match(match.game, match.scenario, lambda number, _: faces[number])
    settings = BattleSettings(match.scenario.name, tuple(map(Seat.of, players)))
    record = Record(match.scenario, ((0, seed),), settings)
    record.add(Bookmark().action_since(again, "rolls"))
    while (prompt := again.prompt) and len(again.answers) < len(match.answers):
        answer, bookmark = match.answers[len(again.answers)], Bookmark.of(again)
        kind = action_kind(prompt, answer)
        again.answer(answer)
        again.shorten_position()
        record.add(bookmark.action_since(again, kind, prompt.side, players[prompt.side]))
    return record


def save_match(match: Match, seed: int, players: Sequence[str], path: Path) -> None:
    """Save a match, with `players` in the order of the sides. No file is ever replaced.

    If the path holds anything but this same battle, the name gets "-2", "-3" and so on.
    """
    record = record_of(match, seed, players)
    for number in count(1):
        free = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        if not free.exists():
            write_save(record, free)
            return
        if _holds(free, record):
            return


def _holds(path: Path, record: Record) -> bool:
    """Whether a file is a save of the same battle, played in the same way."""
    try:
        saved = read_save(path).record
    except Refusal:
        return False
    return (
        saved.scenario == record.scenario
        and saved.settings == record.settings
        and saved.answers() == record.answers()
    )
