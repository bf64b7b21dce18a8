"""A part of the table made of any number of areas, such as all its slow ground."""

from cmath import rect
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.table.geometry import Point, Spot, point_of
from skirmish.table.map import Area
from skirmish.table.patch import Patch, Side, around
from skirmish.table.route import Arc, Span

_FEW = 20  # patches, which a route can afford to mind however far off they are


def shape_of(area: Area) -> BaseGeometry:
    if area.squares:
        return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in area.squares])
    return shapely.polygons(area.points)


def corners_of(ring: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in ring.coords[:-1]]


class Region:
    """Overlapping areas merge into patches, so that no effect counts twice (T6)."""

    def __init__(self, shapes: Iterable[BaseGeometry]) -> None:
        self.shape = shapely.union_all(list(shapes))
        parts = shapely.get_parts(self.shape)
        self.patches = [Patch(part) for part in parts if isinstance(part, shapely.Polygon)]
        # Whether a point is inside, or on the outline. Mostly it is asked where figures stand.
        self.contains = lru_cache(maxsize=1024)(self._contains)

    @cached_property
    def neighbors(self) -> dict[Spot, Side]:
        """Of each corner."""
        return {at: pair for patch in self.patches for at, pair in patch.neighbors.items()}

    @cached_property
    def _spaced(self) -> list[tuple[Patch, float]]:
        """Each patch, with the least room that there can be between it and another."""
        centers = np.array([patch.center for patch in self.patches])
        radii = np.array([patch.radius for patch in self.patches])
        gaps = abs(centers - centers[:, None]) - radii - radii[:, None]
        np.fill_diagonal(gaps, np.inf)
        return list(zip(self.patches, gaps.min(axis=1).tolist(), strict=True))

    def to_mind(self, at: Spot, reach: float, width: float) -> list[Patch]:
        """Of many, those are left out that are small, out of reach, and can be gone right round."""
        if len(self.patches) <= _FEW:
            return self.patches
        return [
            patch
            for patch, gap in self._spaced
            if gap < width or patch.radius > reach or abs(patch.center - at) < patch.radius + reach
        ]

    def around(self, at: Spot, reach: float) -> list[Patch]:
        """The patches that may come within reach of a point."""
        return around(self.patches, at, reach)

    def _contains(self, at: Point) -> bool:
        spot = complex(*at)
        for patch in self.patches:
            if abs(patch.center - spot) < patch.radius and patch.contains(spot):
                return True
        return False

    def is_clear(self, at: Point, radius: float) -> bool:
        """Whether a disc lies wholly outside."""
        spot = complex(*at)
        for patch in self.patches:
            close = abs(patch.center - spot) < patch.radius + radius
            if close and (patch.near(spot, radius) or patch.contains(spot)):
                return False
        return True

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The parts of a line that lie inside."""
        return self.line_spans(self.patches, complex(*start), complex(*end), self.contains(start))

    def line_spans(
        self, patches: Iterable[Patch], start: Spot, end: Spot, inside: bool
    ) -> list[Span]:
        """The same, given the patches that it may meet and whether it starts in one."""
        line = end - start
        length, cuts, grazed = abs(line), [], False
        back = length / line if length else 1
        for patch in patches:
            place, radius = (patch.center - start) * back, patch.radius
            if abs(place.imag) < radius and -radius < place.real < length + radius:
                more, grazes = patch.cuts(start, back, length)
                cuts += more
                grazed = grazed or grazes
        if not (cuts and length):
            return [(0.0, 1.0)] if inside else []
        if grazed:
            return self._between([cut / length for cut in cuts], lambda share: start + line * share)
        spans, enter = [], 0.0
        for cut in sorted(cuts):
            if inside:
                spans.append((enter, cut / length))
            inside, enter = not inside, cut / length
        return [*spans, (enter, 1.0)] if inside else spans

    def arc_spans(self, patches: Iterable[Patch], arc: Arc, inside: bool) -> list[Span]:
        center, radius, angle, turn, shares = arc.center, arc.radius, arc.angle, arc.turn, []
        for patch in patches:
            if abs(patch.center - center) < patch.radius + radius:
                shares += patch.arc_cuts(center, radius, angle, turn)
        if not shares:
            return [(0.0, 1.0)] if inside else []
        return self._between(shares, lambda share: center + rect(radius, angle + turn * share))

    def _between(self, shares: list[float], spot_at: Callable[[float], Spot]) -> list[Span]:
        """Where a course may only touch the border, the ground between is asked."""
        ends = sorted({0.0, 1.0, *(share for share in shares if 0 < share < 1)})
        return [each for each in pairwise(ends) if self._contains(point_of(spot_at(sum(each) / 2)))]

    def near(self, at: Spot, reach: float) -> list[tuple[Spot, Side]]:
        """The sides nearer than `reach`, each with its nearest point."""
        found = []
        for patch in self.patches:
            if abs(patch.center - at) < patch.radius + reach:
                found += patch.near(at, reach)
        return found


@lru_cache(maxsize=32)
def enclosed_by(corners: tuple[Point, ...]) -> Region:
    return Region([shapely.polygons(corners)])
