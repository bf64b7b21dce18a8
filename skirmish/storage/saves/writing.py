"""Turning a record into the lines of a save."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skirmish.engine.match import Checkpoint
from skirmish.games import ruleset_named
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.formats.armies import profile_data
from skirmish.storage.formats.items import item_data
from skirmish.storage.formats.scenarios import scenario_data
from skirmish.storage.keys import all_values
from skirmish.storage.saves.checksums import with_checksum
from skirmish.storage.saves.commands import command_data
from skirmish.storage.saves.record import BattleSettings, Changes, Record
from skirmish.storage.saves.schema import (
    FORMAT,
    HEADER,
    LINE,
    MAGIC,
    LineOfSave,
    SavedAction,
    SavedCheckpoint,
    SavedFigure,
    SavedJournalLine,
    SavedState,
    profiles_of,
    saved_answer,
)
from skirmish.storage.saves.terrain import saved_terrain
from skirmish.storage.validation import adapter
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.tasks import Task, complete

_QUICK_BYTES = 500_000  # of a save that is written within a frame or two


class SaveWriter:
    """Tracks how much of a record a file holds, and supplies the lines that it lacks."""

    def __init__(self, record: Record, line_count: int = 0) -> None:
        """With a `line_count`, the file has that many lines and holds the whole record."""
        self._line_count = line_count
        self._times = [action.time for action in record.actions] if line_count else []
        self._done = record.done if line_count else 0
        self._settings: BattleSettings | None = record.settings if line_count else None
        self._game = ruleset_named(record.scenario.rules)
        self._first_map = record.scenario.map
        self._profiles = {each: n for n, each in enumerate(profiles_of(record.scenario))}
        self._described: dict[str, tuple[Any, ...]] = {}  # the fixed parts written, by figure id

    def missing_lines(self, record: Record) -> Iterator[bytes]:
        """The lines that the file lacks. Each counts as written once the next is asked for."""
        if not self._line_count:
            yield with_checksum(_header(record))
            self._line_count += 1
        if self._settings != record.settings:
            yield from self._line({"n": self._line_count, "settings": record.settings})
            self._settings = record.settings
        for number in range(self._actions_held(record), len(record.actions)):
            new_figures: dict[str, Figure[Any]] = {}
            action = self._action(record, number, new_figures)
            yield from self._line({"n": self._line_count, "action": action})
            self._described |= {
                figure_id: _fixed_parts(figure) for figure_id, figure in new_figures.items()
            }
            self._times[number:] = [record.actions[number].time]
            self._done = number + 1
        if self._done != record.done:
            yield from self._line({"n": self._line_count, "done": record.done})
            self._done = record.done

    def _actions_held(self, record: Record) -> int:
        """How many of the record's first actions the file holds."""
        count = min(len(self._times), len(record.actions))
        while count and self._times[count - 1] != record.actions[count - 1].time:
            count -= 1
        return count

    def _line(self, saved: LineOfSave) -> Iterator[bytes]:
        text = LINE.dump_json(saved, exclude_defaults=True, warnings=False)
        LINE.validate_json(text)  # one line that cannot be read back would spoil the whole file
        yield with_checksum(text)
        self._line_count += 1

    def _action(
        self, record: Record, number: int, new_figures: dict[str, Figure[Any]]
    ) -> SavedAction:
        action = record.actions[number]
        lines = [self._journal_line(line, new_figures) for line in action.lines]
        checkpoint = None
        if action.checkpoint:
            before = record.checkpoint_before(number)
            checkpoint = self._checkpoint(action.checkpoint, before, new_figures)
        saved: SavedAction = {
            "number": number,
            "kind": action.kind,
            "side": action.side,
            "player": action.player,
            "time": action.time,
            "answers": [saved_answer(answer) for answer in action.answers],
            "new_figures": {
                figure_id: self._saved_figure(figure) for figure_id, figure in new_figures.items()
            },
            "lines": lines,
            "checkpoint": checkpoint,
        }
        if action.command:
            saved["command"] = command_data(action.command)
        return saved

    def _journal_line(
        self, line: JournalLine, new_figures: dict[str, Figure[Any]]
    ) -> SavedJournalLine:
        saved: SavedJournalLine = {
            "turn": line.turn,
            "phase": line.phase,
            "report": line.event.report(),
            "changes": self._changes(line.changes, new_figures),
        }
        if line.map:
            saved["terrain"] = saved_terrain(line.map, self._first_map)
        if line.items:
            saved["items"] = {
                name: item_data(item) if item else None for name, item in line.items.items()
            }
        return saved

    def _checkpoint(
        self, checkpoint: Checkpoint, before: Checkpoint | None, new_figures: dict[str, Figure[Any]]
    ) -> SavedCheckpoint:
        state = checkpoint.state
        earlier = before.state.departures if before else ()
        earlier_departures = len(earlier) if state.departures[: len(earlier)] == earlier else 0
        notes = adapter(self._game.notes_type).dump_python(state.notes, mode="json", warnings=False)
        return {
            "answers": checkpoint.answers,
            "lines": checkpoint.lines,
            "rolled": checkpoint.rolled,
            "pending_changes": self._changes(checkpoint.pending_changes or {}, new_figures),
            "midway": checkpoint.midway,
            "notes": notes,
            "agenda": state.agenda,
            "phase": state.phase,
            "turn": state.turn,
            "acting": state.acting,
            "earlier_departures": earlier_departures,
            "departures": [
                (gone.figure.id, self._saved_state(gone.figure, new_figures), gone.turn, gone.fate)
                for gone in state.departures[earlier_departures:]
            ],
            "last_attack": state.last_attack,
            "last_turn": state.last_turn,
            "outcome": state.outcome,
        }

    def _changes(
        self, changes: Changes, new_figures: dict[str, Figure[Any]]
    ) -> dict[str, SavedState | None]:
        return {
            figure_id: self._saved_state(each, new_figures) if each else None
            for figure_id, each in changes.items()
        }

    def _saved_state(self, figure: Figure[Any], new_figures: dict[str, Figure[Any]]) -> SavedState:
        """A figure's state. The figure joins `new_figures` if no earlier line describes it."""
        if self._described.get(figure.id) != _fixed_parts(figure):
            new_figures[figure.id] = figure
        marks = tuple(sorted(figure.marks))
        return SavedState(
            *figure.at, figure.facing, figure.wounds, marks, figure.spent, figure.height
        )

    def _saved_figure(self, figure: Figure[Any]) -> SavedFigure:
        number = self._profiles.get(figure.profile)
        profile = profile_data(figure.profile) if number is None else number
        return SavedFigure(*_fixed_parts(figure))._replace(profile=profile)


def write_save(record: Record, path: Path) -> None:
    """Write a whole save at once, or raise a `Refusal`."""
    complete(writing_save(record, path))


def writing_save(record: Record, path: Path) -> Task[None]:
    """`write_save` as a task, which writes nothing if it is stopped. A small save has no pause."""
    content = bytearray()
    for number, line in enumerate(SaveWriter(record).missing_lines(record)):
        content += line
        if len(content) > _QUICK_BYTES:
            yield number / (len(record.actions) + 2)
    write_bytes(path, bytes(content))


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


def _fixed_parts(figure: Figure[Any]) -> tuple[Any, ...]:
    """The parts of a figure that never change, in the order of a `SavedFigure`."""
    base = figure.base.length, figure.base.width, figure.base.shape
    return figure.side, figure.label, figure.profile, figure.cost, base, figure.max_wounds
