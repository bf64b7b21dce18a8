"""Where a figure should be going: toward the enemy, or where an objective needs it (T8)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import dist
from typing import Any, Literal, NamedTuple

from skirmish.bots.army_plan import ArmyPlan
from skirmish.bots.goals import Goal, Goals
from skirmish.engine.battle import AnyBattle
from skirmish.geometry.base_index import BaseIndex, Disc
from skirmish.geometry.points import Point, ahead, bearing
from skirmish.geometry.region import Region
from skirmish.geometry.routing.doors import spot_at_door
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.tabletop.figures import MOVED, Figure

_LAST_CHANCE = 4  # the factor on a pull when there is only just time to arrive
_LAST_STEP = 0.25  # inches added for not having arrived, so that a figure closes even a tiny gap
_GUARD_GAP = 2.1  # inches before its ward that a guard stands, so that its death shakes nobody
_HOME_GUARD = 1 / 3  # the share of an army that stays behind when both sides must take ground


class Task(NamedTuple):
    """What one figure is to do, as a score for each spot that it might move to."""

    kind: Literal["fight", "hold", "escape", "hide", "guard", "flank", "line"]
    destination: Point
    pull: float = 0  # the score of each inch toward the destination
    near_enough: float = 0  # the distance at which the figure has arrived
    area: Region | None = None
    bonus: float = 0  # the score for standing in the area, or on the edge that it leaves by
    door: Point | None = None  # the spot against a closed door on the way, if it is within a move

    def score(self, at: Point, engaged: bool = False) -> float:
        left = dist(at, self.destination) - self.near_enough
        if self.kind == "escape":
            return self.bonus if left < 1e-3 else -self.pull * left - engaged * self.bonus / 4
        inside = self.area is not None and self.area.contains(at)
        arrived = left <= 0 or (engaged if self.kind in ("fight", "line") else inside)
        return inside * self.bonus - (0 if arrived else self.pull * (left + _LAST_STEP))


@dataclass(slots=True)
class TaskChooser:
    """Chooses one figure's task. Its game says what each kind of progress scores."""

    battle: AnyBattle
    goals: Goals
    army_plan: ArmyPlan
    figure: Figure[Any]
    pace: Pace
    range_against: Callable[[Figure[Any]], float]  # the gap at which it can attack an enemy
    # The score of a full move toward the enemy, a ward, an area and its exit.
    fight: float
    guard: float
    hold: float
    escape: float
    escaped: float  # the score of leaving the table

    def choose(self, nearest_enemy: Figure[Any] | None) -> Task:
        at, terrain = self.figure.at, self.battle.terrain
        task = self._for_goals() if self.goals.all else None
        if task is None:
            task = self._fight(nearest_enemy, self.fight) if nearest_enemy else Task("hide", at)
        if self.pace.flies or not crosses(terrain.solid, at, task.destination):
            return task
        move, radius = self.pace.allowance, self.figure.radius
        if terrain.doorways:
            door = spot_at_door(terrain, at, task.destination, radius, move)
            task = task._replace(door=door if door and dist(at, door) <= move else None)
            terrain = terrain.with_doors_open
        return task._replace(destination=_straightened(terrain, at, task.destination, radius, move))

    def _for_goals(self) -> Task | None:
        goals, figure = self.goals, self.figure
        if (goal := goals.escape(figure)) and goals.can_be_met(goal):
            destination = goals.destination(goal, figure)
            pull = self.escape * self._hurry(goal, destination) / self.pace.allowance
            return Task("escape", destination, pull, bonus=self.escaped)
        if goals.is_guarded(figure):
            return self._hide()
        if (areas := goals.areas(figure.side)) and not self._can_deny_later(areas[0]):
            home = goals.areas(1 - figure.side)[0]
            return self._hold(home if self._stays_home(home, areas[0]) else areas[0])
        enemies = self.battle.armies[1 - figure.side]
        wanted = [each for each in enemies.values() if goals.is_vital(each) or goals.escape(each)]
        if target := enemies.get(self.army_plan.targets.get(figure.id, "")):
            wanted = [target]
        threats = [enemies[each] for each in self.army_plan.threats if each in enemies]
        if not (wanted or threats):
            return self._guard()
        enemy = min(wanted + threats, key=figure.gap)
        if enemy in threats:
            return self._fight(enemy, max(self.fight, self.guard))
        return self._fight(enemy, self.fight)

    def _hide(self) -> Task:
        """The task of keeping out of danger. Until the fighting begins, it keeps near friends."""
        figure, move = self.figure, self.pace.allowance
        if self.battle.last_attack:
            return Task("hide", figure.at)
        guards = [f for f in self.battle.armies[figure.side].values() if not self.goals.is_vital(f)]
        return Task("hide", min(guards, key=figure.gap).at, self.guard / move / 2, move / 2 + 2)

    def _guard(self) -> Task | None:
        """The task of standing before the nearest ward: toward its exit, or its nearest enemy."""
        figure, battle = self.figure, self.battle
        wards = [battle.figures[each] for each in self.army_plan.wards if each in battle.figures]
        if not (wards and (enemies := battle.armies[1 - figure.side].values())):
            return None
        ward = min(wards, key=figure.gap)
        toward, pull = min(enemies, key=ward.gap).at, self.guard
        distance = ward.radius + _GUARD_GAP + figure.radius
        if goal := self.goals.escape(ward):
            # Guards lead the way, or they would be left behind or stand in it.
            toward, pull = self.goals.destination(goal, ward), max(pull, self.escape)
            distance += self.pace.allowance * (MOVED not in ward.marks)
            if dist(ward.at, toward) < distance + self.pace.allowance / 2:
                return None  # a guard at the edge would block the exit
        post = ahead(ward.at, bearing(ward.at, toward), distance)
        return Task("guard", post, pull / self.pace.allowance, self.pace.allowance / 2)

    def _fight(self, enemy: Figure[Any], pull: float) -> Task:
        gap = self.range_against(enemy) or max(0, self.army_plan.line)
        near_enough = self.figure.radius + enemy.radius + gap
        return Task("fight", enemy.at, pull / self.pace.allowance, near_enough)

    def _hold(self, goal: Goal) -> Task:
        """The task of clearing an area of enemies, or of standing in one that the enemy needs."""
        figure, area, is_ours = self.figure, goal.area, goal.side == self.figure.side
        destination = self.goals.destination(goal, figure)
        pull = max(self.fight, self.hold * self._hurry(goal, destination))
        enemies = self.goals.enemies_for(goal, figure)
        if area and enemies and (is_ours or area.contains(figure.at)):
            task = self._fight(min(enemies, key=figure.gap), pull)
            return task._replace(area=area, bonus=pull / 4 if is_ours else pull)
        return Task("hold", destination, pull / self.pace.allowance, area=area, bonus=pull)

    def _can_deny_later(self, goal: Goal) -> bool:
        """Whether only the enemy needs an area, and in a turn that leaves time to fight first."""
        if goal.side == self.figure.side or goal.turns_left is None:
            return False
        return self._hurry(goal, self.goals.destination(goal, self.figure)) < _LAST_CHANCE

    def _stays_home(self, home: Goal, away: Goal) -> bool:
        """Whether the figure is among the best placed to defend `home`, not to take `away`."""
        if not (home.area and away.area) or home.objective.points == away.objective.points:
            return False
        here, there = _center(home.area), _center(away.area)
        army = self.battle.armies[self.figure.side].values()
        ranked = sorted(army, key=lambda each: dist(each.at, here) - dist(each.at, there))
        return self.figure in ranked[: round(len(ranked) * _HOME_GUARD)]

    def _hurry(self, goal: Goal, destination: Point) -> float:
        if goal.turns_left is None:
            return 2
        spare_turns = goal.turns_left - dist(self.figure.at, destination) / self.pace.allowance
        return _LAST_CHANCE if spare_turns < 2 else 1


@lru_cache(maxsize=32)
def _center(area: Region) -> Point:
    center = area.shape.centroid
    return (center.x, center.y)


@lru_cache(maxsize=512)
def _straightened(terrain: Terrain, start: Point, end: Point, radius: float, move: float) -> Point:
    """Where the end of a route round solid ground would lie if the route were straight."""
    mover = Mover(terrain, BaseIndex(), Disc(start, radius), Pace(move))
    route = Pathfinder(mover).to(start, mover.free_spot_near(end, start), move)
    if route is None or route.cost <= move:
        return end
    first_move = route.cut(move).end
    return ahead(first_move, bearing(start, first_move), route.cost - move)
