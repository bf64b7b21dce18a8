"""Outlines of the ground that a figure could charge or shoot into, on an open table."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from skirmish.engine.scenario import MOST_FIGURES
from skirmish.engine.state import Figure
from skirmish.table.bases import Bases, Disc
from skirmish.table.geometry import Path, Point, ahead
from skirmish.table.region import Region
from skirmish.table.terrain import Terrain
from skirmish.table.walker import Pace, Walker

_RAYS = 60
_REMEMBERED = 2 * MOST_FIGURES  # from one position to the next, few figures have moved

# What blocks sight, the inches ignored at the shooter's end, and how far in a target is seen.
Screen = tuple[Region, float, float]


@lru_cache(maxsize=_REMEMBERED)
def charge_threat(terrain: Terrain, figure: Figure[Any], pace: Pace) -> Path:
    """Any base that reaches into this can be charged, if the way is clear."""
    walker = Walker(terrain, Bases(), Disc(figure.at, figure.radius), pace)

    def reach(direction: float) -> float:
        route = walker.straight(figure.at, ahead(figure.at, direction, pace.allowance))
        return math.dist(figure.at, route.cut(pace.allowance).end) + figure.radius

    return _fan(figure.at, reach)


@lru_cache(maxsize=_REMEMBERED)
def shot_threat(figure: Figure[Any], range_: float, screens: tuple[Screen, ...]) -> Path:
    length = range_ + figure.radius

    def reach(direction: float) -> float:
        end = ahead(figure.at, direction, length)
        stops = [
            max(enter * length, ignored) + (seen if enter else 0)
            for region, ignored, seen in screens
            for enter, leave in region.spans(figure.at, end)
            if leave * length > ignored
        ]
        return min([length, *stops])

    return _fan(figure.at, reach)


def _fan(center: Point, reach: Callable[[float], float]) -> Path:
    directions = (math.tau * ray / _RAYS for ray in range(_RAYS))
    return tuple(ahead(center, direction, reach(direction)) for direction in directions)
