"""Saving a match that was played with no sitting, as in a simulation."""

from collections.abc import Sequence
from pathlib import Path

from skirmish.engine.answers import Die
from skirmish.engine.match import Match
from skirmish.files.saves.record import Bookmark, Record, Settings, kind_of
from skirmish.files.saves.writing import write_save


def record_of(match: Match, seed: int, players: Sequence[str]) -> Record:
    """A match keeps no track of its actions, for speed, so its answers are given once more."""
    faces = [answer.face for answer in match.answers if isinstance(answer, Die)]
    again = Match(match.game, match.scenario, lambda number, _: faces[number])
    settings = Settings(match.scenario.name, (players[0], players[1]))
    record = Record(match.scenario, ((0, seed),), settings)
    record.add(Bookmark().since(again, "rolls"))
    while (prompt := again.prompt) and len(again.answers) < len(match.answers):
        answer, bookmark = match.answers[len(again.answers)], Bookmark.of(again)
        kind = kind_of(prompt, answer)
        again.answer(answer)
        again.shorten_position()
        record.add(bookmark.since(again, kind, prompt.side, players[prompt.side]))
    return record


def save_match(match: Match, seed: int, players: Sequence[str], path: Path) -> None:
    """`players` are in the order of the sides."""
    write_save(record_of(match, seed, players), path)
