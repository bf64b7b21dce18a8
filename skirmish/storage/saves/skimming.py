"""What the list of saves says of a battle, without reading every action in it."""

import re
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.storage.saves.entries import ENTRY, HEADER
from skirmish.storage.saves.header import header_scenario
from skirmish.storage.saves.reading import contents, harmless, is_sealed, read_save
from skirmish.storage.saves.record import BattleSettings

_ACTION = re.compile(rb'\{"n":(\d+),"action":\{"number":(\d+),')


class Gist(NamedTuple):
    id: str
    scenario: Scenario
    settings: BattleSettings
    turn: int
    outcome: Outcome | None


def gist_of(path: Path) -> Gist:
    """Raises a `Refusal` that names the file and the cause."""
    if gist := _skim(path):
        return gist
    record = read_save(path).record
    return Gist(record.id, record.scenario, record.settings, record.turn, record.outcome)


def _skim(path: Path) -> Gist | None:
    """None if the file is not just as one window writes it, but for a last line cut short."""
    first, *lines = contents(path).split(b"\n")
    if not (lines and is_sealed(first) and all(map(is_sealed, lines[:-1]))):
        return None
    try:
        header = HEADER.validate_json(harmless(first))
        settings, actions = _standing(lines if is_sealed(lines[-1]) else lines[:-1])
        entries = (ENTRY.validate_json(harmless(line)) for line in reversed(actions))
        last = next(filter(None, (entry["action"]["checkpoint"] for entry in entries)), None)
    except ValueError:
        return None
    if not (settings and last):
        return None
    scenario = header_scenario(header["scenario"], path)
    return Gist(header["id"], scenario, settings, last["turn"], last["outcome"])


def _standing(lines: list[bytes]) -> tuple[BattleSettings | None, list[bytes]]:
    """The last settings, and the lines of the actions that have not been undone."""
    settings, done = None, 0
    actions: list[bytes] = []
    for number, line in enumerate(lines, start=1):
        if (head := _ACTION.match(line)) and int(head[1]) == number:
            actions[int(head[2]) :] = [line]
            done = len(actions)
        elif (entry := ENTRY.validate_json(harmless(line)))["n"] != number or "action" in entry:
            raise ValueError("the line is out of place")
        else:
            settings, done = entry.get("settings", settings), entry.get("done", done)
    return settings, actions[:done]
