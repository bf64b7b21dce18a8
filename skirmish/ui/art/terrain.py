"""Painting the part of a table that is in view. No picture of the whole table is kept."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.map import Area, Underlay
from skirmish.ui.art import ground as bare
from skirmish.ui.art import shapes
from skirmish.ui.art.bridges import paint_bridges
from skirmish.ui.art.landforms import inset, landform
from skirmish.ui.art.palette import BACKGROUND, INK, WHITE, Color, mix
from skirmish.ui.art.scatter import Spots
from skirmish.ui.art.underlay import paint_underlay
from skirmish.ui.art.view import Bounds, View, overlap

Outline = NDArray[np.float64]

# In pixels to an inch of scenery: below these, relief and litter are too small to see.
_RELIEF_SCALE, _LITTER_SCALE = 10, 12
_MAX_CACHED_AREA = 600  # square inches of scenery; a larger area places its sprites for each view
_OVERHANG = 2  # inches of scenery by which a sprite's spot may lie outside a view that shows it


def paint_table(
    surface: Surface,
    size: tuple[float, float],
    areas: Sequence[Area],
    ground: str,
    scale: float,
    offset: tuple[float, float],
    frame: int = 10,
    underlay: Underlay | None = None,
) -> None:
    """Fill the surface's clip with a table of `size` inches, at `scale` pixels to the inch.

    The table's corner (0, 0) is at pixel `offset`, y runs down, and the wooden frame takes
    `frame` pixels all round. An unknown ground is a meadow.
    """
    view = View(scale, (offset[0], offset[1]))
    clip, table = surface.get_clip(), view.pixels((0, 0, *size))
    if not table.contains(clip):
        surface.fill(BACKGROUND)
        bare.paint_frame(surface, table, frame)
    if shown := table.clip(clip):
        surface.set_clip(shown)
        try:
            name = ground if ground in bare.GROUNDS else "meadow"
            _paint_land(surface, areas, name, view, underlay)
            if not underlay:
                paint_bridges(surface, areas, view)
        finally:
            surface.set_clip(clip)


def paint_area(surface: Surface, area: Area, ground: str, view: View, *, scenery: bool) -> None:
    """Paint one area over whatever is there, as an editor does while it is being dragged."""
    painter = _edited_painter(area, ground)
    if not painter.outlines:
        return
    if scenery:
        painter.paint_floor(surface, view)
        painter.paint_sprites(surface, view, view.inches(surface.get_clip()))
        painter.paint_outline(surface, view)
    else:
        painter.paint_tint(surface, view)


def _paint_land(
    surface: Surface, areas: Sequence[Area], name: str, view: View, underlay: Underlay | None
) -> None:
    ground = bare.GROUNDS[name]
    seen = view.inches(surface.get_clip())
    # Hills go first, since a wood or a ruin may stand on one.
    painters = [
        _painter(area, name) for area in sorted(areas, key=lambda area: area.kind != "hill")
    ]
    painters = [
        painter
        for painter in painters
        if painter.outlines and overlap(painter.bounds, seen, ground.detail)
    ]
    bare.paint_cloth(surface, ground, view)
    if view.scale * ground.detail >= _LITTER_SCALE:
        litter = ground.litter.scaled(ground.detail)
        around = view.inches(surface.get_clip().inflate([2 * litter.size * view.scale] * 2))
        litter.paint(surface, litter.spots(around), view)
    if underlay:
        paint_underlay(surface, underlay, view)
    if underlay and not underlay.scenery:
        for painter in painters:
            painter.paint_tint(surface, view)
        painters = []
    for painter in painters:
        painter.paint_floor(surface, view)
    if not underlay:
        bare.paint_grain(surface, view)
    for painter in painters:
        painter.paint_sprites(surface, view, seen)
    for painter in painters:
        painter.paint_outline(surface, view)
    if ground.grid:
        bare.paint_grid(surface, view)


class _AreaPainter:
    """Paints one area on one ground, and keeps the shapes that are the same at every zoom."""

    def __init__(self, area: Area, ground: bare.Ground) -> None:
        self.shape = _shape(area)
        self.bounds: Bounds = self.shape.bounds
        self.landform = landform(area.kind, ground.alien)
        self.detail = ground.detail
        self.scatters = [scatter.scaled(self.detail) for scatter in self.landform.scatters]
        rings = shapely.get_rings(shapely.get_parts(self.shape))
        self.outlines = [shapely.get_coordinates(ring) for ring in rings]

    @cached_property
    def _flat(self) -> list[tuple[Outline, Color]]:
        return [(piece, self.landform.floor) for piece in _pieces(self.shape)]

    @cached_property
    def _relief(self) -> list[tuple[Outline, Color]]:
        floor = inset(self.shape, 0.06 * self.detail)
        layers = [(self.shape, self.landform.edge), (floor, self.landform.floor)]
        if not floor.is_empty:
            layers += self.landform.relief(floor, self.landform, self.detail)
        return [(piece, color) for shape, color in layers for piece in _pieces(shape)]

    @cached_property
    def _spots(self) -> list[Spots] | None:
        left, top, right, bottom = self.bounds
        if (right - left) * (bottom - top) > _MAX_CACHED_AREA * self.detail**2:
            return None
        return [scatter.spots_in(self.shape, self.bounds) for scatter in self.scatters]

    def paint_floor(self, surface: Surface, view: View) -> None:
        close = view.scale * self.detail >= _RELIEF_SCALE
        for piece, color in self._relief if close else self._flat:
            points = piece * view.scale + view.offset
            pygame.draw.polygon(surface, color, np.rint(points).tolist())
            pygame.draw.aalines(surface, color, False, points.tolist())

    def paint_tint(self, surface: Surface, view: View) -> None:
        """Paint the area as a faint tint, over a player's picture that shows the terrain itself."""
        for piece, color in self._flat:
            shapes.polygon(surface, color, (piece * view.scale + view.offset).tolist(), 70)
        for outline in self.outlines:
            points = outline * view.scale + view.offset
            pygame.draw.aalines(surface, INK, False, (points + 1).tolist())
            pygame.draw.aalines(
                surface, mix(self.landform.floor, WHITE, 0.7), False, points.tolist()
            )

    def paint_sprites(self, surface: Surface, view: View, seen: Bounds) -> None:
        part = overlap(self.bounds, seen, _OVERHANG * self.detail) or self.bounds
        found = self._spots or [scatter.spots_in(self.shape, part) for scatter in self.scatters]
        for scatter, spots in zip(self.scatters, found, strict=True):
            scatter.paint(surface, spots, view)

    def paint_outline(self, surface: Surface, view: View) -> None:
        for outline in self.outlines:
            points = (outline * view.scale + view.offset).tolist()
            pygame.draw.aalines(surface, self.landform.edge, False, points)


def _new_painter(area: Area, ground: str) -> _AreaPainter:
    return _AreaPainter(area, bare.GROUNDS[ground])


# An area that is being reshaped must not push all the others out of the cache.
_painter, _edited_painter = lru_cache(maxsize=600)(_new_painter), lru_cache(maxsize=2)(_new_painter)


def _shape(area: Area) -> BaseGeometry:
    """The area's shape. An outline that is still being drawn may be too short, or cross itself."""
    if area.squares:
        squares = [shapely.box(x, y, x + 1, y + 1) for x, y in area.squares]
        return shapely.union_all(squares).simplify(0)
    polygon = shapely.Polygon(area.points if len(area.points) >= 3 else None)
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)


def _pieces(shape: BaseGeometry) -> Iterator[Outline]:
    """Outlines without holes that together cover a shape, since pygame fills no other kind."""
    for part in shapely.get_parts(shape):
        if not isinstance(part, shapely.Polygon) or part.is_empty:
            continue
        if not part.interiors:
            yield shapely.get_coordinates(part)
            continue
        left, top, right, bottom = part.bounds
        cut = part.interiors[0].centroid.x
        yield from _pieces(part & shapely.box(left, top, cut, bottom))
        yield from _pieces(part & shapely.box(cut, top, right, bottom))
