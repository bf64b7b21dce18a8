"""Making and changing the lines of walls, roads and doors."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import shapely

from skirmish.geometry.area_edits import rounded
from skirmish.geometry.map import Area
from skirmish.geometry.points import Point, Polyline, between

Segment = tuple[Point, Point]

DOOR_WIDTH = 2  # inches, unless a door is drawn wider or narrower


def is_loop(line: Polyline) -> bool:
    return len(line) > 2 and line[0] == line[-1]


def smoothed(line: Polyline, times: int = 1) -> Polyline:
    """A line with its corners cut off, so many times over. An open line keeps its ends."""
    for _ in range(times):
        cuts = [between(a, b, share) for a, b in pairwise(line) for share in (0.25, 0.75)]
        line = (*cuts, cuts[0]) if is_loop(line) else (line[0], *cuts[1:-1], line[-1])
    return tuple(map(rounded, line))


def traced(line: Sequence[Point], precision: float) -> Polyline:
    """A freehand line without the points that lie within `precision` of a straight stretch."""
    corners = shapely.LineString(line).simplify(precision).coords
    return tuple(at for at, _ in groupby(rounded((x, y)) for x, y in corners))


def with_corners_replaced(area: Area, start: int, stop: int, new: Polyline) -> Area:
    """The area with `new` in place of a slice of its corners. A loop stays closed."""
    corners = area.line[:-1] if is_loop(area.line) else area.corners
    corners = (*corners[:start], *new, *corners[stop:])
    if not area.line:
        return replace(area, points=corners)
    return replace(area, line=(*corners, corners[0]) if is_loop(area.line) else corners)


def along(segment: Segment, at: Point) -> float:
    """The inches from a segment's start to its point that is nearest to a spot."""
    return float(shapely.LineString(segment).project(shapely.Point(at)))


def point_along(segment: Segment, inches: float) -> Point:
    return rounded(between(*segment, inches / math.dist(*segment)))


def nearest_wall(areas: Iterable[Area], at: Point, reach: float) -> Segment | None:
    """The straight stretch of wall or hedge that is nearest to a spot, if any is within reach."""
    walls = (area for area in areas if area.is_barrier and area.kind != "door")
    gaps = [
        (math.dist(at, point_along(segment, along(segment, at))) - wall.thickness / 2, segment)
        for wall in walls
        for segment in pairwise(wall.line)
    ]
    gap, segment = min(gaps, default=(math.inf, None))
    return segment if gap <= reach else None


def door_in(wall: Segment, start: Point, end: Point | None = None) -> Area:
    """A door in a stretch of wall: from `start` to `end`, or of the usual width round `start`."""
    first, length = along(wall, start), math.dist(*wall)
    if end:
        last = along(wall, end)
    else:
        first = max(0, min(first - DOOR_WIDTH / 2, length - DOOR_WIDTH))
        last = min(length, first + DOOR_WIDTH)
    return Area("door", line=(point_along(wall, first), point_along(wall, last)))
