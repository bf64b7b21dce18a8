"""Choosing among one figure's moves: each is estimated, and only the best get a real route."""

from collections.abc import Iterable, Iterator
from math import dist, inf, radians
from typing import NamedTuple

from skirmish.bots.army_plan import ArmyPlan
from skirmish.bots.open_table.moves import try_door, try_order
from skirmish.bots.search import Scored, best_first, ranked
from skirmish.bots.six_four_six.spot_score import SpotScorer
from skirmish.bots.six_four_six.weights import Weights
from skirmish.engine.answers import Move, Order, Stop
from skirmish.geometry.points import TOLERANCE, Point, ahead, bearing, within
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.rules.common.move_planner import PlannedMove, charge_target
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.six_four_six.battle import SixFourSixFigure
from skirmish.rules.six_four_six.running import Run

# The directions that a figure tries, in degrees off the way to its destination.
_AHEAD, _SIDEWAYS, _BACK = [0, 35, -35], [75, -75], [125, -125, 180]
_MARGIN = 0.05  # inches that a figure keeps inside its own range, or outside an enemy's
_MIN_GAIN = 1e-3  # a move that gains less is not made
_DETOUR = 0.4  # the share of a spot's gain that is likely to be lost if the route has to bend
_MAX_ROUTES = 3  # for one figure
_GOOD_ENOUGH = 0.03  # a smaller gain is not worth another route


class Plan(NamedTuple):
    score: float
    move: Move | None = None  # None stands still
    route: PlannedMove | None = None


def best_plan(
    prompt: OpenMoving, figure: SixFourSixFigure, weights: Weights, army_plan: ArmyPlan
) -> Plan:
    scorer = SpotScorer(prompt.battle, figure, weights, prompt.pace(figure).allowance, army_plan)
    spots = [prompt.battle.map.nearest_place(at, figure.radius) for at in _spots(scorer)]
    enemies = (enemy.figure for enemy in scorer.enemies)
    charges = [enemy.id for enemy in enemies if within(figure.gap(enemy), scorer.move)]
    shot = scorer.best_shot(figure.at)[0]
    standing = scorer.position(figure.at) + shot
    plan = _best_of(prompt, scorer, [*spots, *charges], standing + _MIN_GAIN)
    attacks = shot or (plan.route and charge_target(plan.route.order))
    door = None if attacks else try_door(prompt, figure, scorer.task)
    return Plan(plan.score, *door) if door else plan


def best_run(prompt: Run, scorer: SpotScorer) -> Plan:
    """The best of the runs that the rules allow (S11)."""
    return _best_of(prompt, scorer, prompt.ends, -inf)


def _best_of(prompt: OpenMoving, scorer: SpotScorer, stops: Iterable[Stop], to_beat: float) -> Plan:
    """The best move to one of the stops, or no move if none scores more than `to_beat`."""
    battle, figure = scorer.battle, scorer.figure
    mover = Mover(battle.terrain, battle.bases, battle.bases[figure.id], Pace(scorer.move))

    def estimate(stop: Stop) -> float:
        if not isinstance(stop, str):
            return scorer.position(stop) + scorer.best_shot_if_open(stop)
        enemy = battle.figures[stop]
        contact = ahead(enemy.at, bearing(enemy.at, figure.at), figure.radius + enemy.radius)
        return scorer.charge(enemy, contact)

    def with_lines_traced(stop: Stop) -> Scored[Stop] | None:
        if isinstance(stop, str):
            return scores[stop], stop
        scores[stop] += scorer.best_shot(stop)[0] - scorer.best_shot_if_open(stop)
        if (score := scores[stop]) <= to_beat:
            return None
        if not mover.is_open(figure.at, stop):
            score -= _DETOUR * (score - to_beat if to_beat > -inf else 1)
        return score, stop

    def with_route(stop: Stop) -> Scored[Plan] | None:
        if not (legal := try_order(prompt, Order(figure.id, (stop,)))):
            return None
        score, end = scores[stop], legal[1].end
        if not isinstance(stop, str) and dist(end, stop) > TOLERANCE:  # a bent route falls short
            score = scorer.position(end) + scorer.best_shot(end)[0]
        return (score + _GOOD_ENOUGH, Plan(score, *legal)) if score > to_beat else None

    scores = {stop: estimate(stop) for stop in stops}
    hopeful = ranked((score, stop) for stop, score in scores.items() if score > to_beat)
    traced = best_first(hopeful, with_lines_traced)
    return next(best_first(traced, with_route, (to_beat, Plan(to_beat)), _MAX_ROUTES))[1]


def _spots(scorer: SpotScorer) -> Iterator[Point]:
    """The spots that a figure considers: a fan of full moves, and the edges of ranges."""
    at, move, task = scorer.figure.at, scorer.move, scorer.task
    toward, distance = bearing(at, task.destination), dist(at, task.destination) - task.near_enough
    if 0 < distance < move:
        yield ahead(at, toward, distance)
    angles = _AHEAD if distance >= move else []
    if scorer.enemies:
        angles = _AHEAD + _SIDEWAYS + (_BACK if scorer.me.range or task.kind == "hide" else [])
    for angle in angles:
        yield ahead(at, toward + radians(angle), move)
    out_of_reach = [
        (dist(at, threat.at) - reach - _MARGIN, threat.at)
        for threat in scorer.threats
        for reach in (threat.charge_range, threat.shot_range)
    ]
    in_range = [
        (dist(at, target.figure.at) - target.range + _MARGIN, target.figure.at)
        for target in scorer.targets
    ]
    for edges in (out_of_reach, in_range):
        for length, enemy_at in sorted(edge for edge in edges if abs(edge[0]) < move)[:2]:
            yield ahead(at, bearing(at, enemy_at), length)
