"""How much a veteran's figure wants to get on with its task."""

from math import exp2

from skirmish.bots.fantasy.ratings import Rating
from skirmish.bots.fantasy.weights import URGENCY, Weights
from skirmish.bots.goals import Goals
from skirmish.bots.open_table.tasks import Task, TaskChooser
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.sight import in_sight

_TURNS_TO_FIGHT = 3
_TURNS_TO_TAKE_GROUND = 5


def task_of(
    battle: FantasyBattle, goals: Goals, me: Rating, nearest: FantasyFigure | None, weights: Weights
) -> Task:
    side = me.figure.side
    ours, theirs = _firepower(battle, side), _firepower(battle, 1 - side)
    urgency = URGENCY.of(battle, goals, side, (theirs - ours) / (theirs + ours + 10))
    if nearest and goals.all and (turns := goals.turns_to_wait(1 - side)):
        # The enemy wins by waiting, so urgency doubles with each of the last turns to spare.
        turns -= _TURNS_TO_TAKE_GROUND if goals.areas(side) else _TURNS_TO_FIGHT
        spare_turns = turns - max(0, me.figure.gap(nearest) - me.range) / me.move
        urgency *= exp2(min(4, max(0, 2 - spare_turns)))
    return TaskChooser(
        battle,
        goals,
        me.figure,
        me.pace,
        lambda enemy: me.range if me.range and in_sight(battle.terrain, me.figure, enemy) else 0,
        fight=weights.toward_enemy * urgency * me.harm_per_turn,
        hold=weights.toward_area * me.harm_per_turn,
        escape=weights.toward_exit * max(me.harm_per_turn, me.worth / 5),
        escaped=2 * me.worth,
    ).choose(nearest)


def _firepower(battle: FantasyBattle, side: int) -> int:
    """The points that a side has in figures that shoot from a distance."""
    return sum([each.cost for each in battle.armies[side].values() if each.profile.range > 3])
