"""A table as a camera sees it: its ground, its tints and the labels of its terrain."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from pygame import Rect, Surface
from pygame.typing import RectLike

from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.map import Area, Map, square_at
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.table.tile import Circle
from skirmish.ui.art.weather import paint_weather
from skirmish.ui.board import tints
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.ground import GROUND, Ground
from skirmish.ui.board.labels import Labels
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint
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
        tiles: Ground = GROUND,
    ) -> None:
        self.ground, self.effects, self._tiles = ground, effects, tiles
        self.camera = Camera(table_map.width, table_map.height)
        self.painter = FigurePainter()  # replaced by a screen that has figures, for their colors
        self.weather: tuple[str, ...] = ()  # the kinds that are painted over the ground
        self.unit = 1.0  # the pixels to an interface unit
        self._tinted: tuple[Surface, Rect] | None = None  # the tinted part of the last frame
        self._drawn: object = None  # all that the last frame's ground and tints depended on
        self._standing: list[Circle] = []  # the bases that the last frame drew
        self._previews: list[Area] = []
        self.show(table_map)

    def show(self, table_map: Map) -> None:
        """Show another map, or a changed one."""
        self.map = self._painted = table_map
        self.camera.size.update(table_map.width, table_map.height)
        self.labels = Labels(table_map, lambda area: self.effects(area))

    def place(self, ui: Ui, rect: RectLike) -> None:
        """Set the rectangle of the screen, in units, in which the table is shown."""
        self.unit = ui.scale
        self.camera.set_viewport(ui.px(rect), round(_FRAME * ui.scale))

    def draw(self, ui: Ui, wanted: Sequence[Tint] = ()) -> Pen:
        """Paint the ground, and return a pen to draw on it with. Call `finish` after that."""
        camera, clip = self.camera, ui.surface.get_clip()
        self._tiles.show(self._painted, self.ground, camera.turns)
        if not ui.defers_pictures:
            self._tiles.request(ui, camera, self._standing)
        ui.surface.set_clip(camera.viewport.clip(clip))
        self._tiles.draw(ui, camera)
        size = self.map.width, self.map.height
        paint_weather(ui.surface, camera.view, size, self.weather, self._lights, ui.scale)
        self._draw_tints(ui, wanted)
        ui.surface.set_clip(clip)
        return Pen(ui, camera, self.map.grid, self.painter)

    @property
    def _lights(self) -> tuple[Circle, ...]:
        """The bases that light the ground round them."""
        return tuple(self._standing) if "night" in self.weather else ()

    def preview(self, area: Area) -> None:
        """Show an area that is not on the map, for as long as every frame asks for it."""
        self._previews.append(area)

    def finish(self, pen: Pen) -> None:
        """Ask for the scenery that this frame needs: its previews, and gaps for its figures."""
        lights = self._lights
        self._standing, previews, self._previews = pen.standing, tuple(self._previews), []
        pen.ui.needs_redraw |= lights != self._lights
        if pen.ui.defers_pictures and previews != self._painted.areas[len(self.map.areas) :]:
            self._painted = replace(self.map, areas=self.map.areas + previews)
            self._tiles.show(self._painted, self.ground, self.camera.turns)
        pen.ui.needs_redraw |= self._tiles.request(pen.ui, self.camera, self._standing)

    def _draw_tints(self, ui: Ui, wanted: Sequence[Tint]) -> None:
        """Paint the tints. Once two frames in a row are alike, their picture is kept."""
        camera = self.camera
        ground = self._tiles.version, self.weather, self._lights
        drawn = (camera.view, camera.viewport.copy(), ui.scale, ground, tuple(wanted))
        if drawn == self._drawn and self._tinted:
            ui.surface.blit(*self._tinted)
            return
        box, self._tinted = tints.paint(ui.surface, camera, wanted, ui.scale), None
        if box and drawn == self._drawn:
            self._tinted = ui.surface.subsurface(box).convert(Surface((1, 1), depth=32)), box
        self._drawn = drawn

    def figure_at(self, figures: Iterable[Figure[Any]], at: Point) -> Figure[Any] | None:
        """The figure whose base is under a point, or the nearest if the point only just misses."""
        if self.map.grid:
            square = square_at(at)
            return next((each for each in figures if square_at(each.at) == square), None)
        least = _MIN_HIT_RADIUS * self.unit / self.camera.scale
        near = [each for each in figures if math.dist(at, each.at) <= each.base.radius + least]
        spot = Footprint(Base.round(0), at)
        gaps = [(spot.gap(each.footprint), each) for each in near]
        hits = [(gap, each) for gap, each in gaps if gap <= 0 or math.dist(at, each.at) <= least]
        return min(hits, key=lambda hit: hit[0])[1] if hits else None
