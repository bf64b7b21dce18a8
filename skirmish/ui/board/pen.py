"""Drawing on the table. Positions are in inches, and the widths of lines in interface units."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from pygame import Rect, Vector2

from skirmish.geometry.points import Point, ahead, bearing
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes
from skirmish.ui.art.figures import bases
from skirmish.ui.art.palette import BACKGROUND, GOLD, INK, TEXT, Color
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.figures.display import Display
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.look import Look
from skirmish.ui.toolkit.ui import Ui

_MAX_TAG_WIDTH = 420
_HEAD = 0.4  # how far a miniature rises above its base's edge, in bases
_UP = (0, -1)
_AROUND = (_UP, (0, 1), (1, 0), (-1, 0))


class Pen:
    def __init__(self, ui: Ui, camera: Camera, grid: bool, painter: FigurePainter) -> None:
        """A pen is for one frame. `painter` draws its figures, and lasts from frame to frame."""
        self.ui, self.surface, self.camera, self.grid = ui, ui.surface, camera, grid
        self._painter = painter
        self._display = Display(
            camera.view,
            camera.viewport.copy(),
            ui.scale,
            grid,
            ui.flat_tokens,
            painter.height_factor,
        )
        self.standing: list[tuple[Point, float]] = []  # the center and radius of each base drawn
        self.drawn: dict[str, Figure[Any]] = {}  # each standing figure as it was last drawn
        self._captions: list[Rect] = []
        painter.begin(ui, self._display)

    def size(self, figure: Figure[Any]) -> float:
        """How many pixels across a figure's base is."""
        return self._display.size(figure)

    def figures(
        self,
        figures: Iterable[Figure[Any]],
        looks: Mapping[str, Look] | None = None,
        uncover: Collection[Figure[Any]] = (),
    ) -> None:
        """Draw figures on their bases from back to front. `looks` are by figure id.

        Miniatures that stand in front of the figures to `uncover` are drawn faintly.
        """
        figures, looks = list(figures), looks or {}
        self._painter.draw(figures, looks, uncover)
        fallen = {name for name, look in looks.items() if look.pose == "fallen"}
        standing = {each.id: each for each in figures if each.id not in fallen}
        self.standing += [(each.at, each.radius) for each in standing.values()]
        self.drawn |= standing

    def figures_alike(self, figures: Collection[Figure[Any]], look: Look) -> None:
        """Draw figures that all have the same look."""
        self.figures(figures, {each.id: look for each in figures})

    def halo(self, figure: Figure[Any], color: Color = GOLD) -> None:
        """Draw a ring round a figure's base."""
        self._painter.draw_round_base(figure, partial(bases.halo, color=color))

    def glow(self, figure: Figure[Any]) -> None:
        """Draw a soft light under a figure that can still act."""
        self._painter.draw_round_base(figure, bases.glow)

    def link(self, one: Figure[Any], other: Figure[Any], color: Color) -> None:
        """Draw a line between two bases, from rim to rim."""
        direction = bearing(one.at, other.at)
        ends = (
            ahead(one.at, direction, one.radius * 0.8),
            ahead(other.at, direction, -other.radius * 0.8),
        )
        self.line(ends, color, 2)

    def line(self, path: Sequence[Point], color: Color, width: float = 2, dash: float = 0) -> None:
        pixels = [self.camera.pixel(at) for at in path]
        unit = self.ui.scale
        shapes.polyline(self.surface, color, pixels, width * unit, dash * unit)

    def arrow(self, start: Point, end: Point, color: Color, width: float = 2.5) -> None:
        ends = self.camera.pixel(start), self.camera.pixel(end)
        shapes.arrow(self.surface, INK, *ends, (width + 1.5) * self.ui.scale)
        shapes.arrow(self.surface, color, *ends, width * self.ui.scale)

    def aim(
        self, figure: Figure[Any], target: Figure[Any], color: Color, weight: float = 1
    ) -> None:
        """Draw an arrow from rim to rim. Between bases that touch, only its head shows."""
        direction, scale = bearing(figure.at, target.at), self.camera.scale
        start = self.size(figure) / 2 / scale
        end = math.dist(figure.at, target.at) - self.size(target) / 2 / scale
        weight *= min(4, max(2, scale / self.ui.scale / 14))
        extra = max(0, 7 * weight * self.ui.scale / scale - (end - start)) / 2
        # Each arrow is moved to its right, or those of two figures that aim at each other overlap.
        origin = ahead(figure.at, direction + math.pi / 2, 2 * weight * self.ui.scale / scale)
        self.arrow(
            ahead(origin, direction, start - extra),
            ahead(origin, direction, end + extra),
            color,
            weight,
        )

    def disc(self, at: Point, radius: float, color: Color, alpha: int = 70) -> None:
        """Draw a translucent circle with an outline."""
        center, pixels = self.camera.pixel(at), radius * self.camera.scale
        shapes.disc(self.surface, color, center, pixels, alpha)
        shapes.ring(self.surface, color, center, pixels, 1.5 * self.ui.scale, min(255, alpha * 4))

    def dot(self, at: Point, color: Color, radius: float = 4) -> None:
        center, pixels = self.camera.pixel(at), radius * self.ui.scale
        shapes.disc(self.surface, INK, center, pixels + self.ui.scale)
        shapes.disc(self.surface, color, center, pixels)

    def box(self, one: Point, other: Point, color: Color) -> None:
        self.polygon([one, (one[0], other[1]), other, (other[0], one[1])], color)

    def polygon(self, corners: Sequence[Point], color: Color, alpha: int = 36) -> None:
        """Draw a translucent polygon with an outline."""
        shapes.polygon(self.surface, color, [self.camera.pixel(at) for at in corners], alpha)
        self.line([*corners, corners[0]], color, 1.5)

    def tag(
        self, at: Point, text: str, color: Color = TEXT, lift: float = 0, size: int = 12
    ) -> Rect:
        """Draw text on a dark background, `lift` pixels above a point. Returns its pixels."""
        pill = self.tag_box(text, size)
        pill.center = Vector2(self.camera.pixel(at)) - (0, lift)
        if pill.inflate(4, 4).colliderect(self.camera.viewport):
            pill.clamp_ip(self.camera.viewport)
            shapes.panel(self.surface, pill, BACKGROUND, None, pill.height)
            self.ui.text(self.ui.units(pill).inflate(-size, 0), text, size, color, "bold", "center")
        return pill

    def caption(
        self,
        figure: Figure[Any],
        text: str,
        avoid: Iterable[Point] = (),
        color: Color = TEXT,
        size: int = 12,
    ) -> None:
        """Draw a tag beside a figure, clear of other captions and of most points to `avoid`."""
        unit, center = self.ui.scale, Vector2(self.camera.pixel(figure.at))
        pill = self.tag_box(text, size)
        out = Vector2(pill.size) / 2 + Vector2(self.size(figure) / 2 + 7 * unit)
        head = center - (0, _HEAD * self.size(figure) * (not (self.grid or self.ui.flat_tokens)))
        spots = [Rect(self.camera.pixel(at), (1, 1)) for at in (*avoid, *[figure.at] * 9)]
        places = (
            pill.move_to(
                center=(head if direction == _UP else center)
                + (out + Vector2(gap * unit)).elementwise() * Vector2(direction)
            ).clamp(self.camera.viewport)
            for gap in (0, 20, 44)
            for direction in _AROUND
        )
        margin = min(self.camera.scale, 40 * unit)

        def hidden(place: Rect) -> tuple[int, int]:
            near = place.inflate(margin, margin)
            return len(place.collidelistall(self._captions)), len(near.collidelistall(spots))

        if self.camera.viewport.collidepoint(center):
            at = self.camera.point(min(places, key=hidden).center)
            self._captions.append(self.tag(at, text, color, size=size))

    def tag_box(self, text: str, size: int) -> Rect:
        """The pixels that a tag takes, at the window's corner."""
        width = min(_MAX_TAG_WIDTH, self.ui.width_of(text, size, "bold")) + size * 1.2
        return self.ui.px((0, 0, width, size * 1.65))
