"""Who can see whom, past cover and solid ground (F21)."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import dist

from skirmish.geometry.hedges import AT_HEDGE
from skirmish.geometry.patch import Patch
from skirmish.geometry.points import TOLERANCE, Point, between, within
from skirmish.geometry.region import Region
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.fantasy.battle import FantasyFigure

EDGE_DEPTH = 1.5  # how deep the edge of a cover area is, in base diameters
MAX_DIAMETER = 1  # inches; a larger base does not deepen the edge
MAX_OWN_COVER = 3  # the inches of its own area that a figure can see through
ALWAYS_SEEN_WITHIN = 2  # the gap between two figures in one area

_OUT_OF_SIGHT = "Out of sight"
_USUAL_RADIUS = 0.5
_DEPTH_STEP = 0.25  # inches


def in_sight(terrain: Terrain, one: FantasyFigure, other: FantasyFigure) -> bool:
    return not why_unseen(terrain, one, other)


def why_unseen(terrain: Terrain, one: FantasyFigure, other: FantasyFigure) -> str:
    """Why two figures cannot see each other, or "" if they can."""
    if one.side:  # so that rounding gives both sides the same answer
        one, other = other, one
    return _why_unseen(terrain, one.at, one.radius, other.at, other.radius)


# Shooters stand still, so the same lines come up turn after turn.
@lru_cache(maxsize=256)
def _why_unseen(
    terrain: Terrain, one: Point, radius: float, other: Point, other_radius: float
) -> str:
    cover, gap = terrain.cover, dist(one, other) - radius - other_radius
    if within(gap, 0):
        return ""
    if crosses(terrain.solid, one, other):
        return _OUT_OF_SIGHT
    if terrain.hedges.are_between(one, other):
        return f"{_OUT_OF_SIGHT}: a hedge is in the way"
    if not (cover.contains(one) or cover.contains(other)):
        return _OUT_OF_SIGHT if crosses(cover, one, other) else ""
    own = cover.patch_at(one), cover.patch_at(other)
    if own[0] is own[1] and within(gap, ALWAYS_SEEN_WITHIN):
        return ""
    if is_deep(cover, one, radius) or is_deep(cover, other, other_radius):
        return f"{_OUT_OF_SIGHT}: deep in cover"
    through: dict[Patch | None, float] = defaultdict(float)
    for area, enter, leave in _parts_in_cover(cover, one, other):
        if area not in own:
            return _OUT_OF_SIGHT
        through[area] += leave - enter
    if within(max(through.values(), default=0), MAX_OWN_COVER):
        return ""
    return f'{_OUT_OF_SIGHT}: over {MAX_OWN_COVER}" of cover'


def is_deep(cover: Region, at: Point, radius: float) -> bool:
    """Whether a base stands in cover, and farther in than its edge."""
    depth = EDGE_DEPTH * min(2 * radius, MAX_DIAMETER)
    return cover.holds(at, depth + TOLERANCE)


def sight_range(terrain: Terrain, figure: FantasyFigure, end: Point) -> float:
    """About how far along a line a figure can see a 1" base. Only overlays use this."""
    cover, length = terrain.cover, dist(figure.at, end)
    own = cover.patch_at(figure.at)
    parts = list(_parts_in_cover(cover, figure.at, end))
    seen = 0.0 if is_deep(cover, figure.at, figure.radius) else length
    own_left = float(MAX_OWN_COVER)
    for area, enter, leave in parts:
        if area is own and leave - enter <= own_left:
            own_left -= leave - enter
            continue
        last = min(leave, enter + (own_left if area is own else MAX_OWN_COVER))
        while last > enter and is_deep(
            cover, between(figure.at, end, last / length), _USUAL_RADIUS
        ):
            last -= _DEPTH_STEP
        seen = min(seen, last)
        break
    if parts and parts[0][0] is own:
        seen = max(seen, min(parts[0][2], figure.radius + ALWAYS_SEEN_WITHIN + _USUAL_RADIUS))
    for near, far in terrain.hedges.crossings(figure.at, end):
        if near > AT_HEDGE:
            seen = min(seen, length - far + AT_HEDGE)
    return min([seen, *(enter * length for enter, _ in terrain.solid.spans(figure.at, end))])


def _parts_in_cover(
    cover: Region, start: Point, end: Point
) -> Iterator[tuple[Patch, float, float]]:
    """Each area that a line runs through, with the inches at which it enters and leaves."""
    length = dist(start, end)
    for enter, leave in cover.spans(start, end):
        middle = between(start, end, (enter + leave) / 2)
        if (leave - enter) * length > TOLERANCE and (area := cover.patch_at(middle)):
            yield area, enter * length, leave * length
