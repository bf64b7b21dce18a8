"""Finds the nearest triangle at each pixel, for many triangles at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from skirmish.miniatures.render.mesh import Floats, Indices

EMPTY = np.float32(-1e4)  # the nearness of a pixel that no triangle covers
_OVERLAP = 2e-3  # pixels by which a triangle is widened, so that rounding leaves no gaps
_BATCH = 40_000  # about how many pixels are drawn at once, which bounds the memory used


@dataclass(frozen=True, slots=True, eq=False)
class Raster:
    """For each pixel, how near its surface is and which triangle that is, or -1."""

    nearness: Floats
    triangle: Indices


def rasterize(points: Floats, triangles: Indices, width: int, height: int) -> Raster:
    """Draw the triangles that face the viewer.

    The points are rows of pixel column, pixel row and nearness, and all lie within the picture.
    """
    x, y = points[0].take(triangles), points[1].take(triangles)
    area = _double_area(x, y)
    heights = np.ceil(y.max(0)) - np.ceil(y.min(0))
    shown = np.flatnonzero((area > 1e-4) & (heights > 0))
    raster = Raster(np.full((height, width), EMPTY), np.full((height, width), -1, np.int32))
    batches = (area[shown] / 2 + 3 * heights[shown]).cumsum() // _BATCH
    for batch in np.split(shown, np.flatnonzero(np.diff(batches)) + 1):
        _draw(raster, points.take(triangles.take(batch, 1), 1), batch)
    return raster


def _double_area(x: Floats, y: Floats) -> Floats:
    area: Floats = (x[2] - x[0]) * (y[1] - y[0]) - (x[1] - x[0]) * (y[2] - y[0])
    return area


def _draw(raster: Raster, corners: Floats, numbers: NDArray[np.intp]) -> None:
    """Draw some triangles wherever they are nearer than what the raster has."""
    (x, y, z), width = corners, raster.nearness.shape[1]
    area, top = _double_area(x, y), np.ceil(y.min(0))
    per_column = ((z[2] - z[0]) * (y[1] - y[0]) - (z[1] - z[0]) * (y[2] - y[0])) / area
    per_row = ((z[1] - z[0]) * (x[2] - x[0]) - (z[2] - z[0]) * (x[1] - x[0])) / area

    # A span is the part of one triangle on one row. Left edges run down, and right edges up.
    owner, step = _expanded(np.ceil(y.max(0)) - top)
    row = top[owner] + step
    rise = y[[1, 2, 0]] - y
    slope = (x[[1, 2, 0]] - x) / np.where(rise == 0, 1, rise)
    below, rise, x = row - y.take(owner, 1), rise.take(owner, 1), x.take(owner, 1)
    crossing = x + slope.take(owner, 1) * below
    left = np.ceil(np.where(rise > 0, crossing, 0).max(0) - _OVERLAP)
    right = np.ceil(np.where(rise < 0, crossing, width - 1).min(0) + _OVERLAP)
    per_column = per_column[owner]
    at_left = z[0][owner] + per_column * (left - x[0]) + per_row[owner] * below[0]

    span, step = _expanded(np.maximum(right - left, 0))
    pixel = (row.astype(np.intp) * width + left.astype(np.intp))[span] + step.astype(np.intp)
    near = at_left[span] + per_column[span] * step
    nearness = raster.nearness.ravel()
    np.maximum.at(nearness, pixel, near)
    won = np.flatnonzero(near == nearness[pixel])
    raster.triangle.ravel()[pixel[won]] = numbers[owner][span[won]]


def interpolate(values: Floats, points: Floats, corners: Indices, at: Floats) -> Floats:
    """Blend the values at each pixel's three `corners`, by where it is `at` between them."""
    x, y = points[0].take(corners) - at[0], points[1].take(corners) - at[1]
    blend = np.zeros((len(values), at.shape[1]), np.float32)
    total = np.full(at.shape[1], 1e-12, np.float32)
    for a, b, c in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        weight = np.abs(x[b] * y[c] - x[c] * y[b])
        blend += values.take(corners[a], 1) * weight
        total += weight
    return blend / total


def _expanded(counts: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Each index repeated by its count, and beside it the numbers from 0 up to that count."""
    whole = counts.astype(np.intp)
    index = np.arange(len(whole)).repeat(whole)
    return index, (np.arange(len(index)) - (whole.cumsum() - whole)[index]).astype(np.float32)
