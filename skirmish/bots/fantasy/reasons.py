"""Why a veteran or a general answers as it does, in one sentence for a player."""

from collections import Counter
from math import dist
from typing import Any

from skirmish.bots.army_plan import ArmyPlan
from skirmish.bots.bot import Advice
from skirmish.bots.fantasy.move_candidates import MoveCandidates
from skirmish.bots.fantasy.plans import Plan
from skirmish.bots.fantasy.ratings import blow_chance
from skirmish.bots.fantasy.spot_score import SpotScorer
from skirmish.bots.fantasy.targeting import AttackPlanner
from skirmish.bots.fantasy.weights import Weights
from skirmish.engine.answers import Answer, Done, Move, Targets
from skirmish.engine.prompts import Decision
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.common.move_planner import charge_target
from skirmish.rules.common.turn_end import PlayOn
from skirmish.rules.fantasy.attacks import attack_of, victims
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks
from skirmish.rules.fantasy.orders import Movement
from skirmish.rules.fantasy.targets import can_shoot, shot_targets, strikes_first, why_no_shot
from skirmish.rules.fantasy.wounds import friends_shaken_by
from skirmish.text import counted, percent

_MIN_DETOUR = 1.5  # inches from where the straight way ends, at which a player will wonder why
_WHY_CLOSE = {
    "gather": "to close with the enemy in step with the rest",
    "hold": "to close with the enemy in step with the rest",
    "attack": "to join the attack, so that the enemy must face everybody at once",
}


def explain_move(
    prompt: Movement, plan: Plan | None, weights: Weights, army_plan: ArmyPlan
) -> Advice:
    battle = prompt.battle
    if not (plan and plan.move):
        why = "none of them would be better off anywhere else"
        if any(shot_targets(battle, battle.figures[each]) for each in prompt.movable()):
            why = "your shooters have targets where they stand"
        return Advice(Done(), f"{prompt.holding()}: {why}.")
    move, orders, purpose = plan.move, plan.move.orders, plan.candidate.purpose
    figure = battle.figures[orders[0].figure]
    moved = figure.changed(at=plan.end, spent=prompt.check(move)[0].cost)
    who = _group_name(figure, len(orders))
    if purpose == "door":
        return Advice(move, f"Move {who} up to the door, to open it.")
    if not plan.candidate.target:
        return _explain_march(
            SpotScorer(battle, figure, weights, army_plan), plan, move, moved, who
        )
    target = battle.figures[plan.candidate.target]
    if purpose == "heal":
        return Advice(move, f"Move {who} up to {target.label}, to heal it.")
    if purpose == "screen":
        return Advice(move, f"Put {who} in front of {target.label}, to screen it from a charge.")
    if purpose == "second-rank":
        return Advice(move, f"Put {who} behind {target.label}, to strike from the second rank.")
    reason = (
        f"Attack {target.label} on the move with {who}, and get clear before others can join in"
    )
    if purpose == "charge":
        chargers = sum(charge_target(order) == target.id for order in orders)
        if behind := len(orders) - chargers:
            who = f"{_group_name(figure, chargers)}, and {behind} more in the rank behind"
        reason = f"Charge {target.label} with {who}: {_why_charge(battle, moved, target, chargers)}"
    return Advice(move, f"{reason}.", (target.id,))


def _group_name(leader: FantasyFigure, size: int) -> str:
    return leader.label + (f" and {counted(size - 1, 'friend')}" if size > 1 else "")


def _why_charge(
    battle: FantasyBattle, charger: FantasyFigure, target: FantasyFigure, chargers: int
) -> str:
    ours, theirs = blow_chance(battle, charger, target), blow_chance(battle, target, charger)
    odds = f"{percent(ours)} to wound against its {percent(theirs)}"
    if (attackers := chargers + sum(each.id != charger.id for each in battle.foes(target))) > 1:
        return f"that makes it {attackers} against 1, with {odds}"
    if strikes_first(battle, charger, target):
        return f"long reach strikes first, with {odds}"
    if target.profile.range > 3:
        return f"that stops it shooting at anybody else, with {odds}"
    return f"that pins it in a fight, with {odds}"


def _explain_march(
    scorer: SpotScorer, plan: Plan, move: Move, moved: FantasyFigure, who: str
) -> Advice:
    """Explain a move that attacks nobody by the greatest difference that it makes."""
    me, task, terrain = scorer.me, scorer.task, scorer.battle.terrain
    nearer = dist(plan.end, task.destination) < dist(me.at, task.destination)
    if task.kind == "escape" and nearer:
        why = _why_detour(scorer, plan) or ": getting away is what wins this battle"
        return Advice(move, f"Run {who} for the edge{why}.")
    if task.kind == "hold" and nearer:
        why = _why_detour(scorer, plan) or ", to be there in time"
        return Advice(move, f"Take {who} toward the objective{why}.")
    if task.kind == "flank" and nearer:
        return Advice(
            move, f"Take {who} toward the end of the enemy's line, where few can shoot back."
        )
    if task.kind == "line" and nearer:
        return Advice(move, f"Take {who} to its place in a line that holds the good ground.")
    if task.kind == "guard" and nearer:
        return Advice(move, f"Bring {who} to stand guard between the enemy and its objective.")
    where = "forward" if nearer else "back"
    if terrain.cover.contains(plan.end):
        where = "within cover" if me.in_cover else "into cover"
    elif terrain.high.contains(plan.end):
        where = "along the high ground" if me.is_high else "onto high ground"
    enemies = [enemy.rating.figure for enemy in scorer.enemies if me.range]
    target = next(
        (enemy for enemy in enemies if not why_no_shot(scorer.battle, moved, enemy)), None
    )
    attack = "to be ready for the enemy's charge"
    if target:
        when = "" if can_shoot(moved) else " for a shot next turn"
        attack = f"to have {target.label} in range and in sight{when}"
    progress = "to wait for a better opening"
    if nearer and task.kind == "fight":
        progress = _WHY_CLOSE[scorer.army_plan.stance]
    before, after = scorer.score(me.at, 0), plan.score
    # Danger is below zero where a figure spares its friends more than it suffers.
    avoided = max(0, before.danger) - max(0, after.danger)
    less_harm = percent(avoided / before.danger) if avoided > 0 else ""
    gains = {
        attack: after.attack - before.attack,
        f"which cuts the harm that it can expect by {less_harm}": avoided,
        "where a friend's death is less likely to rout it": before.crowding - after.crowding,
        progress: max(1e-6, after.position - before.position),
    }
    why = max(gains, key=gains.__getitem__)
    named = (target.id,) if target and why == attack else ()
    return Advice(move, f"Move {who} {where}, {why}.", named)


def _why_detour(scorer: SpotScorer, plan: Plan) -> str:
    """Why a figure does not go straight for its destination, or "" if it does."""
    direct = next(iter(MoveCandidates(scorer).straight_on()), plan.candidate)
    if direct == plan.candidate or dist(direct.at, plan.end) < _MIN_DETOUR:
        return ""
    straight = scorer.score(direct.at, dist(scorer.me.at, direct.at))
    gains = {
        "that leaves the army worse placed": 1e-6,
        "that is more open to the enemy": straight.danger - plan.score.danger,
        "that crowds friends who could rout together": straight.crowding - plan.score.crowding,
        "that ends where it has a poorer attack": plan.score.attack - straight.attack,
    }
    return f", but not the quickest way: {max(gains, key=gains.__getitem__)}"


def explain(prompt: Decision[Any], answer: Answer, weights: Weights) -> Advice:
    """Explain the answer to any prompt but that of the movement phase."""
    match prompt, answer:
        case DeclareAttacks() as declare, Targets() as targets:
            return _explain_targets(declare, targets, weights)
        case PlayOn(), _:
            reason = "Neither side is getting anywhere, so a draw is fair."
        case Deploy(), Move():
            spread = "spread out those that a friend's death would rout"
            reason = f"Put fighters before shooters, and {spread}."
        case Deploy(), _:
            reason = "This formation is sound, so you are ready."
        case _:
            reason = "That is the enemy that the spare wound is likeliest to fell."
    return Advice(answer, reason)


def _explain_targets(prompt: DeclareAttacks, answer: Targets, weights: Weights) -> Advice:
    battle, planner = prompt.battle, AttackPlanner(prompt.battle, weights)
    if not answer.aims:
        reason = "Hold your attack: the blast would cost your friends more than the enemy."
        return Advice(answer, reason)
    for aim in answer.aims:
        planner.add(attack := attack_of(battle, aim, prompt.melee))
        if (covered := sum(each.side != prompt.side for each in victims(battle, attack))) > 1:
            who, whom = attack.attacker.label, attack.target.label
            reason = f"Aim the blast of {who} at {whom}, where it covers {covered} enemies."
            return Advice(answer, reason, (aim.target,))
    counts = Counter(aim.target for aim in answer.aims)
    target = max(
        (battle.figures[each] for each in counts),
        key=lambda each: (counts[each.id], -planner.wounds(each).left.get(each.wounds, 0)),
    )
    if target.side == prompt.side:
        why = "a sure wound back is worth more than a chance of dealing one"
        return Advice(answer, f"Heal {target.label}: {why}.")
    wounds = planner.wounds(target)
    wounded, slain = 1 - wounds.left[target.wounds], wounds.left.get(0, 0)
    odds = f"{percent(wounded)} to wound it"
    if slain > wounded / 3:
        odds = f"{percent(slain)} to slay it"
        if shaken := len(friends_shaken_by(battle, target)):
            odds += f" and shake {counted(shaken, 'friend')} of its own"
    reason = f"Put {counted(counts[target.id], 'attack')} on {target.label}: {odds}."
    if others := len(answer.aims) - counts[target.id]:
        reason += f" Make {counted(others, 'more attack')} as the arrows show."
    return Advice(answer, reason, (target.id,))
