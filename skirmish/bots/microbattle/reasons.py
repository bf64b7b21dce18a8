"""The general's reasons, in a sentence for a hint."""

from collections.abc import Callable
from typing import Any

from skirmish.bots.microbattle.goals import FAR
from skirmish.bots.microbattle.plan import Plan
from skirmish.bots.microbattle.scales import Scales
from skirmish.engine.answers import Answer, Move, Order, Pick, Targets
from skirmish.engine.prompts import Choice, Decision
from skirmish.geometry.map import nearest_edge, square_at
from skirmish.rules.microbattle.battlefield import Battlefield
from skirmish.rules.microbattle.combat import DeclareAttacks
from skirmish.rules.microbattle.die_tests import KEEP_LUCK, SpendLuck
from skirmish.rules.microbattle.odds import attack_on
from skirmish.rules.microbattle.orders import Movement
from skirmish.text import counted, percent

_PICKS = {
    "spend": "This roll matters enough to give the enemy the luck.",
    "stand": "Keep the luck for a rout or a morale test, and keep it from the enemy.",
    "advance": "The square ahead is the better place to fight from.",
    "stay": "Advancing would put the unit in a worse place than it has.",
}
_TOPICS = {
    "retreat": "That square is the safer of the two.",
    "rally": "It is the unit that you can least afford to lose.",
}


def reason_for(
    prompt: Decision[Any], answer: Answer, plan: Callable[[Battlefield, int], Plan]
) -> str:
    if isinstance(prompt, Movement):
        if not isinstance(answer, Move):
            if not prompt.unmoved():
                return "Every unit has had its move, and none needs to turn."
            return "No unit that can still move has a better square than its own."
        return _move(plan(prompt.field, prompt.side), prompt, answer.orders[0])
    if isinstance(prompt, DeclareAttacks) and isinstance(answer, Targets):
        return _attack(prompt, answer)
    if isinstance(prompt, SpendLuck) and answer == KEEP_LUCK and prompt.test.routs:
        return "Accept the rout: a second roll is not worth giving the enemy the luck."
    if isinstance(prompt, Choice) and isinstance(answer, Pick):
        return _TOPICS.get(prompt.topic) or _PICKS.get(answer.key, "")
    if isinstance(answer, Move):
        return "Put shooters in cover or with a clear view, and keep a leader behind the line."
    return "The line is sound, with room for every unit to move."


def _move(plan: Plan, prompt: Movement, order: Order) -> str:
    piece = plan.ours[order.figure]
    who = piece.unit.label
    if not order.stops:
        return f"Turn {who} {nearest_edge(order.facing or 0)}, to keep the enemy off its flank."
    at = square_at(order.stops[-1]) if not isinstance(order.stops[-1], str) else piece.at
    if at == piece.at:
        return f"On this roll {who} is best left where it is."
    scales = Scales(plan, piece, prompt.max_steps(piece.unit))
    steps = plan.grid.steps(piece.at, at)
    here, there = scales.weigh(piece.at, 0), scales.weigh(at, steps)
    errand = plan.goals.errands.get(order.figure)
    if errand and errand.far.get(at, FAR) < errand.far.get(piece.at, FAR):
        return f"Move {who} toward the objective."
    if there.target:
        target = prompt.battle.figures[there.target]
        return f"From there {who} has a chance of {percent(there.harm)} to harm {target.label}."
    if sum(there.risks.values()) < sum(here.risks.values()):
        then = ", where it can rally next turn" if piece.unit.wounds == 1 and plan.rallies else ""
        return f"Move {who} to a safer square{then}."
    if there.risks and any(
        plan.grid.steps(at, foe.piece.at) <= piece.arms.reach for foe in scales.foes
    ):
        return f"Move {who} to where it can strike in its next go."
    far = plan.goals.to_enemy
    if far.get(at, FAR) >= far.get(piece.at, FAR):
        return f"Move {who} to a better square to wait on, and do not close in yet."
    if there.risks:
        return f"Bring {who} up, although the enemy can reach it there."
    return f"Bring {who} up, but stay out of the enemy's reach."


def _attack(prompt: DeclareAttacks, answer: Targets) -> str:
    if not answer.aims:
        return "A rally is worth more now than such a poor attack."
    aim = answer.aims[0]
    unit, target = prompt.battle.figures[aim.figure], prompt.battle.figures[aim.target]
    chance = percent(attack_on(prompt.field, unit, target).damage_chance)
    result = "rout" if target.wounds == 1 else "damage"
    words = f"Begin with {unit.label}, which has a chance of {chance} to {result} {target.label}."
    if waiting := len(prompt.targets) - len(answer.aims):
        words += f" Hold {counted(waiting, 'unit')} back for now."
    return words
