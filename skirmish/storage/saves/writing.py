"""Turning a record into the lines of a save."""

import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from skirmish.engine.match import Checkpoint
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.storage.armies import profile_data
from skirmish.storage.saves.entries import (
    ENTRY,
    FORMAT,
    HEADER,
    MAGIC,
    ActionEntry,
    CheckpointEntry,
    Enlisted,
    Entry,
    LineEntry,
    Stance,
    given,
)
from skirmish.storage.saves.header import header_data
from skirmish.storage.saves.record import BattleSettings, Changes, Record
from skirmish.storage.writing import write_bytes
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
        self._enlisted: dict[str, tuple[Any, ...]] = {}

    def lacking(self, record: Record) -> Iterator[bytes]:
        """A line counts as written only once the next is asked for, so a failed one comes again."""
        if not self.entries:
            yield _sealed(_header(record))
            self.entries += 1
        if self._settings != record.settings:
            yield from self._line({"n": self.entries, "settings": record.settings})
            self._settings = record.settings
        for number in range(self._in_common(record), len(record.actions)):
            fresh: dict[str, Figure[Any]] = {}
            action = self._action(record, number, fresh)
            yield from self._line({"n": self.entries, "action": action})
            self._enlisted |= {name: _fixed(figure) for name, figure in fresh.items()}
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

    def _line(self, entry: Entry) -> Iterator[bytes]:
        text = ENTRY.dump_json(entry, exclude_defaults=True, warnings=False)
        ENTRY.validate_json(text)  # one line that cannot be read back would spoil the whole file
        yield _sealed(text)
        self.entries += 1

    def _action(self, record: Record, number: int, fresh: dict[str, Figure[Any]]) -> ActionEntry:
        action = record.actions[number]
        lines: list[LineEntry] = [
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
        return {
            "number": number,
            "kind": action.kind,
            "side": action.side,
            "player": action.player,
            "time": action.time,
            "answers": [given(answer) for answer in action.answers],
            "enlisted": {name: self._enlist(figure) for name, figure in fresh.items()},
            "lines": lines,
            "checkpoint": checkpoint,
        }

    def _checkpoint(
        self, checkpoint: Checkpoint, before: Checkpoint | None, fresh: dict[str, Figure[Any]]
    ) -> CheckpointEntry:
        state = checkpoint.state
        earlier = before.state.departures if before else ()
        still_gone = len(earlier) if state.departures[: len(earlier)] == earlier else 0
        return {
            "answers": checkpoint.answers,
            "lines": checkpoint.lines,
            "rolled": checkpoint.rolled,
            "untold": self._changes(checkpoint.pending_changes or {}, fresh),
            "midway": checkpoint.midway,
            "notes": _plain(self._game.notes_type, state.notes),
            "agenda": state.agenda,
            "phase": state.phase,
            "turn": state.turn,
            "acting": state.acting,
            "still_gone": still_gone,
            "departures": [
                (gone.figure.id, self._stance(gone.figure, fresh), gone.turn, gone.fate)
                for gone in state.departures[still_gone:]
            ],
            "last_attack": state.last_attack,
            "last_turn": state.last_turn,
            "outcome": state.outcome,
        }

    def _changes(self, changes: Changes, fresh: dict[str, Figure[Any]]) -> dict[str, Stance | None]:
        return {name: self._stance(each, fresh) if each else None for name, each in changes.items()}

    def _stance(self, figure: Figure[Any], fresh: dict[str, Figure[Any]]) -> Stance:
        if self._enlisted.get(figure.id) != _fixed(figure):
            fresh[figure.id] = figure
        marks = tuple(sorted(figure.marks))
        return Stance(*figure.at, figure.facing, figure.wounds, marks, figure.spent)

    def _enlist(self, figure: Figure[Any]) -> Enlisted:
        number = self._profiles.get(figure.profile)
        profile = profile_data(figure.profile) if number is None else number
        return Enlisted(*_fixed(figure))._replace(profile=profile)


def write_save(record: Record, path: Path) -> None:
    """Write a whole save at a stroke, or raise a `Refusal`."""
    write_bytes(path, b"".join(SaveWriter(record).lacking(record)))


def profiles_of(scenario: Scenario) -> list[Profile]:
    return [entry.profile for side in scenario.sides for entry in side.army.entries]


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def seal(text: bytes) -> bytes:
    """The end of a line, whose checksum covers the text before it."""
    return b',"crc":"%08x"}' % zlib.crc32(text)


def _sealed(text: bytes) -> bytes:
    return text[:-1] + seal(text[:-1]) + b"\n"


def _header(record: Record) -> bytes:
    return HEADER.dump_json(
        {
            "file": MAGIC,
            "format": FORMAT,
            "id": record.id,
            "seeds": record.seeds,
            "scenario": header_data(record.scenario),
        }
    )


def _fixed(figure: Figure[Any]) -> tuple[Any, ...]:
    return figure.side, figure.label, figure.profile, figure.cost, figure.radius, figure.max_wounds


def _plain(kind: type[Any], value: Any) -> Any:
    return adapter(kind).dump_python(value, mode="json", warnings=False)
