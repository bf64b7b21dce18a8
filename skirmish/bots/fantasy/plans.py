"""The best of one figure's moves. Each is judged roughly, and by its real route once it leads."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import dist
from typing import NamedTuple

from skirmish.bots.fantasy.marches import March
from skirmish.bots.fantasy.outlook import Outlook, Verdict
from skirmish.bots.fantasy.wishes import Wish, deeds
from skirmish.engine.answers import Aim, Move, Order
from skirmish.errors import Refusal
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.rules.common.open_moving import OpenMoving

_MOST_ROUTES = 5  # worked out for each plan that is wanted; a route costs more than all else
_NEAR_ENOUGH = 0.15  # of a usual turn's attack


class Plan(NamedTuple):
    wish: Wish
    end: Point
    verdict: Verdict
    move: Move | None  # None stands still


_Guess = tuple[Wish, Verdict]  # as if it went straight there


def best_plan(prompt: OpenMoving, outlook: Outlook) -> Plan:
    """It weighs marches only when it has no good attack, since they seldom beat one."""
    stand, *wishes = deeds(outlook, thorough=False)
    standing, guesses = _standing(outlook, stand), _guesses(outlook, wishes)
    if guesses and outlook.is_brawler:
        blows = [each for each in guesses if each[1].attack > 2 * outlook.bother]
        if (plan := next(_ranked(prompt, outlook, standing, blows))).move:
            return plan
        guesses = [each for each in guesses if each[1].attack <= 2 * outlook.bother]
    if not _is_well_placed(outlook, standing.verdict):
        march, there = March(outlook), None
        if onward := march.onward():
            guesses += _guesses(outlook, [onward])
            there = guesses[-1][1]
        guesses += _guesses(outlook, march.detours(standing.verdict, there))
    return next(_ranked(prompt, outlook, standing, guesses))


def _is_well_placed(outlook: Outlook, here: Verdict) -> bool:
    """Whether it has a shot that moving would forfeit, and that far outweighs the risk."""
    me = outlook.me
    if not (outlook.only_fights and me.range) or me.fire_after:
        return False
    return here.attack - 2 * (here.danger + here.crowding) + min(0, here.position) > me.power / 2


def best_plans(prompt: OpenMoving, outlook: Outlook) -> Iterator[Plan]:
    """Legal plans, best first, from a wide choice of spots."""
    stand, *wishes = deeds(outlook, thorough=True)
    march = March(outlook)
    if onward := march.onward():
        wishes.append(onward)
    guesses = _guesses(outlook, wishes + march.all_round())
    return _ranked(prompt, outlook, _standing(outlook, stand), guesses)


def _standing(outlook: Outlook, stand: Wish) -> Plan:
    return Plan(stand, stand.at, _judge(outlook, stand, stand.at, 0, sure=True), None)


def _guesses(outlook: Outlook, wishes: Sequence[Wish]) -> list[_Guess]:
    at = outlook.me.at
    return [
        (wish, _judge(outlook, wish, wish.at, dist(at, wish.at), sure=False)) for wish in wishes
    ]


def _ranked(
    prompt: OpenMoving, outlook: Outlook, standing: Plan, guesses: Sequence[_Guess]
) -> Iterator[Plan]:
    queue: list[tuple[float, int, Plan | None]] = [(-standing.verdict.score, -1, standing)]
    for number, (_, rough) in enumerate(guesses):
        queue.append((outlook.bother - rough.score, number, None))
    heapify(queue)
    routes = 0
    while queue:
        _, number, plan = heappop(queue)
        if plan:
            routes = 0
            yield plan
        elif routes < _MOST_ROUTES:
            routes += 1
            if plan := _work_out(prompt, outlook, *guesses[number]):
                # A plan that is nearly as good as it looked is not worth another route to beat.
                score = plan.verdict.score + _NEAR_ENOUGH * outlook.me.power
                heappush(queue, (outlook.bother - score, number, plan))


def _judge(outlook: Outlook, wish: Wish, at: Point, cost: float, *, sure: bool) -> Verdict:
    spent = wish.attack_after is not None
    verdict = outlook.weigh(at, cost, sure=sure, spent=spent)
    if spent:
        verdict.attack += wish.gain
    elif wish.gain > verdict.attack and dist(at, wish.at) < TOLERANCE:
        verdict.attack = wish.gain
    return verdict


def _work_out(prompt: OpenMoving, outlook: Outlook, wish: Wish, rough: Verdict) -> Plan | None:
    me = outlook.me
    if wish.attack_after is None:
        move = Move((Order(me.id, wish.stops),))
    else:
        move = Move((Order(me.id, wish.stops, Aim(me.id, wish.other), wish.attack_after),))
    try:
        (walk,) = prompt.check(move)
    except Refusal:
        return None
    end = walk.end
    if me.range or dist(end, wish.at) > TOLERANCE:  # only a shot depends on sight or on the cost
        return Plan(wish, end, _judge(outlook, wish, end, walk.cost, sure=True), move)
    return Plan(wish, end, rough, move)
