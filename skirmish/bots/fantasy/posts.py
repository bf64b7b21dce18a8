"""Good places to stand: just inside cover, where a figure still sees out, and on high ground."""

from bisect import bisect
from functools import lru_cache, partial
from math import dist

import shapely

from skirmish.geometry.points import Point
from skirmish.geometry.terrain import Terrain

_INSIDE = 0.3  # inches from the outline
_APART = 1.6


@lru_cache(maxsize=8)
def _posts(terrain: Terrain) -> list[Point]:
    """From west to east."""
    posts = []
    for ground in shapely.get_parts([terrain.cover.shape, terrain.high.shape]):
        rim = ground.buffer(-_INSIDE, join_style="mitre").boundary
        along = [step * _APART for step in range(int(rim.length / _APART))] if rim else []
        posts += shapely.get_coordinates(shapely.line_interpolate_point(rim, along)).tolist()
    return sorted([(x, y) for x, y in posts])


def posts_near(terrain: Terrain, at: Point, reach: float, wanted: Point) -> list[Point]:
    """Those within reach, the nearest to where a figure wants to be first."""
    posts = _posts(terrain)
    strip = posts[bisect(posts, (at[0] - reach,)) : bisect(posts, (at[0] + reach,))]
    return sorted(
        [post for post in strip if 0 < dist(post, at) <= reach], key=partial(dist, wanted)
    )
