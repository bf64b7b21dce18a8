"""Pictures of bases of any shape, and of the rings and lights round them.

Each is square, with the base's center in its middle.
"""

import math
from cmath import rect
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pygame import Surface

from skirmish.geometry.bases import Base
from skirmish.miniatures.colors import lightness
from skirmish.ui.art import svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.figures.rims import Rim, with_lightness
from skirmish.ui.art.palette import BLACK, INK, IVORY, WHITE, Color, html, mix

_MAX_PIXELS = 400  # across a base; a larger one is stretched
_RIM = 0.105  # inches
_MIN_RIM = 2.4  # pixels
_EARTH: Color = (126, 104, 70)
_GRASS: Color = (96, 122, 52)
_LIGHT: Color = (255, 236, 140)


class Outline(NamedTuple):
    """A base's shape as the screen shows it."""

    base: Base
    degrees: int  # of its facing, clockwise from the screen's right
    scale: float  # pixels to the inch

    @classmethod
    @lru_cache(maxsize=64)
    def for_scale(cls, base: Base, degrees: int, scale: float) -> "Outline":
        """An outline at the next larger of a few scales, so that a zoom needs few pictures."""
        larger = 2 ** math.ceil(math.log2(scale))
        return cls(base, degrees, min(larger, _MAX_PIXELS / (2 * base.radius)))

    @property
    def width(self) -> float:
        """The base's shorter side, in pixels."""
        return min(self.base.length, self.base.width) * self.scale

    def shape(self, inset: float, paint: str) -> str:
        """The SVG for the shape that lies `inset` pixels inside the base's edge."""
        x = max(0.1, self.base.length * self.scale / 2 - inset)
        y = max(0.1, self.base.width * self.scale / 2 - inset)
        if self.base.shape == "oval":
            return f'<ellipse rx="{x}" ry="{y}" {paint}/>'
        corner = max(0, self.width * 0.04 - inset)
        return f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="{corner}" {paint}/>'

    def band(self, outer: float, inner: float, color: Color, opacity: float = 1) -> str:
        """The SVG for the ring between two insets."""
        return self.shape((outer + inner) / 2, _line(color, inner - outer, opacity))

    def perimeter(self, inset: float) -> float:
        """The length in pixels of the shape that lies `inset` pixels inside the base's edge."""
        x, y = (each * self.scale / 2 - inset for each in (self.base.length, self.base.width))
        return (
            math.tau * math.sqrt((x * x + y * y) / 2) if self.base.shape == "oval" else 4 * (x + y)
        )

    def picture(self, shapes: str, margin: float) -> Surface:
        """A picture of some SVG shapes, turned with the base, with `margin` pixels round it."""
        half = math.ceil(self.base.radius * self.scale + margin)
        return svg.render(f'<g transform="rotate({self.degrees})">{shapes}</g>', 2 * half, half)


@cached(megabytes=0.6, elastic=True)
def base(outline: Outline, rim: Rim, *, flat: bool) -> Surface:
    """A base with its rim. A `flat` token is in its side's color, and any other is earth."""
    edge, band = _edge(outline), _rim_width(outline)
    blur = max(1.5, outline.scale * 0.05)
    # The earth is lighter for a light side, which shows from afar and in gray.
    face = rim.color if flat else with_lightness(_EARTH, 24 + 0.68 * lightness(rim.color))
    shapes = [
        *(outline.band(-blur * step / 2, edge, BLACK, 0.14) for step in (1, 2)),
        outline.shape(edge, _fill(face)),
        *([] if flat else _grit(outline, face, 3 * edge + band)),
        outline.band(0, 2 * edge + band, mix(face, BLACK, 0.55)),
        outline.band(0, edge + band / 2, INK),
        outline.band(edge, edge + band, rim.color),
        outline.band(edge + band * 0.12, edge + band * 0.48, WHITE, 0.22),
        _pattern(outline, rim),
    ]
    return outline.picture("".join(shapes), blur)


@cached(megabytes=0.2, elastic=True)
def rim_line(outline: Outline, rim: Rim) -> Surface:
    """A translucent line along a rim, to show the rim through whatever stands in front of it."""
    middle = _edge(outline) + _rim_width(outline) / 2
    return outline.picture(
        outline.shape(middle, _line(rim.color, _rim_width(outline) * 0.6, 0.75)), 1
    )


@cached(megabytes=0.2, elastic=True)
def halo(outline: Outline, color: Color) -> Surface:
    """A glowing ring round a base."""
    width = max(2.0, outline.scale / 20)
    lines = ((color, 3.4, 0.22), (INK, 1.7, 0.55), (color, 1, 1))
    shapes = (outline.shape(-width, _line(paint, width * n, alpha)) for paint, n, alpha in lines)
    return outline.picture("".join(shapes), 3 * width)


@cached(megabytes=0.2, elastic=True)
def glow(outline: Outline) -> Surface:
    """A soft light on the ground round a base."""
    reach = max(6.0, outline.scale / 6)
    shapes = (
        outline.band(-reach * step / 7, 1, _LIGHT, 0.36 - step * 0.04) for step in range(1, 8)
    )
    return outline.picture("".join(shapes), reach)


@cached(megabytes=0.2, elastic=True)
def shadow(outline: Outline) -> Surface:
    """The soft shadow of a base that is held above the ground."""
    blur = outline.scale * 0.14
    shapes = (outline.shape(blur * (step / 4 - 1), 'opacity=".11"') for step in range(8))
    return outline.picture("".join(shapes), blur)


def _edge(outline: Outline) -> float:
    """The width in pixels of the dark line round a rim."""
    return min(max(0.8, outline.scale * 0.016), outline.width * 0.06)


def _rim_width(outline: Outline) -> float:
    """The width of a rim in pixels."""
    inches = _RIM if outline.base.shape == "oval" else 0.65 * _RIM  # a stand needs the room
    return min(max(_MIN_RIM, outline.scale * inches), outline.width * 0.25)


def _pattern(outline: Outline, rim: Rim) -> str:
    repeats, length, width = rim.pattern
    if not repeats:
        return ""
    middle = _edge(outline) + _rim_width(outline) / 2
    perimeter = outline.perimeter(middle)
    period = perimeter / max(repeats, round(repeats * perimeter / (math.pi * outline.scale)))
    dashes = f'stroke-dasharray="{period * length} {period * (1 - length)}"' if length < 1 else ""
    return outline.shape(
        middle, f"{_line(rim.contrast, _rim_width(outline) * width, 0.85)} {dashes}"
    )


def _grit(outline: Outline, earth: Color, inset: float) -> Iterator[str]:
    """The specks of sand and grass on a base. Each color is one path, which draws more quickly."""
    base, random = outline.base, Random(0)
    x, y = (each * outline.scale / 2 - inset for each in (base.length, base.width))
    for color in (mix(earth, BLACK, 0.28), mix(earth, IVORY, 0.22), mix(earth, _GRASS, 0.8)):
        path = ""
        for _ in range(min(60, round(17 * base.length * base.width))):
            along, across = random.uniform(-0.92, 0.92), random.uniform(-0.92, 0.92)
            size = random.uniform(0.014, 0.04) * outline.scale
            if base.shape != "oval" or math.hypot(along, across) < 0.94:
                corners = (rect(size, turn + along * 9) for turn in range(6))
                points = (f"{along * x + z.real:.1f} {across * y + z.imag:.1f}" for z in corners)
                path += f"M{'L'.join(points)}z"
        yield f'<path d="{path}" {_fill(color)}/>'


def _fill(color: Color) -> str:
    return f'fill="{html(color)}"'


def _line(color: Color, width: float, opacity: float) -> str:
    return f'fill="none" stroke="{html(color)}" stroke-width="{width}" opacity="{opacity}"'
