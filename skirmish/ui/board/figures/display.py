"""How a table's figures are shown in one frame, apart from anything about a single figure."""

import math
from typing import Any, NamedTuple

from pygame import Rect, Surface

from skirmish.geometry.bases import Base
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.figures import filters
from skirmish.ui.art.figures.bases import Outline
from skirmish.ui.art.figures.filters import Blit
from skirmish.ui.art.view import View

_BLOCK = Base(0.86, 0.86, "rectangle")  # a unit's base on a grid of 1" squares
_REACH = 3  # radii from its center within which all of a figure's pictures lie


class Display(NamedTuple):
    view: View
    viewport: Rect
    unit: float = 1  # pixels to an interface unit
    grid: bool = False
    flat: bool = False  # whether figures are flat tokens
    height_factor: float = 1  # what a height in inches is multiplied by, to be shown

    def base(self, figure: Figure[Any]) -> Base:
        """The base that a figure is drawn on."""
        return _BLOCK if self.grid else figure.base

    def size(self, figure: Figure[Any]) -> float:
        """How many pixels across a figure's base is: for an oblong, the mean of its two sides."""
        base = self.base(figure)
        return math.sqrt(base.length * base.width) * self.view.scale

    def shows(self, figure: Figure[Any]) -> bool:
        """Whether any part of a figure may be in view."""
        margin = 2 * _REACH * figure.radius * self.view.scale
        return self.viewport.inflate(margin, margin).collidepoint(self.view.pixel(figure.at))

    def center(self, figure: Figure[Any]) -> tuple[int, int]:
        """The pixel corner that is nearest to the center of a figure's base."""
        x, y = self.view.pixel(figure.at)
        return round(x), round(y)

    def degrees(self, figure: Figure[Any]) -> int:
        """How far a base's outline is turned on the screen."""
        if self.base(figure).is_round:
            return 0
        return round(math.degrees(self.view.angle(figure.facing))) % 180

    def centered(self, picture: Surface, outline: Outline, pixel: Point) -> Blit:
        """A picture that was drawn for an outline, at the view's scale and centered on a pixel."""
        middle, factor = (picture.width / 2, picture.height / 2), self.view.scale / outline.scale
        return filters.stretched(picture, middle, pixel, factor, self.viewport)
