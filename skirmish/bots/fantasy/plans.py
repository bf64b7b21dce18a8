"""Choosing among one figure's moves: each is estimated, and only the best get a real route."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from skirmish.bots.fantasy.attack_candidates import Candidate, attack_candidates
from skirmish.bots.fantasy.move_candidates import MoveCandidates
from skirmish.bots.fantasy.spot_score import SpotScore, SpotScorer
from skirmish.bots.open_table.moves import try_door, try_order
from skirmish.bots.search import Scored, best_first, ranked
from skirmish.engine.answers import Aim, Move, Order
from skirmish.geometry.points import TOLERANCE, Point
from skirmish.rules.common.open_moving import OpenMoving
from skirmish.rules.fantasy.targets import shot_targets

_MAX_ROUTES = 5  # for each plan that is wanted, since a route is slower than all the rest
_GOOD_ENOUGH = 0.15  # a smaller gain, as a share of the figure's usual harm, is not worth a route


class Plan(NamedTuple):
    """A candidate with its score. Until its route is known, it is assumed to go straight."""

    candidate: Candidate
    end: Point
    score: SpotScore
    move: Move | None = None  # None stands still, or has no route yet


def best_plan(prompt: OpenMoving, scorer: SpotScorer) -> Plan:
    """A veteran's choice. With nobody to attack, the figure opens any door that is in its way."""
    plan, figure = _best_scoring_plan(prompt, scorer), scorer.me.figure
    if not scorer.task.door or plan.candidate.target or shot_targets(scorer.battle, figure):
        return plan
    if not (legal := try_door(prompt, figure, scorer.task)):
        return plan
    move, route = legal
    candidate = Candidate("door", route.end, route.order.stops)
    return _plan(scorer, candidate, route.end, route.cost)._replace(move=move)


def _best_scoring_plan(prompt: OpenMoving, scorer: SpotScorer) -> Plan:
    """The plan that scores most. Plain moves count only if the figure has no good attack."""
    stand, *attacks = attack_candidates(scorer, thorough=False)
    standing, estimates = _plan(scorer, stand, stand.at, 0), _estimates(scorer, attacks)
    if estimates and scorer.wants_melee:
        good = [each for each in estimates if each.score.attack > 2 * scorer.min_gain]
        if (plan := next(_legal_plans(prompt, scorer, standing, good))).move:
            return plan
        estimates = [each for each in estimates if each not in good]
    if not _is_well_placed(scorer, standing.score):
        moves = MoveCandidates(scorer)
        straight_on = _estimates(scorer, moves.straight_on())
        detours = moves.detours(standing.score, straight_on[0].score if straight_on else None)
        estimates += straight_on + _estimates(scorer, detours)
    return next(_legal_plans(prompt, scorer, standing, estimates))


def best_plans(prompt: OpenMoving, scorer: SpotScorer) -> Iterator[Plan]:
    """The legal plans among a wide choice of candidates, best first."""
    if scorer.task.door and (plan := best_plan(prompt, scorer)).candidate.purpose == "door":
        return iter([plan])
    stand, *attacks = attack_candidates(scorer, thorough=True)
    moves = MoveCandidates(scorer)
    estimates = _estimates(scorer, attacks + moves.straight_on() + moves.all_round())
    return _legal_plans(prompt, scorer, _plan(scorer, stand, stand.at, 0), estimates)


def _is_well_placed(scorer: SpotScorer, here: SpotScore) -> bool:
    """Whether the figure has a shot that moving would forfeit, and that far outweighs the risk."""
    me = scorer.me
    if scorer.has_goals or not me.range or me.move_before_shot:
        return False
    net_gain = here.attack - 2 * (here.danger + here.crowding) + min(0, here.position)
    return net_gain > me.harm_per_turn / 2


def _estimates(scorer: SpotScorer, candidates: Sequence[Candidate]) -> list[Plan]:
    at = scorer.me.at
    return [_plan(scorer, each, each.at, dist(at, each.at), False) for each in candidates]


def _plan(
    scorer: SpotScorer, candidate: Candidate, end: Point, cost: float, check_sight: bool = True
) -> Plan:
    has_attacked = candidate.attack_after is not None
    score = scorer.score(end, cost, check_sight=check_sight, has_attacked=has_attacked)
    if has_attacked:
        score.attack += candidate.gain
    elif candidate.gain > score.attack and dist(end, candidate.at) < TOLERANCE:
        score.attack = candidate.gain
    return Plan(candidate, end, score)


def _legal_plans(
    prompt: OpenMoving, scorer: SpotScorer, standing: Plan, estimates: Sequence[Plan]
) -> Iterator[Plan]:
    me = scorer.me

    def with_route(plan: Plan) -> Scored[Plan] | None:
        candidate, attack_after = plan.candidate, plan.candidate.attack_after
        aim = None if attack_after is None else Aim(me.id, candidate.target)
        if not (legal := try_order(prompt, Order(me.id, candidate.stops, aim, attack_after or 0))):
            return None
        move, route = legal
        # Only a shot depends on sight, or on what the route costs.
        if me.range or dist(route.end, plan.end) > TOLERANCE:
            plan = _plan(scorer, candidate, route.end, route.cost)
        score = plan.score.total + _GOOD_ENOUGH * me.harm_per_turn
        return score, Plan(candidate, route.end, plan.score, move)

    scored = ranked([(each.score.total, each) for each in estimates])
    default = standing.score.total + scorer.min_gain, standing
    return (plan for _, plan in best_first(scored, with_route, default, _MAX_ROUTES))
