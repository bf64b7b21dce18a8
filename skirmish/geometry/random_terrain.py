"""Plain random terrain, for benchmarks and balance studies. Players get `random_tables`.

Each area has a copy on the opposite side, so that neither edge is better.
"""

import math
from itertools import cycle, islice
from random import Random

from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Point, ahead

OPEN_TABLE_KINDS = ("wood", "ruin", "marsh", "hill", "rock")
GRID_KINDS = ("wood", "town", "works", "marsh", "river", "hill")

_BLOB_CORNERS = 12
_CLEAR_STRIP = 6  # inches along the north and south edges, for deployment
_CLEAR_ROWS = 2  # the same on a grid
_MIN_GAP = 1.5  # inches between areas
_MAX_PAIRS = 250
_ATTEMPTS = 30  # to find room for a pair
_SQUARE_INCHES_PER_AREA = 200
_SQUARES_PER_AREA = 14


def random_map(random: Random, *, grid: bool = False, size: Point | None = None) -> Map:
    kinds = GRID_KINDS if grid else OPEN_TABLE_KINDS
    width, height = map(float, size or ((8, 10) if grid else (36, 36)))
    room = _SQUARES_PER_AREA if grid else _SQUARE_INCHES_PER_AREA
    shuffled = random.sample(kinds, len(kinds))
    pairs = max(1, round(width * height / room / 2)) + random.randint(0, 1)
    wanted = list(islice(cycle(shuffled), min(pairs, _MAX_PAIRS)))
    scatter = _scatter_squares if grid else _scatter_outlines
    return Map("Random terrain", width, height, tuple(scatter(random, wanted, width, height)), grid)


def _scatter_outlines(random: Random, kinds: list[str], width: float, height: float) -> list[Area]:
    areas: list[Area] = []
    used: list[tuple[Point, float]] = []
    for kind in kinds:
        radii = (1.3, 2.3) if Area(kind).has("solid") else (2.4, 4.4)
        for _ in range(_ATTEMPTS):
            radius = random.uniform(*radii)
            if width < 2 * radius or height < 2 * (radius + _CLEAR_STRIP):
                continue
            x = random.uniform(radius, width - radius)
            y = random.uniform(radius + _CLEAR_STRIP, height - radius - _CLEAR_STRIP)
            twin = ((width - x, height - y), radius)
            if all(
                math.dist((x, y), at) > radius + other + _MIN_GAP for at, other in (*used, twin)
            ):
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
    for corner in range(_BLOB_CORNERS):
        angle = math.tau * corner / _BLOB_CORNERS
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
