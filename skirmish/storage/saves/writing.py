"""Turning a record into the lines of a save."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skirmish.engine.match import Checkpoint
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.formats.armies import profile_data
from skirmish.storage.formats.scenarios import scenario_data
from skirmish.storage.keys import all_values
from skirmish.storage.saves.commands import command_data
from skirmish.storage.saves.record import BattleSettings, Changes, Record
from skirmish.storage.saves.schema import (
    FORMAT,
    HEADER,
    LINE,
    MAGIC,
    ActionEntry,
    CheckpointEntry,
    FigureEntry,
    JournalEntry,
    LineOfSave,
    StateEntry,
    answer_entry,
)
from skirmish.storage.validation import adapter
from skirmish.tabletop.figures import Figure, Profile


class SaveWriter:
    """Knows how much of a record a file holds, and supplies the lines that it lacks."""

    def __init__(self, record: Record, entries: int = 0) -> None:
        """With `entries`, the file has that many lines and holds the whole record."""
        self.entries = entries
        self._times = [action.time for action in record.actions] if entries else []
        self._done = record.done if entries else 0
        self._settings: BattleSettings | None = record.settings if entries else None
        self._game = game_named(record.scenario.rules)
        self._profiles = {each: n for n, each in enumerate(profiles_of(record.scenario))}
        self._described: dict[str, tuple[Any, ...]] = {}

    def missing_lines(self, record: Record) -> Iterator[bytes]:
        """A line counts as written only once the next is asked for, so a failed one comes again."""
        if not self.entries:
            yield _with_checksum(_header(record))
            self.entries += 1
        if self._settings != record.settings:
            yield from self._line({"n": self.entries, "settings": record.settings})
            self._settings = record.settings
        for number in range(self._in_common(record), len(record.actions)):
            fresh: dict[str, Figure[Any]] = {}
            action = self._action(record, number, fresh)
            yield from self._line({"n": self.entries, "action": action})
            self._described |= {name: _fixed(figure) for name, figure in fresh.items()}
            self._times[number:] = [record.actions[number].time]
            self._done = number + 1
        if self._done != record.done:
            yield from self._line({"n": self.entries, "done": record.done})
            self._done = record.done

    def _in_common(self, record: Record) -> int:
        count = min(len(self._times), len(record.actions))
        while count and self._times[count - 1] != record.actions[count - 1].time:
            count -= 1
        return count

    def _line(self, entry: LineOfSave) -> Iterator[bytes]:
        text = LINE.dump_json(entry, exclude_defaults=True, warnings=False)
        LINE.validate_json(text)  # one line that cannot be read back would spoil the whole file
        yield _with_checksum(text)
        self.entries += 1

    def _action(self, record: Record, number: int, fresh: dict[str, Figure[Any]]) -> ActionEntry:
        action = record.actions[number]
        lines: list[JournalEntry] = [
            {
                "turn": line.turn,
                "phase": line.phase,
                "report": line.event.report(),
                "changes": self._changes(line.changes, fresh),
            }
            for line in action.lines
        ]
        checkpoint = None
        if action.checkpoint:
            before = record.checkpoint_before(number)
            checkpoint = self._checkpoint(action.checkpoint, before, fresh)
        entry: ActionEntry = {
            "number": number,
            "kind": action.kind,
            "side": action.side,
            "player": action.player,
            "time": action.time,
            "answers": [answer_entry(answer) for answer in action.answers],
            "new_figures": {name: self._figure_entry(figure) for name, figure in fresh.items()},
            "lines": lines,
            "checkpoint": checkpoint,
        }
        if action.command:
            entry["command"] = command_data(action.command)
        return entry

    def _checkpoint(
        self, checkpoint: Checkpoint, before: Checkpoint | None, fresh: dict[str, Figure[Any]]
    ) -> CheckpointEntry:
        state = checkpoint.state
        earlier = before.state.departures if before else ()
        earlier_departures = len(earlier) if state.departures[: len(earlier)] == earlier else 0
        return {
            "answers": checkpoint.answers,
            "lines": checkpoint.lines,
            "rolled": checkpoint.rolled,
            "pending_changes": self._changes(checkpoint.pending_changes or {}, fresh),
            "midway": checkpoint.midway,
            "notes": _plain(self._game.notes_type, state.notes),
            "agenda": state.agenda,
            "phase": state.phase,
            "turn": state.turn,
            "acting": state.acting,
            "earlier_departures": earlier_departures,
            "departures": [
                (gone.figure.id, self._state_entry(gone.figure, fresh), gone.turn, gone.fate)
                for gone in state.departures[earlier_departures:]
            ],
            "last_attack": state.last_attack,
            "last_turn": state.last_turn,
            "outcome": state.outcome,
        }

    def _changes(
        self, changes: Changes, fresh: dict[str, Figure[Any]]
    ) -> dict[str, StateEntry | None]:
        return {
            name: self._state_entry(each, fresh) if each else None for name, each in changes.items()
        }

    def _state_entry(self, figure: Figure[Any], fresh: dict[str, Figure[Any]]) -> StateEntry:
        if self._described.get(figure.id) != _fixed(figure):
            fresh[figure.id] = figure
        marks = tuple(sorted(figure.marks))
        return StateEntry(*figure.at, figure.facing, figure.wounds, marks, figure.spent)

    def _figure_entry(self, figure: Figure[Any]) -> FigureEntry:
        number = self._profiles.get(figure.profile)
        profile = profile_data(figure.profile) if number is None else number
        return FigureEntry(*_fixed(figure))._replace(profile=profile)


def write_save(record: Record, path: Path) -> None:
    """Write a whole save at a stroke, or raise a `Refusal`."""
    write_bytes(path, b"".join(SaveWriter(record).missing_lines(record)))


def profiles_of(scenario: Scenario) -> list[Profile]:
    return [entry.profile for side in scenario.sides for entry in side.army.entries]


def checksum_suffix(text: bytes) -> bytes:
    """The end of a line, whose checksum covers the text before it."""
    return b',"crc":"%08x"}' % zlib.crc32(text)


def _with_checksum(text: bytes) -> bytes:
    return text[:-1] + checksum_suffix(text[:-1]) + b"\n"


def _header(record: Record) -> bytes:
    # Every option is written, since its default may change in a later version.
    options = all_values(record.scenario.options)
    return HEADER.dump_json(
        {
            "file": MAGIC,
            "format": FORMAT,
            "id": record.id,
            "seeds": record.seeds,
            "scenario": scenario_data(record.scenario) | {"options": options},
        }
    )


def _fixed(figure: Figure[Any]) -> tuple[Any, ...]:
    """The parts of a figure that never change, in the order of a `FigureEntry`."""
    base = figure.base.length, figure.base.width, figure.base.shape
    return figure.side, figure.label, figure.profile, figure.cost, base, figure.max_wounds


def _plain(kind: type[Any], value: Any) -> Any:
    return adapter(kind).dump_python(value, mode="json", warnings=False)
