"""What a figure's neighbors change in how it is drawn: its facing, contacts and badges."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.geometry.points import Point, ahead, bearing
from skirmish.tabletop.figures import ROUTING, Figure
from skirmish.ui.art.view import View

# The places for badges on a base's rim, in degrees clockwise from the screen's right, best first.
BADGE_PLACES = (90, 137, 43, 184, -4, 231, -51)

_CONTACT = 0.002  # inches; an animation's last frame may end just short of a base
# The part of the screen that a miniature covers, in radii of its base.
_HALF_WIDTH, _TOP, _BOTTOM = 0.75, -2.0, 0.3


class Surroundings(NamedTuple):
    facing: float  # toward an enemy in contact, or else the figure's own
    contacts: tuple[Point, ...] = ()  # where it touches enemies
    badge_places: tuple[int, ...] = BADGE_PLACES  # those that a neighbor stands over come last


def surroundings(figures: Sequence[Figure[Any]], turns: int, grid: bool) -> list[Surroundings]:
    """The surroundings of each figure, on a screen that is turned by that many quarter turns."""
    if len(figures) < 2 or grid:
        return [Surroundings(each.facing) for each in figures]
    spots = View(1, (0, 0), turns).project([each.at for each in figures])
    radii = np.array([each.radius for each in figures])
    boxes = shapely.box(*(spots - radii[:, None] * (1.01, 2)).T, *(spots + radii[:, None] * 1.01).T)
    pairs = shapely.STRtree(boxes).query(boxes)
    own, other = pairs[:, pairs[0] != pairs[1]]

    foes: list[list[Figure[Any]]] = [[] for _ in figures]
    sides = np.array([each.side for each in figures])
    gaps = np.hypot(*(spots[own] - spots[other]).T) - radii[own] - radii[other]
    near = (sides[own] != sides[other]) & (gaps <= _CONTACT)
    for first, second in zip(own[near].tolist(), other[near].tolist(), strict=True):
        if figures[first].gap(figures[second]) <= _CONTACT:
            foes[first].append(figures[second])
    places = _badge_places(spots, radii, own, other)
    return [
        Surroundings(_facing(each, foe), tuple(_contact(each, one) for one in foe), tuple(order))
        for each, foe, order in zip(figures, foes, places, strict=True)
    ]


def _facing(figure: Figure[Any], foes: Sequence[Figure[Any]]) -> float:
    """The bearing of the enemy that is most nearly ahead. Only a round base can turn in place."""
    if not foes or ROUTING in figure.marks or not figure.base.is_round:
        return figure.facing
    bearings = (bearing(figure.at, foe.at) for foe in foes)
    return max(bearings, key=lambda each: math.cos(each - figure.facing))


def _contact(figure: Figure[Any], foe: Figure[Any]) -> Point:
    """The point at which two bases touch."""
    if figure.base.is_round and foe.base.is_round:
        return ahead(figure.at, bearing(figure.at, foe.at), figure.radius)
    one, other = [shapely.Polygon(each.footprint.outline()).buffer(0.02) for each in (figure, foe)]
    middle = one.intersection(other).centroid
    return middle.x, middle.y


def _badge_places(
    spots: NDArray[np.float64],
    radii: NDArray[np.float64],
    own: NDArray[np.intp],
    other: NDArray[np.intp],
) -> list[list[int]]:
    """The `BADGE_PLACES` of each figure, in order of how far a neighbor's miniature covers them."""
    angles = np.radians(BADGE_PLACES)
    east, south = (spots[own] - spots[other]).T[:, :, None]
    reach, unit = 0.7 * radii[own, None], radii[other, None]
    x, y = (east + reach * np.cos(angles)) / unit, (south + reach * np.sin(angles)) / unit
    depth = np.minimum(_HALF_WIDTH - np.abs(x), np.minimum(y - _TOP, _BOTTOM - y))
    covered = np.zeros((len(spots), len(angles)))
    np.add.at(covered, own, np.ceil(4 * depth.clip(0)) * (south < unit / 2))
    order: list[list[int]] = np.take(BADGE_PLACES, covered.argsort(kind="stable")).tolist()
    return order
