"""Where a figure ought to be going: at the enemy, or where an objective wants it (T8)."""

from dataclasses import dataclass
from math import dist, pow

from skirmish.bots.advance import goal_of
from skirmish.bots.objectives import ground_at_stake, is_guarded, turns_left, way_out
from skirmish.bots.six_four_six.stakes import Stakes
from skirmish.bots.six_four_six.temper import Temper
from skirmish.engine.objectives import Objective
from skirmish.geometry.points import Point
from skirmish.geometry.region import Region, enclosed_by
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure

_SLOW_BATTLE = 8  # after this turn a bot grows ever keener to settle it
_LAST_CHANCE = 3


@dataclass(slots=True)
class Errand:
    purpose: str  # "fight", "hold", "escape" or "hide"
    goal: Point
    pull: float = 0  # worth for each inch
    near_enough: float = 0
    area: Region | None = None
    prize: float = 0  # for being in the area, or on the edge that it leaves by

    def merit(self, at: Point) -> float:
        if self.area and self.area.contains(at):
            return self.prize
        far = dist(at, self.goal) - self.near_enough
        if far > 1e-3:
            return -self.pull * far
        return 0 if self.area else self.prize


def haste_of(battle: SixFourSixBattle, stakes: Stakes, side: int, temper: Temper) -> float:
    """How keen a side is to close. Waiting pays only for the side that shoots better."""
    own, other = (
        sum([stakes.kind(each).firepower for each in battle.armies[number].values()])
        for number in (side, 1 - side)
    )
    haste = temper.haste * pow(1 + temper.outgunned, (other - own) / (other + own + 1))
    sides = battle.scenario.sides
    goals = {each.kind for each in sides[side].objectives if turns_left(battle, each)}
    if goals & {"survive", "protect"} and own > other:
        return haste / 4
    if battle.scenario.turn_limit or sides[1 - side].objectives:
        haste *= 2
    quiet = max(0, battle.turn - max(battle.last_attack, 2) - 1)
    return float(
        haste * (1 + temper.impatience * quiet) ** 2 * max(1, battle.turn / _SLOW_BATTLE) ** 2
    )


def errand_of(
    battle: SixFourSixBattle, stakes: Stakes, me: SixFourSixFigure, haste: float, duty: float
) -> Errand:
    scenario, kind = battle.scenario, stakes.kind(me)
    step = kind.worth / (kind.move or battle.options.short)
    enemies = list(battle.armies[1 - me.side].values())
    if scenario.sides[0].objectives or scenario.sides[1].objectives:
        if errand := _duty(battle, me, step * duty, kind.move or battle.options.short):
            return errand
        wanted = [each for each in enemies if stakes.kind(each).decisive]
        enemies = wanted or enemies
    at = me.at
    quarry = min(enemies, key=lambda each: dist(at, each.at))
    # One that shoots across the table still has to find a line, which is likelier from near by.
    reach = min(kind.range, 3 * battle.options.long)
    if battle.turn - battle.last_attack > 2:
        reach = 0
    return Errand("fight", quarry.at, haste * step, me.radius + quarry.radius + reach)


def _duty(
    battle: SixFourSixBattle, me: SixFourSixFigure, pull: float, move: float
) -> Errand | None:
    if (escape := way_out(battle.scenario, me)) and (goal := goal_of(battle, me, escape)):
        pull *= _hurry(battle, escape, dist(me.at, goal) / move)
        return Errand("escape", goal, pull / 2, prize=pull * move * 2)
    if is_guarded(battle, me):
        return Errand("hide", me.at)
    if at_stake := ground_at_stake(battle, me.side):
        objective, ours = at_stake
        return _hold(battle, me, objective, pull, move, ours)
    return None


def _hold(
    battle: SixFourSixBattle,
    me: SixFourSixFigure,
    objective: Objective,
    pull: float,
    move: float,
    ours: bool,
) -> Errand:
    """An area is held only once the enemy is out of it. To deny it, standing there is enough."""
    area, goal = enclosed_by(objective.points), goal_of(battle, me, objective) or me.at
    pull *= _hurry(battle, objective, dist(me.at, goal) / move) / 2
    if ours and any(area.contains(each.at) for each in battle.armies[1 - me.side].values()):
        return Errand("hold", goal, pull, 2 * me.radius)
    return Errand("hold", goal, pull, area=area, prize=pull * move / 2)


def _hurry(battle: SixFourSixBattle, objective: Objective, turns_away: float) -> float:
    left = turns_left(battle, objective)
    if left is None:
        return 1 + battle.turn / 3
    return _LAST_CHANCE if left - turns_away < 2 else 1
