"""Bringing a match to where a record stands, even one that other rules wrote."""

import math
from typing import Any

from skirmish.engine.answers import Refusal
from skirmish.engine.events import Line
from skirmish.engine.match import Match
from skirmish.engine.state import Figure
from skirmish.files.saves.record import Bookmark, Record
from skirmish.table.geometry import TOLERANCE


def take_up(match: Match, record: Record) -> str:
    """Returns a notice if the record had to be cut back to a checkpoint."""
    if _restores(match, record):
        return ""
    for number in reversed(range(record.done)):
        if _restarts(match, record, number):
            return (
                "This version's rules do not allow the last actions of this battle, "
                f"so it resumes a little earlier, in turn {max(1, match.battle.turn)}"
            )
    raise Refusal("the rules cannot play on from any point of this battle")


def _restores(match: Match, record: Record) -> bool:
    checkpoints, lines = record.checkpoints(), record.lines()
    try:
        match.restore(checkpoints, record.answers(), lines)
    except Exception:  # a state that these rules never made can trip them in any way
        return False
    since, journal = checkpoints[-1].lines, match.battle.journal
    loose = {id(line) for each in record.played if each.kind == "loose-dice" for line in each.lines}
    told, retold = [line for line in lines[since:] if id(line) not in loose], journal[since:]
    journal[since:] = lines[since:]
    return (
        match.outcome == record.outcome
        and len(told) == len(retold)
        and all(map(_same_changes, told, retold))
    )


def _restarts(match: Match, record: Record, number: int) -> bool:
    """Play on from an action's checkpoint, and record that in place of the action."""
    action = record.actions[number]
    if not action.checkpoint:
        return False
    before, including = record.branch(number), record.branch(number + 1)
    answers = including.answers()[: action.checkpoint.answers]
    try:
        match.restore(including.checkpoints(), answers, including.lines())
        match.roll_on()
    except Exception:
        return False
    bookmark = Bookmark(len(before.answers()), len(before.lines()))
    record.done = number
    record.add(bookmark.since(match, action.kind, action.side, action.player))
    return True


def _same_changes(one: Line, other: Line) -> bool:
    return one.changes.keys() == other.changes.keys() and all(
        _alike(figure, other.changes[name]) for name, figure in one.changes.items()
    )


def _alike(one: Figure[Any] | None, other: Figure[Any] | None) -> bool:
    """Another machine's sines and cosines may differ in the last digit."""
    if one is None or other is None:
        return one is other
    same = (one.wounds, one.marks) == (other.wounds, other.marks)
    return same and math.dist(one.at, other.at) <= TOLERANCE
