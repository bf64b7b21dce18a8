"""The ground of a table as a camera sees it, repainted only when something about it changes."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pygame import Rect, Surface, transform
from pygame.typing import RectLike

from skirmish.geometry.map import Area, Map, square_at
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import terrain
from skirmish.ui.board import tints
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.labels import Labels
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint
from skirmish.ui.board.zoom_preview import ZoomPreview
from skirmish.ui.toolkit.ui import Ui

_FRAME = 7
_MIN_HIT_RADIUS = 8  # units: a smaller base can be picked up from this far


class TableView:
    """A map, its camera and its labels. `effects` says what an area does, for its label."""

    def __init__(
        self,
        table_map: Map,
        ground: str,
        effects: Callable[[Area], Sequence[str]] = lambda area: (),
    ) -> None:
        self.ground, self.effects = ground, effects
        self.camera = Camera(table_map.width, table_map.height)
        self.painter = FigurePainter()  # replaced by a screen that has figures, for their colors
        self.unit = 1.0  # the pixels to an interface unit
        self._picture = Surface((0, 0))
        self._beneath: tuple[Surface, Rect] | None = None  # the bare ground under the tints
        self._tints: tuple[Tint, ...] = ()
        self._painted_for: object = None
        self.show(table_map)

    def show(self, table_map: Map) -> None:
        """Show another map, or a changed one."""
        self.map = table_map
        self.camera.size.update(table_map.width, table_map.height)
        self.labels = Labels(table_map, lambda area: self.effects(area))
        self._painted_for = None
        self._preview = ZoomPreview()

    def place(self, ui: Ui, rect: RectLike) -> None:
        """Set the rectangle of the screen, in units, in which the table is shown."""
        self.unit = ui.scale
        self.camera.set_viewport(ui.px(rect), round(_FRAME * ui.scale))

    def draw(self, ui: Ui, wanted: Sequence[Tint] = ()) -> Pen:
        """Paint the ground, and return a pen to draw on it with."""
        camera, viewport = self.camera, self.camera.viewport
        view = (camera.scale, camera.offset, viewport.copy(), ui.scale)
        moved = view != self._painted_for
        if not (moved and self._preview.draw(ui.surface, camera)):
            if moved:
                self._painted_for = view
                self._paint()
            if moved or tuple(wanted) != self._tints:
                self._tint(wanted, ui.scale)
                self._preview.keep(self._picture, camera)
            ui.surface.blit(self._picture, viewport)
            self.labels.draw(ui, camera)
        return Pen(ui, camera, self.map.grid, self.painter)

    def update(self, seconds: float) -> float | None:
        """Let time pass, as a screen's `update` does. A quick zoom then skips repainting."""
        return self._preview.update(seconds, self.camera)

    def _tint(self, wanted: Sequence[Tint], unit: float) -> None:
        self._tints = tuple(wanted)
        picture, width = self._picture, max(1, unit)
        if self._beneath:
            picture.blit(*self._beneath)
            self._beneath = None
        if box := tints.extent(picture, self.camera, wanted, width):
            self._beneath = picture.subsurface(box).copy(), box
        for tint in wanted:
            tints.paint(picture, self.camera, tint, width)

    def figure_at(self, figures: Iterable[Figure[Any]], at: Point) -> Figure[Any] | None:
        """The figure whose base is under a point, or the nearest if the point only just misses."""
        if self.map.grid:
            square = square_at(at)
            return next((each for each in figures if square_at(each.at) == square), None)
        least = _MIN_HIT_RADIUS * self.unit / self.camera.scale
        near = [each for each in figures if math.dist(at, each.at) <= max(each.radius, least)]
        return min(near, key=lambda each: math.dist(at, each.at) - each.radius, default=None)

    def explain(self, pen: Pen, at: Point) -> None:
        """Draw a tag that says what a square's terrain does, since its label has little room."""
        square = square_at(at)
        if labels := [self.labels.words(area) for area in self.map.areas if square in area.squares]:
            pen.tag((square[0] + 0.5, square[1]), "; ".join(labels), size=11)

    def _paint(self) -> None:
        camera = self.camera
        self._preview.release()
        self._beneath = None
        if self._picture.size != camera.viewport.size:
            # Not the window's format: a Mac's has alpha, and the ground's layers would clear it.
            self._picture = Surface(camera.viewport.size, depth=32)
        paint_ground(self._picture, self.map, self.ground, camera)


def paint_ground(surface: Surface, table_map: Map, ground: str, camera: Camera) -> None:
    """Paint what a camera sees of a map, on a surface that is the size of its viewport."""
    size, areas, underlay = (table_map.width, table_map.height), table_map.areas, table_map.underlay
    left, top, _, _ = camera.view.inches(camera.viewport)
    corner = round(-left * camera.scale), round(-top * camera.scale)
    flat = transform.rotate(surface, 90 * camera.turns) if camera.turns else surface
    terrain.paint_table(flat, size, areas, ground, camera.scale, corner, camera.margin, underlay)
    if camera.turns:
        surface.blit(transform.rotate(flat, -90 * camera.turns))
