"""The player that looks ahead: before each move it rehearses the rest of the turn."""

from collections.abc import Hashable, Sequence
from itertools import islice
from math import dist

from skirmish.bots.bot import Mind
from skirmish.bots.fantasy.forecast import lead
from skirmish.bots.fantasy.groups import in_order, in_turn, together
from skirmish.bots.fantasy.outlook import Outlook
from skirmish.bots.fantasy.plans import Plan, best_plans
from skirmish.bots.fantasy.veteran import Veteran, answer_of
from skirmish.bots.lookahead import Lookahead, Luck
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll
from skirmish.rules.fantasy.battle import FantasyFigure
from skirmish.rules.fantasy.orders import Movement

_DECISIVE = 1000  # points of lead that count as a win
_PATIENCE = 6  # turns with no attack, after which it stops looking for a better opening
_APART = 1.5  # inches between two moves that are worth rehearsing both


class _Misses(Luck):
    """Nothing hits on the move, so that the forecast can count those attacks by their odds."""

    def face(self, roll: Roll, occasion: Hashable) -> int:
        return 1


class _Rehearsal(Lookahead):
    luck = _Misses


class General(Veteran):
    work = 1500  # a turn's rehearsals, times the figures on the table
    width = 5  # the most rehearsals for one figure
    instinct = 0.7  # how much a veteran's opinion counts beside the forecast

    def next_plan(self, prompt: Movement, mind: Mind) -> Plan | None:
        if mind.focus:
            return self._plan_for_focus(prompt, mind)
        if prompt.battle.turn - prompt.battle.last_attack > _PATIENCE:
            return super().next_plan(prompt, mind)
        waiting, passed_over = in_turn(prompt.battle, prompt.side)
        for number in range(len(waiting)):
            if (plan := self._weigh(prompt, mind, waiting[number:])).move:
                return plan
        # The enemy has moved since these chose to stand.
        for figure in passed_over:
            restless = self.first_to_move(prompt, [figure])
            if restless and (plan := self._weigh(prompt, mind, [figure])).move:
                return plan
        return None

    def _plan_for_focus(self, prompt: Movement, mind: Mind) -> Plan | None:
        """The best plan that moves one of the figures in `mind.focus`, if any should move."""
        free = [it for it in in_order(prompt.battle, prompt.side) if not prompt.why_not(it.id)]
        queues = (free[number:] for number, each in enumerate(free) if each.id in mind.focus)
        plans = (self._weigh(prompt, mind, waiting) for waiting in queues)
        return next((plan for plan in plans if plan.move), None)

    def _weigh(self, prompt: Movement, mind: Mind, waiting: Sequence[FantasyFigure]) -> Plan:
        """The best plan for the first of the figures that are waiting."""
        plans = [together(prompt, each, waiting) for each in self._shortlist(prompt, waiting[0])]
        if len(plans) == 1:
            return plans[0]
        veteran = Veteran(self.weights)
        rehearsal = _Rehearsal(prompt, mind, (veteran, veteran), self._judge, _all_have_moved)

        def merit(plan: Plan) -> float:
            answer = plan.move or answer_of(self.first_to_move(prompt, waiting[1:]))
            forecast = (2 * rehearsal.rollout(answer) - 1) * _DECISIVE
            # The forecast knows nothing of objectives, nor that somebody has to attack.
            return forecast + self.instinct * plan.verdict.score + plan.verdict.position

        return max(plans, key=merit)

    def _judge(self, battle: AnyBattle, side: int) -> float:
        return (1 + lead(battle, side, self.weights) / _DECISIVE) / 2

    def _shortlist(self, prompt: Movement, figure: FantasyFigure) -> list[Plan]:
        """A veteran's best plans, less those that are much the same."""
        width, plans = self._width(prompt.battle, figure), list[Plan]()
        ranked = best_plans(prompt, Outlook(prompt.battle, figure, self.weights))
        for plan in islice(ranked, 3 * width):
            if not any(_alike(plan, other) for other in plans):
                plans.append(plan)
                if len(plans) == width:
                    break
        return plans

    def _width(self, battle: AnyBattle, figure: FantasyFigure) -> int:
        """In a big battle, the work goes to the dearest figures."""
        army, rehearsals = battle.armies[figure.side], self.work // len(battle.figures)
        if rehearsals >= 3 * len(army):
            return min(self.width, rehearsals // len(army))
        dearest = sorted(army, key=lambda name: -army[name].cost)[: rehearsals // 3]
        return 3 if figure.id in dearest else 1


def _all_have_moved(battle: AnyBattle) -> bool:
    return battle.phase != "movement"


def _alike(one: Plan, other: Plan) -> bool:
    same_deed = one.wish.other == other.wish.other and bool(one.move) == bool(other.move)
    return same_deed and dist(one.end, other.end) < _APART
