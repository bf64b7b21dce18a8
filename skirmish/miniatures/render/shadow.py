"""The light, and the shadows that a model casts on itself and on the ground."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from skirmish.miniatures.render.mesh import Floats, Indices, unit
from skirmish.miniatures.render.raster import rasterize

LIGHT = unit([-0.52, -0.42, 0.95])  # toward the light: on the viewer's left, and high
_MARGIN = 6  # pixels round the map, so that every look-up falls inside it
_SAMPLES = np.array([(0.9, 0.3), (-0.3, 0.9), (-0.9, -0.3), (0.3, -0.9)], np.float32)


def on_ground(points: Floats) -> Floats:
    """The x and y at which each point's shadow falls on the ground."""
    spots: Floats = points[:2] - points[2] * (LIGHT[:2, None] / LIGHT[2])
    return spots


@dataclass(frozen=True, slots=True, eq=False)
class ShadowMap:
    """For each spot of the ground, the height of the highest thing that shades it."""

    heights: Floats
    corner: Floats  # the x and y of its top left pixel, as a column
    scale: Floats  # pixels per inch of x and of y, as a column

    @classmethod
    def of(cls, points: Floats, triangles: Indices, pixels_per_inch: float) -> Self:
        scale = np.array([[pixels_per_inch], [-pixels_per_inch]], np.float32)
        spots = on_ground(points) * scale
        corner = spots.min(1, keepdims=True) - _MARGIN
        spots -= corner
        width, height = (spots.max(1) + _MARGIN + 1).astype(int)
        raster = rasterize(np.vstack([spots, points[2]]), triangles, width, height)
        return cls(raster.nearness, corner / scale, scale)

    def lit(self, points: Floats, normals: Floats) -> Floats:
        """The share of the light that reaches each of these points of the model's surface."""
        # Without this step outward, a surface would shade itself in stripes.
        points = points + normals * (1.7 / self.scale[0] + 0.004)
        column, row = (on_ground(points) - self.corner) * self.scale + 0.5
        width = self.heights.shape[1]
        share = np.zeros_like(column)
        for right, down in _SAMPLES:
            index = (row + down).astype(np.intp) * width + (column + right).astype(np.intp)
            share += np.clip((points[2] - self.heights.take(index, mode="clip")) * 25 + 1.4, 0, 1)
        return np.asarray(share / len(_SAMPLES), np.float32)
