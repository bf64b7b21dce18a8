"""The ground of a table as a camera sees it, repainted only when something about it changes."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pygame import Rect, Surface
from pygame.typing import RectLike

from skirmish.geometry.map import Area, Map, square_at
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import terrain
from skirmish.ui.board import tints
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.labels import Labels
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint
from skirmish.ui.board.zoom_preview import ZoomPreview
from skirmish.ui.toolkit.ui import Ui

_FRAME = 7
_EASY_TO_HIT = 8  # units: a smaller base can be picked up from this far


class TableView:
    """`effects` says what an area does, for its label."""

    def __init__(
        self, table: Map, ground: str, effects: Callable[[Area], Sequence[str]] = lambda area: ()
    ) -> None:
        self.ground, self.effects = ground, effects
        self.camera = Camera(table.width, table.height)
        self.unit = 1.0  # in pixels
        self._picture = Surface((0, 0))
        self._beneath: tuple[Surface, Rect] | None = None  # the bare ground under the washes
        self._washes: tuple[Tint, ...] = ()
        self._painted_for: object = None
        self.show(table)

    def show(self, table: Map) -> None:
        """Take up another map, or a changed one."""
        self.map = table
        self.camera.size.update(table.width, table.height)
        self.labels = Labels(table, lambda area: self.effects(area))
        self._painted_for = None
        self._stand_in = ZoomPreview()

    def place(self, ui: Ui, rect: RectLike) -> None:
        """Say where on the screen the table lies, in units."""
        self.unit = ui.scale
        self.camera.set_viewport(ui.px(rect), round(_FRAME * ui.scale))

    def draw(self, ui: Ui, wanted: Sequence[Tint] = ()) -> Pen:
        """Paint the ground, and return a pen to draw on it with."""
        camera, viewport = self.camera, self.camera.viewport
        view = (camera.scale, camera.offset, viewport.copy(), ui.scale)
        moved = view != self._painted_for
        if not (moved and self._stand_in.draw(ui.surface, camera)):
            if moved:
                self._painted_for = view
                self._paint(ui)
            if moved or tuple(wanted) != self._washes:
                self._tint(wanted, ui.scale)
                self._stand_in.keep(self._picture, camera)
            ui.surface.blit(self._picture, viewport)
            self.labels.draw(ui, camera)
        return Pen(ui, camera, self.map.grid)

    def update(self, seconds: float) -> float | None:
        """As a screen's `update`. Calling it lets a quick zoom skip repainting the ground."""
        return self._stand_in.update(seconds, self.camera)

    def _tint(self, wanted: Sequence[Tint], unit: float) -> None:
        self._washes = tuple(wanted)
        picture, width = self._picture, max(1, unit)
        if self._beneath:
            picture.blit(*self._beneath)
            self._beneath = None
        if box := tints.extent(picture, self.camera, wanted, width):
            self._beneath = picture.subsurface(box).copy(), box
        for wash in wanted:
            tints.paint(picture, self.camera, wash, width)

    def figure_at(self, figures: Iterable[Figure[Any]], at: Point) -> Figure[Any] | None:
        """The figure under a point, or the nearest if the point only just misses."""
        if self.map.grid:
            square = square_at(at)
            return next((each for each in figures if square_at(each.at) == square), None)
        least = _EASY_TO_HIT * self.unit / self.camera.scale
        near = [each for each in figures if math.dist(at, each.at) <= max(each.radius, least)]
        return min(near, key=lambda each: math.dist(at, each.at) - each.radius, default=None)

    def explain(self, pen: Pen, at: Point) -> None:
        """Say what a square's terrain does, since its label has little room."""
        square = square_at(at)
        if labels := [self.labels.words(area) for area in self.map.areas if square in area.squares]:
            pen.tag((square[0] + 0.5, square[1]), "; ".join(labels), size=11)

    def _paint(self, ui: Ui) -> None:
        camera = self.camera
        self._stand_in.make_room()
        self._beneath = None
        if self._picture.size != camera.viewport.size:
            # Not the window's format: a Mac's has alpha, and the ground's layers would clear it.
            self._picture = Surface(camera.viewport.size, depth=32)
        size, under = (self.map.width, self.map.height), self.map.underlay
        terrain.paint_table(
            self._picture,
            size,
            self.map.areas,
            self.ground,
            camera.scale,
            camera.corner,
            camera.margin,
            under,
        )
