"""What this machine knows about battles beside their saves. None of it is needed to play."""

import hashlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from skirmish.folders import home
from skirmish.storage.saves.record import Action, Record
from skirmish.storage.validation import adapter


@dataclass(frozen=True, slots=True)
class Result:
    battle: str
    rules: str
    scenario: str
    opponent: str
    verdict: Literal["won", "lost", "drawn", "void"]


@dataclass(frozen=True, slots=True)
class Tally:
    """The player's record in one scenario against one level."""

    rules: str
    scenario: str
    opponent: str
    won: int
    lost: int
    drawn: int


def note_seen(record: Record, actions: list[Action]) -> None:
    _note(_seen(record), [str(action.time) for action in actions])


def first_unseen(record: Record) -> int | None:
    """The number of the first action that has not been shown on this machine."""
    seen = set(_recall(_seen(record)))
    unseen = (number for number, each in enumerate(record.played) if str(each.time) not in seen)
    return next(unseen, None)


def trust(bot: str) -> None:
    """A save may name any module, so it may only bring back a bot that was chosen here."""
    if not is_trusted(bot):
        _note(home() / "own-bots.txt", [bot])


def is_trusted(bot: str) -> bool:
    return ":" not in bot or bot in _recall(home() / "own-bots.txt")


def note_result(record: Record) -> None:
    """Enter a finished battle of a person against the computer. Its latest ending stands."""
    settings, outcome = record.settings, record.outcome
    if outcome is None or sorted(seat.kind for seat in settings.seats) != ["bot", "person"]:
        return
    (side,), players, scenario = settings.people, settings.players, record.scenario
    verdicts: dict[int | None, Literal["won", "lost", "drawn"]]
    verdicts = {side: "won", 1 - side: "lost", None: "drawn"}
    fair = all(_is_fair(action, players) for action in record.played)
    about = record.id, scenario.rules, scenario.name, players[1 - side]
    result = Result(*about, verdicts[outcome.winner] if fair else "void")
    _note(home() / "results.jsonl", [adapter(Result).dump_json(result).decode()])


def tallies() -> list[Tally]:
    """The player's record. It outlives the saves, and leaves out battles that were helped along."""
    results: dict[str, Result] = {}
    for line in _recall(home() / "results.jsonl"):
        with suppress(ValidationError):
            result = adapter(Result).validate_json(line)
            results[result.battle] = result
    counts: dict[tuple[str, str, str], Counter[str]] = {}
    for each in results.values():
        if each.verdict != "void":
            key = each.rules, each.scenario, each.opponent
            counts.setdefault(key, Counter())[each.verdict] += 1
    return [Tally(*key, n["won"], n["lost"], n["drawn"]) for key, n in sorted(counts.items())]


def _is_fair(action: Action, players: tuple[str, ...]) -> bool:
    if action.kind == "decision" and action.side is not None:
        return action.player == players[action.side]  # nobody changed seats
    return action.kind not in ("referee", "judgment")


def _seen(record: Record) -> Path:
    # The id comes from a file, so it is not fit to be a path.
    return home() / "seen" / hashlib.sha256(record.id.encode()).hexdigest()[:16]


def _note(path: Path, lines: list[str]) -> None:
    with suppress(OSError):  # the autosave tells the player of a full disk
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            # Each begins its own line, so that a torn one spoils no other.
            file.write("".join(f"\n{line}" for line in lines))


def _recall(path: Path) -> list[str]:
    try:
        return path.read_text("utf-8", errors="replace").split("\n")
    except OSError:
        return []
