"""A part of the table made of any number of areas, such as all its slow ground."""

from cmath import rect
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import combinations, pairwise, starmap
from math import inf
from operator import itemgetter

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.map import Area
from skirmish.geometry.outline import Segment
from skirmish.geometry.patch import Patch, patches_of
from skirmish.geometry.patchwork import Patchwork
from skirmish.geometry.points import ComplexPoint, Point, point_of
from skirmish.geometry.route import Arc, Span

_FEW = 20  # lone patches, which a route can afford to mind however far off they are


def shape_of(area: Area) -> BaseGeometry:
    if area.squares:
        return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in area.squares])
    return shapely.polygons(area.points)


def pieces_of(area: Area) -> list[Patch]:
    return patches_of(shape_of(area)) if area.squares else [_inside(area.points)]


def _inside(corners: Iterable[Point]) -> Patch:
    return Patch(list(starmap(complex, corners)))


def corners_of(ring: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in ring.coords[:-1]]


class Region:
    """Overlapping areas merge into patches, so that no effect counts twice (T6)."""

    def __init__(self, pieces: Sequence[Patch]) -> None:
        self.pieces = pieces
        self.patches = Patchwork(_merged(pieces))
        # Whether a point is inside, or on the outline. Mostly it is asked where figures stand.
        self.contains = lru_cache(maxsize=1024)(partial(_holds, self.patches))

    @cached_property
    def shape(self) -> BaseGeometry:
        return shapely.union_all([piece.shape for piece in self.pieces])

    @cached_property
    def _spaced(self) -> list[tuple[float, Patch]]:
        """The least room that there can be between each patch and another, the most first."""
        spaced = zip(_gaps(self.patches), self.patches, strict=True)
        return sorted(spaced, key=itemgetter(0), reverse=True)

    def to_mind(self, at: ComplexPoint, reach: float, width: float) -> Patchwork:
        """If many can be gone right round, those are left out that are small and out of reach."""
        if len(self.patches) <= _FEW or self._spaced[_FEW][0] < width:
            return self.patches
        return Patchwork(
            patch
            for gap, patch in self._spaced
            if gap < width or patch.radius > reach or abs(patch.center - at) < patch.radius + reach
        )

    def is_clear(self, at: Point, radius: float) -> bool:
        """Whether a disc lies wholly outside."""
        spot = complex(*at)
        for patch in self.patches.around(spot, radius):
            if patch.near(spot, radius) or patch.contains(spot):
                return False
        return True

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The parts of a line that lie inside."""
        one, other = complex(*start), complex(*end)
        return self.line_spans(
            self.patches.strip(one, other, 0.0), one, other, self.contains(start)
        )

    def line_spans(
        self, patches: Iterable[Patch], start: ComplexPoint, end: ComplexPoint, inside: bool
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

    def _between(self, shares: list[float], spot_at: Callable[[float], ComplexPoint]) -> list[Span]:
        """Where a course may only touch the border, the ground between is asked."""
        ends = sorted({0.0, 1.0, *(share for share in shares if 0 < share < 1)})
        return [each for each in pairwise(ends) if self.contains(point_of(spot_at(sum(each) / 2)))]

    def patch_at(self, at: Point) -> Patch | None:
        spot = complex(*at)
        return next((each for each in self.patches.around(spot, 0.0) if each.contains(spot)), None)

    def border_near(self, at: ComplexPoint, reach: float) -> list[tuple[ComplexPoint, Segment]]:
        """The sides nearer than `reach`, each with its nearest point."""
        found = []
        for patch in self.patches.around(at, reach):
            found += patch.near(at, reach)
        return found


def _holds(patches: Patchwork, at: Point) -> bool:
    spot = complex(*at)
    for patch in patches.strip(spot, spot, 0.0):
        if abs(patch.center - spot) < patch.radius and patch.contains(spot):
            return True
    return False


def _gaps(patches: Sequence[Patch]) -> list[float]:
    """For each, the least room that there can be between it and another."""
    gaps = [inf] * len(patches)
    for (one, this), (other, that) in combinations(enumerate(patches), 2):
        gap = abs(this.center - that.center) - this.radius - that.radius
        if gap < gaps[one]:
            gaps[one] = gap
        if gap < gaps[other]:
            gaps[other] = gap
    return gaps


def _merged(pieces: Sequence[Patch]) -> list[Patch]:
    """Most stand alone, and need no call on shapely."""
    spaced = list(zip(pieces, _gaps(pieces), strict=True))
    lone = [piece for piece, gap in spaced if gap > 0.0]
    heaped = [piece.shape for piece, gap in spaced if gap <= 0.0]
    return lone + patches_of(shapely.union_all(heaped)) if heaped else lone


@lru_cache(maxsize=32)
def enclosed_by(corners: tuple[Point, ...]) -> Region:
    return Region([_inside(corners)])
