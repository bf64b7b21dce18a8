"""Tokens: a base with its side's rim and an emblem."""

import math

import pygame
from pygame import Surface, Vector2
from pygame.typing import Point

from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.emblems import Emblem, emblem
from skirmish.ui.art.palette import BLACK, GOLD, INK, SIDES, WHITE, Color, html, mix


def highlight(
    surface: Surface, center: Point, size: float, color: Color = GOLD, square: bool = False
) -> None:
    """Draw a glowing ring round a token that is `size` pixels across."""
    shapes.centered(surface, _halo(max(2, round(size)), color, square), center)


@cached(megabytes=3)
def base(which: Emblem, side: int, size: int, square: bool = False, dim: bool = False) -> Surface:
    """A base `size` pixels across with its emblem, in the middle of a margin for its shadow."""
    picture = _blank(side, size, square).copy()
    middle = Vector2(picture.size) / 2
    share = 0.68 if isinstance(which, str) else 0.82
    face = emblem(which, size - 2 * round(size * (1 - share) / 2), square)  # whole pixels each side
    if isinstance(which, str):
        shadow = face.copy()
        shadow.fill((0, 0, 0, 110), special_flags=pygame.BLEND_RGBA_MULT)
        shapes.centered(picture, shadow, middle + Vector2(0.6, 1) * max(1, size / 45))
    shapes.centered(picture, face, middle)
    if dim:
        picture.fill((150, 150, 158), special_flags=pygame.BLEND_RGB_MULT)
    return picture


def _outline(radius: float, square: bool, paint: str) -> str:
    corner = max(1, radius - 39) if square else radius
    place = f'x="{-radius}" y="{-radius}" width="{2 * radius}" height="{2 * radius}"'
    return f'<rect {place} rx="{corner}" {paint}/>'


@cached(megabytes=1)
def _blank(side: int, size: int, square: bool) -> Surface:
    colors = SIDES[side]
    light, dark = mix(colors.color, WHITE, 0.14), mix(colors.color, BLACK, 0.14)
    parts = [
        '<linearGradient id="face" gradientUnits="userSpaceOnUse" x1="-20" y1="-40" x2="20" '
        f'y2="40"><stop offset="0" stop-color="{html(light)}"/>'
        f'<stop offset="1" stop-color="{html(dark)}"/></linearGradient>',
        _outline(50, square, f'fill="{html(INK)}"'),
        _outline(48.5, square, f'fill="{html(colors.rim)}"'),
    ]
    if colors.notched:
        step = (8 * 44 - (8 - math.tau) * 5 if square else math.tau * 44) / 12
        notches = f'stroke-width="7" stroke-dasharray="{step * 0.3} {step * 0.7}"'
        parts.append(_outline(44, square, f'fill="none" stroke="{html(colors.bright)}" {notches}'))
    parts.append(_outline(41.5, square, f'fill="{html(mix(colors.color, BLACK, 0.45))}"'))
    parts.append(_outline(40, square, 'fill="url(#face)"'))
    disc = svg.render("".join(parts), size)
    blank = Surface([size + 2 * math.ceil(size * 0.11)] * 2, pygame.SRCALPHA)
    shadow = pygame.transform.smoothscale(_shadow(square), [round(size * 1.12)] * 2)
    shapes.centered(blank, shadow, Vector2(blank.size) / 2 + Vector2(0.03, 0.05) * size)
    shapes.centered(blank, disc, Vector2(blank.size) / 2)
    return blank


@cached(megabytes=1)
def _shadow(square: bool) -> Surface:
    """A base's shadow. It is blurred, so one size can be stretched to any other."""
    rings = (_outline(55 - step, square, 'opacity=".07"') for step in range(7))
    return svg.render("".join(rings), 112, 56)


@cached(megabytes=1)
def _halo(size: int, color: Color, square: bool) -> Surface:
    line = max(2.0, size / 22)
    unit = 100 * line / size
    strokes = [(color, 3.4, 0.22), (INK, 1.7, 0.55), (color, 1, 1)]
    drawing = "".join(
        _outline(
            50 + unit,
            square,
            f'fill="none" stroke="{html(paint)}" stroke-width="{unit * width}" opacity="{opacity}"',
        )
        for paint, width, opacity in strokes
    )
    margin = math.ceil(3 * line)
    return svg.render(drawing, size + 2 * margin, 50 + 100 * margin / size)
