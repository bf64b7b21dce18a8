"""Outlines of the ground that a figure could charge or shoot into, on an open table."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from skirmish.geometry.base_index import BaseIndex, Disc
from skirmish.geometry.points import Point, Polyline, ahead
from skirmish.geometry.region import Region
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.terrain import Terrain
from skirmish.tabletop.armies import MAX_FIGURES
from skirmish.tabletop.figures import Figure

_RAYS = 60
CACHED_THREATS = 2 * MAX_FIGURES  # few figures move between one overlay and the next


@lru_cache(maxsize=CACHED_THREATS)
def charge_threat(terrain: Terrain, figure: Figure[Any], pace: Pace) -> Polyline:
    """The outline that a base must reach into to be charged, if the way is clear."""
    return outline_around(figure.at, charge_reach(terrain, figure, pace))


def charge_reach(terrain: Terrain, figure: Figure[Any], pace: Pace) -> Callable[[float], float]:
    """A function that gives, for a direction, how far the front of a charger's base can get."""
    mover = Mover(terrain, BaseIndex(), Disc(figure.at, figure.radius), pace)

    def reach(direction: float) -> float:
        route = mover.straight(figure.at, ahead(figure.at, direction, pace.allowance))
        return math.dist(figure.at, route.cut(pace.allowance).end) + figure.radius

    return reach


@lru_cache(maxsize=CACHED_THREATS)
def shot_threat(figure: Figure[Any], range_: float, opaque: Region | None = None) -> Polyline:
    """The outline of the ground in range, less any that `opaque` ground hides."""
    length = range_ + figure.radius

    def reach(direction: float) -> float:
        spans = opaque.spans(figure.at, ahead(figure.at, direction, length)) if opaque else ()
        return length * min([enter for enter, _ in spans], default=1)

    return outline_around(figure.at, reach)


def outline_around(
    center: Point, reach: Callable[[float], float], corners: Iterable[float] = ()
) -> Polyline:
    """An outline round a point, from its reach in evenly spaced directions and at `corners`."""
    directions = [math.tau * ray / _RAYS for ray in range(_RAYS)]
    directions += [corner % math.tau for corner in corners]
    return tuple(ahead(center, direction, reach(direction)) for direction in sorted(directions))
