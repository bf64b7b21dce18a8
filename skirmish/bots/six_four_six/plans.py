"""Finding a figure's best move: guess at many spots, and check only the best against the rules."""

import math
from collections.abc import Iterator
from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import islice
from typing import NamedTuple

from skirmish.bots.six_four_six.outlook import Outlook
from skirmish.bots.six_four_six.temper import Temper
from skirmish.engine.answers import Move, Order, Stop
from skirmish.errors import Refusal
from skirmish.geometry.points import Point, ahead, bearing, within
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.terrain import crosses
from skirmish.rules.common.move_planner import PlannedMove
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.six_four_six.battle import SixFourSixFigure
from skirmish.rules.six_four_six.running import Run

# The directions that it tries, in degrees away from its goal.
_ONWARD, _ASIDE, _BACK = [0, 35, -35], [75, -75], [125, -125, 180]
_SLACK = 0.05  # inches kept in hand at the edge of a range
_RESTLESS = 1e-3  # a move must gain this much, so that nobody shuffles on the spot
_DETOUR = 0.4  # the share of a spot's gain that is lost, at a guess, by having to bend the route
_ROUTES = 3  # the most that it works out for one figure
_NEAR_ENOUGH = 0.03


class Plan(NamedTuple):
    score: float
    move: Move | None = None  # None stays put
    walk: PlannedMove | None = None


def best_plan(prompt: OpenMoving, figure: SixFourSixFigure, temper: Temper) -> Plan:
    outlook = Outlook(prompt.battle, figure, temper, prompt.pace(figure).allowance)
    _go_round_solid_ground(prompt, outlook)
    spots = [prompt.battle.map.nearest_place(spot, figure.radius) for spot in _spots(outlook)]
    stay = Plan(outlook.ground(figure.at) + outlook.shot(figure.at)[0] + _RESTLESS)
    return _best_of(prompt, outlook, [*spots, *_charges(outlook)], stay)


def best_run(prompt: Run, outlook: Outlook) -> Plan:
    """The best of the runs that the rules allow (S11)."""
    _go_round_solid_ground(prompt, outlook)
    return _best_of(prompt, outlook, [*prompt.ends], Plan(-math.inf))


def _best_of(prompt: OpenMoving, outlook: Outlook, stops: list[Stop], best: Plan) -> Plan:
    """The best move to one of the stops, or the plan that is given if none beats it."""
    for guess, stop in islice(_best_first(outlook, stops, best.score), _ROUTES):
        plan = _tried(prompt, outlook, stop, guess)
        if plan and plan.score > best.score:
            best = plan
        if best.score > guess - _NEAR_ENOUGH:
            break
    return best


def _best_first(
    outlook: Outlook, stops: list[Stop], to_beat: float
) -> Iterator[tuple[float, Stop]]:
    """Guesses are hopeful, so only the stop that leads needs its lines traced."""
    queue = [(-_guess(outlook, stop), True, number) for number, stop in enumerate(stops)]
    heapify(queue)
    while queue and -queue[0][0] > to_beat:
        loss, is_guess, number = heappop(queue)
        stop = stops[number]
        if is_guess and not isinstance(stop, str):
            loss += outlook.best_shot_if_open(stop) - outlook.shot(stop)[0]
            if _is_blocked(outlook, stop):
                loss += _DETOUR * (-loss - to_beat if to_beat > -math.inf else 1)
            heappush(queue, (loss, False, number))
        else:
            yield -loss, stop


def _is_blocked(outlook: Outlook, spot: Point) -> bool:
    battle, me = outlook.battle, outlook.me
    mover = Mover(battle.terrain, battle.bases, battle.bases[me.id], Pace(outlook.move))
    return not mover.is_open(me.at, spot)


def _guess(outlook: Outlook, stop: Stop) -> float:
    if isinstance(stop, str):
        me, target = outlook.me, outlook.battle.figures[stop]
        at = ahead(target.at, bearing(target.at, me.at), me.radius + target.radius)
        return outlook.charge(target, at)
    return outlook.ground(stop) + outlook.best_shot_if_open(stop)


def _walked(
    prompt: OpenMoving, figure: SixFourSixFigure, stop: Stop
) -> tuple[Move, PlannedMove] | None:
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
        outlook.errand = replace(errand, goal=goal, near_enough=near_enough, prize=prize)


def _charges(outlook: Outlook) -> list[str]:
    return [each.id for each in outlook.rivals if within(outlook.me.gap(each), outlook.move)]


def _spots(outlook: Outlook) -> Iterator[Point]:
    at, move, errand = outlook.me.at, outlook.move, outlook.errand
    toward, far = bearing(at, errand.goal), math.dist(at, errand.goal) - errand.near_enough
    if 0 < far < move:
        yield ahead(at, toward, far)
    if not outlook.rivals:
        turns = _ONWARD if far >= move else []
    elif outlook.kind.range or errand.purpose == "hide":
        turns = _ONWARD + _ASIDE + _BACK
    else:
        turns = _ONWARD + _ASIDE
    for turn in turns:
        yield ahead(at, toward + math.radians(turn), move)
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
    for length, spot in (*brinks[:2], *edges[:2]):
        yield ahead(at, bearing(at, spot), length)
