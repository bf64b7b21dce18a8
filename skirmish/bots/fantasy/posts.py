"""Good places to stand: just inside cover, where a figure still sees out, and on high ground."""

from functools import lru_cache
from math import dist

import shapely

from skirmish.table.geometry import Point
from skirmish.table.terrain import Terrain

_INSIDE = 0.3  # inches from the outline
_APART = 1.6
_BLOCK = 8  # the side of the squares that they are filed by


@lru_cache(maxsize=8)
def _posts(terrain: Terrain) -> dict[tuple[int, int], list[Point]]:
    filed: dict[tuple[int, int], list[Point]] = {}
    for patch in (*terrain.cover.patches, *terrain.high.patches):
        rim = patch.shape.buffer(-_INSIDE, join_style="mitre").boundary
        along = [step * _APART for step in range(int(rim.length / _APART))] if rim else []
        for x, y in shapely.get_coordinates(shapely.line_interpolate_point(rim, along)).tolist():
            filed.setdefault((int(x // _BLOCK), int(y // _BLOCK)), []).append((x, y))
    return filed


def posts_near(
    terrain: Terrain, at: Point, reach: float, wanted: Point, count: int = 2
) -> list[Point]:
    """Of those within reach, the nearest to where a figure wants to be."""
    filed = _posts(terrain)
    columns, rows = (
        range(int((middle - reach) // _BLOCK), int((middle + reach) // _BLOCK) + 1) for middle in at
    )
    found = [
        (dist(post, wanted), post)
        for column in columns
        for row in rows
        for post in filed.get((column, row), ())
        if 0 < dist(post, at) <= reach
    ]
    return [post for _, post in sorted(found)[:count]]
