"""One connected piece of ground, and where its border lies to a point, a line or an arc.

A question is first put to circles drawn round the border, so most of them cost next to nothing.
"""

import math
from cmath import phase, rect
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pymunk
import shapely

from skirmish.geometry.outline import (
    Bend,
    Segment,
    Stretch,
    bends_in,
    circle_round,
    grown,
    ring_of,
    runs_of,
    stretches_of,
)
from skirmish.geometry.points import TOLERANCE, ComplexPoint, chord, point_of

ANYTHING = pymunk.ShapeFilter()
_SHORTEST_RUN = 5  # sides
_GRAZE = 1e-9
# Routes skirt slow ground this far out, so that rounding never puts them in it.
_BERTH = 0.01
_MOST_SKIRT_CORNERS = 400
_ASKEW = rect(1, 1)  # a direction in which a line is unlikely to meet a corner


# The center and radius of a circle, a corner in it, and those that follow it there.
_Run = tuple[ComplexPoint, float, ComplexPoint, list[ComplexPoint]]


class _Wall(pymunk.Segment):
    """`pymunk.Poly` would turn a concave outline into its hull."""

    side: Segment


class Patch:
    __slots__ = ("__dict__", "center", "radius")  # beside cached properties, slots stay quick

    def __init__(self, outline: list[ComplexPoint], *holes: list[ComplexPoint]) -> None:
        self._drawn = outline, *holes  # a veteran's posts depend on the order of these corners
        self._rings = [ring_of(outline), *[ring_of(hole, hole=True) for hole in holes]]
        self.center, self.radius = circle_round(self._rings[0][1:])

    @cached_property
    def shape(self) -> shapely.Polygon:
        outline, *holes = (np.array(ring).view(float).reshape(-1, 2) for ring in self._drawn)
        return shapely.Polygon(outline, holes)

    @cached_property
    def _runs(self) -> list[_Run]:
        size = max(_SHORTEST_RUN, math.isqrt(sum(map(len, self._rings))))
        return [(*circle_round(run), run[0], run[1:]) for run in runs_of(self._rings, size)]

    @cached_property
    def _walls(self) -> pymunk.Space:
        space = pymunk.Space()
        for ring in self._rings:
            for side in pairwise(ring):
                wall = _Wall(space.static_body, point_of(side[0]), point_of(side[1]), 0)
                wall.side = side
                space.add(wall)
        return space

    @cached_property
    def stretches(self) -> dict[Segment, Stretch]:
        """The one that each side is in."""
        return stretches_of(self._rings)

    @cached_property
    def skirt(self) -> list[Bend]:
        """The corners of a way round the patch, or round its hull if it has very many."""
        ring = self._rings[0]
        if len(ring) > _MOST_SKIRT_CORNERS:
            ring = ring_of(_spots_of(self.shape.convex_hull))
        return list(bends_in(grown(ring, _BERTH)))

    def contains(self, at: ComplexPoint) -> bool:
        """Whether a point is inside, or on the border."""
        cuts, grazed = self.cuts(at, _ASKEW, abs(at - self.center) + self.radius)
        if grazed:
            return bool(shapely.intersects_xy(self.shape, at.real, at.imag))
        return len(cuts) % 2 == 1

    def cuts(self, start: ComplexPoint, back: complex, length: float) -> tuple[list[float], bool]:
        """How far along a line it meets the border, and whether it may only touch it somewhere.

        `back` turns the line's direction to east.
        """
        cuts: list[float] = []
        grazed, level = False, (start * back).imag
        for center, radius, last, corners in self._runs:
            place = (center - start) * back
            if abs(place.imag) < radius and -radius < place.real < length + radius:
                was = (last * back).imag - level
                for corner in corners:
                    aside = (corner * back).imag - level
                    if aside * was < _GRAZE:
                        if abs(aside) < _GRAZE or abs(was) < _GRAZE:
                            grazed = True
                            cuts += ((last - start) * back).real, ((corner - start) * back).real
                        elif aside * was < 0.0:
                            cut = last + (corner - last) * (was / (was - aside))
                            if -_GRAZE < (far := ((cut - start) * back).real) < length + _GRAZE:
                                grazed = grazed or far < _GRAZE
                                cuts.append(far)
                    last, was = corner, aside
        return cuts, grazed

    def arc_cuts(
        self, center: ComplexPoint, radius: float, angle: float, turn: float
    ) -> list[float]:
        """The shares of an arc at which it may meet the border."""
        cuts, middle = [], rect(1, angle + turn / 2)
        # All of the arc lies within half its length of its middle.
        for _, (start, end) in self.near(center + radius * middle, radius * abs(turn) / 2 + _GRAZE):
            normal = (end - start) * 1j / abs(end - start)
            for cut in chord(0, radius, normal, ((start - center) / normal).real):
                if abs(share := phase(cut / middle) / turn) < 0.5 + TOLERANCE:
                    cuts.append(share + 0.5)
        return cuts

    def near(self, at: ComplexPoint, reach: float) -> list[tuple[ComplexPoint, Segment]]:
        """The sides nearer than `reach`, each with its nearest point."""
        found = []
        for center, radius, start, corners in self._runs:
            if abs(center - at) < radius + reach:
                for end in corners:
                    line = end - start
                    share = ((at - start) / line).real
                    nearest = start if share < 0.0 else end if share > 1.0 else start + line * share
                    if abs(nearest - at) < reach:
                        found.append((nearest, (start, end)))
                    start = end
        return found

    def first_met(
        self, start: ComplexPoint, end: ComplexPoint, radius: float
    ) -> tuple[float, Segment] | None:
        """The side that a disc meets first on a line, with the share of the line before it."""
        hit: Any = self._walls.segment_query_first(point_of(start), point_of(end), radius, ANYTHING)
        return (hit.alpha, hit.shape.side) if hit else None


def patches_of(shape: shapely.Geometry) -> list[Patch]:
    return [
        Patch(*map(_spots_of, shapely.get_rings(part)))
        if shapely.get_num_interior_rings(part)
        else Patch(_spots_of(part))
        for part in shapely.get_parts(shape)
        if isinstance(part, shapely.Polygon)
    ]


def _spots_of(ring: shapely.Geometry) -> list[ComplexPoint]:
    spots: list[ComplexPoint] = shapely.get_coordinates(ring).view(complex).ravel().tolist()
    return spots
