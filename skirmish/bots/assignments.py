"""Sharing an army out among the prizes and the scored areas, in any game (H1, H2)."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, dist, tau
from typing import Any, NamedTuple

from skirmish.bots.goals import Goal, Goals
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prizes import PICK_UP_RANGE, Prize, prizes_among
from skirmish.geometry.points import Point, Polyline, ahead
from skirmish.geometry.region import enclosed_by
from skirmish.tabletop.figures import ROUTING, Figure

_THREAT_INCHES, _THREAT_SQUARES = 9, 3  # an enemy so near to a place is worth attacking
_PRIZE_CORNERS = 12
_SHOOTER_DELAY = 1.5  # the factor on the distance of a figure that is better kept behind


class Assignment(NamedTuple):
    """The place that one figure is sent to, and the enemy that it is to attack there, if any."""

    goal: Goal
    at: Point
    outline: Polyline = ()  # the ground that counts as being there; none for an enemy carrier
    enemy: Figure[Any] | None = None
    is_first: bool = True  # whether the figure is to stand there itself; the others support it


def assignments(battle: AnyBattle, goals: Goals, side: int) -> dict[str, Assignment]:
    """The assignment of each of a side's figures that has one, by its id."""
    if not battle.has_house_rules:
        return {}
    army = [each for each in battle.armies[side].values() if ROUTING not in each.marks]
    found = {each.id: to for each in army if (to := _delivery(goals, each))}
    free = [
        each
        for each in army
        if not (each.id in found or goals.escape(each) or goals.is_guarded(each))
    ]
    places = list({each.at: each for each in _places(battle, goals, side)}.values())
    pairs = sorted(
        (_distance(battle, figure, place), number, figure.id)
        for number, place in enumerate(places)
        for figure in free
    )
    sent = Counter[int]()
    # Every place gets one figure before any gets a second.
    for share in (1, ceil(len(free) / len(places))) if places else ():
        for _, number, figure_id in pairs:
            if figure_id not in found and sent[number] < share:
                found[figure_id] = _with_enemy(battle, side, places[number], not sent[number])
                sent[number] += 1
    return found


def _distance(battle: AnyBattle, figure: Figure[Any], place: Assignment) -> float:
    factor = _SHOOTER_DELAY if battle.game.rank(figure.profile) else 1
    return factor * dist(figure.at, place.at)


def _delivery(goals: Goals, figure: Figure[Any]) -> Assignment | None:
    """The assignment of a figure that carries a prize which is wanted in an area."""
    for goal in goals.of(figure.side):
        if goal.objective.prize and goal.objective.points and goal.concerns(figure):
            return _area(goal)
    return None


def _area(goal: Goal) -> Assignment:
    inside = enclosed_by(goal.objective.points).shape.representative_point()
    return Assignment(goal, (inside.x, inside.y), goal.objective.points)


def _places(battle: AnyBattle, goals: Goals, side: int) -> Iterator[Assignment]:
    """The areas, loose prizes and enemy carriers that either side's goals are about."""
    current = [goal for goal in (*goals.of(1 - side), *goals.of(side)) if not goal.is_past]
    if not any(goal.objective.prize or (goal.area and goal.objective.score) for goal in current):
        return
    for goal in current:
        if goal.area:
            yield _area(goal)
        for prize in prizes_among(battle.items).values():
            if prize.name != goal.objective.prize or prize.side == 1 - goal.side:
                continue
            if prize.is_loose:
                yield Assignment(goal, prize.at, _ground_near(prize, battle.map.grid))
            elif carrier := battle.armies[1 - side].get(prize.carrier or ""):
                yield Assignment(goal, carrier.at, enemy=carrier)


def _ground_near(prize: Prize, grid: bool) -> Polyline:
    """The ground on which the center of any base is near enough to pick a prize up."""
    radius = 0.6 if grid else PICK_UP_RANGE + 0.25
    return tuple(ahead(prize.at, tau * n / _PRIZE_CORNERS, radius) for n in range(_PRIZE_CORNERS))


def _with_enemy(battle: AnyBattle, side: int, place: Assignment, is_first: bool) -> Assignment:
    """A place as one figure's assignment. The first attacks only an enemy that stands there."""
    if place.enemy:
        return place._replace(is_first=is_first)
    grid, area = battle.map.grid, enclosed_by(place.outline)
    near = 0 if is_first else _THREAT_SQUARES if grid else _THREAT_INCHES
    if place.goal.objective.prize and not grid:
        near = max(near, PICK_UP_RANGE)
    enemies = [
        each
        for each in battle.armies[1 - side].values()
        if ROUTING not in each.marks
        and (area.contains(each.at) or dist(each.at, place.at) - each.radius * (not grid) <= near)
    ]
    enemy = min(enemies, key=lambda each: dist(each.at, place.at), default=None)
    return place._replace(enemy=enemy, is_first=is_first)
