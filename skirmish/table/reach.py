"""Outlines of the ground within reach. They are pictures; only a route decides what is legal."""

import math

import numpy as np
import shapely
from contourpy import contour_generator
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.table.geometry import Path
from skirmish.table.region import corners_of
from skirmish.table.walker import Walker

Field = NDArray[np.float32]

_CELLS = 40  # from the walker to the end of its move
_SPECK = 0.05  # square inches; less, in a nook among bases, would show as a stray dot
_FAR = np.float32(1e6)
_STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]


def reach(walker: Walker) -> tuple[Path, ...]:
    """Where the walker's center can end its move. An outline inside another is a hole."""
    allowance, radius, table = walker.pace.allowance, walker.radius, walker.terrain.map
    obstacles = _obstacles(walker)
    if walker.pace.flies:
        ground: BaseGeometry = shapely.Point(walker.start).buffer(allowance, quad_segs=24)
    else:
        ground = _walkable(walker, obstacles)
    on_table = shapely.box(radius, radius, table.width - radius, table.height - radius)
    parts = shapely.get_parts(ground.intersection(on_table).difference(obstacles))
    return tuple(
        tuple(corners_of(ring))
        for part in parts
        if isinstance(part, shapely.Polygon) and part.area > _SPECK
        for ring in (part.exterior, *part.interiors)
    )


def _obstacles(walker: Walker) -> BaseGeometry:
    horizon = walker.pace.allowance + walker.radius
    grown: list[BaseGeometry] = [
        shapely.Point(disc.at).buffer(disc.radius + walker.radius - 0.01, quad_segs=6)
        for disc in walker.bases_near(walker.start, horizon)
    ]
    in_range = shapely.Point(walker.start).buffer(horizon + 1)
    grown.append(walker.terrain.solid.shape.intersection(in_range).buffer(walker.radius - 0.01))
    return shapely.union_all(grown)


def _walkable(walker: Walker, obstacles: BaseGeometry) -> BaseGeometry:
    cell, half = walker.pace.allowance / _CELLS, _CELLS + 3
    rows, columns = np.mgrid[-half : half + 1, -half : half + 1]
    xs, ys = walker.start[0] + columns * cell, walker.start[1] + rows * cell
    shapely.prepare([obstacles, walker.terrain.slow.shape])
    table, margin = walker.terrain.map, walker.radius - cell / 2
    blocked = shapely.contains_xy(obstacles, xs, ys)
    blocked |= (np.minimum(xs, table.width - xs) < margin) | (
        np.minimum(ys, table.height - ys) < margin
    )
    slow = shapely.contains_xy(walker.terrain.slow.shape, xs, ys)
    going = np.where(blocked, _FAR, 1 + walker.pace.toll * slow).astype(np.float32)

    # Straight lines give an exact, round outline. Steps from cell to cell fill in the shadows.
    shares = (np.arange(_CELLS) + 0.5) / _CELLS
    along = np.rint(np.arange(-half, half + 1) * shares[:, None]).astype(int) + half
    mean = sum(going[np.ix_(line, line)] for line in along) / _CELLS
    cost = (np.hypot(rows, columns) * mean).astype(np.float32)
    _spread(cost, going, rounds=_CELLS)
    # Run a little way into the obstacles, whose exact shapes are cut out afterwards.
    inside = cost.copy()
    _spread(inside, np.minimum(going, np.float32(1 + walker.pace.toll)), rounds=1)
    cost = np.minimum(np.where(blocked, inside, cost), _CELLS + 4)

    outlines = contour_generator(xs, ys, cost).lines(_CELLS)
    rings = [shapely.LineString(np.asarray(line)) for line in outlines]
    return shapely.make_valid(shapely.build_area(shapely.GeometryCollection(rings)))


def _spread(cost: Field, going: Field, rounds: int) -> None:
    """Lower each cell's cost to that of stepping in from a neighbor, until nothing changes."""
    size = len(cost)
    inner = np.s_[2 : size - 2, 2 : size - 2]
    shifts = [np.s_[2 + y : size - 2 + y, 2 + x : size - 2 + x] for x, y in _STEPS]
    tolls = [going[inner] * np.float32(math.hypot(*step)) for step in _STEPS]
    for _ in range(rounds):
        before = np.minimum(cost, _CELLS + 1)
        for shift, toll in zip(shifts, tolls, strict=True):
            np.minimum(cost[inner], cost[shift] + toll, out=cost[inner])
        if (before - np.minimum(cost, _CELLS + 1)).max() < 0.1:
            return
