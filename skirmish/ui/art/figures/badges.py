"""The small signs on a base: its number, its wounds and its marks."""

from zlib import crc32

from pygame import SRCALPHA, Surface, transform

from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.figures.rims import Rim
from skirmish.ui.art.fonts import Font, text
from skirmish.ui.art.palette import GOLD, INK, IVORY, WHITE, Color, html

_INK, _IVORY = html(INK), html(IVORY)
_LINE = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
_EDGE = f'stroke="{_INK}" stroke-width="8" stroke-linejoin="round"'
_DISC = f'<circle r="40" fill="{_INK}" stroke="#8a8f9c" stroke-width="5"/>'
_HEART = "M0 46C-70 -4 -44 -62 0 -32C44 -62 70 -4 0 46Z"
_TICK = f'<path d="M-19 2L-6 16L20-15" stroke="{_IVORY}" stroke-width="13" {_LINE}/>'
_MARKER_COLORS = ("#ffd84a", "#8fe08f", "#7fd0ff", "#ff9ec4", "#ffab5e", "#c9a8ff", "#6fe3d2")
# Each mark has a shape of its own, so that none relies on color. The most important is first.
MARKS = {
    "routing": f'<rect x="-46" y="-46" width="92" height="92" rx="16" fill="#b01c1c" {_EDGE}/>'
    f'<path d="M-22 32V-30" stroke="#fff" stroke-width="9" {_LINE}/>'
    '<path d="M-22-31Q-6-38 6-29T33-29V9Q18 16 6 8T-22 7Z" fill="#fff"/>',
    "dismayed": f'<path d="M0-47L47 0L0 47L-47 0Z" fill="#b4238c" {_EDGE}/>'
    '<path d="M8-31L-18 6H-3L-8 31L18-7H3Z" fill="#fff"/>',
    "shaken": f'<path d="M0-43L44 37H-44Z" fill="#ffd84a" {_EDGE}/>'
    f'<path d="M0-13V7M0 23V24" stroke="{_INK}" stroke-width="12" {_LINE}/>',
    "inactive": f'{_DISC}<path d="M-12-17V17M12-17V17" stroke="{_IVORY}" stroke-width="13"/>',
    "attacked": f'{_DISC}<path d="M-19 19L19-19M19 19L-19-19M-22 5L-5 22M22 5L5 22" '
    f'stroke="{html(GOLD)}" stroke-width="9" {_LINE}/>',
    "moved": _DISC + _TICK,
    "activated": f'<circle r="44" fill="#7dff8c" {_EDGE}/>{_TICK.replace(_IVORY, _INK)}',
}
_NUMBER_STEP = 32  # pixels
_DIGITS = Font(64, "bold")  # one size, scaled down, since a zoom would open a font for every size


@cached(megabytes=0.2)
def mark(name: str, size: int) -> Surface:
    """The sign for one of the `MARKS`, or else a counter with the name's first letter."""
    if name in MARKS:
        return svg.render(MARKS[name], size)
    color = _MARKER_COLORS[crc32(name.encode()) % len(_MARKER_COLORS)]
    counter = f'<rect x="-43" y="-43" width="86" height="86" rx="18" fill="{color}" {_EDGE}/>'
    # A marker such as "fire 2" counts something.
    letters = name.strip()[:1].upper() + "".join(filter(str.isdecimal, name[1:]))[:2]
    return _with_digits(svg.render(counter, size), letters, INK, 0)


@cached(megabytes=0.1)
def height(words: str, size: int) -> Surface:
    """An arrow that points up, with how high a figure stands."""
    arrow = f'<path d="M0-50L46-10V44H-46V-10Z" fill="#dcecff" {_EDGE}/>'
    return _with_digits(svg.render(arrow, round(size * 1.15), 54), words, INK, 0.12)


@cached(megabytes=0.1, elastic=True)
def unknown(size: int, color: Color) -> Surface:
    """The question mark on a piece that is face down."""
    return _with_digits(Surface((size, size), SRCALPHA), "?", color, 0)


@cached(megabytes=0.4, elastic=True)
def number(digits: str, rim: Rim, size: int) -> Surface:
    """A figure's number, on a disc of its rim's color."""
    # One scaling is quicker than drawing, and a zoom needs every size.
    larger = _large_number(digits, rim, size + -size % _NUMBER_STEP)
    return transform.smoothscale(larger, (size, size))


# A cache of its own, or the many sizes of a zoom would push these out.
@cached(megabytes=1, elastic=True)
def _large_number(digits: str, rim: Rim, size: int) -> Surface:
    return _with_digits(_disc(rim.color, size), digits, rim.contrast, 0)


@cached(megabytes=0.2)
def wounds(left: int, size: int) -> Surface:
    """A heart with the number of wounds that a hurt figure has left."""
    heart = f'<path d="{_HEART}" fill="#e02828" stroke="#fff" stroke-width="7"/>'
    outline = f'<path d="{_HEART}" fill="none" stroke="{_INK}" stroke-width="17"/>'
    return _with_digits(svg.render(outline + heart, round(size * 1.3), 58), str(left), WHITE, 0.14)


@cached(megabytes=0.1)
def contact(size: int) -> Surface:
    """The spark that shows where two enemies' bases touch."""
    star = "M0-46L12-12L46 0L12 12L0 46L-12 12L-46 0L-12-12Z"
    return svg.render(f'<path d="{star}" fill="#fff6c0" {_EDGE}/>', size)


@cached(megabytes=0.3)
def front(degrees: int, size: int) -> Surface:
    """The arrowhead that shows a facing, in degrees clockwise from the screen's right."""
    turn = f'transform="rotate({degrees})"'
    return svg.render(f'<path d="M26 0L-16 42V-42Z" {turn} fill="{_IVORY}" {_EDGE}/>', size)


@cached(megabytes=0.1)
def _disc(color: Color, size: int) -> Surface:
    return svg.render(f'<circle r="46" fill="{html(color)}" {_EDGE}/>', size)


def _with_digits(sign: Surface, digits: str, color: Color, shrink: float) -> Surface:
    line, sign = _digits(digits, color), sign.copy()
    height = round(sign.height * (0.58 - shrink))
    width = min(round(line.width * height / line.height), round(sign.width * (0.76 - shrink)))
    fitted = transform.smoothscale(line, (max(1, width), max(1, height)))
    shapes.centered(sign, fitted, (sign.width / 2, sign.height * (0.5 - shrink / 5)))
    return sign


def _digits(digits: str, color: Color) -> Surface:
    line = text(digits, _DIGITS, color)
    return line.subsurface(line.get_bounding_rect())
