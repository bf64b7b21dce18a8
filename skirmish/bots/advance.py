"""How a recruit moves on an open table: stand and shoot, or else charge, or else press on."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from math import dist
from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.marching import already_asked
from skirmish.engine.answers import Answer, Done, Move, Order, Stop
from skirmish.engine.battle import AnyBattle
from skirmish.engine.objectives import Objective
from skirmish.engine.prompts import Decision
from skirmish.engine.state import State
from skirmish.geometry.map import OUTWARD
from skirmish.geometry.points import TOLERANCE, Point, ahead, bearing, within
from skirmish.geometry.region import enclosed_by
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.tabletop.figures import Figure


class OpenTableRecruit(Bot):
    """Every other prompt gets its proposal, which is the attack with the best expected damage."""

    @abstractmethod
    def has_shot(self, battle: AnyBattle, figure: Figure[Any]) -> bool: ...

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if not isinstance(prompt, OpenMoving):
            return prompt.proposal()
        for figure in _in_turn(prompt, mind.checkpoint):
            if prompt.why_not(figure.id) or self.has_shot(prompt.battle, figure):
                continue
            for stop in _wishes(prompt, figure):
                move = Move((Order(figure.id, (stop,)),))
                if prompt.allows(move):
                    return move
        return Done()


def _in_turn(prompt: OpenMoving, began: State) -> list[Figure[Any]]:
    """Foremost first, to make room for the rest. Those who chose to stand are asked last."""
    order = _foremost_first(began, prompt.side)
    figures = list(filter(None, map(prompt.battle.armies[prompt.side].get, order)))
    last = already_asked(figures)
    return figures[last:] + figures[:last]


@lru_cache(maxsize=4)  # by value, since the window asks a fresh bot about a copy for every move
def _foremost_first(began: State, side: int) -> list[str]:
    theirs = [each.at for each in began.figures if each.side != side] or [(0, 0)]
    gaps = {
        each.id: min(map(dist, repeat(each.at), theirs))
        for each in began.figures
        if each.side == side
    }
    return sorted(gaps, key=gaps.__getitem__)


def _wishes(prompt: OpenMoving, figure: Figure[Any]) -> Iterator[Stop]:
    battle, at = prompt.battle, figure.at
    pace = prompt.pace(figure)
    objective = objective_of(battle, figure)
    goal = objective and goal_of(battle, figure, objective)
    if objective and goal and objective.kind == "escape" and within(dist(at, goal), pace.allowance):
        yield goal
    enemies = battle.armies[1 - figure.side]
    gaps = [(dist(at, each.at) - each.radius, name) for name, each in enemies.items()]
    reach = figure.radius + pace.allowance + TOLERANCE
    for gap, name in sorted([each for each in gaps if each[0] <= reach]):
        if within(gap, figure.radius):
            return  # it is where it wants to be, against a router or free to move on
        yield name
    goal = goal or (enemies[min(gaps)[1]].at if gaps else at)
    if goal != at:
        yield goal
        if dist(at, goal) > pace.allowance:  # rocks may wall it off, but it can still get nearer
            yield ahead(at, bearing(at, goal), pace.allowance)


def objective_of(battle: AnyBattle, figure: Figure[Any]) -> Objective | None:
    """The first of its side's objectives that gives this figure somewhere to be."""
    for objective in battle.scenario.sides[figure.side].objectives:
        if objective.kind == "kill" or (objective.kind != "survive" and objective.concerns(figure)):
            return objective
    return None


def goal_of(battle: AnyBattle, figure: Figure[Any], objective: Objective) -> Point | None:
    """Where an objective sends a figure, which may be where it is."""
    if objective.kind == "escape" and objective.edge:
        depth = battle.map.depth(figure.at, objective.edge) - figure.radius
        return ahead(figure.at, OUTWARD[objective.edge], depth)
    if objective.kind == "kill":
        quarry = [
            each for each in battle.armies[1 - figure.side].values() if objective.concerns(each)
        ]
        return min(quarry, key=figure.gap).at if quarry else None
    if objective.kind == "hold":
        area = enclosed_by(objective.points)
        rivals = [
            each for each in battle.armies[1 - figure.side].values() if area.contains(each.at)
        ]
        if rivals:
            return min(rivals, key=figure.gap).at
        if not area.contains(figure.at):
            middle = area.shape.representative_point()
            return (middle.x, middle.y)
    return figure.at
