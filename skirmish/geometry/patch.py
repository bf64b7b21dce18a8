"""One connected piece of ground. shapely tells what is in it, and pymunk what meets its border."""

from cmath import phase, rect
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from threading import Lock
from typing import Any

import pymunk
import shapely

from skirmish.geometry.outline import (
    Bend,
    Section,
    Segment,
    bends_of,
    bounding_circle,
    grown,
    ring_of,
    sections_of,
)
from skirmish.geometry.points import TOLERANCE, ComplexPoint, Point, chord, point_of
from skirmish.geometry.route import Arc, Span, Straight

_ALL_SHAPES = pymunk.ShapeFilter()
_OVERHANG = 1e-10  # of a segment at each end, so that no line slips through a corner by rounding
_DETOUR_MARGIN = 0.01  # inches outside slow ground, so that rounding never puts a route in it
_MAX_DETOUR_CORNERS = 400


class _BorderShape(pymunk.Segment):
    """One segment of a border. A `pymunk.Poly` would turn a concave outline into its hull."""

    def __init__(self, body: pymunk.Body, number: int, segment: Segment) -> None:
        start, end = segment
        overhang = (end - start) / abs(end - start) * _OVERHANG
        super().__init__(body, point_of(start - overhang), point_of(end + overhang), 0)
        self.number, self.segment = number, segment


class Patch:
    """A polygon, which may be concave and have holes. `center` and `radius` bound it."""

    def __init__(self, shape: shapely.Polygon) -> None:
        self._shape = shape
        self._rings = [ring_of(shape.exterior), *(ring_of(r, hole=True) for r in shape.interiors)]
        self.center, self.radius = bounding_circle(self._rings[0][1:])
        # The window and a thinking bot share a map, and neither library's queries are thread-safe.
        self._lock = Lock()

    @cached_property
    def _border(self) -> pymunk.Space:
        space = pymunk.Space()
        segments = enumerate(segment for ring in self._rings for segment in pairwise(ring))
        space.add(*(_BorderShape(space.static_body, *each) for each in segments))
        return space

    @cached_property
    def sections(self) -> dict[Segment, Section]:
        """The section of the border that each segment belongs to."""
        return sections_of(self._rings)

    @cached_property
    def detour(self) -> list[Bend]:
        """The corners of a way round the patch, or round its hull if it has very many."""
        ring = self._rings[0]
        if len(ring) > _MAX_DETOUR_CORNERS:
            ring = ring_of(self._shape.convex_hull.boundary)
        return bends_of(grown(ring, _DETOUR_MARGIN))

    def contains(self, at: ComplexPoint) -> bool:
        """Whether a point is inside the patch, or on its border."""
        with self._lock:
            return bool(shapely.intersects_xy(self._shape, at.real, at.imag))

    def is_border_near(self, at: Point, reach: float) -> bool:
        """Whether any of the border is nearer to a point than `reach`."""
        return self._border.point_query_nearest(at, reach, _ALL_SHAPES) is not None

    def border_near(self, at: ComplexPoint, reach: float) -> list[tuple[ComplexPoint, Segment]]:
        """The segments that are nearer to a point than `reach`, each after its nearest point."""
        with self._lock:
            hits: list[Any] = self._border.point_query(point_of(at), reach, _ALL_SHAPES)
        hits.sort(key=lambda hit: hit.shape.number)
        return [(complex(*hit.point), hit.shape.segment) for hit in hits]

    def first_met(self, start: Point, end: Point, radius: float) -> tuple[float, Segment] | None:
        """The share of a line that a circle covers before it meets a segment, and that segment."""
        hit: Any = self._border.segment_query_first(start, end, radius, _ALL_SHAPES)
        return (hit.alpha, hit.shape.segment) if hit else None

    def spans(self, course: Straight | Arc) -> list[Span]:
        """The parts of a line or an arc that lie inside the patch."""
        cuts = self._line_cuts(course) if isinstance(course, Straight) else self._arc_cuts(course)
        ends = sorted({0.0, 1.0, *[cut for cut in cuts if 0 < cut < 1]})
        # A course may only touch the border at a cut, so each part is tested at its middle.
        return [(a, b) for a, b in pairwise(ends) if self.contains(course.point_at((a + b) / 2))]

    def _line_cuts(self, line: Straight) -> list[float]:
        """The shares of a line at which it meets the border."""
        start, end = point_of(line.start), point_of(line.end)
        with self._lock:
            return [hit.alpha for hit in self._border.segment_query(start, end, 0, _ALL_SHAPES)]

    def _arc_cuts(self, arc: Arc) -> list[float]:
        """The shares of an arc's turn at which its circle meets the line of a nearby segment."""
        cuts, middle = [], rect(1, arc.angle + arc.turn / 2)
        for _, (start, end) in self.border_near(arc.point_at(0.5), arc.length / 2 + TOLERANCE):
            normal = (end - start) * 1j / abs(end - start)
            for cut in chord(0, arc.radius, normal, ((start - arc.center) / normal).real):
                cuts.append(phase(cut / middle) / arc.turn + 0.5)
        return cuts


def patches_near(patches: Iterable[Patch], at: ComplexPoint, reach: float) -> list[Patch]:
    """The patches whose circles come within `reach` of a point."""
    return [patch for patch in patches if abs(patch.center - at) < patch.radius + reach]


def patches_along(
    patches: Iterable[Patch], start: ComplexPoint, end: ComplexPoint, reach: float
) -> list[Patch]:
    """The patches whose circles may come within `reach` of a line."""
    length, found = abs(end - start), []
    to_east = length / (end - start) if length else 1  # turns the line until it points east
    for patch in patches:
        offset, room = (patch.center - start) * to_east, patch.radius + reach
        if abs(offset.imag) < room and -room < offset.real < length + room:
            found.append(patch)
    return found


def spans_in(patches: Iterable[Patch], course: Straight | Arc) -> list[Span]:
    """The parts of a line or an arc that lie in patches that do not overlap, in order."""
    if isinstance(course, Straight):
        met = patches_along(patches, course.start, course.end, 0)
    else:
        met = patches_near(patches, course.center, course.radius)
    return sorted([span for patch in met for span in patch.spans(course)]) if met else []
