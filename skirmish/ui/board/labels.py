"""The outlines and labels of the areas under the pointer, or near a base that is held."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import shapely
from pygame import SRCALPHA, Rect, Surface, Vector2
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Point
from skirmish.geometry.region import shape_without_doorways
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import fonts, shapes
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import GOLD, INK, IVORY
from skirmish.ui.art.regions import paint_outline
from skirmish.ui.art.view import Bounds, View
from skirmish.ui.board.pen import Pen

_NEAR_HELD = 2.5  # inches from a held base, within which areas are shown
_NEAR_POINTER = 4  # units
_MAX_SHOWN = 4
_MAX_WIDTH = 220  # units, for a name and again for its effects
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Labels:
    def __init__(self, table_map: Map, effects: Callable[[Area], Sequence[str]]) -> None:
        self._map, self._effects = table_map, effects
        self._figures: Sequence[Figure[Any]] = ()
        self._covered: list[Rect] = []  # the figures' pixels in the view `_covered_in`
        self._covered_in: View | None = None

    @cached_property
    def _shapes(self) -> shapely.STRtree:
        doors = [area for area in self._map.areas if area.kind == "door"]
        return shapely.STRtree([shape_without_doorways(area, doors) for area in self._map.areas])

    def keep_clear_of(self, figures: Iterable[Figure[Any]]) -> None:
        self._figures, self._covered_in = tuple(figures), None

    def draw(self, pen: Pen, at: Point, *, holding: bool) -> None:
        """Show the areas at a point. While a base is held there, those near it show too."""
        view, unit = pen.camera.view, pen.ui.scale
        near = 0 if self._map.grid else _NEAR_POINTER * unit / view.scale
        if holding:
            near = 0.6 if self._map.grid else _NEAR_HELD
        areas = self._areas_near(shapely.Point(at), near, holding)
        if not areas:
            return
        table = shapely.box(0, 0, self._map.width, self._map.height)
        for _, shape in areas:
            paint_outline(pen.surface, view, shape & table, IVORY, unit, edged=True)
        if self._covered_in != view:
            self._covered = [view.pixels(_covered_by(figure)) for figure in self._figures]
            self._covered_in = view
        taken = self._covered.copy()
        clear = Vector2(1.3, 2.6) * view.scale * holding + Vector2(20 * unit, 44 * unit)
        taken.append(Rect((0, 0), clear).move_to(center=view.pixel(at)))
        for area, shape in areas:
            words = area.name or area.kind.title(), ", ".join(self._effects(area))
            label = _label(*words, unit)
            nearest = shapely.shortest_line(shape, shapely.Point(at)).coords[0]
            places = _places(label.get_rect(), view.pixel((nearest[0], nearest[1])))
            clamped = (place.clamp(pen.camera.uncovered) for place in places)
            if free := [place for place in clamped if place.collidelist(taken) < 0]:
                # A place on the area itself is best, and then the nearest.
                on_area = shapely.intersects_xy(shape, [view.point(each.center) for each in free])
                place = free[int(on_area.argmax())]
                taken.append(place.inflate(4, 4))
                pen.surface.blit(label, place)
                pen.ui.drawn_text += filter(None, words)

    def _areas_near(
        self, point: shapely.Point, near: float, holding: bool
    ) -> list[tuple[Area, BaseGeometry]]:
        """The nearest few areas. One that has no effect is left out while a base is held."""
        found = [
            (self._map.areas[index], self._shapes.geometries[index])
            for index in self._shapes.query(point, "dwithin", near)
        ]
        found = [(area, shape) for area, shape in found if self._effects(area) or not holding]
        return sorted(found, key=lambda each: (each[1].distance(point), each[1].area))[:_MAX_SHOWN]


def _places(label: Rect, anchor: Point) -> Iterator[Rect]:
    """The places for a label round a pixel, nearest first."""
    yield label.move_to(center=anchor)
    for steps in range(1, 6):
        gap = label.height * steps * 0.9
        for x, y in _WAYS:
            yield label.move_to(center=anchor).move(x * (gap + label.width / 2), y * gap)


@cached(megabytes=0.5)
def _label(name: str, effects: str, unit: float) -> Surface:
    bold, plain = fonts.Font(round(12 * unit), "bold"), fonts.Font(round(12 * unit))
    first = fonts.text(fonts.shorten(name, bold, _MAX_WIDTH * unit), bold, IVORY)
    second = fonts.text(fonts.shorten(effects, plain, _MAX_WIDTH * unit), plain, GOLD)
    pad = round(7 * unit)
    width = first.width + second.width + pad * (3 if effects else 2)
    label = Surface((width, first.height + pad // 2), SRCALPHA)
    shapes.panel(label, label.get_rect(), INK, None, pad, 200)
    label.blit(first, (pad, pad // 4))
    label.blit(second, (first.width + 2 * pad, pad // 4))
    return label


def _covered_by(figure: Figure[Any]) -> Bounds:
    (x, y), reach = figure.at, figure.radius * 1.4
    return x - reach, y - reach, x + reach, y + reach
