"""Where a figure ought to be going: toward the enemy, or where an objective wants it (T8)."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import dist, exp2

from skirmish.bots.advance import goal_of
from skirmish.bots.fantasy.pieces import Piece, Pieces
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.objectives import ground_at_stake, is_guarded, is_vital, turns_left, way_out
from skirmish.engine.objectives import Objective
from skirmish.geometry.base_index import BaseIndex, Disc
from skirmish.geometry.points import Point, Polyline, ahead, bearing
from skirmish.geometry.region import Region, enclosed_by
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.sight import in_sight

_ESCAPING = 2.5  # times its worth in a usual turn's attack, for each turn's march
_WAITING = 0.1  # times its haste, for a side that wins by the clock
_CHASING = 0.15  # if it has runners to stop
_HOLDING = 0.6
_LAST_CHANCE = 4
_LAST_STEP = 0.25  # inches more for not being there, or nothing would make it close a tiny gap
_HOME_GUARD = 1 / 3  # of an army
_FIGHT = 3  # the turns to allow for one
_STORMING = 5  # if ground must be taken as well


@dataclass(slots=True)
class Errand:
    purpose: str  # "fight", "hold", "escape" or "hide"
    goal: Point
    pull: float  # points for each inch
    near_enough: float = 0
    area: Region | None = None
    prize: float = 0  # for standing in the area, or on the edge that it leaves by

    def merit(self, at: Point, engaged: bool) -> float:
        far = dist(at, self.goal) - self.near_enough
        if self.purpose == "escape":
            return self.prize if far < 1e-3 else -self.pull * far - engaged * self.prize / 4
        inside = self.area is not None and self.area.contains(at)
        there = far <= 0 or (engaged if self.purpose == "fight" else inside)
        return inside * self.prize - (0 if there else self.pull * (far + _LAST_STEP))


def haste_of(battle: FantasyBattle, pieces: Pieces, side: int, weights: Weights) -> float:
    """How keen a side is to close. Waiting pays only for the side that shoots better."""
    sides = battle.scenario.sides
    haste = weights.haste * (1 + weights.impatience * (battle.turn - battle.last_attack - 1)) ** 2
    own, other = pieces.firepower[side], pieces.firepower[1 - side]
    haste *= 1 + weights.outgunned * max(-0.5, (other - own) / (other + own + 10))
    haste *= 1 + weights.urgency * (battle.turn - 1) + max(0, battle.turn - 10) / 3
    for objective in sides[side].objectives:
        if _wins_by_waiting(battle, objective):
            chases = any(each.kind == "escape" for each in sides[1 - side].objectives)
            return haste * (_CHASING if chases else _WAITING)
    if battle.scenario.turn_limit or sides[1 - side].objectives:
        return haste * 2
    return haste


def _wins_by_waiting(battle: FantasyBattle, objective: Objective) -> bool:
    return objective.kind in ("survive", "protect") and (turns_left(battle, objective) or 0) > 0


def has_objectives(battle: FantasyBattle) -> bool:
    first, second = battle.scenario.sides
    return bool(first.objectives or second.objectives)


def errand_of(battle: FantasyBattle, me: Piece, quarry: Piece | None, haste: float) -> Errand:
    errand = None
    if has_objectives(battle):
        haste *= _desperation(battle, me, quarry)
        errand = _for_objectives(battle, me, haste)
    if errand is None and quarry:
        errand = _fight(battle, me, quarry.figure, haste)
    if errand is None:
        return Errand("hide", me.at, 0)
    if me.figure.profile.flight or not crosses(battle.terrain.solid, me.at, errand.goal):
        return errand
    goal = _as_if_straight(battle.terrain, me.at, errand.goal, me.radius, me.move)
    return replace(errand, goal=goal)


def _desperation(battle: FantasyBattle, me: Piece, quarry: Piece | None) -> float:
    """When the enemy wins by waiting, haste doubles with each of the last turns to spare."""
    theirs = battle.scenario.sides[1 - me.figure.side].objectives
    clocks = [turns_left(battle, each) or 0 for each in theirs if _wins_by_waiting(battle, each)]
    if not (clocks and quarry):
        return 1
    fight = _STORMING if ground_at_stake(battle, me.figure.side) else _FIGHT
    spare = min(clocks) - max(0, me.figure.gap(quarry.figure) - me.range) / me.move - fight
    return exp2(min(4, max(0, 2 - spare)))


def _fight(battle: FantasyBattle, me: Piece, quarry: FantasyFigure, haste: float) -> Errand:
    shoots = me.range and in_sight(battle.terrain, me.figure, quarry)
    near_enough = me.radius + quarry.radius + (me.range if shoots else 0)
    return Errand("fight", quarry.at, haste * me.power / me.move, near_enough)


def _for_objectives(battle: FantasyBattle, me: Piece, haste: float) -> Errand | None:
    scenario, figure = battle.scenario, me.figure
    escape = way_out(scenario, figure)
    if escape and (goal := goal_of(battle, figure, escape)):
        pull = _ESCAPING * max(me.power, me.worth / 5) / me.move
        return Errand("escape", goal, pull * _hurry(battle, escape, me, goal), prize=2 * me.worth)
    if is_guarded(battle, figure):
        return Errand("hide", me.at, 0)
    if stake := ground_at_stake(battle, figure.side):
        objective, ours = stake
        theirs = ground_at_stake(battle, 1 - figure.side)
        if ours and theirs and _stays_home(battle, figure, theirs[0], objective):
            objective, ours = theirs[0], False
        return _hold(battle, me, objective, haste, ours=ours)
    wanted = [
        each
        for each in battle.armies[1 - figure.side].values()
        if is_vital(scenario, each) or way_out(scenario, each)
    ]
    return _fight(battle, me, min(wanted, key=figure.gap), haste) if wanted else None


def _stays_home(
    battle: FantasyBattle, figure: FantasyFigure, home: Objective, away: Objective
) -> bool:
    """When each side must take different ground, those best placed for it deny the enemy's."""
    if home.points == away.points:
        return False
    here, there = _middle(home.points), _middle(away.points)
    army = sorted(
        battle.armies[figure.side].values(),
        key=lambda each: dist(each.at, here) - dist(each.at, there),
    )
    return figure in army[: round(len(army) * _HOME_GUARD)]


@lru_cache(maxsize=32)
def _middle(corners: Polyline) -> Point:
    middle = enclosed_by(corners).shape.centroid
    return (middle.x, middle.y)


def _hold(
    battle: FantasyBattle, me: Piece, objective: Objective, haste: float, ours: bool
) -> Errand:
    """An area is held only once the enemy is out of it. To deny it, standing there is enough."""
    area = enclosed_by(objective.points)
    goal = goal_of(battle, me.figure, objective) or me.at
    pull = me.power * max(haste, _HOLDING * _hurry(battle, objective, me, goal))
    rivals = [each for each in battle.armies[1 - me.figure.side].values() if area.contains(each.at)]
    if rivals and (ours or area.contains(me.at)):
        oust = _fight(battle, me, min(rivals, key=me.figure.gap), pull / me.power)
        return replace(oust, area=area, prize=pull / (4 if ours else 1))
    return Errand("hold", goal, pull / me.move, area=area, prize=pull)


def _hurry(battle: FantasyBattle, objective: Objective, me: Piece, goal: Point) -> float:
    left = turns_left(battle, objective)
    if left is None:
        return 2
    return _LAST_CHANCE if left - dist(me.at, goal) / me.move < 2 else 1


@lru_cache(maxsize=512)
def _as_if_straight(terrain: Terrain, at: Point, goal: Point, radius: float, move: int) -> Point:
    """Where the goal would lie if the way round solid ground were pulled straight."""
    mover = Mover(terrain, BaseIndex(), Disc(at, radius), Pace(move))
    route = Pathfinder(mover).to(at, mover.free_spot_near(goal, at), move)
    if route is None or route.cost <= move:
        return goal
    step = route.cut(move).end
    return ahead(step, bearing(at, step), route.cost - move)
