"""The moves that are worth weighing for one figure, and the best of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import dist
from typing import NamedTuple

from skirmish.bots.fantasy.outlook import Outlook, Rival, Verdict
from skirmish.bots.fantasy.pieces import Piece
from skirmish.bots.fantasy.posts import posts_near
from skirmish.engine.answers import Aim, Move, Order, Refusal, Stop
from skirmish.engine.state import MOVED
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.fantasy.pace import pace_of
from skirmish.table.geometry import TOLERANCE, Point, ahead, bearing

_MOST_ROUTES = 5  # worked out for each plan that is wanted; a route costs more than all else
_NEAR_ENOUGH = 0.02  # of a usual turn's attack
_MARGIN = 0.05  # inches inside its own range, or outside an enemy's
# Turns from the way ahead, each with a share of its move.
Turns = tuple[tuple[float, float], ...]
_OBLIQUE: Turns = ((0.6, 1), (-0.6, 1))
_SIDESTEPS: Turns = ((1.4, 0.5), (-1.4, 0.5))
_BACK: Turns = ((math.pi, 1),)
_THOROUGH: Turns = tuple(
    (math.tau * step / steps, share)
    for share, steps in ((1, 14), (0.5, 8))
    for step in range(1 - steps // 2, 1 + steps // 2)
)


@dataclass(slots=True)
class Wish:
    """A move before its route is known."""

    kind: str  # "stand", "charge", "pass", "rank", "heal", "post", "advance" or "shift"
    at: Point
    stops: tuple[Stop, ...] = ()
    other: str = ""  # the figure that it is about
    gain: float = 0  # by something that the spot alone does not show
    attack_after: int | None = None


class Plan(NamedTuple):
    wish: Wish
    end: Point
    verdict: Verdict
    move: Move | None  # None stands still


def best_plans(prompt: OpenMoving, outlook: Outlook, thorough: bool = False) -> Iterator[Plan]:
    """Legal plans, best first. Each is judged roughly, and by its real route once it leads."""
    me = outlook.me
    stand, *helps = _helping(outlook)
    here = _judge(outlook, stand, me.at, 0, sure=True)
    queue: list[tuple[float, int, Wish | Plan]] = [(-here.score, 0, Plan(stand, me.at, here, None))]
    for wish in (*helps, *_attacking(outlook), *_marching(outlook, here, thorough)):
        rough = _judge(outlook, wish, wish.at, dist(me.at, wish.at), sure=False)
        queue.append((outlook.bother - rough.score, len(queue), wish))
    heapify(queue)
    routes = 0
    while queue:
        _, number, item = heappop(queue)
        if isinstance(item, Plan):
            routes = 0
            yield item
        elif routes < _MOST_ROUTES:
            routes += 1
            if plan := _work_out(prompt, outlook, item):
                # A plan that is nearly as good as it looked is not worth another route to beat.
                score = plan.verdict.score + _NEAR_ENOUGH * me.power
                heappush(queue, (outlook.bother - score, number, plan))


def _judge(outlook: Outlook, wish: Wish, at: Point, cost: float, *, sure: bool) -> Verdict:
    spent = wish.attack_after is not None
    verdict = outlook.weigh(at, cost, sure=sure, spent=spent)
    if spent:
        verdict.attack += wish.gain
    elif wish.gain > verdict.attack and dist(at, wish.at) < TOLERANCE:
        verdict.attack = wish.gain
    return verdict


def _work_out(prompt: OpenMoving, outlook: Outlook, wish: Wish) -> Plan | None:
    me = outlook.me
    if wish.attack_after is None:
        move = Move((Order(me.id, wish.stops),))
    else:
        move = Move((Order(me.id, wish.stops, Aim(me.id, wish.other), wish.attack_after),))
    try:
        (walk,) = prompt.check(move)
    except Refusal:
        return None
    return Plan(wish, walk.end, _judge(outlook, wish, walk.end, walk.cost, sure=True), move)


def _helping(outlook: Outlook) -> list[Wish]:
    """Standing still, with any help that it gives from there, and then the moves that help."""
    me, profile = outlook.me, outlook.me.figure.profile
    helps = list(_by_friends(outlook)) if me.armed and (profile.long_reach or profile.heals) else []
    gain = max([wish.gain for wish in helps if not wish.stops], default=0)
    return [Wish("stand", me.at, gain=gain), *(wish for wish in helps if wish.stops)]


def _attacking(outlook: Outlook) -> Iterator[Wish]:
    me, profile = outlook.me, outlook.me.figure.profile
    for rival in outlook.rivals:
        gap = dist(me.at, rival.at) - rival.touch
        if 0 < gap <= me.move:
            spot = ahead(rival.at, bearing(rival.at, me.at), rival.touch - TOLERANCE)
            yield Wish("charge", spot, (rival.piece.id,), rival.piece.id)
    if profile.attack_on_the_move and me.armed:
        yield from _passing(outlook)


def _marching(outlook: Outlook, here: Verdict, thorough: bool) -> Iterator[Wish]:
    battle, me, errand = outlook.battle, outlook.me, outlook.errand
    reach = me.move / (1 + pace_of(me.figure).toll * battle.terrain.slow.contains(me.at))
    goal = outlook.enemies[0].at if errand.purpose == "hide" and outlook.enemies else errand.goal
    way, far = bearing(me.at, goal), dist(me.at, goal) - errand.near_enough
    turns = _THOROUGH if thorough else _usual_turns(outlook, here, far > 0)
    steps = [(way + turn, reach * share) for turn, share in turns]
    if errand.purpose == "escape":
        yield Wish("advance", ahead(me.at, way, min(far, reach)), (goal,))
    elif far > 0:
        stop = far + _MARGIN if errand.near_enough > 2 and me.range else far - 2 * _MARGIN
        steps.append((way, min(reach, stop)))
    steps += _at_arms_length(outlook, reach)
    for direction, length in steps:
        spot = battle.map.settle(ahead(me.at, direction, length), me.radius)
        if length > _MARGIN and _is_clear(outlook, spot):
            yield Wish("advance" if abs(direction - way) < 1 else "shift", spot, (spot,))
    if outlook.rivals:
        wanted = ahead(me.at, way, max(0, min(far, reach)))
        for spot in posts_near(battle.terrain, me.at, reach, wanted, 8 if thorough else 2):
            if _is_clear(outlook, spot):
                yield Wish("post", spot, (spot,))


def _usual_turns(outlook: Outlook, here: Verdict, has_far_to_go: bool) -> Turns:
    """Only those that could mend something, since each spot takes time to weigh."""
    turns: Turns = ()
    if has_far_to_go and outlook.rivals:
        turns += _OBLIQUE
    if here.danger > 0:
        turns += _BACK + _SIDESTEPS * (here.crowding > outlook.bother)
    return turns


def _at_arms_length(outlook: Outlook, reach: float) -> Iterator[tuple[float, float]]:
    """Just outside the nearest enemy's reach, and as far off as it can still shoot."""
    if not outlook.rivals:
        return
    me, rival = outlook.me, outlook.rivals[0]
    way, apart = bearing(me.at, rival.at), dist(me.at, rival.at)
    limits = [(max(rival.charge, rival.shoot, rival.later) + _MARGIN, reach)]
    if me.range:
        on_the_move = min(reach, outlook.fire_after - _MARGIN)
        limits.append((rival.touch + me.range - _MARGIN, on_the_move if on_the_move > 0 else reach))
    for wanted, most in limits:
        if wanted > rival.touch:
            yield (
                (way, min(most, apart - wanted))
                if apart > wanted
                else (way + math.pi, min(most, wanted - apart))
            )


def _is_clear(outlook: Outlook, spot: Point) -> bool:
    """Of the enemy, so that it is not mistaken for a charge."""
    for rival in outlook.rivals:  # noqa: SIM110 (twice as quick as `all`)
        if dist(spot, rival.at) <= rival.touch:
            return False
    return True


def _by_friends(outlook: Outlook) -> Iterator[Wish]:
    """Standing against a friend, to strike from the second rank (F23) or to heal it (F27)."""
    battle, me, weights = outlook.battle, outlook.me, outlook.weights
    profile = me.figure.profile
    for friend in outlook.friends:
        figure = friend.figure
        if me.figure.gap(figure) > me.move:
            continue
        touching = battle.bases.contacts[friend.id]
        foes = [each for each in outlook.rivals if each.piece.id in touching] if touching else []
        if profile.heals and figure.wounds < figure.max_wounds:
            stays = 1 if foes or MOVED in figure.marks else 0.5
            gain = weights.healing * stays * friend.worth / figure.max_wounds
            yield from _against(me, friend, bearing(friend.at, me.at), "heal", gain)
        if profile.long_reach and foes:
            gain = max(each.blows[each.piece.cover] for each in foes) * (1 + weights.ganging)
            yield from _against(me, friend, bearing(foes[0].at, friend.at), "rank", gain)
        elif profile.long_reach and figure.profile.long_reach and MOVED in figure.marks:
            alone = all(each.id == me.id for each in battle.touching(figure))
            if alone and outlook.rivals:
                behind = bearing(outlook.rivals[0].at, friend.at)
                yield from _against(me, friend, behind, "rank", weights.ranks * me.power)


def _against(me: Piece, friend: Piece, direction: float, kind: str, gain: float) -> Iterator[Wish]:
    if me.figure.touches(friend.figure):
        yield Wish(kind, me.at, (), friend.id, gain)
        return
    for way in (direction, bearing(friend.at, me.at)):
        spot = ahead(friend.at, way, friend.radius + me.radius)
        if dist(me.at, spot) <= me.move:
            yield Wish(kind, spot, (spot,), friend.id, gain)
            return


def _passing(outlook: Outlook) -> Iterator[Wish]:
    """Attack, and then get away with what is left of its move (F14)."""
    me, weights = outlook.me, outlook.weights
    engaged = bool(outlook.battle.foes(me.figure))
    for rival in sorted(outlook.rivals, key=lambda each: -each.blows[each.piece.cover])[:4]:
        enemy, gap = rival.piece, max(0, dist(me.at, rival.at) - rival.touch + TOLERANCE)
        if outlook.fire_after > 1 and not engaged:
            gain = weights.shot * rival.blows[enemy.cover]
            closing = max(0, gap - me.range + _MARGIN)
            yield from _and_away(outlook, rival, closing, outlook.fire_after - _MARGIN, gain, None)
        contact = ahead(me.at, bearing(me.at, rival.at), gap)
        gain, loss = outlook.exchange(contact, rival)
        gain -= weights.struck * loss / (1 + rival.foes)
        yield from _and_away(outlook, rival, gap, me.move, gain, enemy.id)


def _and_away(
    outlook: Outlook, rival: Rival, closing: float, allowance: float, gain: float, touch: str | None
) -> Iterator[Wish]:
    me = outlook.me
    if closing > allowance - 1:
        return
    way = bearing(me.at, rival.at)
    turning = ahead(me.at, way, closing)
    spot = outlook.battle.map.settle(ahead(turning, way, closing - allowance), me.radius)
    stops: tuple[Stop, ...] = (touch or turning, spot) if closing > 2 * TOLERANCE else (spot,)
    if _is_clear(outlook, spot):
        yield Wish("pass", spot, stops, rival.piece.id, gain, len(stops) - 1)
