"""How far a base can go round a circle before it runs into something."""

from cmath import phase
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import acos, tau

from skirmish.geometry.map import OUTWARD
from skirmish.geometry.outline import Section
from skirmish.geometry.patch import patches_near
from skirmish.geometry.points import TOLERANCE, Circle, ComplexPoint, point_of
from skirmish.geometry.region import Region
from skirmish.geometry.routing.mover import Mover
from skirmish.geometry.routing.node import Node

# A base that is grown by the mover's radius, or a section of solid ground's border.
Obstacle = Circle | Section
# The direction of something from a circle's center, the angle by which an arc meets it before it
# has turned that far, and what it is. The table's edge is None.
_Limit = tuple[float, float, Obstacle | None]


def arc_limit(mover: Mover, node: Node, bases: Iterable[Circle]) -> tuple[float, Obstacle | None]:
    """The largest turn round a node's circle that might be free, and the obstacle that ends it."""
    center, ring = node.circle[0], abs(node.circle[1])
    reach, at, map = ring + mover.radius - TOLERANCE, point_of(center), mover.terrain.map
    limits = list(_base_limits(center, ring, bases))
    if mover.solid:
        limits += _solid_limits(mover.terrain.solid, center, reach)
    if not map.holds(at, reach):
        limits += [(out, 0, None) for edge, out in OUTWARD.items() if map.depth(at, edge) < reach]
    start, max_turn = phase(node.at - center), tau
    blocker = None
    for direction, sooner, obstacle in limits:
        if (turn := node.sign * (direction - start) % tau - sooner) < max_turn:
            max_turn, blocker = turn, obstacle
    return max_turn, blocker


def _base_limits(center: ComplexPoint, ring: float, bases: Iterable[Circle]) -> Iterator[_Limit]:
    for other, room in bases:
        if 0 < (distance := abs(other - center)) < ring + room - 2 * TOLERANCE:
            cosine = (distance * distance + ring * ring - room * room) / (2 * distance * ring)
            yield phase(other - center), acos(cosine) if -1 < cosine < 1 else 0, (other, room)


@lru_cache(maxsize=512)  # route after route goes round the same corners
def _solid_limits(solid: Region, center: ComplexPoint, reach: float) -> list[_Limit]:
    # Round a segment's own corner, the arc ends when it heads along that segment.
    return [
        (phase(sum(segment) - 2 * center), tau / 4, patch.sections[segment])
        if center in segment
        else (phase(nearest - center), 0, patch.sections[segment])
        for patch in patches_near(solid.patches, center, reach)
        for nearest, segment in patch.border_near(center, reach)
    ]
