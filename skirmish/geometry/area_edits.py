"""Making and changing the shapes of areas. Corners are kept to a hundredth of an inch."""

import math
from cmath import rect
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

import shapely

from skirmish.geometry.map import Area, Map, Square, middle, square_at
from skirmish.geometry.points import Point, Polyline, ahead, between, point_of
from skirmish.geometry.random_terrain import blob
from skirmish.geometry.region import corners_of, shape_of
from skirmish.geometry.terrain_kinds import KINDS

Bounds = tuple[float, float, float, float]  # left, top, right, bottom

_MIN_LOOP = 0.05  # a freehand loop with less than this share of the largest one's area is dropped


def rounded(at: Point) -> Point:
    # Adding zero turns -0.0 into 0.0, which looks better in a file.
    return (round(at[0], 2) + 0.0, round(at[1], 2) + 0.0)


def bounds_of(area: Area) -> Bounds:
    if area.line:
        return shape_of(area).bounds
    xs, ys = zip(*area.squares or area.points, strict=True)
    return min(xs), min(ys), max(xs) + bool(area.squares), max(ys) + bool(area.squares)


def center_of(area: Area) -> Point:
    left, top, right, bottom = bounds_of(area)
    return ((left + right) / 2, (top + bottom) / 2)


def covers(area: Area, at: Point, slack: float = 0) -> bool:
    """Whether a point is in an area, or within `slack` of one that is a line."""
    if area.line:
        return bool(shapely.dwithin(shape_of(area), shapely.Point(at), slack))
    left, top, right, bottom = bounds_of(area)
    if not (left <= at[0] <= right and top <= at[1] <= bottom):
        return False
    if area.squares:
        return square_at(at) in area.squares
    return bool(shapely.intersects_xy(shape_of(area), *at))


def can_be(area: Area, kind: str) -> bool:
    """Whether an area's shape suits a kind. A wall must be a line, and a wood cannot be one."""
    if not area.line:
        return not KINDS[kind].is_barrier
    return len(area.line) == 2 if kind == "door" else bool(KINDS[kind].thickness)


def _transformed(area: Area, transform: Callable[[Point], Point]) -> Area:
    """The area with a function applied to each of its corners or squares."""
    squares = (square_at(rounded(transform(middle(square)))) for square in area.squares)
    corners = tuple(rounded(transform(corner)) for corner in area.corners)
    return replace(with_corners(area, corners), squares=tuple(dict.fromkeys(squares)))


def with_corners(area: Area, corners: Polyline) -> Area:
    """The area with new points for its line, or for its polygon if it has no line."""
    return replace(area, line=corners) if area.line else replace(area, points=corners)


def moved(area: Area, east: float, south: float) -> Area:
    return _transformed(area, lambda at: (at[0] + east, at[1] + south))


def turned(area: Area, angle: float) -> Area:
    """The polygon turned clockwise about its centroid, which stays put from turn to turn."""
    pivot, turn = complex(*pivot_of(area)), rect(1, angle)
    return _transformed(area, lambda at: point_of(pivot + (complex(*at) - pivot) * turn))


def placed(area: Area, at: Point, angle: float) -> Area:
    """An area that was drawn round (0, 0), turned clockwise and moved to a spot."""
    spot, turn = complex(*at), rect(1, angle)
    return _transformed(area, lambda corner: point_of(spot + complex(*corner) * turn))


def pivot_of(area: Area) -> Point:
    centroid = shape_of(area).centroid
    return centroid.x, centroid.y


def quarter_turned(area: Area) -> Area:
    """The area's squares turned clockwise. Four turns bring them back to where they were."""
    left, top, right, bottom = bounds_of(area)
    shift = int(((right - left) - (bottom - top)) / 2)
    return _transformed(
        area, lambda at: (left + shift + bottom - at[1], top - shift + at[0] - left)
    )


def scaled(area: Area, across: float, down: float, anchor: Point | None = None) -> Area:
    """The area stretched from its center or from an anchor. A factor of -1 mirrors it."""
    x, y = anchor or center_of(area)
    return _transformed(area, lambda at: (x + (at[0] - x) * across, y + (at[1] - y) * down))


def opposite(area: Area, map: Map) -> Area:
    """The area turned halfway round the table's middle."""
    return scaled(area, -1, -1, (map.width / 2, map.height / 2))


def on_table(area: Area, map: Map) -> Area | None:
    """The area without any squares that are off the table, or None if all of it is off."""
    if area.squares:
        kept = tuple(square for square in area.squares if map.holds(middle(square), 0))
        return replace(area, squares=kept) if kept else None
    part = shape_of(area) & shapely.box(0, 0, map.width, map.height)
    return area if part.area > 0.01 else None


def nearest_side(corners: Polyline, at: Point) -> tuple[int, Point]:
    """The nearest point of an outline, and the number of the corner that comes after it."""
    sides = shapely.linestrings(list(zip(corners, corners[1:] + corners[:1], strict=True)))
    number = int(shapely.distance(sides, shapely.Point(at)).argmin())
    start, end = corners[number], corners[(number + 1) % len(corners)]
    share = shapely.LineString([start, end]).project(shapely.Point(at), normalized=True)
    return number + 1, between(start, end, share)


def crosses_itself(line: Sequence[Point]) -> bool:
    return len(line) > 2 and not shapely.LineString(line).is_simple


def traced(line: Sequence[Point], precision: float) -> tuple[Polyline, bool]:
    """The outline of a freehand line, and whether it was joined from several loops."""
    if len(line) < 3:
        return (), False
    whole = shapely.make_valid(shapely.Polygon(line), method="structure", keep_collapsed=False)
    parts = shapely.get_parts(whole)
    largest = max(part.area for part in parts) if len(parts) else 0
    if largest < (4 * precision) ** 2:
        return (), False
    loops = [part for part in parts if part.area >= largest * _MIN_LOOP]
    joined = shapely.union_all([loop.buffer(3 * precision) for loop in loops]).buffer(
        -2 * precision
    )
    ground = max(shapely.get_parts(joined), key=lambda part: part.area)
    corners = corners_of(shapely.Polygon(ground.exterior).simplify(precision).boundary)
    return tuple(dict.fromkeys(map(rounded, corners))), len(loops) > 1


def box(one: Point, other: Point) -> Polyline:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return tuple(map(rounded, [(left, top), (right, top), (right, bottom), (left, bottom)]))


def _arc(across: float, down: float, start: float, end: float, corners: int) -> list[Point]:
    angles = (math.radians(start + (end - start) * n / (corners - 1)) for n in range(corners))
    return [(across * math.cos(angle), down * math.sin(angle)) for angle in angles]


# The editor's ready-made shapes. Each reaches about one inch from (0, 0).
STAMPS: dict[str, Callable[[Random], Sequence[Point]]] = {
    "Patch": lambda random: [(x / 90, y / 90) for x, y in blob(random, (0, 0), 100)],
    "Round": lambda random: _arc(1, 1, 0, 360, 21)[:-1],
    "Oval": lambda random: _arc(1, 0.58, 0, 360, 21)[:-1],
    "Block": lambda random: box((-1, -0.7), (1, 0.7)),
    "Strip": lambda random: box((-1, -0.17), (1, 0.17)),
    "Corner": lambda random: [(-1, -1), (1, -1), (1, -0.3), (-0.3, -0.3), (-0.3, 1), (-1, 1)],
    "Crescent": lambda random: _arc(1, 1, 150, 390, 11) + _arc(0.6, 0.4, 390, 150, 7),
}


def stamped(shape: Sequence[Point], center: Point, reach: float, angle: float = 0) -> Polyline:
    corners = (ahead(center, angle + math.atan2(y, x), reach * math.hypot(x, y)) for x, y in shape)
    return tuple(map(rounded, corners))


def squares_along(start: Point, end: Point) -> list[Square]:
    """The squares that a line passes over, each sharing a side with the next."""
    (x, y), (to_x, to_y) = square_at(start), square_at(end)
    wide, tall = abs(to_x - x), abs(to_y - y)
    squares = [(x, y)]
    while (x, y) != (to_x, to_y):
        if abs(to_x - x) * tall > abs(to_y - y) * wide or y == to_y:
            x += 1 if to_x > x else -1
        else:
            y += 1 if to_y > y else -1
        squares.append((x, y))
    return squares


def squares_between(one: Point, other: Point) -> list[Square]:
    ends = zip(square_at(one), square_at(other), strict=True)
    columns, rows = (range(min(pair), max(pair) + 1) for pair in ends)
    return [(x, y) for y in rows for x in columns]


def with_squares(area: Area, squares: Iterable[Square]) -> Area:
    return replace(area, squares=tuple(sorted(set(squares), key=lambda square: square[::-1])))


def erased(areas: Iterable[Area], squares: Collection[Square]) -> tuple[Area, ...]:
    gone = set(squares)
    left = (_without(area, gone) for area in areas)
    return tuple(area for area in left if area.squares)


def painted(areas: Sequence[Area], kind: str, squares: Collection[Square]) -> tuple[Area, ...]:
    """The areas after squares are painted with a kind, which joins areas of that kind nearby.

    The new kind replaces others of its level. A hill stays under it, and a road stays over it.
    """
    fresh = set(squares)
    near = fresh | {(x + n, y) for x, y in fresh for n in (-1, 1)}
    near |= {(x, y + n) for x, y in fresh for n in (-1, 1)}
    met = [area for area in areas if area.kind == kind and not near.isdisjoint(area.squares)]
    customized = [area for area in met if area != Area(kind, squares=area.squares)]
    first = next(iter(customized + met), Area(kind))
    merged = [area for area in met if area is first or area not in customized]
    grown = with_squares(first, fresh.union(*(area.squares for area in merged)))
    result = []
    for area in areas if met else (*areas, first):
        if area is first:
            result.append(grown)
        elif area not in merged:
            result.append(_without(area, fresh) if _level(area.kind) == _level(kind) else area)
    return tuple(area for area in result if area.squares)


def _level(kind: str) -> int:
    """Where a kind lies in a square that it shares: 0 for a hill, 2 for a road or a bridge."""
    area = Area(kind)
    return 0 if area.has("high") else 2 if area.clears_slow else 1


def _without(area: Area, squares: set[Square]) -> Area:
    return replace(area, squares=tuple(each for each in area.squares if each not in squares))
