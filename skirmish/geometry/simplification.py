"""Simpler outlines for a map with too many corners to play quickly."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.map import Area, Map
from skirmish.geometry.region import corners_of, shape_of

_MAX_CORNERS = 3000  # on a whole map
_CORNERS_PER_AREA = 24  # a map of many areas may have this many for each, if that is more
_FIRST_SHIFT = 0.01  # inches by which an outline may shift, at the first attempt
_ATTEMPTS = 20  # each doubles the shift, so the last is wider than any table


def simplified(map: Map) -> Map:
    """The map as it is played: unchanged, unless it has too many corners.

    Areas with more than an equal share of the corners are then simplified until the map fits.
    """
    areas = map.areas
    limit = max(_MAX_CORNERS, _CORNERS_PER_AREA * len(areas))
    if corner_count(map) <= limit:
        return map
    share = limit // len(areas)
    shapes = {n: _drawn(area) for n, area in enumerate(areas) if _corners(area) > share}
    counts = [_corners(area) for area in areas]
    simpler = {}
    for attempt in range(_ATTEMPTS):
        for number, shape in shapes.items():
            if counts[number] > share:
                simpler[number] = _redrawn(areas[number], shape.simplify(_FIRST_SHIFT * 2**attempt))
                counts[number] = _corners(simpler[number])
        if sum(counts) <= limit:
            break
    return replace(map, areas=tuple(simpler.get(n, area) for n, area in enumerate(areas)))


def corner_count(map: Map) -> int:
    return sum(_corners(area) for area in map.areas)


def _corners(area: Area) -> int:
    return len(area.points) + 2 * len(area.line)  # a line has an edge on each side


def _drawn(area: Area) -> BaseGeometry:
    return shapely.LineString(area.line) if area.line else shape_of(area)


def _redrawn(area: Area, shape: BaseGeometry) -> Area:
    if area.line:
        return replace(area, line=tuple((x, y) for x, y in shape.coords))
    return replace(area, points=tuple(corners_of(shape.boundary)))
