"""Trying a move, and going through an army without remembering how far a bot has got."""

from collections.abc import Sequence
from typing import Any, TypeVar

from skirmish.bots.open_table.tasks import Task
from skirmish.engine.answers import Move, Order
from skirmish.errors import Refusal
from skirmish.rules.common.doors import doors_opened_by
from skirmish.rules.common.move_planner import PlannedMove
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.tabletop.figures import MOVED, Figure

F = TypeVar("F", bound=Figure[Any])


def try_order(prompt: OpenMoving, order: Order) -> tuple[Move, PlannedMove] | None:
    """An order as an answer, with the route that the rules give it. None if it is illegal."""
    move = Move((order,))
    try:
        return move, prompt.check(move)[0]
    except Refusal:
        return None


def try_door(
    prompt: OpenMoving, figure: Figure[Any], task: Task
) -> tuple[Move, PlannedMove] | None:
    """The move that opens a door on the way to a figure's task, if there is one.

    Scores alone would leave a figure standing before a door, since the last step gains so little.
    """
    legal = try_order(prompt, Order(figure.id, (task.door,))) if task.door else None
    return legal if legal and doors_opened_by(prompt.battle, legal[1]) else None


def split_at_last_moved(army: Sequence[F]) -> tuple[Sequence[F], Sequence[F]]:
    """The figures that have had their chance to move, and those that are still waiting for it."""
    count = len(army)
    while count and MOVED not in army[count - 1].marks:
        count -= 1
    return army[:count], army[count:]
