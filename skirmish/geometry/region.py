"""A part of the table made of any number of areas, such as all its slow ground."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import dist

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.map import Area, Square
from skirmish.geometry.outline import Segment
from skirmish.geometry.patch import Patch, patches_near, spans_in
from skirmish.geometry.points import ComplexPoint, Point
from skirmish.geometry.route import Span, Straight


def shape_of(area: Area) -> BaseGeometry:
    """The ground that an area covers. That of a closed line has a hole."""
    if area.line:
        return _thickened(area)
    return shape_of_squares(area.squares) if area.squares else shapely.polygons(area.points)


@lru_cache(maxsize=1024)  # each door that opens needs the shapes of all the walls again
def _thickened(area: Area) -> BaseGeometry:
    line, half = shapely.LineString(area.line), area.thickness / 2
    if area.kind == "door":
        return line.buffer(half, cap_style="flat")
    if area.is_barrier:  # square ends, so that two walls make a whole corner
        return line.buffer(half, cap_style="square", join_style="mitre", mitre_limit=1.5)
    return line.buffer(half, quad_segs=2, cap_style="flat")


def shape_without_doorways(area: Area, doors: Iterable[Area]) -> BaseGeometry:
    """The ground that an area covers, with a gap at each of the doors if it is a wall or hedge."""
    shape = shape_of(area)
    if area.kind == "door" or not area.is_barrier:
        return shape
    met = [gap for door in doors if (gap := _gap(door, area)).intersects(shape)]
    return shape - shapely.union_all(met) if met else shape


def doorway_of(door: Area, walls: Iterable[Area]) -> BaseGeometry:
    """The ground that opening a door clears: its own, and that of any wall drawn through it."""
    return shapely.union_all([shape_of(door), *(shape_of(w) & _gap(door, w) for w in walls)])


def _gap(door: Area, wall: Area) -> BaseGeometry:
    # A gap is deeper than the wall is thick, since a door may stand a little askew.
    return shapely.LineString(door.line).buffer(wall.thickness, cap_style="flat")


def shape_of_squares(squares: Iterable[Square]) -> BaseGeometry:
    return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares])


def corners_of(ring: BaseGeometry) -> list[Point]:
    """The corners of a shapely ring, without the first one again at the end."""
    return [(x, y) for x, y in ring.coords[:-1]]


class Region:
    """The ground that some shapes cover. Those that overlap merge, so nothing counts twice (T6)."""

    def __init__(self, shapes: Sequence[BaseGeometry]) -> None:
        self._shapes = shapes
        # These are mostly asked about the spots where figures stand, again and again.
        self.patch_at = lru_cache(maxsize=1024)(self._patch_at)
        self.contains = lru_cache(maxsize=1024)(self._contains)

    @cached_property
    def shape(self) -> BaseGeometry:
        return shapely.union_all(self._shapes)

    @cached_property
    def patches(self) -> list[Patch]:
        """The connected parts of the region, from west to east."""
        parts = [
            part for part in shapely.get_parts(self.shape) if isinstance(part, shapely.Polygon)
        ]
        return sorted(map(Patch, parts), key=lambda patch: patch.center.real)

    @cached_property
    def clearances(self) -> dict[Patch, float]:
        """For each of two or more patches, a distance within which there is surely no other."""
        return {
            patch: min(
                abs(patch.center - other.center) - patch.radius - other.radius
                for other in self.patches
                if other is not patch
            )
            for patch in self.patches
        }

    def _patch_at(self, at: Point) -> Patch | None:
        spot = complex(*at)
        for patch in patches_near(self.patches, spot, 0):
            if patch.contains(spot):
                return patch
        return None

    def _contains(self, at: Point) -> bool:
        """Whether a point is inside the region, or on its border."""
        return self._patch_at(at) is not None

    def holds(self, at: Point, radius: float) -> bool:
        """Whether a circle lies wholly inside the region."""
        patch = self.patch_at(at)
        return patch is not None and not patch.is_border_near(at, radius)

    def is_clear(self, at: Point, radius: float) -> bool:
        """Whether a circle lies wholly outside the region."""
        spot = complex(*at)
        for patch in patches_near(self.patches, spot, radius):
            if patch.is_border_near(at, radius) or patch.contains(spot):
                return False
        return True

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The parts of a line that lie inside the region, in order."""
        return spans_in(self.patches, Straight(complex(*start), complex(*end), dist(start, end)))

    def border_near(self, at: ComplexPoint, reach: float) -> list[tuple[ComplexPoint, Segment]]:
        """The segments that are nearer to a point than `reach`, each after its nearest point."""
        near = patches_near(self.patches, at, reach)
        return [each for patch in near for each in patch.border_near(at, reach)]


@lru_cache(maxsize=32)
def enclosed_by(corners: tuple[Point, ...]) -> Region:
    """The region inside an outline."""
    return Region([shapely.Polygon(corners)])
