"""The player that weighs terrain, threats, focus of fire, morale and objectives, at once."""

from collections.abc import Sequence
from typing import Any

from skirmish.bots.bot import Advice, Bot, Mind
from skirmish.bots.fantasy import reasons
from skirmish.bots.fantasy.aiming import Volley
from skirmish.bots.fantasy.deploying import deploy
from skirmish.bots.fantasy.groups import in_turn, is_tempted, together
from skirmish.bots.fantasy.outlook import Outlook
from skirmish.bots.fantasy.plans import Plan, best_plan
from skirmish.bots.fantasy.weights import Weights
from skirmish.engine.answers import Answer, Done, Targets
from skirmish.engine.prompts import Decision
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.fantasy.battle import FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks
from skirmish.rules.fantasy.orders import Movement

_WEIGHTS = Weights()


class Veteran(Bot):
    def __init__(self, weights: Weights = _WEIGHTS) -> None:
        self.weights = weights

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if isinstance(prompt, Movement):
            return answer_of(self.next_plan(prompt, mind))
        if isinstance(prompt, DeclareAttacks):
            volley = Volley(prompt.battle, self.weights)
            return Targets(volley.share_out(prompt.targets, prompt.melee))
        if isinstance(prompt, Deploy):
            return deploy(prompt, self.weights)
        return prompt.proposal()

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        if isinstance(prompt, Movement):
            plan = self.next_plan(prompt, mind)
            return Advice(answer_of(plan), reasons.for_move(prompt, plan, self.weights))
        answer = self.decide(prompt, mind)
        return Advice(answer, reasons.for_answer(prompt, answer, self.weights))

    def next_plan(self, prompt: Movement, mind: Mind) -> Plan | None:
        """None holds the rest."""
        waiting, passed_over = in_turn(prompt.battle, prompt.side)
        if plan := self.first_to_move(prompt, waiting):
            return plan
        # The enemy has moved since these chose to stand.
        tempted = (each for each in passed_over if is_tempted(prompt.battle, each))
        return next(filter(None, (self.first_to_move(prompt, [each]) for each in tempted)), None)

    def first_to_move(self, prompt: Movement, waiting: Sequence[FantasyFigure]) -> Plan | None:
        for number, figure in enumerate(waiting):
            plan = best_plan(prompt, Outlook(prompt.battle, figure, self.weights))
            if plan.move:
                return together(prompt, plan, waiting[number:])
        return None


def answer_of(plan: Plan | None) -> Answer:
    return plan.move if plan and plan.move else Done()
