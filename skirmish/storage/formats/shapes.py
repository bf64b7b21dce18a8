"""Outlines, lines and sets of squares, checked against the table that they lie on."""

from itertools import compress, groupby
from typing import Annotated

import shapely
from annotated_types import Interval
from pydantic import FailFast

from skirmish.geometry.map import Area, Map, Square, middle
from skirmish.geometry.points import Point
from skirmish.geometry.region import corners_of, shape_of
from skirmish.storage.where import Where

MAX_CORNERS = 500
_MIN_AREA = 1e-4  # square inches
_MIN_LENGTH = 0.01  # inches

# An outline may run off the table, but not so far that lengths lose their precision.
Coordinate = Annotated[float, Interval(ge=-1000, le=1000)]
Points = Annotated[tuple[tuple[Coordinate, Coordinate], ...], FailFast()]


def zone_from(points: Points, table_map: Map, where: Where) -> tuple[Point, ...]:
    """The outline of a zone, if any. A file gives its corners, or on a grid its squares."""
    read = outline_of_squares if table_map.grid else outline
    return read(points, table_map, where) if points else ()


def zone_data(corners: tuple[Point, ...], table_map: Map) -> Points:
    """The inverse of `zone_from`."""
    return tuple(squares_within(corners, table_map) if table_map.grid and corners else corners)


def outline(points: Points, table_map: Map, where: Where) -> tuple[Point, ...]:
    """A simple polygon that is at least partly on the table. It may repeat its first corner."""
    corners = tuple(
        at for at, after in zip(points, points[1:] + points[:1], strict=True) if at != after
    )
    if len(corners) > MAX_CORNERS:
        raise where.refusal(f"has {len(corners)} corners; the limit is {MAX_CORNERS}")
    if len(corners) < 3:
        raise where.refusal("an outline needs at least 3 corners")
    polygon = shapely.Polygon(corners)
    if polygon.convex_hull.area < _MIN_AREA:
        raise where.refusal("the corners lie on one line, and enclose nothing")
    if not polygon.is_valid:
        spot = shapely.is_valid_reason(polygon).partition("[")[2].rstrip("]").split()
        near = ", ".join(f"{float(number):.4g}" for number in spot)
        raise where.refusal(f"the outline crosses itself near [{near}]; keep its corners in order")
    width, height = table_map.width, table_map.height
    if (polygon & shapely.box(0, 0, width, height)).area < _MIN_AREA:
        raise where.refusal(f'lies off the table, which is {width:g}" by {height:g}"')
    return corners


def line_from(points: Points, table_map: Map, where: Where) -> tuple[Point, ...]:
    """A line that is at least partly on the table, with no point twice in a row."""
    line = tuple(at for at, _ in groupby(points))
    if len(line) > MAX_CORNERS:
        raise where.refusal(f"has {len(line)} points; the limit is {MAX_CORNERS}")
    if len(line) < 2 or shapely.LineString(line).length < _MIN_LENGTH:
        raise where.refusal("a line needs at least 2 points, some way apart")
    width, height = table_map.width, table_map.height
    if not shapely.LineString(line).intersects(shapely.box(0, 0, width, height)):
        raise where.refusal(f'lies off the table, which is {width:g}" by {height:g}"')
    return line


def on_grid(squares: Points, table_map: Map, where: Where) -> tuple[Square, ...]:
    """The squares that some points name. A point that is no square of the grid is refused."""
    for column, row in squares:
        if column not in range(int(table_map.width)) or row not in range(int(table_map.height)):
            last = f"[{table_map.width - 1:g}, {table_map.height - 1:g}]"
            raise where.refusal(f"[{column:g}, {row:g}] is not a square from [0, 0] to {last}")
    return tuple((int(column), int(row)) for column, row in squares)


def outline_of_squares(squares: Points, table_map: Map, where: Where) -> tuple[Point, ...]:
    """The outline of some squares, which must be in one piece."""
    shape = shape_of(Area("", squares=on_grid(squares, table_map, where))).simplify(0).normalize()
    if not isinstance(shape, shapely.Polygon) or shape.interiors:
        raise where.refusal("the squares should join side to side, in one piece with no hole")
    return tuple(corners_of(shape.exterior))


def squares_within(corners: tuple[Point, ...], table_map: Map) -> list[Square]:
    """The inverse of `outline_of_squares`."""
    squares = [(x, y) for y in range(int(table_map.height)) for x in range(int(table_map.width))]
    inside = shapely.contains_xy(shapely.Polygon(corners), list(map(middle, squares)))
    return list(compress(squares, inside))
