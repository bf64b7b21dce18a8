"""The picture of a table under its figures, painted in the background a tile at a time.

Until a tile is ready, an earlier picture is stretched in its place.
"""

import math
import time
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from skirmish.geometry.area_edits import bounds_of
from skirmish.geometry.map import Map
from skirmish.ui.art.table.painter import TablePainter, painter_of
from skirmish.ui.art.table.tile import SIZE, Circle, Corner, Tile, cores, corners_in
from skirmish.ui.art.view import View
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.sheet import Sheet
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_OVERVIEW_PIXELS = 440  # along the table's longer side
_OVERVIEW_MARGIN = 30  # pixels of the surround
_ZOOM_PAUSE = 0.09  # seconds without a zoom, after which tiles are painted at the new scale
_FIRST_WAIT = 1.2  # seconds for which a new table's tiles are held back, to appear all at once
_OVERHANG = 3  # inches of scenery outside an area that its props may cover
_MAX_TOGETHER = 16  # tiles that are replaced in one frame


class Ground:
    def __init__(self) -> None:
        self.version = 0  # changes whenever the picture does
        self.forget()

    def forget(self) -> None:
        self._map, self._ground = Map("", 0, 0), ""
        self._reset(0)

    def _reset(self, turns: int) -> None:
        scale = _OVERVIEW_PIXELS / max(self._map.width, self._map.height, 1)
        self._overview = Sheet(View(scale, (0, 0), turns))  # the whole table, small
        self._sheet: Sheet | None = None  # the last one that was finished
        self._next: Sheet | None = None  # one of another scale that is being painted
        self._changes: list[Rect] = []  # where the map last changed, in the sheet's pixels
        self._opened = time.perf_counter()

    def show(self, table_map: Map, ground: str, turns: int) -> None:
        """Choose what to paint. If only the terrain changes, the old tiles stay until replaced."""
        old, old_ground = self._map, self._ground
        if table_map is not old and table_map != old:
            self._map = table_map
        self._ground = ground
        if (_outline(old), old_ground, self._overview.view.turns) != (
            _outline(table_map),
            ground,
            turns,
        ):
            self._reset(turns)
        elif self._sheet and self._map is not old:
            view, changed = self._sheet.view, set(old.areas) ^ set(table_map.areas)
            margin = 2 * _OVERHANG * view.scale / self._painter.style.inches
            self._changes = [view.pixels(bounds_of(it)).inflate(margin, margin) for it in changed]
        if self._map is not old or ground != old_ground:
            self._painter: TablePainter = painter_of(self._map, ground)

    def request(self, ui: Ui, camera: Camera, bases: Sequence[Circle]) -> None:
        """Ask for the tiles that the camera lacks, or will once it has stopped gliding."""
        view = camera.view_of(camera.destination) if camera.gliding else camera.view
        sheet = self._sheet_for(view._replace(offset=(0, 0)))
        part = sheet.part_in(view, camera.viewport)
        if not camera.gliding:
            sheet.drop_outside(part)
        if ui.defers_pictures and not self._overview.tiles:
            self._request_overview(ui, props=False)
        pixels = cores(bases, sheet.view)
        middle = (part.centerx - SIZE / 2, part.centery - SIZE / 2)
        wanted = sorted(corners_in(part), key=lambda corner: math.dist(corner, middle))
        missing = [corner for corner in wanted if corner not in sheet.tiles]
        stale = [corner for corner in wanted if sheet.maps.get(corner, self._map) is not self._map]
        # A tree that spans two tiles must change in both at once.
        together = [
            corner
            for corner in wanted
            if (corner in stale and Rect(corner, (SIZE, SIZE)).collidelist(self._changes) >= 0)
            or (corner in sheet.tiles and not sheet.tiles[corner].suits(pixels))
        ][: _MAX_TOGETHER if ui.defers_pictures else None]
        groups = [[corner] for corner in (*missing, *stale) if corner not in together]
        zooming = sheet is self._next and self._sheet and not (camera.gliding or sheet.tiles)
        for corners in [together, *groups] if together else groups:
            make = partial(_paint, self._painter, sheet.view, corners, pixels)
            keep = partial(self._keep, sheet, self._map)
            ui.request(Request((sheet, *corners), make, keep, _ZOOM_PAUSE if zooming else 0))
        if sheet is self._next and sheet.fills(view, camera.viewport) and not camera.gliding:
            self._sheet, self._next = sheet, None
        painted_from = next(iter(self._overview.maps.values()), None)
        if ui.defers_pictures and not groups and painted_from is not self._map:
            self._request_overview(ui, props=True)

    def draw(self, ui: Ui, camera: Camera) -> None:
        """Draw the best picture that there is, within the surface's clip."""
        view, sheets = camera.view, [self._overview]
        if self._sheet:
            sheets.append(self._sheet)
        if self._next and (self._sheet or time.perf_counter() > self._opened + _FIRST_WAIT):
            sheets.append(self._next)
        sheets.sort(key=lambda each: (each.view.scale == view.scale, each.view.scale))
        full = [n for n, each in enumerate(sheets) if each.fills(view, camera.viewport)]
        if not full:
            colors = self._painter.style.colors
            ui.surface.fill(colors["surround"])
            if not self._overview.tiles:
                table = view.pixels((0, 0, self._map.width, self._map.height))
                ui.surface.fill(colors["dark"], table.clip(camera.viewport))
        for sheet in sheets[max(full, default=0) :]:
            sheet.draw(ui.surface, view)

    def _sheet_for(self, view: View) -> Sheet:
        if self._sheet and self._sheet.view == view:
            self._next = None
            return self._sheet
        if not (self._next and self._next.view == view):
            self._next = Sheet(view)
        return self._next

    def _request_overview(self, ui: Ui, *, props: bool) -> None:
        sheet, painter = self._overview, self._painter
        table = sheet.view.pixels((0, 0, self._map.width, self._map.height))
        rect = table.inflate(2 * _OVERVIEW_MARGIN, 2 * _OVERVIEW_MARGIN)

        def make() -> dict[Corner, Tile]:
            return {rect.topleft: Tile(painter.picture(sheet.view, rect, props=props), {})}

        # Without its props it counts as the picture of another map, and so is painted again.
        keep = partial(self._keep, sheet, self._map if props else Map(""))
        ui.request(Request((sheet, props), make, keep, 0.5 if props else 0))

    def _keep(self, sheet: Sheet, table_map: Map, tiles: dict[Corner, Tile]) -> None:
        sheet.tiles |= tiles
        sheet.maps |= dict.fromkeys(tiles, table_map)
        self.version += 1


def _paint(
    painter: TablePainter, view: View, corners: Sequence[Corner], bases: Sequence[Rect]
) -> dict[Corner, Tile]:
    return {corner: painter.tile(view, Rect(corner, (SIZE, SIZE)), bases) for corner in corners}


def _outline(table_map: Map) -> tuple[object, ...]:
    """What tells one table from another, whatever terrain it has."""
    return table_map.width, table_map.height, table_map.grid, table_map.mat, table_map.name


# Only one table is on the screen at a time, and a battle that is opened again finds its tiles.
GROUND = Ground()
