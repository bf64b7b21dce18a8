"""Finding a figure's best move: guess at many spots, and check only the best against the rules."""

import math
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from skirmish.bots.six_four_six.outlook import Outlook
from skirmish.bots.six_four_six.temper import Temper
from skirmish.engine.answers import Move, Order, Refusal, Stop
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.common.walks import Walk
from skirmish.rules.six_four_six.notes import Trooper
from skirmish.table.geometry import Point, ahead, bearing, within
from skirmish.table.terrain import crosses

# Turns away from the goal, each with a share of the move.
_STEPS = [(math.radians(turn), 1.0) for turn in (0, 35, -35, 75, -75, 125, -125, 180)]
_FINE_STEPS = [
    (math.radians(turn), share)
    for share, apart in ((1.0, 15), (0.66, 30), (0.33, 60))
    for turn in range(0, 360, apart)
]
_SLACK = 0.05  # inches kept in hand at the edge of a range
_RESTLESS = 1e-3  # a move must gain this much, so that nobody shuffles on the spot
_ROUTES, _ROUTES_IF_THOROUGH = 3, 8
_CHECKED, _SIGHTED, _GUESSED = range(3)


class Plan(NamedTuple):
    score: float
    move: Move | None = None  # None stays put
    walk: Walk | None = None


def best_plan(prompt: OpenMoving, figure: Trooper, temper: Temper, must_move: bool = False) -> Plan:
    outlook = Outlook(prompt.battle, figure, temper, prompt.pace(figure).allowance)
    _go_round_solid_ground(prompt, outlook)
    plans: list[Plan] = []
    if not must_move:
        plans.append(Plan(outlook.ground(figure.at) + outlook.shot(figure.at)[0] + _RESTLESS))
    best = plans[0] if plans else Plan(-math.inf)
    stops = [*_spots(outlook), *(() if must_move else _charges(outlook))]
    queue = [(-_guess(outlook, stop), _GUESSED, number) for number, stop in enumerate(stops)]
    heapify(queue)
    routes = _ROUTES_IF_THOROUGH if temper.thorough else _ROUTES
    while queue and routes and -queue[0][0] > best.score + 1e-9:
        loss, stage, number = heappop(queue)
        stop = stops[number]
        if stage == _GUESSED and outlook.marks and not isinstance(stop, str):
            loss += outlook.best_shot_if_open(stop) - outlook.shot(stop)[0]
            heappush(queue, (loss, _SIGHTED, number))
            continue
        routes -= 1
        if (plan := _tried(prompt, outlook, stop, -loss)) and plan.score > best.score:
            best = plan
        if plan and plan.score > -loss - _SLACK / 2 and not temper.thorough:
            break
    return best


def _guess(outlook: Outlook, stop: Stop) -> float:
    if isinstance(stop, str):
        me, target = outlook.me, outlook.battle.figures[stop]
        at = ahead(target.at, bearing(target.at, me.at), me.radius + target.radius)
        return outlook.charge(target, at)
    return outlook.ground(stop) + outlook.best_shot_if_open(stop)


def _walked(prompt: OpenMoving, figure: Trooper, stop: Stop) -> tuple[Move, Walk] | None:
    move = Move((Order(figure.id, (stop,)),))
    try:
        return move, prompt.check(move)[0]
    except Refusal:
        return None


def _tried(prompt: OpenMoving, outlook: Outlook, stop: Stop, score: float) -> Plan | None:
    """A route that has to bend falls short, so its real end is weighed again."""
    if not (walked := _walked(prompt, outlook.me, stop)):
        return None
    end = walked[1].end
    if not isinstance(stop, str) and math.dist(end, stop) > 1e-4:
        score = outlook.ground(end) + outlook.shot(end)[0]
    return Plan(score, *walked)


def _go_round_solid_ground(prompt: OpenMoving, outlook: Outlook) -> None:
    """Put the goal where it would lie if the way to it were pulled straight."""
    me, errand = outlook.me, outlook.errand
    if not (errand.pull and crosses(prompt.battle.terrain.solid, me.at, errand.goal)):
        return
    if (walked := _walked(prompt, me, errand.goal)) and within(outlook.move, walked[1].cost + 0.1):
        end = walked[1].end
        goal = ahead(end, bearing(me.at, end), max(0, math.dist(me.at, errand.goal) - outlook.move))
        near_enough = errand.near_enough if errand.purpose != "fight" else 0
        prize = errand.prize if errand.area else 0
        outlook.errand = errand._replace(goal=goal, near_enough=near_enough, prize=prize)


def _charges(outlook: Outlook) -> list[str]:
    return [each.id for each in outlook.rivals if within(outlook.me.gap(each), outlook.move)]


def _spots(outlook: Outlook) -> Iterator[Point]:
    me, table = outlook.me, outlook.battle.map
    for spot in _wishes(outlook):
        yield table.settle(spot, me.radius)


def _wishes(outlook: Outlook) -> Iterator[Point]:
    at, move, errand = outlook.me.at, outlook.move, outlook.errand
    toward, far = bearing(at, errand.goal), math.dist(at, errand.goal) - errand.near_enough
    if 0 < far < move:
        yield ahead(at, toward, far)
    if not outlook.rivals:
        steps = _STEPS[:3] if far >= move else []
    else:
        steps = _FINE_STEPS if outlook.temper.thorough else _STEPS
    for turn, share in steps:
        yield ahead(at, toward + turn, move * share)
    # Just out of the enemy's reach, and just within its own.
    brinks = [
        (math.dist(at, each.at) - reach - _SLACK, each.at)
        for each in outlook.dangers
        for reach in (each.charges_within, each.shoots_within)
    ]
    brinks = sorted(brink for brink in brinks if abs(brink[0]) < move)
    edges = [
        (math.dist(at, mark.figure.at) - mark.within + _SLACK, mark.figure.at)
        for mark in outlook.marks
    ]
    edges = sorted(edge for edge in edges if abs(edge[0]) < move)
    most = None if outlook.temper.thorough else 2
    for length, spot in (*brinks[:most], *edges[:most]):
        yield ahead(at, bearing(at, spot), length)
