"""A rectangle of the table's pixels, with the means to paint on it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np

from skirmish.geometry.area_edits import Bounds
from skirmish.miniatures.colors import Color
from skirmish.miniatures.render.noise import uniform
from skirmish.scenery.ground.outline import Floats, Outline

Values = Floats | float  # one for each pixel, or one for all

_TEXTURE_SIZE = 256
_TEXELS_TO_A_SPOT = 5
_LATTICE_STEP = 0.09  # inches between the points at which distances are worked out
_LATTICE_MARGIN = 7  # points, so that blurring leaves no seam between two canvases
_LIGHT = (-0.8, -0.35)  # toward it, on the screen. From below, a hill would look like a hollow.


@dataclass(frozen=True, slots=True, eq=False)
class Canvas:
    """Its rows run east and its columns south, however the view is turned."""

    x: Floats  # of each column
    y: Floats  # of each row
    rgb: Floats  # three planes, from 0 to 255
    scale: float  # pixels to the inch
    turns: int  # quarter turns clockwise of the view
    colors: Mapping[str, Color]
    table: Bounds

    def within(self, bounds: Bounds, margin: float) -> Self | None:
        """The part of this canvas within a margin of some bounds, or None if there is none."""
        left, top, right, bottom = bounds
        columns = slice(*np.searchsorted(self.x, [left - margin, right + margin]))
        rows = slice(*np.searchsorted(self.y, [top - margin, bottom + margin]))
        part = replace(self, x=self.x[columns], y=self.y[rows], rgb=self.rgb[:, rows, columns])
        return part if part.rgb.size else None

    # Painting

    def mix(self, color: str, amount: Values) -> None:
        """Cover each pixel with a share of one of the style's colors."""
        for plane, value in zip(self.rgb, self.colors[color], strict=True):
            plane += (value - plane) * amount

    def tint(self, color: str, amount: Values) -> None:
        """Shift the mat toward a color, and keep its texture."""
        for plane, value, own in zip(
            self.rgb, self.colors[color], self.colors["light"], strict=True
        ):
            plane += amount * (value - own)

    def shade(self, change: Values) -> None:
        """Make each pixel lighter or darker by a share. Light is warm, and shadow is cool."""
        for plane, strength in zip(self.rgb, (1.06, 1, 0.84), strict=True):
            plane *= change * strength + 1

    def blank(self, color: str) -> Self:
        """A canvas of one color, to paint on and then `lay` on this one."""
        rgb = np.empty_like(self.rgb)
        rgb[:] = np.reshape(self.colors[color], (3, 1, 1))
        return replace(self, rgb=rgb)

    def lay(self, other: Self, amount: Values) -> None:
        self.rgb[:] += (other.rgb - self.rgb) * amount

    def edge(self, distance: Floats, soft: float = 0) -> Floats:
        """1 where a distance is positive and 0 where negative, blended over `soft` or a pixel."""
        width = max(soft, 1.2 / self.scale)
        return (distance * (1 / width) + 0.5).clip(0, 1)

    # Patterns

    def noise(self, spots: float, seed: int = 0, tall: float = 1, *, rough: bool = False) -> Floats:
        """Noise of spread 1, with so many spots to the inch. It fades where it is too fine to see.

        Its spots are `tall` times as long up the screen as across. A `rough` one has finer ones.
        """
        strength = min(1, self.scale / spots / 1.5 - 0.5)
        if strength <= 0:
            return np.zeros(self.rgb.shape[1:], np.float32)
        texels = spots * (_TEXELS_TO_A_SPOT * 4 if rough else _TEXELS_TO_A_SPOT)
        east, south = (texels / tall, texels) if self.turns % 2 else (texels, texels / tall)
        columns, rows = self.x * east + seed * 37.3, self.y * south + seed * 91.7
        return _sampled(_texture(rough), columns, rows) * strength

    def axes(self, bearing: float) -> tuple[Floats, Floats]:
        """How far each pixel lies along a bearing, and to the right of it."""
        cos, sin, y = math.cos(bearing), math.sin(bearing), self.y[:, None]
        return self.x * cos + y * sin, y * cos - self.x * sin

    def waves(self, position: Floats, length: float) -> Floats:
        """A sine wave over positions, which fades where it is too fine to see."""
        strength = min(1, max(0, length * self.scale / 2.5 - 0.8))
        return np.sin(position * (math.tau / length)) * strength

    def slabs(
        self, bearing: float, length: float, width: float, stagger: float
    ) -> tuple[Floats, ...]:
        """Paving: each pixel's offsets from the nearest joints, and its slab's number from 0 to 1.

        The offsets are along and across the rows, and are negative just before a joint.
        """
        along, across = self.axes(bearing)
        row = np.floor(across / width)
        along = along / length + row * stagger
        number = np.sin(np.floor(along) * 12.99 + row * 78.23) * 437.5
        across = across / width
        offsets = (along - np.rint(along)) * length, (across - np.rint(across)) * width
        return *offsets, number - np.floor(number)

    # Distances, which are worked out on a lattice and then spread over the pixels

    @property
    def step(self) -> float:
        """The inches between the lattice's points."""
        return max(_LATTICE_STEP, 1.5 / self.scale)

    def lattice_depth(self, outline: Outline, reach: float) -> Floats:
        """How far inside an outline each point of the lattice is."""
        # Outside the table, a shape that meets its edge must still count as present.
        left, top, right, bottom = self.table
        x = self._lattice(self.x).clip(left + 0.06, right - 0.06)
        y = self._lattice(self.y).clip(top + 0.06, bottom - 0.06)
        return outline.depth(x, y, reach)

    def depth(self, outline: Outline) -> Floats:
        """How far inside an outline each pixel is, up to an inch either way."""
        return self.spread(self.lattice_depth(outline, 1))

    def spread(self, values: Floats) -> Floats:
        """The values of the lattice, at each pixel."""
        x, y = ((each - self._lattice(each)[0]) / self.step for each in (self.x, self.y))
        return _sampled(values, x, y)

    def blurred(self, values: Floats, inches: float) -> Floats:
        return _blurred(values, min(_LATTICE_MARGIN - 2, round(inches / self.step)))

    def rise(self, heights: Floats) -> tuple[Floats, Floats]:
        """How steeply the lattice's heights rise to the right of the screen, and down it."""
        south, east = np.gradient(heights, self.step)
        return ((east, south), (-south, east), (-east, -south), (south, -east))[self.turns]

    def light(self, heights: Floats) -> Floats:
        """How much each point of the lattice faces the light, with 0 for level ground."""
        right, down = self.rise(heights)
        return -_LIGHT[0] * right - _LIGHT[1] * down

    def _lattice(self, positions: Floats) -> Floats:
        first = math.floor(positions[0] / self.step) - _LATTICE_MARGIN
        last = math.ceil(positions[-1] / self.step) + _LATTICE_MARGIN
        return np.arange(first, last + 1, dtype=np.float32) * self.step


def ramp(values: Floats, start: float, end: float) -> Floats:
    """0 where the values are at `start` and 1 at `end`, with a smooth change between."""
    share = ((values - start) * (1 / (end - start))).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _sampled(values: Floats, columns: Floats, rows: Floats) -> Floats:
    """The values at fractional rows and columns. They repeat beyond their last."""
    for axis, places in ((1, columns), (0, rows)):
        whole = np.floor(places)
        share, index = places - whole, whole.astype(np.intp) % values.shape[axis]
        before, after = values.take(index, axis), values.take(index + 1, axis, mode="wrap")
        after -= before
        after *= share if axis else share[:, None]
        values = np.add(before, after, out=before)
    return values


def _blurred(values: Floats, passes: int) -> Floats:
    for axis in (0, 1) * passes:
        values = (values + np.roll(values, 1, axis) + np.roll(values, -1, axis)) / 3
    return values


@cache
def _texture(rough: bool) -> Floats:
    total = np.zeros((_TEXTURE_SIZE, _TEXTURE_SIZE), np.float32)
    for zoom, weight in ((1, 0.3), (2, 0.55), (4, 1)) if rough else ((1, 1),):
        size, places = _TEXTURE_SIZE // zoom, np.arange(_TEXTURE_SIZE, dtype=np.float32) / zoom
        spots = _blurred(uniform((size, size), zoom).astype(np.float32), 3)
        total += _sampled((spots - spots.mean()) / spots.std(), places, places) * weight
    return np.asarray(total / total.std())
