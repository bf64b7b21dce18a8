"""The border of a patch as rings of corners, and the corners that a route could bend round."""

from cmath import phase, rect
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely

from skirmish.geometry.points import TOLERANCE, Circle, ComplexPoint

# Corners in order, with the patch on their right. The first corner is also the last.
Ring = list[ComplexPoint]
Segment = tuple[ComplexPoint, ComplexPoint]
Bend = tuple[ComplexPoint, ComplexPoint, ComplexPoint]  # a corner between its two neighbors

_MAX_SECTION_SEGMENTS = 24


class Section:
    """A run of a ring's segments. A search treats it as one obstacle."""

    def __init__(self, corners: list[ComplexPoint]) -> None:
        self.center, self.radius = bounding_circle(corners)
        if corners[0] == corners[-1]:
            bends = [each for each in bends_of(corners) if _is_convex(*each)]
        else:
            bends = [each for each in _triples(corners) if _is_convex(*each)]
            # A line to either end is often blocked, which leads a search to the next section.
            bends += (corners[1], corners[0], corners[1]), (corners[-2], corners[-1], corners[-2])
        # Each corner, with the two factors that turn its segments until they point east.
        self._corners = [
            (at, _unit(before - at).conjugate(), _unit(after - at).conjugate())
            for before, at, after in bends
        ]

    def circles_from(self, origin: Circle, radius: float) -> list[Circle]:
        """The circles round its corners that a base could go round next, coming from `origin`.

        A circle is left out if the tangent to it would cross one of the corner's own two segments.
        That shows in how far the origin's center lies to one side of each segment's line.
        """
        center, origin_radius = origin
        clockwise, counter = radius - origin_radius, radius + origin_radius
        found = []
        for corner, before, after in self._corners:
            one, other = (corner - center) * before, (corner - center) * after
            sign, other_sign = 1 if one.real > 0 else -1, 1 if other.real > 0 else -1
            if max(one.imag - sign * clockwise, other.imag - other_sign * clockwise) < TOLERANCE:
                found.append((corner, radius))
            if min(one.imag + sign * counter, other.imag + other_sign * counter) > -TOLERANCE:
                found.append((corner, -radius))
        return found


def sections_of(rings: Iterable[Ring]) -> dict[Segment, Section]:
    """The rings cut into sections, by the segments that each section holds."""
    found: dict[Segment, Section] = {}
    for ring in rings:
        for first in range(0, len(ring) - 1, _MAX_SECTION_SEGMENTS):
            corners = ring[first : first + _MAX_SECTION_SEGMENTS + 1]
            found |= dict.fromkeys(pairwise(corners), Section(corners))
    return found


def ring_of(outline: shapely.Geometry, *, hole: bool = False) -> Ring:
    """A shapely ring as a `Ring`, with no corner twice in a row."""
    corners = [complex(x, y) for x, y in shapely.get_coordinates(outline).tolist()]
    ring = [corners[0], *(end for start, end in pairwise(corners) if start != end)]
    # With y pointing south, what shapely calls counter-clockwise is clockwise.
    return ring[::-1] if shapely.is_ccw(outline) == hole else ring


def bends_of(ring: Ring) -> list[Bend]:
    return _triples([ring[-2], *ring])


def grown(ring: Ring, by: float) -> Ring:
    """The ring with each corner moved that far outward."""
    corners = [
        at - 1j * rect(by, phase(_unit(at - before) + _unit(after - at)))
        for before, at, after in bends_of(ring)
    ]
    return [*corners, corners[0]]


def bounding_circle(corners: Sequence[ComplexPoint]) -> Circle:
    """A circle that holds all the corners. It need not be the smallest."""
    center = sum(corners) / len(corners)
    return center, max(abs(corner - center) for corner in corners) + TOLERANCE


def is_tangent(start: ComplexPoint, bend: Bend) -> bool:
    """Whether the line from a point to a corner has both the corner's neighbors on one side."""
    before, corner, after = bend
    to_east = (corner - start).conjugate()
    return ((before - start) * to_east).imag * ((after - start) * to_east).imag >= -TOLERANCE


def _triples(corners: list[ComplexPoint]) -> list[Bend]:
    return list(zip(corners, corners[1:], corners[2:], strict=False))


def _is_convex(before: ComplexPoint, at: ComplexPoint, after: ComplexPoint) -> bool:
    return ((after - at) / (at - before)).imag > 0


def _unit(line: complex) -> complex:
    return line / abs(line)
