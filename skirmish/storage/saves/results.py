"""The player's wins, losses and draws against the computer. They outlive the saves."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import ValidationError

from skirmish.storage.files.data_folder import append_lines, read_lines
from skirmish.storage.saves.record import Action, Record
from skirmish.storage.validation import adapter

_FILE = "results.jsonl"


@dataclass(frozen=True, slots=True)
class Result:
    """How one battle ended for the player."""

    battle: str  # its id
    rules: str
    scenario: str
    opponent: str
    verdict: Literal["won", "lost", "drawn", "void"]


@dataclass(frozen=True, slots=True)
class ResultCount:
    """The player's results in one scenario against one opponent."""

    rules: str
    scenario: str
    opponent: str
    won: int
    lost: int
    drawn: int


def add_result(record: Record) -> None:
    """Count a finished battle of a person against the computer. Its latest ending stands."""
    settings, outcome = record.settings, record.outcome
    if outcome is None or sorted(seat.kind for seat in settings.seats) != ["bot", "person"]:
        return
    if len(record.seeds) > 1:  # it was tried again with fresh dice
        return
    (side,), players, scenario = settings.people, settings.players, record.scenario
    verdicts: dict[int | None, Literal["won", "lost", "drawn"]]
    verdicts = {side: "won", 1 - side: "lost", None: "drawn"}
    fair = all(_is_fair(action, players) for action in record.played)
    about = record.id, scenario.rules, scenario.name, players[1 - side]
    result = Result(*about, verdicts[outcome.winner] if fair else "void")
    append_lines(_FILE, [adapter(Result).dump_json(result).decode()])


def result_counts() -> list[ResultCount]:
    """The player's results by scenario and opponent, without the battles that were void."""
    results: dict[str, Result] = {}
    for line in read_lines(_FILE):
        with suppress(ValidationError):
            result = adapter(Result).validate_json(line)
            results[result.battle] = result
    counts: dict[tuple[str, str, str], Counter[str]] = {}
    for each in results.values():
        if each.verdict != "void":
            key = each.rules, each.scenario, each.opponent
            counts.setdefault(key, Counter())[each.verdict] += 1
    return [ResultCount(*key, n["won"], n["lost"], n["drawn"]) for key, n in sorted(counts.items())]


def _is_fair(action: Action, players: tuple[str, ...]) -> bool:
    """Whether an action leaves a battle fit to count: no referee, judgment or change of seat."""
    if action.kind == "decision" and action.side is not None:
        return action.player == players[action.side]
    return action.kind not in ("referee", "judgment")
