"""Laying terrain on an open table in pairs of twins, so that neither edge is better."""

from collections.abc import Callable, Sequence
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry import area_edits
from skirmish.geometry.line_edits import smoothed
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Point, Polyline, bearing, between
from skirmish.geometry.region import shape_of

# Areas that belong together, such as a house and its yard, drawn round (0, 0).
Feature = Sequence[Area]

ZONE_DEPTH = 6  # inches along the north and south edges, where nothing may hinder an army
_GAP = 1.0  # inches between features
_SOLID_GAP = 2.2  # the same between solid ones, so that a large base can pass
_VERGE = 0.3  # inches between a feature and a road, a river or a field
_ATTEMPTS = 40  # to find room for a feature
_USUAL_AREA = 36 * 24  # square inches between the zones
_MAX_SCALE = 5  # a huge table has at most so many times the usual number of features


class TableBuilder:
    """Collects the areas of a table. Each feature gets a twin, turned halfway round the middle."""

    def __init__(self, table: Map, random: Random) -> None:
        self.table, self.random = table, random
        self.middle = (table.width / 2, table.height / 2)
        self.areas: list[Area] = []
        self._taken: list[tuple[BaseGeometry, float]] = []  # each with the gap that it needs

    def add(self, *areas: Area) -> None:
        """Add areas as they are, with no twins."""
        self.areas += areas
        self._taken += [(shape_of(area), _gap_round(area)) for area in areas]

    def twin(self, area: Area) -> Area:
        return area_edits.opposite(area, self.table)

    def through_middle(self, *half: Point) -> Polyline:
        """A smooth line through some points and the table's middle, and on through their twins."""
        other = [(self.table.width - x, self.table.height - y) for x, y in reversed(half)]
        return smoothed((*half, *other), 2)

    def put_in_middle(self, half: Feature, whole: Feature = ()) -> None:
        """Add a feature at the middle, if it fits: the `whole` areas, and `half` with its twins."""
        halves = [area_edits.placed(area, self.middle, 0) for area in half]
        areas = [area_edits.placed(area, self.middle, 0) for area in whole] + halves
        if all(map(self._has_room, areas)):
            self.add(*areas, *map(self.twin, halves))

    def scatter(self, pairs: int, feature: Callable[[Random], Feature], turn: float = 0.3) -> None:
        """Add pairs of features where there is room, each turned by up to `turn` radians.

        `pairs` is for a table of the usual size.
        """
        table, uniform = self.table, self.random.uniform

        def anywhere() -> tuple[Point, float]:
            return (uniform(0, table.width), uniform(0, table.height)), uniform(-turn, turn)

        self._add_pairs(pairs, feature, anywhere)

    def line_road(self, pairs: int, feature: Callable[[Random], Feature], road: Area) -> None:
        """Add pairs of features beside a road, each with its south side toward the road."""
        path, random = shapely.LineString(road.line), self.random

        def beside() -> tuple[Point, float]:
            along, way = random.uniform(1, path.length - 1), random.choice((1, -1))
            spots = (path.interpolate(along + step) for step in (-way, way))
            one, other = ((spot.x, spot.y) for spot in spots)
            x, y = between(one, other, 0.5)
            back = (road.thickness / 2 + random.uniform(1.7, 2.3)) / 2
            at = (x + (other[1] - one[1]) * back, y - (other[0] - one[0]) * back)
            return at, bearing(one, other)

        self._add_pairs(pairs, feature, beside)

    def _add_pairs(
        self,
        pairs: int,
        feature: Callable[[Random], Feature],
        place: Callable[[], tuple[Point, float]],
    ) -> None:
        scale = self.table.width * (self.table.height - 2 * ZONE_DEPTH) / _USUAL_AREA
        for _ in range(max(1, round(pairs * min(scale, _MAX_SCALE)))):
            for _ in range(_ATTEMPTS):
                at, angle = place()
                if self._add_pair([area_edits.placed(a, at, angle) for a in feature(self.random)]):
                    break

    def _add_pair(self, areas: list[Area]) -> bool:
        """Add some areas and their twins if there is room, and return whether there was."""
        if not all(map(self._has_room, areas)):
            return False
        twins = list(map(self.twin, areas))
        gap = max(map(_gap_round, areas))
        if any(shape_of(one).distance(shape_of(other)) < gap for one in areas for other in twins):
            return False
        self.add(*areas, *twins)
        return True

    def _has_room(self, area: Area) -> bool:
        shape, table, gap = shape_of(area), self.table, _gap_round(area)
        left, top, right, bottom = shape.bounds
        margin = _VERGE if area.kind == "field" else ZONE_DEPTH
        if min(top, table.height - bottom) < margin or min(left, table.width - right) < gap:
            return False
        return all(shape.distance(other) >= min(gap, needed) for other, needed in self._taken)


def _gap_round(area: Area) -> float:
    if area.kind in ("road", "river", "ford", "bridge", "field"):
        return _VERGE
    return _SOLID_GAP if area.has("solid") else _GAP
