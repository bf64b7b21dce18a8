"""Why a veteran or a general answers as it does, in one sentence for a player."""

from collections import Counter
from math import dist
from typing import Any

from skirmish.bots.fantasy.aiming import Volley
from skirmish.bots.fantasy.marches import March
from skirmish.bots.fantasy.outlook import Outlook
from skirmish.bots.fantasy.plans import Plan
from skirmish.bots.fantasy.weights import Weights
from skirmish.engine.answers import Answer, Move, Targets
from skirmish.engine.prompts import Decision
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.common.move_planner import charge_target
from skirmish.rules.common.turn_end import PlayOn
from skirmish.rules.fantasy.attacks import attack_of, victims
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.declare import DeclareAttacks
from skirmish.rules.fantasy.odds import needed_to_hit, wound_chance
from skirmish.rules.fantasy.orders import Movement
from skirmish.rules.fantasy.targets import can_shoot, shot_targets, strikes_first, why_no_shot
from skirmish.rules.fantasy.wounds import friends_shaken_by
from skirmish.text import counted, percent

_ASTRAY = 1.5  # inches from where the straight way ends, at which a player will wonder why


def for_move(prompt: Movement, plan: Plan | None, weights: Weights) -> str:
    battle = prompt.battle
    if not (plan and plan.move):
        if any(shot_targets(battle, battle.figures[name]) for name in prompt.movable()):
            return f"{prompt.holding()}: your shooters have targets where they stand."
        return f"{prompt.holding()}: none of them would be better off anywhere else."
    figure, movers = battle.figures[plan.move.orders[0].figure], len(plan.move.orders)
    who = _party(figure, movers)
    if not plan.wish.other:
        moved = figure.changed(at=plan.end, spent=prompt.check(plan.move)[0].cost)
        return _for_march(Outlook(battle, figure, weights), plan, moved, who)
    other = battle.figures[plan.wish.other]
    if plan.wish.kind == "charge":
        moved = figure.changed(at=plan.end)
        chargers = sum(charge_target(order) == other.id for order in plan.move.orders)
        if chargers < movers:
            who = f"{_party(figure, chargers)}, and {movers - chargers} more in the rank behind"
        return f"Charge {other.label} with {who}: {_for_charge(battle, moved, other, chargers)}."
    if plan.wish.kind == "heal":
        return f"Move {who} up to {other.label}, to heal it."
    if plan.wish.kind == "rank":
        return f"Put {who} behind {other.label}, to strike from the second rank."
    return f"Attack {other.label} on the move with {who}, and get clear before others can join in."


def _party(leader: FantasyFigure, size: int) -> str:
    return leader.label + (f" and {counted(size - 1, 'friend')}" if size > 1 else "")


def _for_charge(
    battle: FantasyBattle, charger: FantasyFigure, target: FantasyFigure, chargers: int
) -> str:
    ours, theirs = _chance(battle, charger, target), _chance(battle, target, charger)
    odds = f"{ours} to wound against its {theirs}"
    if (gang := chargers + sum(each.id != charger.id for each in battle.foes(target))) > 1:
        return f"that makes it {gang} against 1, with {odds}"
    if strikes_first(battle, charger, target):
        return f"long reach strikes first, with {odds}"
    if target.profile.range > 3:
        return f"that stops it shooting at anybody else, with {odds}"
    return f"it is held there, and you have {odds}"


def _chance(battle: FantasyBattle, attacker: FantasyFigure, target: FantasyFigure) -> str:
    needed = needed_to_hit(battle, attacker, target, melee=True)
    return percent(float(wound_chance(needed.number, target.profile.save)))


def _for_march(outlook: Outlook, plan: Plan, moved: FantasyFigure, who: str) -> str:
    """The greatest difference that the move makes."""
    me, errand, terrain = outlook.me, outlook.errand, outlook.battle.terrain
    before, after = outlook.weigh(me.at, 0, sure=True), plan.verdict
    nearer = dist(plan.end, errand.goal) < dist(me.at, errand.goal)
    if errand.purpose == "escape" and nearer:
        why = _for_detour(outlook, plan) or ": getting away is what wins this battle"
        return f"Run {who} for the edge{why}."
    if errand.purpose == "hold" and nearer:
        why = _for_detour(outlook, plan) or ", to be there in time"
        return f"Take {who} toward the objective{why}."
    ground = ""
    if terrain.cover.contains(plan.end):
        ground = " within cover" if terrain.cover.contains(me.at) else " into cover"
    elif terrain.high.contains(plan.end):
        ground = " along the high ground" if terrain.high.contains(me.at) else " onto high ground"
    gains = {
        _threat(outlook, moved): after.attack - before.attack,
        "where the enemy can do it less harm": before.danger - after.danger,
        "where a friend's death is less likely to rout it": before.crowding - after.crowding,
        "to close with the enemy" if nearer else "to wait for a better opening": max(
            1e-6, after.position - before.position
        ),
    }
    where = ground or (" forward" if nearer else " back")
    return f"Move {who}{where}, {max(gains, key=gains.__getitem__)}."


def _for_detour(outlook: Outlook, plan: Plan) -> str:
    """Why it does not go straight for its goal, if it does not."""
    onward = March(outlook).onward()
    if not onward or onward == plan.wish or dist(onward.at, plan.end) < _ASTRAY:
        return ""
    straight = outlook.weigh(onward.at, dist(outlook.me.at, onward.at), sure=True)
    gains = {
        "that leaves the army worse placed": 1e-6,
        "that is more open to the enemy": straight.danger - plan.verdict.danger,
        "that crowds friends who could rout together": straight.crowding - plan.verdict.crowding,
        "that ends where it has a poorer attack": plan.verdict.attack - straight.attack,
    }
    return f", but not the quickest way: {max(gains, key=gains.__getitem__)}"


def _threat(outlook: Outlook, moved: FantasyFigure) -> str:
    terrain = outlook.battle.terrain
    for rival in outlook.rivals if moved.profile.range else ():
        if not why_no_shot(terrain, moved, rival.piece.figure):
            when = "" if can_shoot(moved) else " for a shot next turn"
            return f"to have {rival.piece.figure.label} in range and in sight{when}"
    return "to be ready for the enemy's charge"


def for_answer(prompt: Decision[Any], answer: Answer, weights: Weights) -> str:
    """For anything but a move in the movement phase."""
    if isinstance(prompt, DeclareAttacks) and isinstance(answer, Targets):
        return _for_targets(prompt, answer, weights)
    if isinstance(prompt, PlayOn):
        return "Neither side is getting anywhere, so a draw is fair."
    if not isinstance(prompt, Deploy):
        return "That is the enemy that the spare wound is likeliest to fell."
    if isinstance(answer, Move):
        return (
            "Put fighters before shooters, and spread out those that a friend's death would rout."
        )
    return "This formation is sound, so you are ready."


def _for_targets(prompt: DeclareAttacks, answer: Targets, weights: Weights) -> str:
    battle = prompt.battle
    if not answer.aims:
        return "Hold your attack: the blast would cost your friends more than the enemy."
    attacks = [attack_of(battle, aim, prompt.melee) for aim in answer.aims]
    volley = Volley(battle, weights)
    for attack in attacks:
        volley.count_on(attack)
        caught = [each for each in victims(battle, attack) if each.side != prompt.side]
        if len(caught) > 1:
            who, whom = attack.attacker.label, attack.target.label
            return f"Aim the blast of {who} at {whom}, where it covers {len(caught)} enemies."
    name, count = Counter(aim.target for aim in answer.aims).most_common(1)[0]
    target = battle.figures[name]
    if target.side == prompt.side:
        return f"Heal {target.label}: a sure wound back is worth more than a chance of dealing one."
    chances = volley.tolls[name].chances
    odds = f"{percent(1 - chances[target.wounds])} to wound it"
    if chances.get(0, 0) > (1 - chances[target.wounds]) / 3:
        odds = f"{percent(chances[0])} to slay it"
        if shaken := len(friends_shaken_by(battle, target)):
            odds += f" and shake {counted(shaken, 'friend')} of its own"
    return f"Put {counted(count, 'attack')} on {target.label}: {odds}."
