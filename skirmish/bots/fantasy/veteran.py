"""The player that weighs terrain, threats, focus of fire, morale and objectives in one pass."""

from collections.abc import Sequence
from typing import Any

from skirmish.bots.army_plan import ArmyPlan
from skirmish.bots.bot import Advice, Bot, Mind
from skirmish.bots.fantasy import reasons
from skirmish.bots.fantasy.deployment import deploy
from skirmish.bots.fantasy.groups import move_order, with_followers
from skirmish.bots.fantasy.plans import Plan, best_plan
from skirmish.bots.fantasy.spot_score import SpotScorer
from skirmish.bots.fantasy.targeting import choose_targets
from skirmish.bots.fantasy.tasks import FantasyPlanner
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.open_table.moves import split_at_last_moved
from skirmish.engine.answers import Answer, Done
from skirmish.engine.prompts import Decision
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks
from skirmish.rules.fantasy.orders import Movement
from skirmish.rules.fantasy.pace import can_move
from skirmish.tabletop.figures import MOVED


class Veteran(Bot):
    weights = Weights()

    def __init__(self) -> None:
        self._planner = FantasyPlanner()

    def army_plan(self, battle: FantasyBattle, side: int, mind: Mind) -> ArmyPlan:
        return self._planner.plan(battle, mind.step_start, side, self.weights.thresholds)

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        match prompt:
            case Movement():
                return answer_of(self.next_plan(prompt, mind))
            case DeclareAttacks():
                return choose_targets(prompt, self.weights)
            case Deploy():
                return deploy(prompt, mind, self.weights)
        return prompt.proposal()

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        if isinstance(prompt, Movement):
            army_plan = self.army_plan(prompt.battle, prompt.side, mind)
            return reasons.explain_move(
                prompt, self.next_plan(prompt, mind), self.weights, army_plan
            )
        return reasons.explain(prompt, self.decide(prompt, mind), self.weights)

    def next_plan(self, prompt: Movement, mind: Mind) -> Plan | None:
        """The next move to make, or None to hold the rest."""
        battle, army_plan = prompt.battle, self.army_plan(prompt.battle, prompt.side, mind)
        asked, waiting = split_at_last_moved(move_order(battle, prompt.side, army_plan))
        if plan := self.first_move(
            prompt, army_plan, [each for each in waiting if can_move(battle, each)]
        ):
            return plan
        # The enemy has moved since these chose to stand.
        for figure in asked:
            may_charge = can_move(battle, figure) and _moved_enemy_in_reach(battle, figure)
            if may_charge and (plan := self.first_move(prompt, army_plan, [figure])):
                return plan
        return None

    def first_move(
        self, prompt: Movement, army_plan: ArmyPlan, waiting: Sequence[FantasyFigure]
    ) -> Plan | None:
        """The plan of the first of some figures that would rather move than stand."""
        for number, figure in enumerate(waiting):
            plan = best_plan(prompt, SpotScorer(prompt.battle, figure, self.weights, army_plan))
            if plan.move:
                return with_followers(prompt, plan, waiting[number:])
        return None


def answer_of(plan: Plan | None) -> Answer:
    return plan.move if plan and plan.move else Done()


def _moved_enemy_in_reach(battle: FantasyBattle, figure: FantasyFigure) -> bool:
    """Whether an enemy that has moved this turn is within a figure's move."""
    return any(
        MOVED in enemy.marks and figure.gap(enemy) <= figure.profile.move
        for enemy in battle.armies[1 - figure.side].values()
    )
