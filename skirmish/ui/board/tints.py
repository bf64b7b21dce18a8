"""Tinted ground, such as a figure's reach or a deployment zone."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.points import Point, Polyline
from skirmish.ui.art.palette import Color
from skirmish.ui.art.regions import paint_shape
from skirmish.ui.board.camera import Camera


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


def paint(surface: Surface, camera: Camera, tints: Sequence[Tint], width: float = 1) -> Rect:
    """Tint the table where the camera shows it, and return the pixels that may have changed."""
    table, changed = shapely.box(0, 0, *camera.size), []
    for tint in tints:
        if (shape := tint.shape & table).area:
            paint_shape(surface, camera.view, shape, tint.color, tint.alpha, width)
            changed.append(camera.view.pixels(shape.bounds).inflate(4 + 2 * width, 4 + 2 * width))
    return changed[0].unionall(changed).clip(surface.get_clip()) if changed else Rect()
