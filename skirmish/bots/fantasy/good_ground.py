"""The spots where a figure is harder to hit, and forming a line on them (F17)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import dist, pi
from statistics import fmean

import shapely

from skirmish.bots.army_plan import ArmyPlan
from skirmish.engine.state import State
from skirmish.geometry.points import Point, ahead, bearing
from skirmish.geometry.terrain import Terrain
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure

_DEPTH = 0.3  # inches inside cover, from where a figure still sees out
_SPACING = 1.6
_HEDGE_GAP = 0.5  # inches from a hedge to the center of a figure that stands behind it
_HALF_WIDTH = 6  # inches from the middle of a line to its ends
_MIN_SPOTS = 3  # fewer do not make a line
_OUR_SHARE = 0.9  # a line is at most this share of the enemy's distance away
_RANK_GAP = 2.5  # inches between the figures that have no room in the line, and wait behind it
_RANK_SIZE = 7
_MAX_ARMY = 30  # more figures do not fit on one piece of ground


@lru_cache(maxsize=8)
def good_spots(terrain: Terrain) -> list[Point]:
    """Spots just inside cover and high ground, or by hedges, from west to east."""
    spots = []
    by_hedges = terrain.hedges.shape.buffer(_DEPTH + _HEDGE_GAP)
    for area in shapely.get_parts([terrain.cover.shape, terrain.high.shape, by_hedges]):
        ring = area.buffer(-_DEPTH, join_style="mitre").boundary
        count = int(ring.length / _SPACING) if ring else 0
        along = [step * _SPACING for step in range(count)]
        spots += shapely.get_coordinates(shapely.line_interpolate_point(ring, along)).tolist()
    return sorted((x, y) for x, y in spots)


def with_line(battle: FantasyBattle, start: State, side: int, plan: ArmyPlan) -> ArmyPlan:
    """The plan with a post for each figure, if the enemy is coming and good ground is nearer."""
    army, enemies = ([each for each in start.figures if each.side == s] for s in (side, 1 - side))
    if not plan.may_wait or len(army) > _MAX_ARMY:
        return plan
    terrain, ours, theirs = battle.terrain, _middle(army), _middle(enemies)
    forward = bearing(ours, theirs)
    spots = [
        spot
        for spot in good_spots(terrain)
        if dist(ours, spot) <= _OUR_SHARE * dist(theirs, spot)
        and _shelters(terrain, spot, ahead(spot, forward, 1))
    ]
    lines = [[each for each in spots if dist(each, spot) <= _HALF_WIDTH] for spot in spots]
    line = max(lines, key=lambda each: 2 * len(each) - dist(ours, each[len(each) // 2]), default=[])
    if len(line) < _MIN_SPOTS:
        return plan
    places = line + _reserve(line[len(line) // 2], forward, len(army) - len(line))
    posts: dict[str, Point] = {}
    for spots in (line, places):
        pairs = [(dist(each.at, spot), each.id, spot) for each in army for spot in spots]
        for _, figure_id, spot in sorted(pairs):
            if figure_id not in posts and spot not in posts.values():
                posts[figure_id] = spot
    return replace(plan, stance="hold", posts=posts)


def _middle(army: Sequence[FantasyFigure]) -> Point:
    return fmean([each.at[0] for each in army]), fmean([each.at[1] for each in army])


def _reserve(middle: Point, forward: float, count: int) -> list[Point]:
    """So many spots in ranks behind the middle of a line."""
    spots = []
    for number in range(count):
        rank, file = divmod(number, _RANK_SIZE)
        center = ahead(middle, forward, -_RANK_GAP * (rank + 1))
        spots.append(ahead(center, forward + pi / 2, _RANK_GAP * ((file + 1) // 2) * (-1) ** file))
    return spots


def _shelters(terrain: Terrain, spot: Point, attacker: Point) -> bool:
    """Whether a figure on a spot is harder to hit for an attacker on another."""
    areas = terrain.cover, terrain.high
    return any(each.contains(spot) and not each.contains(attacker) for each in areas)
