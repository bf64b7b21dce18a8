"""Outlines of the ground that a base can reach. They are only drawn; routes decide a move."""

import math

import numpy as np
import shapely
from contourpy import contour_generator
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.points import Polyline
from skirmish.geometry.region import corners_of
from skirmish.geometry.routing.mover import Mover

_Raster = NDArray[np.float32]

_CELLS = 40  # of the raster, from the mover to the end of its move
_MIN_AREA = 0.05  # square inches; a smaller pocket among bases would show as a stray dot
_BLOCKED = np.float32(1e6)
_STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]


def reach(mover: Mover) -> tuple[Polyline, ...]:
    """The ground where the mover's center can end. An outline inside another is a hole."""
    allowance, radius, map = mover.pace.allowance, mover.radius, mover.terrain.map
    obstacles = _obstacles(mover)
    if mover.pace.flies:
        ground: BaseGeometry = shapely.Point(mover.start).buffer(allowance, quad_segs=24)
    else:
        ground = _walkable(mover, obstacles)
    on_table = shapely.box(radius, radius, map.width - radius, map.height - radius)
    parts = shapely.get_parts(ground.intersection(on_table).difference(obstacles))
    return tuple(
        tuple(corners_of(ring))
        for part in parts
        if isinstance(part, shapely.Polygon) and part.area > _MIN_AREA
        for ring in (part.exterior, *part.interiors)
    )


def _obstacles(mover: Mover) -> BaseGeometry:
    """The ground that the mover's center must keep out of."""
    horizon = mover.pace.allowance + mover.radius
    grown: list[BaseGeometry] = [
        shapely.Point(disc.at).buffer(disc.radius + mover.radius - 0.01, quad_segs=6)
        for disc in mover.bases_in_range(mover.start, horizon)
    ]
    in_range = shapely.Point(mover.start).buffer(horizon + 1)
    grown.append(mover.terrain.solid.shape.intersection(in_range).buffer(mover.radius - 0.01))
    return shapely.union_all(grown)


def _walkable(mover: Mover, obstacles: BaseGeometry) -> BaseGeometry:
    """The ground within the allowance, as a contour of the cost to each cell of a raster."""
    cell, half = mover.pace.allowance / _CELLS, _CELLS + 3
    rows, columns = np.mgrid[-half : half + 1, -half : half + 1]
    xs, ys = mover.start[0] + columns * cell, mover.start[1] + rows * cell
    shapely.prepare([obstacles, mover.terrain.slow.shape])
    map, margin = mover.terrain.map, mover.radius - cell / 2
    blocked = shapely.contains_xy(obstacles, xs, ys)
    blocked |= np.minimum.reduce([xs, map.width - xs, ys, map.height - ys]) < margin
    slow = shapely.contains_xy(mover.terrain.slow.shape, xs, ys)
    cell_cost = np.where(blocked, _BLOCKED, 1 + mover.pace.slow_cost * slow).astype(np.float32)

    # Straight lines give an exact, round outline. Steps from cell to cell fill in behind things.
    shares = (np.arange(_CELLS) + 0.5) / _CELLS
    along = np.rint(np.arange(-half, half + 1) * shares[:, None]).astype(int) + half
    mean = sum(cell_cost[np.ix_(line, line)] for line in along) / _CELLS
    cost = (np.hypot(rows, columns) * mean).astype(np.float32)
    _spread(cost, cell_cost, rounds=_CELLS)
    # Run a little way into the obstacles, whose exact shapes are cut out afterwards.
    inside = cost.copy()
    _spread(inside, np.minimum(cell_cost, np.float32(1 + mover.pace.slow_cost)), rounds=1)
    cost = np.minimum(np.where(blocked, inside, cost), _CELLS + 4)

    outlines = contour_generator(xs, ys, cost).lines(_CELLS)
    rings = [shapely.LineString(np.asarray(line)) for line in outlines]
    return shapely.make_valid(shapely.build_area(shapely.GeometryCollection(rings)))


def _spread(cost: _Raster, cell_cost: _Raster, rounds: int) -> None:
    """Lower each cell's cost to that of stepping in from a neighbor, until nothing changes."""
    size = len(cost)
    inner = np.s_[2 : size - 2, 2 : size - 2]
    shifts = [np.s_[2 + y : size - 2 + y, 2 + x : size - 2 + x] for x, y in _STEPS]
    step_costs = [cell_cost[inner] * np.float32(math.hypot(*step)) for step in _STEPS]
    for _ in range(rounds):
        before = np.minimum(cost, _CELLS + 1)
        for shift, step_cost in zip(shifts, step_costs, strict=True):
            np.minimum(cost[inner], cost[shift] + step_cost, out=cost[inner])
        if (before - np.minimum(cost, _CELLS + 1)).max() < 0.1:
            return
