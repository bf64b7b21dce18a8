"""Drawing on the table. Places are in inches, and the widths of lines in interface units."""

import math
from collections.abc import Sequence
from typing import Any

from pygame import SRCALPHA, Rect, Surface, Vector2

from skirmish.engine.state import ROUTING, Figure
from skirmish.table.geometry import Point, ahead, bearing
from skirmish.ui.art import fonts, shapes, tokens
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import BACKGROUND, GOLD, INK, TEXT, Color
from skirmish.ui.table.camera import Camera
from skirmish.ui.widgets.ui import Ui

_BLOCK = 0.78  # of its square
_LIGHT = (255, 232, 150)
_FACING_SHOWS = 30  # units across


class Pen:
    def __init__(self, ui: Ui, camera: Camera, grid: bool) -> None:
        self.ui, self.surface, self.camera, self.grid = ui, ui.surface, camera, grid

    def size(self, figure: Figure[Any]) -> float:
        """How many pixels across a figure's token is."""
        return (_BLOCK if self.grid else 2 * figure.radius) * self.camera.scale

    def token(self, figure: Figure[Any], alpha: int = 255) -> None:
        # On a small round base the tick would hide the rim, so only a router keeps it.
        large = self.grid or self.size(figure) >= _FACING_SHOWS * self.ui.scale
        facing = figure.facing if large or ROUTING in figure.marks else None
        token = tokens.Token(
            figure.profile.sprite,
            figure.side,
            self.grid,
            figure.wounds,
            figure.max_wounds,
            facing,
            figure.marks,
        )
        tokens.draw(self.surface, token, self.camera.pixel(figure.at), self.size(figure), alpha)

    def halo(self, figure: Figure[Any], color: Color = GOLD) -> None:
        at = self.camera.pixel(figure.at)
        tokens.highlight(self.surface, at, self.size(figure), color, self.grid)

    def glow(self, figure: Figure[Any]) -> None:
        """A pool of light to draw under a figure that is waiting for its orders."""
        size = round(self.size(figure) + (10 if self.grid else 9) * self.ui.scale)
        shapes.centered(self.surface, _glow(size, self.grid), self.camera.pixel(figure.at))

    def link(self, one: Figure[Any], other: Figure[Any], color: Color) -> None:
        """A tie from rim to rim."""
        way = bearing(one.at, other.at)
        ends = ahead(one.at, way, one.radius * 0.8), ahead(other.at, way, -other.radius * 0.8)
        self.line(ends, color, 2)

    def line(self, path: Sequence[Point], color: Color, width: float = 2, dash: float = 0) -> None:
        pixels = [self.camera.pixel(at) for at in path]
        unit = self.ui.scale
        shapes.polyline(self.surface, color, pixels, width * unit, dash * unit)

    def arrow(self, start: Point, end: Point, color: Color, width: float = 2.5) -> None:
        ends = self.camera.pixel(start), self.camera.pixel(end)
        shapes.arrow(self.surface, INK, *ends, (width + 1.5) * self.ui.scale)
        shapes.arrow(self.surface, color, *ends, width * self.ui.scale)

    def aim(self, figure: Figure[Any], target: Figure[Any], color: Color) -> None:
        """An arrow from rim to rim. Between bases that touch it is a head on the join."""
        way, scale = bearing(figure.at, target.at), self.camera.scale
        start = self.size(figure) / 2 / scale
        end = math.dist(figure.at, target.at) - self.size(target) / 2 / scale
        lack = max(0, 11 * self.ui.scale / scale - (end - start)) / 2
        # Keeping to the right parts the arrows of two figures that aim at each other.
        origin = ahead(figure.at, way + math.pi / 2, 4 * self.ui.scale / scale)
        self.arrow(ahead(origin, way, start - lack), ahead(origin, way, end + lack), color, 2)

    def disc(self, at: Point, radius: float, color: Color, alpha: int = 70) -> None:
        """A tinted circle of ground with a firm edge."""
        center, pixels = self.camera.pixel(at), radius * self.camera.scale
        shapes.disc(self.surface, color, center, pixels, alpha)
        shapes.ring(self.surface, color, center, pixels, 1.5 * self.ui.scale, min(255, alpha * 4))

    def dot(self, at: Point, color: Color, radius: float = 4) -> None:
        center, pixels = self.camera.pixel(at), radius * self.ui.scale
        shapes.disc(self.surface, INK, center, pixels + self.ui.scale)
        shapes.disc(self.surface, color, center, pixels)

    def box(self, one: Point, other: Point, color: Color) -> None:
        corners = [one, (one[0], other[1]), other, (other[0], one[1])]
        shapes.polygon(self.surface, color, [self.camera.pixel(at) for at in corners], 36)
        self.line([*corners, one], color, 1.5)

    def tag(
        self, at: Point, words: str, color: Color = TEXT, lift: float = 0, size: int = 12
    ) -> Rect:
        """Words on a dark pill, `lift` pixels above a point but always in view."""
        unit = self.ui.scale
        font = fonts.Font(round(size * unit), "bold")
        label = fonts.text(fonts.shorten(words, font, 300 * unit), font, color)
        pill = label.get_rect().inflate(size * unit * 1.2, size * unit / 4)
        pill.center = Vector2(self.camera.pixel(at)) - (0, lift)
        if pill.colliderect(self.camera.viewport):
            pill.clamp_ip(self.camera.viewport)
        shapes.panel(self.surface, pill, BACKGROUND, None, pill.height)
        shapes.centered(self.surface, label, pill.center)
        self.ui.written.append(words)
        return pill

    def caption(
        self,
        figure: Figure[Any],
        words: str,
        color: Color = TEXT,
        size: int = 12,
        *,
        below: bool = False,
    ) -> Rect:
        """A tag over a figure's head, or under its feet."""
        lift = self.size(figure) / 2 + 17 * self.ui.scale
        return self.tag(figure.at, words, color, -lift if below else lift, size)


@cached(megabytes=2)
def _glow(size: int, square: bool) -> Surface:
    pool = Surface((size, size), SRCALPHA)
    shapes.panel(pool, pool.get_rect(), _LIGHT, None, size // 6 if square else size, 150)
    return pool
