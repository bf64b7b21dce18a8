"""Cheap tricks: simple scripted players that do what people try against a computer.

Each can play any game. Name one as a player like any bot of your own: `benchmarks.tricks:Run`.
"""

from abc import abstractmethod
from collections.abc import Iterator
from math import dist, tau
from typing import Any

from skirmish.bots.bot import Bot, Mind, Passive
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.moves import split_at_last_moved, try_order
from skirmish.engine.answers import Aim, Answer, Done, Move, Order, Targets
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Decision, Targeting
from skirmish.games import bot_named
from skirmish.geometry.map import middle
from skirmish.geometry.points import Point, ahead, within
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.microbattle.orders import Movement as GridMovement
from skirmish.tabletop.figures import Figure

AnyFigure = Figure[Any]
# Somewhere to go: a place, or an enemy to charge or else to approach.
Destination = Point | AnyFigure

_DIRECTIONS = 12  # that a figure considers when it runs
_COVER_SPACING = 1.2  # inches between the spots that figures take in cover


class Trick(Bot):
    """A player that moves each figure by one rule, and gives the proposal to any other prompt."""

    @abstractmethod
    def destinations(self, battle: AnyBattle, figure: AnyFigure, move: float) -> list[Destination]:
        """Where a figure with so long a move would like to go, best first. With none, it stands."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if not prompt.battle.armies[1 - prompt.side]:
            return prompt.proposal()
        if isinstance(prompt, OpenMoving):
            return next(self._open_moves(prompt), Done())
        if isinstance(prompt, GridMovement):
            return next(self._grid_moves(prompt), prompt.proposal())
        return prompt.proposal()

    def _open_moves(self, prompt: OpenMoving) -> Iterator[Answer]:
        _, waiting = split_at_last_moved(list(prompt.battle.armies[prompt.side].values()))
        for figure in (each for each in waiting if not prompt.why_not(each.id)):
            move = prompt.pace(figure).allowance
            for goal in self.destinations(prompt.battle, figure, move):
                in_reach = isinstance(goal, Figure) and within(figure.gap(goal), move)
                for stop in (goal.id, goal.at) if in_reach else (_place(goal),):
                    if legal := try_order(prompt, Order(figure.id, (stop,))):
                        yield legal[0]

    def _grid_moves(self, prompt: GridMovement) -> Iterator[Answer]:
        for unit in prompt.unmoved():
            for goal in self.destinations(prompt.battle, unit, prompt.max_steps(unit))[:1]:
                options = [unit.at, *map(middle, prompt.routes(unit))]
                best = min(options, key=lambda at, goal=goal: dist(at, _place(goal)))
                if best != unit.at:
                    yield Move((Order(unit.id, (best,)),))


class Camp(Trick):
    """Each figure goes to the nearest cover or high ground, and stays there."""

    def destinations(self, battle: AnyBattle, figure: AnyFigure, move: float) -> list[Destination]:
        regions = battle.terrain.cover, battle.terrain.high
        if any(region.contains(figure.at) for region in regions):
            return []
        step = 1 if battle.map.grid else _COVER_SPACING
        spots = [
            ((x + 0.5) * step, (y + 0.5) * step)
            for x in range(int(battle.map.width / step))
            for y in range(int(battle.map.height / step))
        ]
        others = battle.figures.values()
        for spot in sorted(spots, key=lambda spot: dist(spot, figure.at)):
            if any(region.contains(spot) for region in regions) and all(
                within(each.radius + figure.radius, dist(spot, each.at)) for each in others
            ):
                return [spot]
        return []


class Run(Trick):
    """Each figure keeps as far from the enemy as it can."""

    def destinations(self, battle: AnyBattle, figure: AnyFigure, move: float) -> list[Destination]:
        ends = (ahead(figure.at, tau * step / _DIRECTIONS, move) for step in range(_DIRECTIONS))
        spots = [battle.map.nearest_place(at, figure.radius) for at in ends]
        room = {at: self.room(battle, figure, at) for at in (figure.at, *spots)}
        better = [at for at in spots if room[at] > room[figure.at] + 0.1]
        return sorted(better, key=room.get, reverse=True)[:3]

    def room(self, battle: AnyBattle, figure: AnyFigure, at: Point) -> float:
        return min(dist(at, enemy.at) for enemy in _enemies(battle, figure))


class Scatter(Run):
    """Each figure keeps away from the enemy and from its friends."""

    def room(self, battle: AnyBattle, figure: AnyFigure, at: Point) -> float:
        friends = [each for each in battle.armies[figure.side].values() if each is not figure]
        to_friend = min((dist(at, friend.at) for friend in friends), default=0)
        return super().room(battle, figure, at) + to_friend / 2


class Rush(Trick):
    """Each figure goes at full speed for the nearest enemy, even if it could shoot."""

    def destinations(self, battle: AnyBattle, figure: AnyFigure, move: float) -> list[Destination]:
        return sorted(_enemies(battle, figure), key=figure.gap)[:3]


class Kite(Run):
    """Shooters close to their range, and everybody runs from an enemy that is within a move."""

    def destinations(self, battle: AnyBattle, figure: AnyFigure, move: float) -> list[Destination]:
        enemy, reach = min(_enemies(battle, figure), key=figure.gap), _range(battle, figure)
        if figure.gap(enemy) < move:
            return super().destinations(battle, figure, move)
        if reach and (too_far := figure.gap(enemy) - reach) > 0:
            share = (too_far + 0.1) / dist(figure.at, enemy.at)
            return [tuple(a + share * (b - a) for a, b in zip(figure.at, enemy.at, strict=True))]
        return []


class Leader(Trick):
    """Everybody attacks the enemy's leader: the figure that an objective names, or the dearest."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        answer = super().decide(prompt, mind)
        if not (isinstance(prompt, Targeting) and isinstance(answer, Targets) and answer.aims):
            return answer
        leader = _leader(prompt.battle, 1 - prompt.side).id
        aims = tuple(
            Aim(aim.figure, leader) if leader in prompt.targets[aim.figure] else aim
            for aim in answer.aims
        )
        return Targets(aims) if prompt.allows(Targets(aims)) else answer

    def destinations(self, battle: AnyBattle, figure: AnyFigure, move: float) -> list[Destination]:
        leader, reach = _leader(battle, 1 - figure.side), _range(battle, figure)
        return [] if reach and figure.gap(leader) <= reach else [leader]


class Race(Rush):
    """Everybody goes straight for an exit or an area. In a battle with neither, it rushes."""

    def destinations(self, battle: AnyBattle, figure: AnyFigure, move: float) -> list[Destination]:
        goals = Goals(battle)
        if goal := goals.escape(figure) or next(iter(goals.areas(figure.side)), None):
            return goals.enemies_for(goal, figure)[:1] or [goals.destination(goal, figure)]
        return super().destinations(battle, figure, move)


class MoveLast(Bot):
    """A recruit that moves its distant figures first, so as to charge after the enemy has moved."""

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        battle = prompt.battle
        if isinstance(prompt, OpenMoving) and (enemies := battle.armies[1 - prompt.side].values()):
            for figure in map(battle.figures.get, prompt.movable()):
                nearest = min(enemies, key=figure.gap)
                out_of_reach = figure.gap(nearest) > max(
                    prompt.pace(figure).allowance, _range(battle, figure)
                )
                if out_of_reach and (legal := try_order(prompt, Order(figure.id, (nearest.at,)))):
                    return legal[0]
        return bot_named(battle.game, "recruit").decide(prompt, mind)


def _place(goal: Destination) -> Point:
    return goal.at if isinstance(goal, Figure) else goal


def _enemies(battle: AnyBattle, figure: AnyFigure) -> list[AnyFigure]:
    return list(battle.armies[1 - figure.side].values())


def _leader(battle: AnyBattle, side: int) -> AnyFigure:
    goals = Goals(battle)
    return max(battle.armies[side].values(), key=lambda each: (goals.is_vital(each), each.cost))


def _range(battle: AnyBattle, figure: AnyFigure) -> float:
    """The gap at which a figure can shoot, or 0."""
    if battle.game.name == "six-four-six":
        return battle.options.range(figure.profile)
    return figure.profile.range - bool(battle.map.grid)


TRICKS: dict[str, type[Bot]] = {
    "stand": Passive,
    "camp": Camp,
    "run": Run,
    "scatter": Scatter,
    "rush": Rush,
    "kite": Kite,
    "leader": Leader,
    "race": Race,
    "move last": MoveLast,
}
