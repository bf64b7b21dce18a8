"""Trees, boulders and the like, scattered so that each keeps its place at any zoom."""

import math
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from skirmish.ui.art import svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.noise import uniform
from skirmish.ui.art.view import Bounds, View

Spots = NDArray[np.float64]  # rows of x, y, size and which sprite

_PERIOD = 61
_RANDOM = uniform(_PERIOD * _PERIOD * 4, 3).reshape(_PERIOD, _PERIOD, 4)
_SIZES = np.array([0.5, 0.78, 1.0])
_RADIUS = 0.38  # a sprite's radius without its shadow, as a share of its size
_MAX_SOURCE_SIZE = 512


class Scatter(NamedTuple):
    """Sprites from `sprites/scenery` on a loose lattice. Lengths are in inches."""

    sprites: tuple[str, ...]
    spacing: float
    size: float
    disorder: float = 0.6  # 0 keeps them in rows and columns
    margin: float = 0  # a band inside an area's outline that stays clear

    def scaled(self, detail: float) -> "Scatter":
        """This scatter with all its lengths multiplied by `detail`."""
        return self._replace(
            spacing=self.spacing * detail, size=self.size * detail, margin=self.margin * detail
        )

    def spots(self, part: Bounds, origin: tuple[float, float] = (0, 0)) -> Spots:
        """The lattice's spots in and just round `part`, from the top down."""
        first = np.floor((np.array(part[:2]) - origin) / self.spacing).astype(int)
        last = np.ceil((np.array(part[2:]) - origin) / self.spacing).astype(int)
        rows, columns = np.mgrid[first[1] : last[1], first[0] - 1 : last[0]].reshape(2, -1)
        seed = round(7 * origin[0] + 13 * origin[1] + 31 * self.spacing)
        random = _RANDOM[(rows + seed) % _PERIOD, columns % _PERIOD]
        stagger = rows % 2 / 2 if self.disorder else 0
        places = np.column_stack([columns + stagger, rows]) + 0.5
        places += (random[:, :2] - 0.5) * self.disorder
        sizes = _SIZES[np.where(random[:, 2] < 0.6 * self.disorder, 1, 2)] * self.size
        which = np.floor(random[:, 3] * len(self.sprites))
        return np.column_stack([places * self.spacing + origin, sizes, which])

    def spots_in(self, shape: BaseGeometry, part: Bounds) -> Spots:
        """The spots inside a shape. Those by its edge shrink, so that the outline stays plain."""
        spots = self.spots(part, shape.bounds[:2])
        spots = spots[shapely.contains_xy(shape, spots[:, 0], spots[:, 1])]
        room = shapely.distance(shape.boundary, shapely.points(spots[:, :2])) - self.margin
        fits = np.searchsorted(_SIZES * self.size * _RADIUS, room) - 1
        spots[:, 2] = np.minimum(spots[:, 2], _SIZES[fits] * self.size)
        return np.asarray(spots[fits >= 0])

    def paint(self, surface: Surface, spots: Spots, view: View) -> None:
        """Blit the sprites whose spots show."""
        sizes = np.rint(spots[:, 2:3] * view.scale)
        corners = np.rint(spots[:, :2] * view.scale + view.offset - sizes / 2)
        box = surface.get_clip()
        shown = ((corners + sizes > box.topleft) & (corners < box.bottomright)).all(axis=1)
        rows = np.hstack([corners, sizes, spots[:, 3:]])[shown].astype(int).tolist()
        # Shrinking a drawing whose size is a power of two is quicker than drawing at every size.
        source_size = min(
            _MAX_SOURCE_SIZE, 2 ** round(math.log2(max(32, self.size * view.scale)) + 0.2)
        )
        kinds = sorted({(n, size) for _, _, size, n in rows})
        sprites = {(n, size): _sprite(self.sprites[n], source_size, size) for n, size in kinds}
        surface.fblits([(sprites[n, size], (x, y)) for x, y, size, n in rows])


@cached(megabytes=1)
def _sprite(name: str, source_size: int, size: int) -> Surface:
    return pygame.transform.smoothscale(_drawing(name, source_size), (size, size))


@cached(megabytes=4)
def _drawing(name: str, size: int) -> Surface:
    return svg.sprite(f"scenery/{name}", size)
