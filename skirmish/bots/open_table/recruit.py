"""The baseline player on an open table."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import repeat
from math import dist
from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.moves import split_at_last_moved, try_order
from skirmish.engine.answers import Answer, Done, Order, Stop
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prizes import carried_by
from skirmish.engine.prompts import Decision
from skirmish.engine.state import State
from skirmish.geometry.points import TOLERANCE, Point, ahead, bearing, within
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.tabletop.figures import Figure


class OpenTableRecruit(Bot):
    """A player that stands and shoots, or else charges, or else advances at full speed.

    To every other prompt it gives the proposal. Other bots are measured against it, so its play
    must not change.
    """

    def __init__(self) -> None:
        # Each side's order of moving and the state that it was sorted for, since sorting is slow.
        self._sorted: dict[int, tuple[State, list[str]]] = {}

    @abstractmethod
    def has_shot(self, battle: AnyBattle, figure: Figure[Any]) -> bool: ...

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if not isinstance(prompt, OpenMoving):
            return prompt.proposal()
        army = prompt.battle.armies[prompt.side]
        order = self._foremost_first(mind.step_start, prompt.side)
        asked, waiting = split_at_last_moved([army[each] for each in order if each in army])
        for figure in (*waiting, *asked):
            is_carrier = carried_by(prompt.battle, figure.id)
            if prompt.why_not(figure.id) or (
                not is_carrier and self.has_shot(prompt.battle, figure)
            ):
                continue
            for stop in _stops(prompt, figure):
                if legal := try_order(prompt, Order(figure.id, (stop,))):
                    return legal[0]
        return Done()

    def _foremost_first(self, state: State, side: int) -> list[str]:
        """The ids of a side's figures. Those nearest to the enemy go first, to make room."""
        if side not in self._sorted or self._sorted[side][0] is not state:
            enemies = [each.at for each in state.figures if each.side != side] or [(0, 0)]
            army = [each for each in state.figures if each.side == side]
            army.sort(key=lambda figure: min(map(dist, repeat(figure.at), enemies)))
            self._sorted[side] = state, [figure.id for figure in army]
        return self._sorted[side][1]


def _stops(prompt: OpenMoving, figure: Figure[Any]) -> Iterator[Stop]:
    """The stops that a figure tries in turn: its exit, the enemies in reach, then the way ahead."""
    goals, at, move = Goals(prompt.battle), figure.at, prompt.pace(figure).allowance
    goal = goals.first_for(figure)
    destination = goals.destination(goal, figure) if goal else None
    if assigned := goals.assignments(figure.side).get(figure.id):
        destination = assigned.destination(figure)
        if assigned.is_first and not assigned.enemy:
            yield from _toward(at, destination, move)
            return
    elif goal and goal.exit and destination:
        is_first_choice = goal.objective.prize or within(dist(at, destination), move)
        if is_first_choice:
            yield destination
    enemies = prompt.battle.armies[1 - figure.side]
    distances = [(dist(at, enemy.at) - enemy.radius, enemy.id) for enemy in enemies.values()]
    reach = figure.radius + move + TOLERANCE
    for distance, enemy_id in sorted(each for each in distances if each[0] <= reach):
        if within(distance, figure.radius):
            return  # it already touches an enemy
        yield enemy_id
    destination = destination or (enemies[min(distances)[1]].at if enemies else at)
    yield from _toward(at, destination, move)


def _toward(at: Point, destination: Point, move: float) -> Iterator[Stop]:
    if destination != at:
        yield destination
        if dist(at, destination) > move:  # rocks may wall it off, but it can still get nearer
            yield ahead(at, bearing(at, destination), move)
