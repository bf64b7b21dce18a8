"""Building a record from the lines of a save, and checking that they make sense."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from skirmish.engine.match import Checkpoint
from skirmish.engine.state import State
from skirmish.errors import Refusal
from skirmish.games import ruleset_named
from skirmish.geometry.bases import Base
from skirmish.storage.formats.armies import profile_from
from skirmish.storage.formats.items import item_from
from skirmish.storage.formats.scenarios import scenario_from
from skirmish.storage.saves.commands import command_from
from skirmish.storage.saves.record import (
    Action,
    BattleSettings,
    Changes,
    Record,
    apply_changes,
    secret_seed,
)
from skirmish.storage.saves.schema import (
    HEADER,
    LINE,
    MAX_INCHES,
    LineOfSave,
    SavedAction,
    SavedCheckpoint,
    SavedFigure,
    SavedJournalLine,
    SavedState,
    answer_from,
    profiles_of,
)
from skirmish.storage.saves.terrain import changed_map
from skirmish.storage.validation import adapter
from skirmish.storage.where import Where
from skirmish.tabletop.events import JournalLine, Report, items_after, map_after
from skirmish.tabletop.figures import Departure, Figure, Profile
from skirmish.tabletop.seats import Seat


class RecordBuilder:
    """Builds a record line by line. A line that makes no sense raises a `ValueError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.line_count = 0
        self._totals = [(0, 0)]  # the answers and lines before each action
        self._finished = 0  # how many of the first actions have whole checkpoints
        self._described: dict[str, tuple[SavedFigure, Profile]] = {}

    def add_line(self, line: object) -> None:
        """Take the next line of the save, as parsed JSON."""
        if not self.line_count:
            self._read_header(line)
        elif (saved := LINE.validate_python(line))["n"] > self.line_count:
            raise ValueError("a line before it is missing")
        elif saved["n"] < self.line_count:
            return  # a second window wrote it, and has gone on in a file of its own
        else:
            try:
                self._read_later_line(saved)
            except Refusal as refusal:  # a profile or a command is wrong
                raise ValueError(refusal) from refusal
        self.line_count += 1

    def finish(self) -> Record:
        """The record, with each checkpoint's figures, map and items worked out from the lines.

        More lines may be added afterward, and it may then be called again.
        """
        if not (self.line_count and self._record.actions):
            raise Refusal(f"{self._path}: the save is damaged, or cut short at its very start")
        figures: dict[str, Figure[Any]] = {}
        actions, first_map = self._record.actions, self._record.scenario.map
        table_map, items = first_map, self._record.scenario.first_items
        for number, action in enumerate(actions):
            applied = 0
            if (checkpoint := action.checkpoint) and number >= self._finished:
                applied = checkpoint.lines - self._totals[number][1]
                for line in action.lines[:applied]:
                    apply_changes(figures, line.changes)
                at_checkpoint = figures.copy()
                apply_changes(at_checkpoint, checkpoint.pending_changes or {})
                state = replace(
                    checkpoint.state,
                    figures=tuple(at_checkpoint.values()),
                    items=items_after(action.lines[:applied], items),
                )
                if (then := map_after(action.lines[:applied], table_map)) is not first_map:
                    state = replace(state, map=then)
                actions[number] = replace(action, checkpoint=checkpoint._replace(state=state))
            for line in action.lines[applied:]:
                apply_changes(figures, line.changes)
            table_map, items = map_after(action.lines, table_map), items_after(action.lines, items)
        self._finished = len(actions)
        return self._record

    def _read_header(self, line: object) -> None:
        header = HEADER.validate_python(line)
        seeds = header["seeds"] or ((0, secret_seed()),)
        if seeds[0][0] != 0:
            raise ValueError("the first die has no seed")
        scenario = scenario_from(header["scenario"], Where(str(self._path)).at("line 1"))
        settings = BattleSettings(scenario.name, (Seat(),) * len(scenario.sides))
        self._record = Record(scenario, seeds, settings, header["id"])
        self._game = ruleset_named(scenario.rules)
        self._profiles = profiles_of(scenario)

    def _read_later_line(self, saved: LineOfSave) -> None:
        record = self._record
        if "settings" in saved:
            if len(saved["settings"].seats) != len(record.scenario.sides):
                raise ValueError("it does not have one seat for each side")
            record.settings = saved["settings"]
        if "action" in saved:
            self._add_action(saved["action"])
        if "done" in saved:
            if not 1 <= saved["done"] <= len(record.actions):
                raise ValueError("it goes back to an action that does not exist")
            record.done = saved["done"]

    def _add_action(self, saved: SavedAction) -> None:
        number, record = saved["number"], self._record
        if number > len(record.actions):
            raise ValueError("an action before it is missing")
        self._described |= {
            figure_id: (each, self._profile(each.profile))
            for figure_id, each in saved["new_figures"].items()
        }
        self._check_sides(saved["side"], *(each.side for each in saved["new_figures"].values()))
        answers = tuple(map(answer_from, saved["answers"]))
        lines = tuple(map(self._line, saved["lines"]))
        before = self._totals[number]
        after = (before[0] + len(answers), before[1] + len(lines))
        checkpoint = None
        if saved_checkpoint := saved["checkpoint"]:
            reached = saved_checkpoint["answers"], saved_checkpoint["lines"]
            counts = zip(before, reached, after, strict=True)
            if not all(least <= count <= most for least, count, most in counts):
                raise ValueError("its checkpoint lies outside it")
            checkpoint = self._checkpoint(saved_checkpoint, record.checkpoint_before(number))
        elif not number:
            raise ValueError("the opening has no checkpoint")
        self._totals[number + 1 :] = [after]
        record.done, self._finished = number, min(number, self._finished)
        who = saved["kind"], saved["side"], saved["player"]
        command = command_from(saved["command"], self._game) if "command" in saved else None
        record.add(Action(*who, answers, lines, checkpoint, saved["time"], command))

    def _check_sides(self, *sides: int | None) -> None:
        for side in sides:
            if side is not None and side not in range(len(self._record.scenario.sides)):
                raise ValueError(f"there is no side {side}")

    def _checkpoint(self, saved: SavedCheckpoint, before: Checkpoint | None) -> Checkpoint:
        outcome = saved["outcome"]
        self._check_sides(saved["acting"], outcome.winner if outcome else None)
        if saved["midway"] and not before:
            raise ValueError("the opening is midway through a step")
        if saved["rolled"] > saved["answers"]:
            raise ValueError("it has more dice than answers")
        departures = before.state.departures[: saved["earlier_departures"]] if before else ()
        departures += tuple(
            Departure(self._figure(figure_id, state), turn, fate)
            for figure_id, state, turn, fate in saved["departures"]
        )
        state = State(
            (),
            adapter(self._game.notes_type).validate_python(saved["notes"]),
            saved["agenda"],
            saved["phase"],
            saved["turn"],
            saved["acting"],
            departures,
            saved["last_attack"],
            saved["last_turn"],
            outcome,
        )
        counts = saved["answers"], saved["lines"], saved["rolled"]
        return Checkpoint(state, *counts, self._changes(saved["pending_changes"]), saved["midway"])

    def _line(self, saved: SavedJournalLine) -> JournalLine:
        report = saved["report"]
        self._check_sides(report.side, *(roll.side for roll in report.rolls))
        _check_report(report)
        changes, first_map = self._changes(saved["changes"]), self._record.scenario.map
        table_map = changed_map(saved["terrain"], first_map) if "terrain" in saved else None
        items = {
            name: None if data is None else item_from(data, Where(f"item {name}"))
            for name, data in saved.get("items", {}).items()
        }
        return JournalLine(saved["turn"], saved["phase"], report, changes, table_map, items or None)

    def _changes(self, states: dict[str, SavedState | None]) -> Changes:
        return {
            figure_id: each and self._figure(figure_id, each) for figure_id, each in states.items()
        }

    def _figure(self, figure_id: str, state: SavedState) -> Figure[Any]:
        if figure_id not in self._described:
            raise ValueError(f"there is no figure {figure_id!r}")
        (side, label, _, cost, base, max_wounds), profile = self._described[figure_id]
        x, y, facing, wounds, marks, spent, height = state
        fixed = figure_id, side, label, profile, cost, Base(*base), max_wounds
        return Figure(*fixed, wounds, (x, y), facing, frozenset(marks), spent, height)

    def _profile(self, profile: int | dict[str, Any]) -> Profile:
        if isinstance(profile, dict):
            return profile_from(self._game, profile, Where("a figure's profile"))
        if profile >= len(self._profiles):
            raise ValueError(f"the armies have no entry {profile}")
        return self._profiles[profile]


def _check_report(report: Report) -> None:
    if not all(0 <= (roll.chance or 0) <= 1 <= roll.faces for roll in report.rolls):
        raise ValueError("a roll is impossible")
    if not all(move.path for move in report.moves):
        raise ValueError("a move has no path")
    lengths = [length for move in report.moves for spot in move.path for length in spot]
    lengths += [
        each for strike in report.strikes for each in (strike.diameter, *(strike.center or ()))
    ]
    if max(map(abs, lengths), default=0) > MAX_INCHES:
        raise ValueError("something happens far from the table")
