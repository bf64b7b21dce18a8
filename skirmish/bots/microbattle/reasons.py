"""Why a veteran or a general answers as it does, in one sentence for a player."""

from math import prod
from typing import Any

from skirmish.bots.bot import Advice
from skirmish.bots.microbattle.plan import Placement, Plan, PlannedUnit
from skirmish.bots.microbattle.square_score import SquareScorer
from skirmish.bots.microbattle.tasks import FAR, Distances
from skirmish.engine.answers import Answer, Move, Pick, Targets
from skirmish.engine.prompts import Choice, Decision
from skirmish.geometry.map import nearest_edge, square_at
from skirmish.rules.microbattle.combat import DeclareAttacks
from skirmish.rules.microbattle.die_tests import KEEP_LUCK, SpendLuck
from skirmish.rules.microbattle.odds import attack_on
from skirmish.rules.microbattle.orders import Movement
from skirmish.text import counted, percent

_BY_ANSWER = {
    "spend": "This roll matters enough to give the enemy the luck.",
    "stand": "Keep the luck for a rout or a morale test, and keep it from the enemy.",
    "advance": "The square ahead is the better place to fight from.",
    "stay": "Advancing would put the unit in a worse place than it has.",
}
_BY_TOPIC = {
    "retreat": "That square is the safer of the two.",
    "rally": "It is the unit that you can least afford to lose.",
}


def explain(prompt: Decision[Any], answer: Answer, plan: Plan) -> Advice:
    match prompt, answer:
        case Movement() as movement, Move() as move:
            return _explain_move(movement, move, plan)
        case Movement() as movement, _ if movement.unmoved():
            reason = "No unit that can still move has a better square than its own."
        case Movement(), _:
            reason = "Every unit has had its move, and none needs to turn."
        case DeclareAttacks() as declare, Targets() as targets:
            return _explain_targets(declare, targets)
        case SpendLuck(test=test), _ if test.routs and answer == KEEP_LUCK:
            reason = "Accept the rout: a second roll is not worth giving the enemy the luck."
        case Choice(topic=topic), Pick(key=key):
            reason = _BY_TOPIC.get(topic) or _BY_ANSWER.get(key, "")
        case _, Move():
            reason = (
                "Put shooters in cover or with a clear view, and keep a leader behind the line."
            )
        case _:
            reason = "The line is sound, with room for every unit to move."
    return Advice(answer, reason)


def _explain_move(prompt: Movement, move: Move, plan: Plan) -> Advice:
    order = move.orders[0]
    planned = plan.ours[order.figure]
    who = planned.unit.label
    if not order.stops:
        facing = nearest_edge(order.facing or 0)
        return Advice(move, f"Turn {who} {facing}, to keep the enemy off its flank.")
    at = planned.at if isinstance(order.stops[-1], str) else square_at(order.stops[-1])
    if at == planned.at:
        return Advice(move, f"On this roll {who} is best left where it is.")
    task = plan.tasks.by_unit.get(order.figure)
    scorer = SquareScorer(plan, planned, prompt.max_steps(planned.unit))
    there = scorer.score(at, plan.grid.steps(planned.at, at))
    if task and _is_nearer(task.distances, planned, there):
        left = task.distances[there.at]
        gain = f"toward the objective, to be {counted(left, 'square')} from it"
        return Advice(move, f"Move {who} {gain if left else 'onto the objective'}.")
    if there.target:
        chance, whom = percent(there.damage_chance), prompt.battle.figures[there.target].label
        reason = f"From there {who} has a chance of {chance} to harm {whom}."
        return Advice(move, reason, (there.target,))
    return Advice(move, _why_move_without_attack(plan, planned, scorer.score(planned.at, 0), there))


def _why_move_without_attack(
    plan: Plan, planned: PlannedUnit, here: Placement, there: Placement
) -> str:
    who = planned.unit.label
    if _damage_risk(there) < _damage_risk(here):
        can_rally = planned.unit.wounds == 1 and plan.rallying_allowed
        rally = ", where it can rally next turn" if can_rally else ""
        before, after = (percent(_damage_risk(each)) for each in (here, there))
        return f"Move {who} to a safer square{rally}: its risk goes from {before} to {after}."
    nearest = min((plan.grid.steps(there.at, enemy.at) for enemy in plan.theirs), default=0)
    if there.risks and nearest <= planned.odds.reach:
        risk = f"that is worth a risk of {percent(_damage_risk(there))} that it is damaged"
        return f"Move {who} near enough to strike in its next go: {risk}."
    if not _is_nearer(plan.tasks.to_enemy, planned, there):
        return f"Move {who} to a better square to wait on, and do not close in yet."
    gain = f"to be {counted(max(1, nearest - planned.odds.range), 'square')} short of an attack"
    if there.risks:
        risk = percent(_damage_risk(there))
        return f"Bring {who} up, {gain}: that is worth a risk of {risk} that it is damaged."
    return f"Bring {who} up, {gain} and still out of the enemy's reach."


def _damage_risk(placement: Placement) -> float:
    """The chance that a unit is damaged if every enemy that can attack it does so."""
    return 1 - prod(1 - chance for chance in placement.risks.values())


def _is_nearer(distances: Distances, planned: PlannedUnit, there: Placement) -> bool:
    return distances.get(there.at, FAR) < distances.get(planned.at, FAR)


def _explain_targets(prompt: DeclareAttacks, answer: Targets) -> Advice:
    if not answer.aims:
        return Advice(answer, "A rally is worth more now than such a poor attack.")
    aim = answer.aims[0]
    unit, target = prompt.battle.figures[aim.figure], prompt.battle.figures[aim.target]
    chance = percent(attack_on(prompt.field, unit, target).damage_chance)
    result = "rout" if target.wounds == 1 else "damage"
    reason = f"Begin with {unit.label}, which has a chance of {chance} to {result} {target.label}."
    if waiting := len(prompt.targets) - len(answer.aims):
        reason += f" Hold {counted(waiting, 'unit')} back for now."
    return Advice(answer, reason, (target.id,))
