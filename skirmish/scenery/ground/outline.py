"""How far each point of a lattice lies inside a shape."""

from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.scenery.shapes import largest_circle, long_axis, segments

Floats = NDArray[Any]  # of 32 bits, which numpy's types lose track of


class Outline:
    """A shape's edges. One along the table's edge does not count, since the shape runs on there."""

    def __init__(self, shape: BaseGeometry, table: BaseGeometry) -> None:
        self._shape, self.bounds = shape, shape.bounds
        self._edges = segments(shape).astype(np.float32)
        points = np.concatenate([self._edges, self._edges.mean(1, keepdims=True)], axis=1)
        at_border = np.all(shapely.dwithin(table.boundary, shapely.points(points), 0.05), axis=1)
        self._inner = self._edges[~at_border]

    @cached_property
    def bearing(self) -> float:
        """The direction in which the shape is longest."""
        return long_axis(self._shape)[0]

    @cached_property
    def radius(self) -> float:
        """The radius of the largest circle within the shape."""
        return largest_circle(self._shape)[1]

    def depth(self, x: Floats, y: Floats, reach: float) -> Floats:
        """The distance to the edge at each y and x, up to `reach`. It is negative outside."""
        squared = np.full((len(y), len(x)), reach * reach, np.float32)
        low, high = self._inner.min(1) - reach, self._inner.max(1) + reach
        columns = np.searchsorted(x, [low[:, 0], high[:, 0]])
        rows = np.searchsorted(y, [low[:, 1], high[:, 1]])
        for n in np.flatnonzero((columns[0] < columns[1]) & (rows[0] < rows[1])):
            (start_x, start_y), (end_x, end_y) = self._inner[n].tolist()
            part = slice(*rows[:, n]), slice(*columns[:, n])
            east, south = end_x - start_x, end_y - start_y
            from_x, from_y = x[part[1]] - start_x, y[part[0], None] - start_y
            length = east * east + south * south + 1e-9
            along = (from_x * (east / length) + from_y * (south / length)).clip(0, 1)
            own = np.square(from_x - along * east) + np.square(from_y - along * south)
            np.minimum(squared[part], own, out=squared[part])
        distance = np.sqrt(squared)
        return np.where(self._inside(x, y), distance, -distance)

    def _inside(self, x: Floats, y: Floats) -> np.ndarray:
        """Whether an odd number of edges lie to the west of each point."""
        (start_x, start_y), (end_x, end_y) = self._edges.transpose(1, 2, 0)
        edge, row = np.nonzero((start_y[:, None] <= y) != (end_y[:, None] <= y))
        share = (y[row] - start_y[edge]) / (end_y[edge] - start_y[edge])
        crossings = np.zeros((len(y), len(x) + 1), np.uint8)
        column = np.searchsorted(x, start_x[edge] + share * (end_x[edge] - start_x[edge]))
        np.add.at(crossings, (row, column), 1)
        return np.asarray(crossings.cumsum(1, np.uint8)[:, :-1] & 1, bool)
