"""Paints any rectangle of one map's picture. This is slow, and any thread may do it."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from threading import Lock
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from skirmish.geometry.map import Map
from skirmish.scenery.ground.canvas import Canvas
from skirmish.scenery.ground.painter import GroundPainter
from skirmish.scenery.props.placing import Props
from skirmish.scenery.props.prop import Prop, is_plant
from skirmish.scenery.shapes import Shapes
from skirmish.scenery.style import style_for
from skirmish.ui.art.table.prop_pictures import Layer, PropPicture, picture_of
from skirmish.ui.art.table.tile import SIZE, Cover, Tile, corners_in
from skirmish.ui.art.table.underlay import paint_tinted_areas, paint_underlay
from skirmish.ui.art.view import View

_LOW = 0.62  # inches; a prop that is no taller hides no figure
_THINNED_ALPHA, _THINNED_PLANT_ALPHA = 140, 60
_GRID_COLOR = (255, 255, 230, 50)
_PAINTING = Lock()


class _Placed(NamedTuple):
    prop: Prop
    picture: PropPicture
    body: Rect
    shadow: Rect

    @property
    def cover(self) -> Cover | None:
        """What the prop covers, if it is tall enough to hide a figure."""
        if self.prop.is_walked_on or self.picture.height * self.prop.size <= _LOW:
            return None
        return Cover(self.body, self.picture.mask, is_plant(self.prop.design))


class TablePainter:
    def __init__(self, table_map: Map, ground: str) -> None:
        self.map, self.style = table_map, style_for(table_map, ground)
        self._has_scenery = not table_map.underlay or table_map.underlay.scenery

    @cached_property
    def _shapes(self) -> Shapes:
        return Shapes(self.map, self.style.inches)

    @cached_property
    def _ground(self) -> GroundPainter:
        return GroundPainter(self._shapes, self.style)

    @cached_property
    def _props(self) -> Props:
        return Props(self._shapes, self.style)

    def tile(self, view: View, rect: Rect, bases: Sequence[Rect], *, props: bool = True) -> Tile:
        """A rectangle of the pixels of a view. Props thin out over the pixels of `bases`."""
        with _PAINTING:
            inches = view._replace(scale=view.scale / self.style.inches)
            surface = self._paint_ground(view, inches, rect)
            placed = self._place(inches, rect) if props and self._has_scenery else []
            shown = [each for each in placed if each.body.colliderect(rect)]
            covers = [each.cover for each in shown]
            thinned = [bool(cover and cover.hides(bases)) for cover in covers]
            _paint_props(surface, rect, placed, list(zip(shown, thinned, strict=True)))
        if self.map.grid:
            _paint_grid(surface, view, rect, view.pixels((0, 0, self.map.width, self.map.height)))
        return Tile(surface, {c: thin for c, thin in zip(covers, thinned, strict=True) if c})

    def picture(
        self, view: View, rect: Rect, bases: Sequence[Rect] = (), *, props: bool = True
    ) -> Surface:
        """A rectangle of any size. It is painted in tiles, which take little memory."""
        surface = Surface(rect.size, depth=32)
        for left, top in corners_in(surface.get_rect()):
            part = Rect(rect.x + left, rect.y + top, SIZE, SIZE).clip(rect)
            surface.blit(self.tile(view, part, bases, props=props).surface, (left, top))
        return surface

    def _paint_ground(self, view: View, inches: View, rect: Rect) -> Surface:
        left, top, right, bottom = inches.inches(rect)
        x, y = (
            ((np.arange(round((end - start) * inches.scale)) + 0.5) / inches.scale + start)
            for start, end in ((left, right), (top, bottom))
        )
        canvas = self._ground.canvas(x, y, inches.scale, view.turns)
        if self.map.underlay:
            self._paint_underlay(canvas, view.scale)
        if self._has_scenery:
            self._ground.paint_terrain(canvas)
        surface = Surface(rect.size, depth=32)  # a Mac's window has alpha, which is not wanted
        pygame.surfarray.blit_array(surface, self._ground.finish(canvas).swapaxes(0, 1))
        return surface

    def _paint_underlay(self, canvas: Canvas, scale: float) -> None:
        assert self.map.underlay
        x, y = (0.5 - float(each[0]) * canvas.scale for each in (canvas.x, canvas.y))
        surface = Surface((len(canvas.x), len(canvas.y)), depth=32)
        pygame.surfarray.blit_array(surface, canvas.rgb.T.clip(0, 255).astype(np.uint8))
        paint_underlay(surface, self.map.underlay, View(scale, (x, y)))
        if not self._has_scenery:
            paint_tinted_areas(surface, self.map, View(scale, (x, y)))
        canvas.rgb[:] = pygame.surfarray.pixels3d(surface).T

    def _place(self, view: View, rect: Rect) -> list[_Placed]:
        """The props whose bodies or shadows show in a rectangle, from back to front."""
        props = self._props.near(view.inches(rect), view.scale)
        placed = []
        for prop in sorted(props, key=partial(_nearness, view)):
            degrees = 0 if prop.degrees is None else (prop.degrees + 90 * view.turns) % 360
            at, scale = view.pixel(prop.at), view.scale * prop.size
            picture = picture_of(prop.design, degrees, self.style, scale)
            body, shadow = picture.body.place(at, scale), picture.shadow.place(at, scale)
            if body.colliderect(rect) or shadow.colliderect(rect):
                placed.append(_Placed(prop, picture, body, shadow))
        return placed


def _paint_grid(surface: Surface, view: View, rect: Rect, table: Rect) -> None:
    """Paint the squares' borders faintly over the props, which hide those on the ground."""
    lines = Surface(rect.size, pygame.SRCALPHA)
    table = table.move(-rect.x, -rect.y)
    (left, top), (right, bottom) = table.topleft, table.bottomright
    for x in np.arange(left + view.scale, right - 2, view.scale).round():
        pygame.draw.line(lines, _GRID_COLOR, (x + 1, top), (x + 1, bottom))
    for y in np.arange(top + view.scale, bottom - 2, view.scale).round():
        pygame.draw.line(lines, _GRID_COLOR, (left, y + 1), (right, y + 1))
    surface.blit(lines)


def _nearness(view: View, prop: Prop) -> tuple[float, float]:
    x, y = view.pixel(prop.at)
    return y + prop.forward * view.scale, x


def _paint_props(
    surface: Surface, rect: Rect, placed: Sequence[_Placed], shown: Sequence[tuple[_Placed, bool]]
) -> None:
    """Paint all the shadows, and then each body that shows, thinned out or not."""
    if not placed:
        return
    scaled, shadows = cache(Layer.scaled), Surface(rect.size, pygame.SRCALPHA)
    for each in placed:  # where two shadows overlap, they are no darker
        place = each.shadow.move(-rect.x, -rect.y)
        shadow = scaled(each.picture.shadow, place.size)
        shadows.blit(shadow, place, special_flags=pygame.BLEND_RGBA_MAX)
    surface.blit(shadows)
    for each, thinned in shown:
        body = scaled(each.picture.body, each.body.size)
        alpha = _THINNED_PLANT_ALPHA if is_plant(each.prop.design) else _THINNED_ALPHA
        body.set_alpha(alpha if thinned else 255)
        surface.blit(body, each.body.move(-rect.x, -rect.y))
