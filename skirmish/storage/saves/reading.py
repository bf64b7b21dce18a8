"""Reading a save. No rule runs here, and the file is never changed."""

import codecs
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from skirmish.engine.match import Checkpoint
from skirmish.engine.state import State
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.geometry.bases import Base
from skirmish.storage.files.reading import MEGABYTE
from skirmish.storage.formats.armies import profile_from
from skirmish.storage.formats.scenarios import scenario_from
from skirmish.storage.saves.commands import command_from
from skirmish.storage.saves.migration import from_format_1
from skirmish.storage.saves.record import Action, BattleSettings, Changes, Record, apply_changes
from skirmish.storage.saves.schema import (
    FARTHEST,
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
    answer_of,
)
from skirmish.storage.saves.writing import checksum_suffix, profiles_of
from skirmish.storage.validation import adapter
from skirmish.storage.where import Where
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import JournalLine, Report
from skirmish.tabletop.figures import Departure, Figure, Profile
from skirmish.tabletop.seats import Seat
from skirmish.tasks import Task, complete

SUFFIX = ".skirmish"
MOST_BYTES = 100 * MEGABYTE

_OPENING = re.compile(
    rb'(?:%s)?\s*\{\s*"file"\s*:\s*"%s"\s*,\s*"format"\s*:\s*(\d{1,9})\b'
    % (codecs.BOM_UTF8, MAGIC.encode())
)
# Control characters as JSON spells them. An escaped backslash is matched so as to be stepped over.
_CONTROL = re.compile(rb"\\(?:\\|u00(?:[0189][0-9a-fA-F]|7[fF])|[bfr])|\x7f|\xc2[\x80-\x9f]")
_SUFFIX_LENGTH = len(checksum_suffix(b""))


@dataclass(frozen=True, slots=True)
class Save:
    path: Path
    record: Record
    format: int  # of the file as it lies on the disk
    entries: int  # whole lines
    whole: int  # their bytes
    size: int
    unended: bool  # the last whole line lacks only its line break
    notice: str  # for the player, if it was cut short


def is_save(path: Path) -> bool:
    """Whether a file is named as a save, or begins as one of any version does."""
    try:
        return path.suffix.lower() == SUFFIX or _format_of(path) is not None
    except OSError:
        return False


def read_save(path: Path) -> Save:
    """Read a save, or raise a `Refusal` that names the file and the cause."""
    return complete(reading_save(path))


def reading_save(path: Path) -> Task[Save]:
    """`read_save` as a task. A save of less than a megabyte is read without a pause."""
    version, data = _contents(path)
    reader = _Reader(path)
    whole, torn = 0, False
    for number, line in enumerate(data.splitlines(keepends=True), start=1):
        text = line.removeprefix(codecs.BOM_UTF8).strip()
        if text and not _has_checksum(text):
            # Only a write that was interrupted leaves a bad line with nothing after it.
            torn = not data[whole + len(line) :].strip(b"\0\r\n\t ")
            if torn:
                break
            raise _damaged(path, number, "its checksum is wrong")
        try:
            if text:
                reader.take(_without_controls(from_format_1(text) if version == 1 else text))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise _damaged(path, number, f"{place}: {first['msg']}".strip(": ")) from error
        except ValueError as error:
            raise _damaged(path, number, str(error)) from error
        whole += len(line)
        if whole > MEGABYTE:
            yield whole / len(data)
    notice = f"{path.name} was cut short, so it opens at its last whole action" if torn else ""
    unended = data[whole - 1 : whole] != b"\n"
    return Save(path, reader.finish(), version, reader.entries, whole, len(data), unended, notice)


def _format_of(path: Path) -> int | None:
    if not path.is_file():  # reading a pipe would never end
        return None
    with path.open("rb") as file:
        opening = _OPENING.match(file.read(200))
    return int(opening[1]) if opening else None


def _contents(path: Path) -> tuple[int, bytes]:
    """The format number and the bytes of a save that this version can read."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{path}: a save can be at most {MOST_BYTES // MEGABYTE} MB")
        version = _format_of(path)
        if version is None:
            raise Refusal(f"{path}: this is not a saved battle")
        if version > FORMAT:
            raise Refusal(
                f"{path}: saved by a newer version of Skirmish Table (format {version}; "
                f"this one reads {FORMAT}). Upgrade to open it."
            )
        return version, path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from error


def _has_checksum(line: bytes) -> bool:
    return line.endswith(checksum_suffix(line[:-_SUFFIX_LENGTH]))


def _without_controls(line: bytes) -> bytes:
    """A save's words reach terminals and fonts, so they must be nothing but words."""
    return _CONTROL.sub(lambda found: found[0] if found[0] == rb"\\" else b" ", line)


def _damaged(path: Path, line: int, cause: str) -> Refusal:
    return Refusal(f"{path}, line {line}: the save is damaged ({cause})")


class _Reader:
    """Builds a record line by line. A line that makes no sense raises a `ValueError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.entries = 0
        self._totals = [(0, 0)]  # the answers and lines before each action
        self._described: dict[str, tuple[FigureEntry, Profile]] = {}

    def take(self, text: bytes) -> None:
        if not self.entries:
            self._begin(text)
        elif (entry := LINE.validate_json(text))["n"] > self.entries:
            raise ValueError("a line before it is missing")
        elif entry["n"] < self.entries:
            return  # a second window wrote it, and has gone on in a file of its own
        else:
            self._enter(entry)
        self.entries += 1

    def finish(self) -> Record:
        """A checkpoint's figures are not written out: they follow from the lines before it."""
        if not (self.entries and self._record.actions):
            raise Refusal(f"{self._path}: the save is damaged, or cut short at its very start")
        figures: dict[str, Figure[Any]] = {}
        actions = self._record.actions
        for number, action in enumerate(actions):
            told = 0
            if checkpoint := action.checkpoint:
                told = checkpoint.lines - self._totals[number][1]
                for line in action.lines[:told]:
                    apply_changes(figures, line.changes)
                standing = figures.copy()
                apply_changes(standing, checkpoint.pending_changes or {})
                state = replace(checkpoint.state, figures=tuple(standing.values()))
                actions[number] = replace(action, checkpoint=checkpoint._replace(state=state))
            for line in action.lines[told:]:
                apply_changes(figures, line.changes)
        return self._record

    def _begin(self, text: bytes) -> None:
        header = HEADER.validate_json(text)
        if header["seeds"][0][0] != 0:
            raise ValueError("the first die has no seed")
        scenario = scenario_from(header["scenario"], Where(str(self._path)).at("line 1"))
        settings = BattleSettings(scenario.name, (Seat(),) * len(scenario.sides))
        self._record = Record(scenario, header["seeds"], settings, header["id"])
        self._game = game_named(scenario.rules)
        self._profiles = profiles_of(scenario)

    def _enter(self, entry: LineOfSave) -> None:
        record = self._record
        if "settings" in entry:
            if len(entry["settings"].seats) != len(record.scenario.sides):
                raise ValueError("it does not have one seat for each side")
            record.settings = entry["settings"]
        if "action" in entry:
            self._add(entry["action"])
        if "done" in entry:
            if not 1 <= entry["done"] <= len(record.actions):
                raise ValueError("it goes back to an action that never was")
            record.done = entry["done"]

    def _add(self, entry: ActionEntry) -> None:
        number, record = entry["number"], self._record
        if number > len(record.actions):
            raise ValueError("an action before it is missing")
        self._described |= {
            name: (each, self._profile(each.profile)) for name, each in entry["new_figures"].items()
        }
        self._check_sides(entry["side"], *(each.side for each in entry["new_figures"].values()))
        answers = tuple(map(answer_of, entry["answers"]))
        lines = tuple(map(self._line, entry["lines"]))
        before = self._totals[number]
        after = (before[0] + len(answers), before[1] + len(lines))
        checkpoint = None
        if saved := entry["checkpoint"]:
            counts = zip(before, (saved["answers"], saved["lines"]), after, strict=True)
            if not all(least <= count <= most for least, count, most in counts):
                raise ValueError("its checkpoint lies outside it")
            checkpoint = self._checkpoint(saved, record.checkpoint_before(number))
        elif not number:
            raise ValueError("the opening has no checkpoint")
        self._totals[number + 1 :] = [after]
        record.done = number
        who = entry["kind"], entry["side"], entry["player"]
        command = self._command(entry["command"]) if "command" in entry else None
        record.add(Action(*who, answers, lines, checkpoint, entry["time"], command))

    def _check_sides(self, *sides: int | None) -> None:
        for side in sides:
            if side is not None and side not in range(len(self._record.scenario.sides)):
                raise ValueError(f"there is no side {side}")

    def _command(self, data: dict[str, Any]) -> Command:
        try:
            return command_from(data, self._game)
        except Refusal as refusal:
            raise ValueError(refusal) from refusal

    def _checkpoint(self, entry: CheckpointEntry, before: Checkpoint | None) -> Checkpoint:
        outcome = entry["outcome"]
        self._check_sides(entry["acting"], outcome.winner if outcome else None)
        if entry["midway"] and not before:
            raise ValueError("the opening is midway through a step")
        if entry["rolled"] > entry["answers"]:
            raise ValueError("it has more dice than answers")
        departures = before.state.departures[: entry["earlier_departures"]] if before else ()
        departures += tuple(
            Departure(self._figure(name, stance), turn, fate)
            for name, stance, turn, fate in entry["departures"]
        )
        state = State(
            (),
            adapter(self._game.notes_type).validate_python(entry["notes"]),
            entry["agenda"],
            entry["phase"],
            entry["turn"],
            entry["acting"],
            departures,
            entry["last_attack"],
            entry["last_turn"],
            outcome,
        )
        counts = entry["answers"], entry["lines"], entry["rolled"]
        return Checkpoint(state, *counts, self._changes(entry["pending_changes"]), entry["midway"])

    def _line(self, entry: JournalEntry) -> JournalLine:
        report = entry["report"]
        self._check_sides(report.side, *(roll.side for roll in report.rolls))
        _check_report(report)
        return JournalLine(entry["turn"], entry["phase"], report, self._changes(entry["changes"]))

    def _changes(self, stances: dict[str, StateEntry | None]) -> Changes:
        return {name: each and self._figure(name, each) for name, each in stances.items()}

    def _figure(self, name: str, stance: StateEntry) -> Figure[Any]:
        if name not in self._described:
            raise ValueError(f"there is no figure {name!r}")
        (side, label, _, cost, base, most), profile = self._described[name]
        x, y, facing, wounds, marks, spent = stance
        fixed = name, side, label, profile, cost, Base(*base), most
        return Figure(*fixed, wounds, (x, y), facing, frozenset(marks), spent)

    def _profile(self, profile: int | dict[str, Any]) -> Profile:
        if isinstance(profile, dict):
            try:
                return profile_from(self._game, profile, Where("a figure's profile"))
            except Refusal as refusal:
                raise ValueError(refusal) from refusal
        if profile >= len(self._profiles):
            raise ValueError(f"the armies have no entry {profile}")
        return self._profiles[profile]


def _check_report(report: Report) -> None:
    if not all(0 <= (roll.chance or 0) <= 1 for roll in report.rolls):
        raise ValueError("a roll is impossible")
    if not all(move.path for move in report.moves):
        raise ValueError("a move has no path")
    lengths = [length for move in report.moves for spot in move.path for length in spot]
    lengths += [
        each for strike in report.strikes for each in (strike.diameter, *(strike.center or ()))
    ]
    if max(map(abs, lengths), default=0) > FARTHEST:
        raise ValueError("something happens far from the table")
