"""Simpler outlines for a map with too many corners to play quickly."""

from dataclasses import replace

from skirmish.geometry.map import Map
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
    shapes = {n: shape_of(area) for n, area in enumerate(areas) if len(area.points) > share}
    counts = [len(area.points) for area in areas]
    outlines = {}
    for attempt in range(_ATTEMPTS):
        for number, shape in shapes.items():
            if counts[number] > share:
                outlines[number] = shape.simplify(_FIRST_SHIFT * 2**attempt).boundary
                counts[number] = len(outlines[number].coords) - 1
        if sum(counts) <= limit:
            break
    played = [
        replace(area, points=tuple(corners_of(outlines[n]))) if n in outlines else area
        for n, area in enumerate(areas)
    ]
    return replace(map, areas=tuple(played))


def corner_count(map: Map) -> int:
    return sum(len(area.points) + 2 * len(area.line) for area in map.areas)
