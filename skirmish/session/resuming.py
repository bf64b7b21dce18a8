"""Bringing a match to where a record stands, even one that other rules wrote."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from skirmish.engine.match import Match
from skirmish.engine.prompts import Prompt, Roll
from skirmish.errors import Refusal
from skirmish.geometry.points import TOLERANCE
from skirmish.storage.saves.record import Action, Bookmark, Record
from skirmish.tabletop.events import JournalLine, items_after
from skirmish.tabletop.figures import Figure


def restore(match: Match, record: Record) -> bool:
    """Bring a match to a record's position. Returns False if these rules play it differently."""
    checkpoints, lines = record.checkpoints(), record.lines()
    try:
        match.restore(checkpoints, record.answers(), lines)
    except Exception:  # a state that these rules never made can trip them in any way
        return False
    since, journal = checkpoints[-1].lines, match.battle.journal
    # A line that changes nothing, such as loose dice or a hold, may be in only one of the two.
    stored, replayed = (
        [line for line in each[since:] if line.changes or line.map] for each in (lines, journal)
    )
    journal[since:] = lines[since:]
    match.battle.items = items_after(lines, record.scenario.first_items)
    return (
        match.outcome == record.outcome
        and len(stored) == len(replayed)
        and all(map(_same_changes, stored, replayed))
    )


def restore_first(match: Match, record: Record, positions: Iterable[int]) -> bool:
    """Put a match and its record at the first of some positions that these rules reproduce.

    A position is a count of actions done. If none will do, the match is left at any of them.
    """
    for done in positions:
        if restore(match, replace(record, done=done)) and all(
            _could_answer(action, match.prompt) for action in record.actions[done : done + 1]
        ):
            record.done = done
            return True
    return False


def restart_from_checkpoint(match: Match, record: Record) -> None:
    """Cut a record back to the last checkpoint from which these rules can play on."""
    if not any(_try_restart(match, record, number) for number in reversed(range(record.done))):
        raise Refusal("the rules cannot play on from any point of this battle")


def _could_answer(action: Action, prompt: Prompt | None) -> bool:
    """Whether a prompt is of the kind that an action answered.

    At any other, the computer might act at once, and so replace the undone actions.
    """
    if action.side is None or action.kind == "command":
        return True
    same_side = prompt is not None and prompt.side == action.side
    return same_side and isinstance(prompt, Roll) == (action.kind == "die")


def _try_restart(match: Match, record: Record, number: int) -> bool:
    """Play on from an action's checkpoint in place of the action. Returns whether that worked."""
    action = record.actions[number]
    if not action.checkpoint:
        return False
    before, including = record.branch(number), record.branch(number + 1)
    answers = including.answers()[: action.checkpoint.answers]
    try:
        match.restore(including.checkpoints(), answers, including.lines())
        match.roll_dice()
    except Exception:
        return False
    bookmark = Bookmark(len(before.answers()), len(before.lines()))
    record.done = number
    record.add(bookmark.action_since(match, action.kind, action.side, action.player))
    return True


def _same_changes(one: JournalLine, other: JournalLine) -> bool:
    return (one.map, one.changes.keys()) == (other.map, other.changes.keys()) and all(
        _alike(figure, other.changes[figure_id]) for figure_id, figure in one.changes.items()
    )


def _alike(one: Figure[Any] | None, other: Figure[Any] | None) -> bool:
    """Whether two figures are in the same state, but for another computer's rounding."""
    if one is None or other is None:
        return one is other
    same = (one.wounds, one.marks) == (other.wounds, other.marks)
    return same and math.dist(one.at, other.at) <= TOLERANCE
