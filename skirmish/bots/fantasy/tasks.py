"""How much a veteran's figure wants to get on with its task."""

from math import exp2

from skirmish.bots.army_plan import ArmyPlan, ArmyPlanner, Reach, Thresholds
from skirmish.bots.fantasy.flanking import with_flank_attack
from skirmish.bots.fantasy.good_ground import with_line
from skirmish.bots.fantasy.ratings import Rating, attack_reach
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.tasks import Task, TaskChooser
from skirmish.engine.state import State
from skirmish.engine.weather import WeatherEffects
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.pace import pace_of
from skirmish.rules.fantasy.sight import in_sight

_TURNS_TO_FIGHT = 3
_TURNS_TO_TAKE_GROUND = 5


class FantasyPlanner(ArmyPlanner):
    def reach_of(self, battle: FantasyBattle, figure: FantasyFigure) -> Reach:
        move, shot = pace_of(battle, figure).allowance, battle.max_range(figure.profile.range)
        return Reach(move, shot, attack_reach(figure, move, shot), figure.cost)

    def new_plan(
        self, battle: FantasyBattle, start: State, side: int, limits: Thresholds
    ) -> ArmyPlan:
        plan = super().new_plan(battle, start, side, limits)
        # Flank attacks and lines are planned by the figures' usual moves and ranges.
        if Goals(battle).all or battle.weather != WeatherEffects():
            return plan
        plan = with_flank_attack(battle, start, side, plan)
        return plan if plan.posts else with_line(battle, start, side, plan)


def task_of(
    battle: FantasyBattle,
    goals: Goals,
    army_plan: ArmyPlan,
    me: Rating,
    nearest: FantasyFigure | None,
    weights: Weights,
) -> Task:
    if post := army_plan.posts.get(me.id):
        return Task(
            "line" if army_plan.stance == "hold" else "flank",
            post,
            weights.toward_post * me.harm_per_turn / me.move,
        )
    side = me.figure.side
    ours, theirs = _firepower(battle, side), _firepower(battle, 1 - side)
    urgency = weights.urgency.of(battle, goals, side, (theirs - ours) / (theirs + ours + 10))
    if army_plan.stance == "attack":
        urgency *= weights.attack_pull
    if nearest and goals.all and (turns := goals.turns_to_wait(1 - side)):
        # The enemy wins by waiting, so urgency doubles with each of the last turns to spare.
        turns -= _TURNS_TO_TAKE_GROUND if goals.areas(side) else _TURNS_TO_FIGHT
        spare_turns = turns - max(0, me.figure.gap(nearest) - me.range) / me.move
        urgency *= exp2(min(4, max(0, 2 - spare_turns)))
    return TaskChooser(
        battle,
        goals,
        army_plan,
        me.figure,
        me.pace,
        lambda enemy: me.range if me.range and in_sight(battle.terrain, me.figure, enemy) else 0,
        fight=weights.toward_enemy * urgency * me.harm_per_turn,
        guard=weights.toward_ward * me.harm_per_turn,
        hold=weights.toward_area * me.harm_per_turn,
        escape=weights.toward_exit * max(me.harm_per_turn, me.worth / 5),
        escaped=me.worth / 2,
    ).choose(nearest)


def _firepower(battle: FantasyBattle, side: int) -> int:
    """The points that a side has in figures that shoot from a distance."""
    return sum([each.cost for each in battle.armies[side].values() if each.profile.range > 3])
