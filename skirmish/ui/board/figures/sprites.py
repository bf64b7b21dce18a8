"""One figure's pictures, and where on the screen each of them goes."""

from typing import Any

from pygame import Surface

from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.figures import filters, miniatures
from skirmish.ui.art.figures.filters import Blit
from skirmish.ui.art.figures.rims import Rim
from skirmish.ui.board.figures.badge_layout import badge_blits, front_blit
from skirmish.ui.board.figures.display import Display
from skirmish.ui.board.figures.layers import Layers
from skirmish.ui.board.figures.neighbors import Surroundings
from skirmish.ui.board.look import Look


class FigureSprites:
    """A figure's `Layers` in its place on the screen, with its badges."""

    def __init__(
        self,
        figure: Figure[Any],
        look: Look,
        around: Surroundings,
        layers: Layers,
        rim: Rim,
        display: Display,
    ) -> None:
        self.figure, self.look, self.around, self.layers = figure, look, around, layers
        x, y = display.center(figure)

        def shaded(picture: Surface) -> Surface:
            return filters.dimmed(picture) if look.dimmed else picture

        def moved(blit: Blit) -> Blit:
            picture, (left, top) = blit
            return shaded(picture), (left + x, top + y)

        self.below, self.above = list(map(moved, layers.below)), list(map(moved, layers.above))
        self.miniature = moved(layers.miniature) if layers.miniature else None
        self.body = layers.body.move(x, y)
        if look.pose == "fallen":
            return
        if display.flat or display.grid:  # any other miniature shows its facing by itself
            facing = around.facing if look.facing is None else look.facing
            if front := front_blit(figure, facing, display):
                self.above.append((shaded(filters.faded(front[0], look.opacity)), front[1]))
        if look.opacity == 1:
            self.above += [(shaded(it), at) for it, at in badge_blits(figure, around, rim, display)]

    def covers(self, pixel: Point) -> bool:
        """Whether the miniature itself, and not its shadow, is at a pixel."""
        if not (self.miniature and self.body.collidepoint(pixel)):
            return False
        picture, (left, top) = self.miniature
        spot = (int(pixel[0] - left), int(pixel[1] - top))
        return picture.get_rect().collidepoint(spot) and picture.get_at(spot).a >= miniatures.SOLID
