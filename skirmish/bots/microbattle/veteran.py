"""The player that weighs terrain, flanks, focus of fire, rallies, luck and goals in one pass."""

from typing import Any, ClassVar

from skirmish.bots.army_plan import NO_PLAN
from skirmish.bots.bot import Advice, Bot, Mind
from skirmish.bots.microbattle.deployment import deploy
from skirmish.bots.microbattle.plan import MicroBattlePlanner, Plan, PlannedUnit
from skirmish.bots.microbattle.reasons import explain
from skirmish.bots.microbattle.square_score import SquareScorer
from skirmish.bots.microbattle.targeting import choose_targets, ordered_attacks, spends_luck
from skirmish.bots.microbattle.threats import Approximate, ThreatModel
from skirmish.bots.microbattle.weights import Weights
from skirmish.engine.answers import Answer, Done, Move, Order, Pick, Targets
from skirmish.engine.prompts import Decision, Targeting
from skirmish.geometry.map import EDGES, OUTWARD, middle
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.combat import ADVANCE, STAY, Advance, ChooseRetreat, DeclareAttacks
from skirmish.rules.microbattle.die_tests import KEEP_LUCK, SPEND_LUCK, SpendLuck
from skirmish.rules.microbattle.orders import Movement, ShortRoll
from skirmish.rules.microbattle.rally import WhoRallies
from skirmish.tabletop.figures import MOVED


class Veteran(Bot):
    weights = Weights()
    threat_model: ClassVar[type[ThreatModel]] = Approximate

    def __init__(self) -> None:
        self._planner = MicroBattlePlanner()

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        match prompt:
            case Deploy():
                return deploy(prompt, mind.wing(prompt.side))
            case ShortRoll():
                plan = self.new_plan(prompt, mind)
                self.place(plan, plan.ours[prompt.unit.id], prompt.squares)
                return Move((order_for(plan.ours[prompt.unit.id]),))
            case Movement():
                return self.move(prompt, mind)
            case DeclareAttacks():
                return choose_targets(prompt, self.weights)
            case SpendLuck():
                return SPEND_LUCK if spends_luck(prompt, self.weights) else KEEP_LUCK
            case Advance():
                return self._advance(prompt, mind)
            case ChooseRetreat():
                return self._retreat(prompt, mind)
            case WhoRallies():
                ours = self.new_plan(prompt, mind).ours
                return Pick(max(prompt.units, key=lambda unit: ours[unit.id].damage_cost).id)
        return prompt.proposal()

    def advise(self, prompt: Decision[Any], mind: Mind) -> Advice:
        return explain(prompt, self.decide(prompt, mind), self.new_plan(prompt, mind))

    def propose(self, prompt: Targeting, mind: Mind) -> Answer:
        assert isinstance(prompt, DeclareAttacks), "no other prompt asks for targets"
        aims = ordered_attacks(prompt, self.weights)
        return Targets(tuple(aim for aim in aims if aim.figure not in prompt.passed_over))

    def new_plan(self, prompt: Decision[Any], mind: Mind) -> Plan:
        """A plan that leaves every unit where it is."""
        battle, side, weights = prompt.battle, prompt.side, self.weights
        army_plan = NO_PLAN
        if isinstance(prompt, Movement):
            army_plan = self._planner.plan(battle, mind.step_start, side, weights.thresholds)
        return Plan(Battlefield(battle), side, weights, self.threat_model, army_plan)

    def move(self, prompt: Movement, mind: Mind) -> Answer:
        """Move at once all the units that have a better square. After that, only turn them."""
        plan = self.new_plan(prompt, mind)
        if any(MOVED in planned.unit.marks for planned in plan.ours.values()):
            return turn_units(prompt, plan)
        return self.move_all(prompt, plan)

    def move_all(self, prompt: Movement, plan: Plan) -> Answer:
        movers = self.place_all(prompt, plan)
        return Move(tuple(map(order_for, movers))) if movers else turn_units(prompt, plan)

    def place_all(self, prompt: Movement, plan: Plan, rounds: int = 1) -> list[PlannedUnit]:
        """Give a square to each unit that has yet to roll. Returns those that are to move."""
        units = [plan.ours[unit.id] for unit in plan.tasks.foremost_first(prompt.unmoved())]
        for planned in units * rounds:
            self.place(plan, planned, prompt.max_steps(planned.unit))
        return [planned for planned in units if planned.at != square_of(planned.unit)]

    def place(self, plan: Plan, planned: PlannedUnit, max_steps: int) -> None:
        plan.place(planned, next(SquareScorer(plan, planned, max_steps).best()))

    def _advance(self, prompt: Advance, mind: Mind) -> Answer:
        plan = self.new_plan(prompt, mind)
        scorer = SquareScorer(plan, plan.ours[prompt.unit.id], 1)
        stay = scorer.score(square_of(prompt.unit), 0, may_turn=False).score
        advance = scorer.score(prompt.into, 1, may_turn=False).score
        if prompt.attacks_again:
            advance += scorer.best_attack(prompt.into, scorer.enemies)[0]
        return ADVANCE if advance > stay else STAY

    def _retreat(self, prompt: ChooseRetreat, mind: Mind) -> Answer:
        plan, squares = self.new_plan(prompt, mind), prompt.squares
        plan.ours[prompt.unit.id].has_attack = False  # it is the enemy's go
        scorer = SquareScorer(plan, plan.ours[prompt.unit.id], 1)
        scores = {key: scorer.score(at, 1, may_turn=False).score for key, at in squares.items()}
        return Pick(max(scores, key=scores.__getitem__))


def order_for(planned: PlannedUnit) -> Order:
    """The order that carries out a unit's plan. If nothing threatens it, the rules turn it."""
    threatened = planned.placement and planned.placement.risks
    facing = OUTWARD[EDGES[planned.facing]] if threatened else None
    return Order(planned.unit.id, (middle(planned.at),), facing=facing)


def turn_units(prompt: Movement, plan: Plan) -> Answer:
    """Turn each threatened unit to its safest facing, or end the movement if none needs to turn."""
    orders = []
    for unit_id in prompt.movable():
        facing = OUTWARD[EDGES[plan.safest_facing(plan.ours[unit_id])]]
        if facing != plan.ours[unit_id].unit.facing:
            orders.append(Order(unit_id, facing=facing))
    return Move(tuple(orders)) if orders else Done()
