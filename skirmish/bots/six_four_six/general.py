"""The player that plans its whole go in several ways, and plays each out against the enemy."""

from math import dist

from skirmish.bots.army_plan import ArmyPlan
from skirmish.bots.bot import Mind
from skirmish.bots.goals import Goals
from skirmish.bots.lookahead import Lookahead
from skirmish.bots.six_four_six.plans import best_plan
from skirmish.bots.six_four_six.ratings import FightRatings
from skirmish.bots.six_four_six.veteran import Veteran, move_order
from skirmish.bots.six_four_six.weights import Weights
from skirmish.engine.answers import Answer, Done, Move
from skirmish.rules.six_four_six.battle import SixFourSixBattle
from skirmish.rules.six_four_six.movement import Movement, make_moves, scratch_copy, why_cannot_move
from skirmish.tabletop.figures import MOVED

_MIN_ROLLOUTS = 8
_TRUST = 0.015  # by how much another plan must beat the usual one


class General(Veteran):
    # It is more patient than a veteran, and lets the enemy walk up to its guns.
    weights = Veteran.weights._replace(toward_enemy=0.05, unarmed=5)
    work = 600  # the rollouts of a go, times the figures on the table
    max_rollouts = 48

    def move(self, prompt: Movement, mind: Mind) -> Answer:
        battle, side = prompt.battle, prompt.side
        begun = any(MOVED in each.marks for each in battle.armies[side].values())
        rollouts = min(self.max_rollouts, self.work // len(battle.figures))
        army_plan = self.army_plan(prompt, mind)
        if begun or rollouts < _MIN_ROLLOUTS or _armies_are_far_apart(battle):
            return _whole_go(prompt, self.weights, army_plan)
        answers = list(
            dict.fromkeys(_whole_go(prompt, each, army_plan) for each in _variations(self.weights))
        )
        turn, bots = battle.turn, [Veteran(), Veteran()]
        bots[side].weights = self.weights

        def after_our_next_go(later: SixFourSixBattle) -> bool:
            handed_over = later.notes.first == side != later.acting
            return later.turn + handed_over > turn + 1

        # Putting a fight off always looks safe, so quiet turns make it trust its usual plan more.
        trust = _TRUST * max(1, turn - battle.last_attack - 1)
        lookahead = Lookahead(prompt, mind, bots, _judge, after_our_next_go)
        return answers[lookahead.best(answers, rollouts, trust)]


def _armies_are_far_apart(battle: SixFourSixBattle) -> bool:
    """Whether nobody but a sniper could attack before this side moves again."""
    first, second = (army.values() for army in battle.armies)
    return all(one.gap(other) > 3 * battle.options.long for one in first for other in second)


def _variations(usual: Weights) -> list[Weights]:
    """The usual weights, then bolder ones, more careful ones, and ones that favor sure fights."""

    def scaled(danger: float, toward_enemy: float) -> Weights:
        return usual._replace(
            shot_at=usual.shot_at * danger,
            charged=usual.charged * danger,
            toward_enemy=usual.toward_enemy * toward_enemy,
        )

    sure_fights = usual._replace(fight=2, unarmed_charge=0, lost_target=0)
    return [usual, scaled(0.3, 3), scaled(2.5, 0.3), sure_fights]


def _whole_go(prompt: Movement, weights: Weights, army_plan: ArmyPlan) -> Answer:
    """Every move that a veteran with these weights would make, in order, as one answer."""
    battle, orders = scratch_copy(prompt.battle), []
    for figure in move_order(battle, prompt.side):
        if why_cannot_move(battle, figure):
            continue
        if route := best_plan(Movement(battle, prompt.side), figure, weights, army_plan).route:
            orders.append(route.order)
            make_moves(battle, [route])
    return Move(tuple(orders)) if orders else Done()


def _judge(battle: SixFourSixBattle, side: int) -> float:
    """A side's share of the strength. It is squared, since the stronger side also loses less."""
    ours, theirs = (_strength(battle, each) ** 2 for each in (side, 1 - side))
    return ours / (ours + theirs)


def _strength(battle: SixFourSixBattle, side: int) -> float:
    """The worth of a side's figures. That of one that must escape doubles as it nears its exit.

    The side's share of the victory points can double the total too.
    """
    ratings, goals, total = FightRatings(battle), Goals(battle), 0.0
    for figure in battle.survivors(side):
        factor = 1.0
        if goal := goals.escape(figure):
            distance = dist(figure.at, goals.destination(goal, figure))
            factor = 2 - distance / max(battle.map.width, battle.map.height)
        total += factor * ratings.worth(figure)
    scores = battle.scenario.scores(battle.items)
    return total * (1 + scores[side] / (1 + sum(scores)))
