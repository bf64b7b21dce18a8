"""An arched bridge that is built to fit a rectangle."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.miniatures.render.shapes import Entry, Shape
from skirmish.scenery.props.prop import Prop
from skirmish.scenery.shapes import long_axis
from skirmish.scenery.style import Style

_MAX_LENGTH = 16  # a longer bridge is built at this length, and scaled
_RISE = 0.62
_PARAPET = (0.28, 0.38)  # its thickness and its height
_STEP = 0.36  # the length of one row of the deck
_ARCH_SPAN = 3.4  # the usual length of bridge for one arch


def bridge_on(
    shape: BaseGeometry, water: BaseGeometry, way: float | None, inset: float = 0
) -> Prop:
    """The bridge that fills a shape, but for an inset at each side.

    Without a bearing, it runs the way that has dry ends.
    """
    center = shapely.oriented_envelope(shape).centroid
    axis, length, width = long_axis(shape)

    def wet_ends(bearing: float, reach: float) -> int:
        offset = np.array([math.cos(bearing), math.sin(bearing)]) * (reach / 2 + 0.8)
        return int(
            shapely.intersects_xy(water, center.coords[0] + np.array([offset, -offset])).sum()
        )

    if way is None:
        across = wet_ends(axis + math.pi / 2, width) < wet_ends(axis, length)
    else:
        across = abs(math.cos(way - axis)) < 0.5
    if across:
        axis, length, width = axis + math.pi / 2, width, length
    size = max(1, length / _MAX_LENGTH, width / _MAX_LENGTH)
    design = Bridge(round(max(1, length / size), 1), round(max(0.8, width / size - 2 * inset), 1))
    return Prop(design, (center.x, center.y), size, math.degrees(axis), forward=-math.inf)


@dataclass(frozen=True, slots=True)
class Bridge:
    """A bridge that is crossed along x."""

    length: float
    width: float

    @property
    def radius(self) -> float:
        return math.hypot(self.length, self.width) / 2 + 1.5

    def solids(self, style: Style) -> Shape:
        side, half = self.width / 2 - _PARAPET[0] / 2, self.length / 2
        solids = list(self._deck())
        for y in (-side, side):
            solids += self._side(y)
            solids.append({"use": "bridge-post", "at": (half - 0.18, y, 0), "mirror": True})
        return solids

    def _height(self, x: float) -> float:
        return _RISE * min(1, self.length / 5) * (1 - (2 * x / self.length) ** 2)

    def _steps(self) -> Iterator[tuple[int, float, float, float]]:
        """The number, middle, length and slope in degrees of each row of the deck."""
        count = round(self.length / _STEP)
        step = self.length / count
        for number in range(count):
            x = (number + 0.5) * step - self.length / 2
            rise = self._height(x + step / 2) - self._height(x - step / 2)
            yield number, x, math.hypot(step, rise), math.degrees(math.atan2(rise, step))

    def _deck(self) -> Iterator[Entry]:
        for number, x, length, slope in self._steps():
            yield {
                "blocks": (self.width - _PARAPET[0], length * 1.04, 0.1),
                "block": (0.46, 0.1),
                "uneven": 0.3,
                "seed": number,
                "paint": "cobbles",
                "turn": (slope, 0, -90),
                "at": (x, 0, self._height(x) - 0.05),
            }

    def _side(self, y: float) -> Iterator[Entry]:
        """One side's wall with its arches, and the stones that cap it."""
        thickness, height = _PARAPET
        arches = max(1, round(self.length * 0.7 / _ARCH_SPAN))
        span = self.length * 0.7 / arches
        underside = []
        for middle in (np.arange(arches) - (arches - 1) / 2) * span:
            angles, rise = np.linspace(math.pi, 0, 13), self._height(middle) * 0.92
            arch = np.column_stack([middle + np.cos(angles) * span * 0.42, np.sin(angles) * rise])
            underside += arch.tolist()
            for (x, z), (next_x, next_z) in pairwise(arch):
                size = (math.hypot(next_x - x, next_z - z), thickness + 0.06, 0.15)
                turn = (0, -math.degrees(math.atan2(next_z - z, next_x - x)), 0)
                yield _block(size, ((x + next_x) / 2, y, (z + next_z) / 2), turn, len(underside))
        ends = np.linspace(self.length / 2, -self.length / 2, 17)
        outline = [(ends[-1], 0), *underside, (ends[0], 0)]
        outline += [(x, self._height(x) + height - 0.08) for x in ends]
        upright = {"turn": (90, 0, 0), "at": (0, y + thickness / 2 - 0.02, 0)}
        yield {"prism": outline, "height": thickness - 0.04, "paint": "masonry dim", **upright}
        for number, x, length, slope in self._steps():
            at = (x, y, self._height(x) + height - 0.1)
            yield _block((length * 1.03, thickness + 0.03, 0.12), at, (0, -slope, 0), number)


def _block(
    size: tuple[float, ...], at: tuple[float, ...], turn: tuple[float, ...], seed: int
) -> Entry:
    placing = {"at": at, "turn": turn}
    return {"blocks": size, "block": size[::2], "seed": seed, "paint": "masonry", **placing}
