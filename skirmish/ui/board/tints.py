"""Tinted ground, such as a figure's reach or a deployment zone."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.points import Point, Polyline
from skirmish.ui.art.palette import Color
from skirmish.ui.board.camera import Camera

_TRANSPARENT = (255, 0, 255)


class Tint(NamedTuple):
    shape: BaseGeometry
    color: Color
    alpha: int = 60

    def nearest(self, to: Point) -> Point:
        """The point of the tinted ground that is nearest to `to`, or `to` if there is none."""
        way = shapely.shortest_line(self.shape, shapely.Point(to))
        return (way.coords[0][0], way.coords[0][1]) if way else to

    def widened(self, outline_sets: Iterable[Sequence[Polyline]]) -> "Tint":
        """This tint with the ground inside each of several sets of outlines added."""
        return self._replace(
            shape=self.shape | shapely.union_all([*map(ground_within, outline_sets)])
        )


def ground_within(outlines: Sequence[Polyline]) -> BaseGeometry:
    """The ground that some outlines enclose. An outline inside another is a hole."""
    shapes = [
        shapely.make_valid(shapely.polygons(outline), method="structure", keep_collapsed=False)
        for outline in outlines
        if len(outline) >= 3
    ]
    return reduce(lambda whole, part: whole ^ part, shapes) if shapes else shapely.Polygon()


def extent(surface: Surface, camera: Camera, tints: Sequence[Tint], width: float = 1) -> Rect:
    """The part of the surface that painting the tints may change."""
    shapes = [each.shape for each in tints if not each.shape.is_empty]
    if not shapes:
        return Rect()
    box = camera.viewport_view.pixels(tuple(shapely.total_bounds(shapes)))
    return box.inflate(8 + 2 * width, 8 + 2 * width).clip(surface.get_rect())


def paint(surface: Surface, camera: Camera, tint: Tint, width: float = 1) -> None:
    """Tint a surface that is the size of the camera's viewport."""
    on_table = tint.shape & shapely.box(0, 0, *camera.size)
    parts = [each for each in shapely.get_parts(on_table) if each.area]
    if not parts:
        return
    view, box = camera.viewport_view, extent(surface, camera, [tint], width)
    layer = Surface(box.size, 0, surface)
    layer.fill(_TRANSPARENT)
    layer.set_colorkey(_TRANSPARENT)
    edges = []
    # An island may lie in another part's hole, so the outermost go first.
    for part in sorted(parts, key=lambda each: -each.envelope.area):
        for number, ring in enumerate(shapely.get_rings(part)):
            points = view.project(shapely.get_coordinates(ring))
            pygame.draw.polygon(
                layer, _TRANSPARENT if number else tint.color, (points - box.topleft + 0.5).tolist()
            )
            edges.append(points)
    layer.set_alpha(tint.alpha)
    surface.blit(layer, box)
    for edge in edges:
        for nudge in product(range(round(width)), repeat=2):
            pygame.draw.aalines(surface, tint.color, False, (edge + nudge).tolist())
