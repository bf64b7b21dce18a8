"""The player that looks ahead: it plays out the rest of the turn after each of its best moves."""

from collections.abc import Sequence
from itertools import islice
from math import dist

from skirmish.bots.army_plan import ArmyPlan
from skirmish.bots.bot import Bot, Mind
from skirmish.bots.fantasy.forecast import Forecast
from skirmish.bots.fantasy.groups import move_order, with_followers
from skirmish.bots.fantasy.plans import Plan, best_plans
from skirmish.bots.fantasy.recruit import Recruit
from skirmish.bots.fantasy.spot_score import SpotScorer
from skirmish.bots.fantasy.veteran import Veteran, answer_of
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.lookahead import match_after, result_for
from skirmish.bots.open_table.moves import split_at_last_moved
from skirmish.bots.search import best_by_halving
from skirmish.engine.answers import Answer
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.orders import Movement

_WIN = 1000  # the points of lead that a won battle counts as
_MAX_QUIET_TURNS = 6  # after so many turns without an attack, it stops looking for an opening
_MIN_DIFFERENCE = 1.5  # inches between the ends of two moves that are both worth a rollout


class General(Veteran):
    work = 2000  # the plans that are tried in a turn, times the figures on the table
    max_plans = 4  # that are tried for one figure
    veteran_weight = 0.7  # how much a veteran's score of a move counts beside its rollout

    def next_plan(self, prompt: Movement, mind: Mind) -> Plan | None:
        battle, army_plan = prompt.battle, self.army_plan(prompt.battle, prompt.side, mind)
        army = move_order(battle, prompt.side, army_plan)
        if not mind.focus and battle.turn - battle.last_attack > _MAX_QUIET_TURNS:
            return super().next_plan(prompt, mind)
        asked, waiting = ((), army) if mind.focus else split_at_last_moved(army)
        waiting = [each for each in waiting if not prompt.why_not(each.id)]
        for number, figure in enumerate(waiting):
            wanted = not mind.focus or figure.id in mind.focus
            if wanted and (plan := self._best_plan(prompt, mind, waiting[number:])).move:
                return plan
        # The enemy has moved since these chose to stand.
        for figure in asked:
            would_move = not prompt.why_not(figure.id) and self.first_move(
                prompt, army_plan, [figure]
            )
            if would_move and (plan := self._best_plan(prompt, mind, [figure])).move:
                return plan
        return None

    def _best_plan(self, prompt: Movement, mind: Mind, waiting: Sequence[FantasyFigure]) -> Plan:
        """The best plan for the first of the figures that are waiting."""
        army_plans = [self.army_plan(prompt.battle, side, mind) for side in (0, 1)]
        veteran, army_plan = _PlanFollower(self.weights, army_plans), army_plans[prompt.side]

        def trial(plan: Plan, number: int) -> float:
            answer = plan.move or answer_of(self.first_move(prompt, army_plan, waiting[1:]))
            # The best moves are tried again, against an enemy that charges whatever it can.
            enemy = Recruit() if number else veteran
            bots = (enemy, veteran) if prompt.side else (veteran, enemy)
            return self._rollout(prompt, mind, answer, bots)

        shortlist = self._shortlist(prompt, army_plan, waiting[0])
        plans = [with_followers(prompt, plan, waiting) for plan in shortlist]
        # A rollout knows nothing of objectives, nor that somebody has to attack.
        bonuses = [self.veteran_weight * each.score.total + each.score.position for each in plans]
        return plans[best_by_halving(plans, trial, bonuses)]

    def _rollout(self, prompt: Movement, mind: Mind, answer: Answer, bots: Sequence[Bot]) -> float:
        """The side's lead in points when bots have finished the movement after an answer."""
        match = match_after(prompt, mind, answer)
        forecast = Forecast(match.battle, self.weights)
        forecast.play(match, bots, lambda later: later.phase != prompt.battle.phase)
        if match.outcome:
            return _WIN * (2 * result_for(match.battle, prompt.side) - 1)
        return forecast.lead(prompt.side)

    def _shortlist(
        self, prompt: Movement, army_plan: ArmyPlan, figure: FantasyFigure
    ) -> list[Plan]:
        """A figure's best plans, without those that are much like a better one."""
        count, plans = self._plans_to_try(prompt.battle, figure), list[Plan]()
        scorer = SpotScorer(prompt.battle, figure, self.weights, army_plan)
        for plan in islice(best_plans(prompt, scorer), 3 * count):
            if not any(_are_alike(plan, other) for other in plans):
                plans.append(plan)
                if len(plans) == count:
                    break
        return plans

    def _plans_to_try(self, battle: FantasyBattle, figure: FantasyFigure) -> int:
        """A figure's share of the turn's tries. In a big battle they go to the dearest."""
        army, tries = battle.armies[figure.side], self.work // len(battle.figures)
        if tries >= 3 * len(army):
            return min(self.max_plans, tries // len(army))
        dearest = sorted(army, key=lambda figure_id: -army[figure_id].cost)[: tries // 3]
        return 3 if figure.id in dearest else 1


class _PlanFollower(Veteran):
    """A veteran that keeps to each side's plan in a rollout, which begins in mid-movement."""

    def __init__(self, weights: Weights, army_plans: Sequence[ArmyPlan]) -> None:
        super().__init__()
        self.weights, self._army_plans = weights, army_plans

    def army_plan(self, battle: FantasyBattle, side: int, mind: Mind) -> ArmyPlan:
        return self._army_plans[side]


def _are_alike(one: Plan, other: Plan) -> bool:
    same_aim = one.candidate.target == other.candidate.target and bool(one.move) == bool(other.move)
    return same_aim and dist(one.end, other.end) < _MIN_DIFFERENCE
