"""Drawing shapes with smooth edges, in pixels. Parts that lie off the surface cost no time."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point, RectLike

from skirmish.ui.art import svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import BORDER, PANEL, Color, html

OPAQUE = 255
_SMALL_PANEL = 16_000  # pixels


def centered(surface: Surface, picture: Surface, center: Point) -> Rect:
    """Blit `picture` with its middle at `center`."""
    left, top = center[0] - picture.width / 2, center[1] - picture.height / 2
    return surface.blit(picture, (round(left), round(top)))


def panel(
    surface: Surface,
    rect: RectLike,
    color: Color = PANEL,
    border: Color | None = BORDER,
    radius: int = 10,
    alpha: int = OPAQUE,
    border_width: int = 1,
) -> None:
    """Draw a rounded rectangle. A radius of half its height or more gives it round ends."""
    box = Rect(rect)
    if box.width <= 0 or box.height <= 0:
        return
    radius = min(max(radius, border_width), box.width // 2, box.height // 2)
    style = (radius, color, border, border_width, alpha)
    if box.width * box.height <= _SMALL_PANEL:
        surface.blit(_small_panel(box.size, *style), box)
    else:
        _stretch(surface, box, _rounded(*style))


@cached(megabytes=0.6, elastic=True)
def _small_panel(
    size: tuple[int, int], radius: int, color: Color, border: Color | None, width: int, alpha: int
) -> Surface:
    """A whole small panel. Buttons and cells are many, and one blit is quicker than nine."""
    picture = Surface(size, pygame.SRCALPHA)
    _stretch(picture, picture.get_rect(), _rounded(radius, color, border, width, alpha))
    return picture


def _stretch(surface: Surface, box: Rect, small: Surface) -> None:
    """Draw a small rounded square over a box, with its edges and its middle stretched."""
    radius = (small.width - 3) // 2
    for left, width, from_left, from_width in _slices(box.left, box.width, radius):
        for top, height, from_top, from_height in _slices(box.top, box.height, radius):
            piece = small.subsurface(from_left, from_top, from_width, from_height)
            if piece.size == (1, 1) and (middle := piece.get_at((0, 0))).a == OPAQUE:
                pygame.draw.rect(surface, middle, (left, top, width, height))
            elif width and height:
                surface.blit(pygame.transform.scale(piece, (width, height)), (left, top))


def _slices(start: int, length: int, radius: int) -> list[tuple[int, int, int, int]]:
    """The start and length of each corner and of the middle, in the box and in the source."""
    return [
        (start, radius, 0, radius),
        (start + radius, length - 2 * radius, radius + 1, 1),
        (start + length - radius, radius, radius + 3, radius),
    ]


@cached(megabytes=1)
def _rounded(radius: int, color: Color, border: Color | None, width: int, alpha: int) -> Surface:
    def square(inset: int, paint: Color) -> str:
        half, corner = radius + 1.5 - inset, max(0, radius - inset)
        place = f'x="{-half}" y="{-half}" width="{2 * half}" height="{2 * half}"'
        return f'<rect {place} rx="{corner}" fill="{html(paint)}"/>'

    shapes = square(0, border) + square(width, color) if border else square(0, color)
    picture = svg.render(shapes, 2 * radius + 3, radius + 1.5)
    picture.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def polygon(surface: Surface, color: Color, points: Sequence[Point], alpha: int = OPAQUE) -> None:
    """Draw a filled polygon, which may be concave."""
    if len(points) < 3:
        return
    if alpha == OPAQUE:
        pygame.draw.aalines(surface, color, True, points)
        pygame.draw.polygon(surface, color, [(p[0] + 0.5, p[1] + 0.5) for p in points])
        return
    xs, ys = [p[0] for p in points], [p[1] for p in points]
    layer, corner = _layer(surface, color, min(xs), min(ys), max(xs), max(ys))
    polygon(layer, color, [Vector2(point) - corner for point in points])
    layer.set_alpha(alpha)
    surface.blit(layer, corner)


def disc(surface: Surface, color: Color, center: Point, radius: float, alpha: int = OPAQUE) -> None:
    """Draw a filled circle."""
    ring(surface, color, center, radius, 0, alpha)


def ring(
    surface: Surface,
    color: Color,
    center: Point,
    radius: float,
    width: float = 2,
    alpha: int = OPAQUE,
) -> None:
    """Draw a circle's outline, inward from `radius`. A width of 0 fills it."""
    x, y = center[0], center[1]
    if alpha == OPAQUE:
        pygame.draw.aacircle(surface, color, (round(x), round(y)), radius, math.ceil(width))
        return
    layer, corner = _layer(surface, color, x - radius, y - radius, x + radius, y + radius)
    ring(layer, color, (x - corner.x, y - corner.y), radius, width)
    layer.set_alpha(alpha)
    surface.blit(layer, corner)


def _layer(
    surface: Surface, color: Color, left: float, top: float, right: float, bottom: float
) -> tuple[Surface, Vector2]:
    """A transparent surface that covers the visible part of some bounds, and its corner."""
    box = Rect(left, top, right - left, bottom - top).inflate(6, 6).clip(surface.get_clip())
    layer = Surface(box.size, pygame.SRCALPHA)
    layer.fill((*color, 0))
    return layer, Vector2(box.topleft)


def polyline(
    surface: Surface, color: Color, points: Sequence[Point], width: float = 2, dash: float = 0
) -> None:
    """Draw a line through `points` with round joints, in dashes `dash` long if that is given."""
    corners = [Vector2(point) for point in points]
    view = FRect(surface.get_clip()).inflate(2 * width + 2, 2 * width + 2)
    walked = 0.0
    for start, end in pairwise(corners):
        if visible := view.clipline(start, end):
            first, last = Vector2(visible[0]), Vector2(visible[1])
            for a, b in _dashes(first, last, dash, walked + start.distance_to(first)):
                _stroke(surface, color, a, b, width)
        walked += start.distance_to(end)
    if width >= 3 and not dash:
        for corner in corners:
            disc(surface, color, corner, width / 2 - 0.5)


def _dashes(
    start: Vector2, end: Vector2, dash: float, walked: float
) -> Iterator[tuple[Vector2, Vector2]]:
    if dash <= 0:
        yield start, end
        return
    length, period = start.distance_to(end), dash * 1.8
    along = -(walked % period)
    while along < length:
        if along + dash > 0:
            yield start.move_towards(end, max(0, along)), start.move_towards(end, along + dash)
        along += period


def _stroke(surface: Surface, color: Color, start: Vector2, end: Vector2, width: float) -> None:
    if start == end:
        return
    # A smoothed edge is itself a pixel wide.
    out = (end - start).normalize().rotate(90) * max(0, width - 1) / 2
    if width > 2:
        polygon(surface, color, [start + out, end + out, end - out, start - out])
        return
    pygame.draw.aaline(surface, color, start + out, end + out)
    if width > 1:
        pygame.draw.aaline(surface, color, start - out, end - out)
        pygame.draw.aaline(surface, color, start, end)


def arrow(
    surface: Surface, color: Color, start: Point, end: Point, width: float = 3, dash: float = 0
) -> None:
    """Draw an arrow from `start`, with its tip at `end`."""
    tip = Vector2(end)
    shaft = tip - Vector2(start)
    if not shaft:
        return
    head = shaft.clamp_magnitude(5 + 2.6 * width)
    barb = head.rotate(90) * 0.45
    neck = tip - head * 0.75
    polyline(surface, color, [start, neck], width, dash)
    polygon(surface, color, [tip, tip - head + barb, neck, tip - head - barb])
