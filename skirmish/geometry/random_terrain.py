"""Random terrain that is fair: each area has a twin opposite, so neither edge is the better."""

import math
from collections.abc import Sequence
from random import Random

from skirmish.geometry.map import KINDS, Area, Map
from skirmish.geometry.points import Point, ahead

_CORNERS = 12
_CLEAR_STRIP = 6  # along the north and south edges, for deployment
_CLEAR_ROWS = 2
_LANE = 1.5  # between areas
_INCHES_AN_AREA = 200
_SQUARES_AN_AREA = 14


def random_map(
    random: Random, kinds: Sequence[str], *, grid: bool = False, size: Point | None = None
) -> Map:
    width, height = map(float, size or ((8, 10) if grid else (36, 36)))
    pairs = max(1, round(width * height / (_SQUARES_AN_AREA if grid else _INCHES_AN_AREA) / 2))
    shuffled = random.sample(kinds, len(kinds))
    wanted = [
        shuffled[number % len(kinds)] for number in range(min(pairs + random.randint(0, 1), 250))
    ]
    scatter = _scatter_squares if grid else _scatter_outlines
    return Map("Random terrain", width, height, tuple(scatter(random, wanted, width, height)), grid)


def _scatter_outlines(random: Random, kinds: list[str], width: float, height: float) -> list[Area]:
    areas: list[Area] = []
    used: list[tuple[Point, float]] = []
    for kind in kinds:
        for _ in range(30):
            radius = (
                random.uniform(1.3, 2.3) if "solid" in KINDS[kind] else random.uniform(2.4, 4.4)
            )
            if width < 2 * radius or height < 2 * (radius + _CLEAR_STRIP):
                continue
            x = random.uniform(radius, width - radius)
            y = random.uniform(radius + _CLEAR_STRIP, height - radius - _CLEAR_STRIP)
            twin = ((width - x, height - y), radius)
            if all(math.dist((x, y), at) > radius + other + _LANE for at, other in (*used, twin)):
                used += [((x, y), radius), twin]
                outline = blob(random, (x, y), radius)
                turned = tuple((round(width - x, 2), round(height - y, 2)) for x, y in outline)
                areas += [Area(kind, outline), Area(kind, turned)]
                break
    return areas


def blob(random: Random, center: Point, radius: float) -> tuple[Point, ...]:
    """A rounded, irregular outline that stays within a radius."""
    waves = [
        (lobes, random.uniform(0, 0.3 / lobes), random.uniform(0, math.tau)) for lobes in (2, 3, 4)
    ]
    corners = []
    for corner in range(_CORNERS):
        angle = math.tau * corner / _CORNERS
        dent = sum(depth * (1 + math.sin(lobes * angle + shift)) for lobes, depth, shift in waves)
        x, y = ahead(center, angle, radius * (1 - dent))
        corners.append((round(x, 2), round(y, 2)))
    return tuple(corners)


def _scatter_squares(random: Random, kinds: list[str], width: float, height: float) -> list[Area]:
    columns, rows = int(width), int(height)
    free = [(x, y) for x in range(columns) for y in range(_CLEAR_ROWS, rows // 2)]
    areas: list[Area] = []
    for kind in kinds:
        if not free:
            break
        x, y = random.choice(free)
        beside = random.choice([(x, y), (x + 1, y), (x, y + 1)])
        squares = tuple(square for square in dict.fromkeys([(x, y), beside]) if square in free)
        free = [square for square in free if square not in squares]
        turned = tuple((columns - 1 - x, rows - 1 - y) for x, y in squares)
        areas += [Area(kind, squares=squares), Area(kind, squares=turned)]
    return areas
