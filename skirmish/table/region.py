"""A part of the table made of any number of areas, such as all its slow ground."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import pymunk
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.table.geometry import TOLERANCE, Point, between
from skirmish.table.map import Area

# Shares of a line's length, from where it enters a region to where it leaves.
Span = tuple[float, float]

ANYTHING = pymunk.ShapeFilter()
_MOST_BOXES = 8
_HALF_DIAGONAL = 0.71
_HORIZON = 12  # inches; with no bound, pymunk would measure to every border on the table


def shape_of(area: Area) -> BaseGeometry:
    if area.squares:
        return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in area.squares])
    return shapely.Polygon(area.points)


def corners_of(ring: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in ring.coords[:-1]]


def neighbors_in(ring: list[Point]) -> dict[Point, tuple[Point, Point]]:
    return {corner: (ring[at - 1], ring[(at + 1) % len(ring)]) for at, corner in enumerate(ring)}


class Border(pymunk.Segment):
    """A side of a clockwise outline. `pymunk.Poly` would turn a concave one into its hull."""

    def __init__(self, body: pymunk.Body, start: Point, end: Point, patch: int) -> None:
        super().__init__(body, start, end, 0)
        self.ends = (start, end)
        self.patch = patch


class Region:
    """Overlapping areas merge into patches, so that no effect counts twice (T6)."""

    def __init__(self, shapes: Iterable[BaseGeometry]) -> None:
        self.shape = shapely.union_all(list(shapes))
        shapely.prepare(self.shape)
        parts = shapely.get_parts(self.shape)
        self.patches = [part for part in parts if isinstance(part, shapely.Polygon)]
        self.neighbors: dict[Point, tuple[Point, Point]] = {}  # of each corner
        self._space = pymunk.Space()
        self._cells: dict[Point, tuple[float, bool]] = {}
        boxed = self.patches if len(self.patches) <= _MOST_BOXES else [self.shape]
        self._boxes = [each.bounds for each in boxed]
        # Whether a point is inside, or on the outline. Mostly it is asked where figures stand.
        self.contains = lru_cache(maxsize=1024)(self._contains)
        for number, patch in enumerate(shapely.orient_polygons(self.patches)):
            for ring in (patch.exterior, *patch.interiors):
                corners = corners_of(ring)
                self.neighbors.update(neighbors_in(corners))
                for start, end in pairwise([*corners, corners[0]]):
                    self._space.add(Border(self._space.static_body, start, end, number))

    def _cell(self, at: Point) -> tuple[float, bool]:
        """For a point's square inch: the least that it is from any border, and if it is inside.

        Most questions are about open ground, and remembering this answers those at a glance.
        """
        square = (at[0] // 1, at[1] // 1)
        if (known := self._cells.get(square)) is None:
            middle = (square[0] + 0.5, square[1] + 0.5)
            horizon = _HORIZON if self.patches else math.inf
            nearest = self._space.point_query_nearest(middle, horizon, ANYTHING)
            room = (nearest.distance if nearest else horizon) - _HALF_DIAGONAL
            known = self._cells[square] = (room, room > 0 and self._covers(middle))
        return known

    def _is_boxed(self, at: Point) -> bool:
        """A few bounding boxes rule out most points far more cheaply than shapely does."""
        x, y = at
        for left, top, right, bottom in self._boxes:
            if left <= x <= right and top <= y <= bottom:
                return True
        return False

    def _contains(self, at: Point) -> bool:
        if not self._is_boxed(at):
            return False
        room, inside = self._cell(at)
        return inside if room > 0 else self._covers(at)

    def _covers(self, at: Point) -> bool:
        return self._is_boxed(at) and bool(shapely.intersects_xy(self.shape, *at))

    def is_clear(self, at: Point, radius: float) -> bool:
        """Whether a disc lies wholly outside."""
        room, inside = self._cell(at)
        return not inside if room > radius else not (self.near(at, radius) or self._covers(at))

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The parts of a line that lie inside."""
        if not self.patches:
            return []
        crossings = self.swept(start, end, 0)
        if not crossings:
            return [(0.0, 1.0)] if self._contains(between(start, end, 0.5)) else []
        east, south = end[0] - start[0], end[1] - start[1]
        entering = {}
        for share, border in crossings:
            (x, y), (to_x, to_y) = border.ends
            sides = (
                east * (y - start[1]) - south * (x - start[0]),
                east * (to_y - start[1]) - south * (to_x - start[0]),
            )
            # At a corner or an end it may only graze, so there the ground between is asked.
            if not (TOLERANCE < share < 1 - TOLERANCE and min(map(abs, sides)) > TOLERANCE):
                return self._spans_between(start, end, [share for share, _ in crossings])
            entering[share] = sides[0] > 0
        cuts = sorted(entering)
        cuts = [*([] if entering[cuts[0]] else [0.0]), *cuts, 1.0]
        return list(zip(cuts[::2], cuts[1::2], strict=False))

    def _spans_between(self, start: Point, end: Point, cuts: list[float]) -> list[Span]:
        return [
            (enter, leave)
            for enter, leave in pairwise(sorted({0.0, 1.0, *cuts}))
            if self._contains(between(start, end, (enter + leave) / 2))
        ]

    def swept(self, start: Point, end: Point, radius: float) -> list[tuple[float, Border]]:
        """The borders that a disc meets on a line, each with the share of the line before it."""
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        if self._cell(middle)[0] > math.dist(start, middle) + radius:
            return []
        hits: list[Any] = self._space.segment_query(start, end, radius, ANYTHING)
        return [(hit.alpha, hit.shape) for hit in hits] if hits else hits

    def near(self, at: Point, reach: float) -> list[tuple[Point, Border]]:
        """The borders nearer than `reach`, each with its nearest point."""
        if self._cell(at)[0] > reach:
            return []
        hits: list[Any] = self._space.point_query(at, reach, ANYTHING)
        return [(hit.point, hit.shape) for hit in hits] if hits else hits


@lru_cache(maxsize=32)
def enclosed_by(corners: tuple[Point, ...]) -> Region:
    return Region([shapely.Polygon(corners)])
