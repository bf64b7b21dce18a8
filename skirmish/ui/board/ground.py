"""The picture of a table under its figures, painted in the background a tile at a time.

Until a tile is ready, an earlier picture is stretched in its place.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from pygame import Rect

from skirmish.geometry.area_edits import bounds_of
from skirmish.geometry.map import Map
from skirmish.ui.art.table.painter import TablePainter
from skirmish.ui.art.table.tile import SIZE, Circle, Corner, Tile, clearings, corners_in
from skirmish.ui.art.view import View
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.sheet import Sheet
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_OVERVIEW_PIXELS = 440  # along the table's longer side
_OVERVIEW_MARGIN = 30  # pixels of the surround
_ZOOM_PAUSE = 0.09  # seconds without a zoom, after which tiles are painted at the new scale
_EDIT_PAUSE = 0.4  # seconds without an edit, after which tiles far from it are painted again
_OVERHANG = 3  # inches of scenery outside an area that its props may cover
_MAX_TOGETHER = 40  # tiles that are replaced in one frame
_NO_PROPS = Map("", 0, 0)  # stands for the map of a picture that has only the ground


class Ground:
    def __init__(self) -> None:
        self.version = 0  # changes whenever the picture does
        self.forget()

    def forget(self) -> None:
        self._map, self._ground = Map("", 0, 0), ""
        self._reset(0)

    def drop_tiles(self) -> None:
        """Free all but the small picture of the whole table."""
        self._sheet: Sheet | None = None  # the last one that was painted
        self._next: Sheet | None = None  # one of another scale that is being painted

    def _reset(self, turns: int) -> None:
        scale = _OVERVIEW_PIXELS / max(self._map.width, self._map.height, 1)
        self._overview = Sheet(View(scale, (0, 0), turns))  # the whole table, small
        self.drop_tiles()

    def show(self, table_map: Map, ground: str, turns: int) -> None:
        """Choose what to paint. If only the terrain changes, the old tiles stay until replaced."""
        old = (_identity(self._map), self._ground, self._overview.view.turns)
        is_another = table_map.name != self._map.name and table_map.areas != self._map.areas
        if ground != self._ground or (table_map is not self._map and table_map != self._map):
            self._map, self._ground = table_map, ground
            self._painter = TablePainter(table_map, ground)
        if is_another or old != (_identity(table_map), ground, turns):
            self._reset(turns)

    def request(self, ui: Ui, camera: Camera, bases: Sequence[Circle]) -> bool:
        """Ask for the tiles that the camera lacks, or will once it has stopped gliding.

        Returns whether some were painted at once, as they are where the loop does not run.
        """
        version = self.version
        view = camera.view_of(camera.destination) if camera.gliding else camera.view
        sheet = self._sheet_for(view._replace(offset=(0, 0)))
        part = sheet.part_in(view, camera.viewport)
        if not camera.gliding:
            sheet.drop_outside(part)
            if self._sheet and sheet is self._next:
                self._sheet.drop_under(sheet, part)
        is_new_zoom = self._sheet and not (camera.gliding or sheet.tiles)
        pixels, finished = clearings(bases, sheet.view), True
        for corners, delay in self._to_paint(sheet, part, pixels):
            make = partial(_paint, self._painter, sheet.view, corners, pixels)
            keep, finished = partial(self._keep, sheet, self._map), False
            key = (sheet, self._painter, *corners)
            ui.request(Request(key, make, keep, _ZOOM_PAUSE if is_new_zoom else delay))
        if sheet is self._next and not camera.gliding and sheet.fills(view, camera.viewport):
            self._sheet, self._next = sheet, None
        if ui.defers_pictures:
            self._request_overview(ui, finished=finished)
        return version != self.version

    def _to_paint(
        self, sheet: Sheet, part: Rect, bases: Sequence[Rect]
    ) -> Iterator[tuple[list[Corner], float]]:
        """The groups of tiles that are missing or outdated, most urgent first, and their delays."""
        middle = (part.centerx - SIZE / 2, part.centery - SIZE / 2)
        changed, missing, stale = list[Corner](), list[Corner](), list[Corner]()
        changes: dict[int, list[Rect]] = {}  # by the id of the map that a tile was painted from
        for corner in sorted(corners_in(part), key=partial(math.dist, middle)):
            if corner not in sheet.tiles:
                missing.append(corner)
            elif not sheet.tiles[corner].suits(bases):
                changed.append(corner)
            elif (old := sheet.maps[corner]) is not self._map:
                if id(old) not in changes:
                    changes[id(old)] = self._changes_since(old, sheet.view)
                is_near = Rect(corner, (SIZE, SIZE)).collidelist(changes[id(old)]) >= 0
                (changed if is_near else stale).append(corner)
        # A tree that spans two tiles must change in both at once.
        for first in range(0, len(changed), _MAX_TOGETHER):
            yield changed[first : first + _MAX_TOGETHER], 0
        yield from (([corner], 0) for corner in missing)
        yield from (([corner], _EDIT_PAUSE) for corner in stale)

    def _changes_since(self, old: Map, view: View) -> list[Rect]:
        """The pixels near each area or picture that only one of two maps has."""
        before, after = ({id(area): area for area in each.areas} for each in (old, self._map))
        areas = before | after
        changed = [bounds_of(areas[key]) for key in before.keys() ^ after.keys()]
        if old.underlay != self._map.underlay:
            changed.append((0, 0, old.width, old.height))
        margin = 2 * _OVERHANG * view.scale / self._painter.style.inches
        return [view.pixels(bounds).inflate(margin, margin) for bounds in changed]

    def draw(self, ui: Ui, camera: Camera) -> None:
        """Draw the best picture that there is, within the surface's clip."""
        view, sheets = camera.view, list(filter(None, (self._overview, self._sheet, self._next)))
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
            earlier = (each for each in (self._sheet, self._next) if each and each.tiles)
            self._sheet = max(earlier, key=lambda each: len(each.tiles), default=None)
            self._next = Sheet(view)
        return self._next

    def _request_overview(self, ui: Ui, *, finished: bool) -> None:
        """Ask for the small picture: at first without props, which is quicker, and then with.

        After an edit it waits until the tiles are `finished`.
        """
        sheet, painter = self._overview, self._painter
        table = sheet.view.pixels((0, 0, self._map.width, self._map.height))
        rect = table.inflate(2 * _OVERVIEW_MARGIN, 2 * _OVERVIEW_MARGIN)
        painted_from = sheet.maps.get(rect.topleft)
        is_edit = painted_from not in (None, _NO_PROPS)
        if painted_from is self._map or (is_edit and not finished):
            return
        props = painted_from is not None

        def make() -> dict[Corner, Tile]:
            return {rect.topleft: Tile(painter.picture(sheet.view, rect, props=props), {})}

        keep = partial(self._keep, sheet, self._map if props else _NO_PROPS)
        # The bare ground comes before even the miniatures, and its props before the tiles.
        priority = 1 if props else 4
        ui.request(Request((sheet, painter, props), make, keep, _EDIT_PAUSE * is_edit, priority))

    def _keep(self, sheet: Sheet, table_map: Map, tiles: dict[Corner, Tile]) -> None:
        sheet.tiles |= tiles
        sheet.maps |= dict.fromkeys(tiles, table_map)
        self.version += 1


def _paint(
    painter: TablePainter, view: View, corners: Sequence[Corner], bases: Sequence[Rect]
) -> dict[Corner, Tile]:
    return {corner: painter.tile(view, Rect(corner, (SIZE, SIZE)), bases) for corner in corners}


def _identity(table_map: Map) -> tuple[object, ...]:
    """What tells one table from another, whatever terrain it has."""
    return table_map.width, table_map.height, table_map.grid, table_map.mat


# Battles and editors share one, to save memory. A battle that is opened again finds its tiles.
GROUND = Ground()
