"""Dice: a flat face for lists and buttons, and a solid die of any shape that tumbles and lands."""

import math
from typing import NamedTuple

import numpy as np
from pygame import Surface, Vector2
from pygame.typing import Point

from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.fonts import Font, text
from skirmish.ui.art.palette import BLACK, INK, IVORY, WHITE, Color, html, mix
from skirmish.ui.art.polyhedra import Face, Vectors, rotation, solid_for

_TWO = [(-1, 1), (1, -1)]
_FOUR = [*_TWO, (-1, -1), (1, 1)]
_PIPS = {
    1: [(0, 0)],
    2: _TWO,
    3: [*_TWO, (0, 0)],
    4: _FOUR,
    5: [*_FOUR, (0, 0)],
    6: [*_FOUR, (-1, 0), (1, 0)],
}
_TUMBLE_FRAMES = 14
_LAST_FRAMES = 5  # of a tumble, in which the die turns up its own value
_TUMBLE_AXES = ((0.5, 1, 0.35), (-0.7, 1, -0.3))
_CUBE_TILT = rotation((1, 0, 0), -0.2) @ rotation((0, 1, 0), -0.14)  # shows two more sides
_LIGHT = np.array((-0.33, 0.42, 0.845))
_REACH = 62  # of a solid die's picture from its middle, where 50 is half its size


class Die(NamedTuple):
    value: int | None  # None for a die that has not been thrown
    faces: int = 6
    color: Color = IVORY


@cached(megabytes=1)
def face(value: int, size: int, color: Color = IVORY, pip_color: Color = INK) -> Surface:
    """A flat die `size` pixels square: pips for 1 to 6, and a number for anything else."""
    edge = html(mix(color, BLACK, 0.28))
    body = (
        f'<rect x="-50" y="-50" width="100" height="100" rx="20" fill="{edge}"/>'
        f'<rect x="-49" y="-50" width="98" height="95" rx="19" fill="{html(color)}"/>'
    )
    pips = "".join(
        f'<circle cx="{x * 24}" cy="{y * 24 - 2}" r="{13 if value == 1 else 9.5}" '
        f'fill="{html(pip_color)}"/>'
        for x, y in _PIPS.get(value, [])
    )
    die = svg.render(body + pips, size)
    if not pips:
        font = Font(round(size * min(0.62, 1.3 / len(str(value)))), "bold")
        shapes.centered(die, text(str(value), font, pip_color), (size / 2, size * 0.47))
    return die


def draw(
    surface: Surface, die: Die, center: Point, size: int, progress: float = 1, variant: int = 0
) -> None:
    """Draw a solid die about `size` pixels across. It rolls in as `progress` goes from 0 to 1.

    Dice that differ in `variant` tumble differently.
    """
    left = 1 - min(1, max(0, progress))
    bounce = abs(math.sin(left**0.8 * 2.5 * math.pi)) * left
    at = Vector2(center) - Vector2(0.55 * left**2, 0.5 * bounce) * size
    frames_left = math.ceil(left * _TUMBLE_FRAMES)
    if frames_left > _LAST_FRAMES:  # dice of all values share these pictures, and nobody can tell
        die = die._replace(value=1)
    shapes.centered(surface, _solid(die, size, frames_left, variant % 2 if left else 0), at)


@cached(megabytes=3, elastic=True)
def _solid(die: Die, size: int, frames_left: int, variant: int) -> Surface:
    """A die that has so many frames left to tumble. Its rounded edges are wide strokes."""
    faces = solid_for(max(die.faces, die.value or 1))
    cube = len(faces) == 6
    radius, rounding = (73, 12) if cube else (64 if len(faces) == 4 else 58, 3)
    angle = (frames_left / _TUMBLE_FRAMES) ** 1.7 * 2.2 * math.pi
    turn = (_CUBE_TILT if cube else np.eye(3)) @ rotation(_TUMBLE_AXES[variant], -angle)
    shrink = 1 - rounding / radius / float(faces[0].corners[0, 2])
    ink = INK if sum(die.color) > 330 else WHITE
    edges, flats, numbers = [], [], []
    for own, value in zip(faces, _values(die, faces), strict=True):
        if (normal := turn @ own.normal)[2] > 0:
            inner = own.corners @ turn.T * radius * shrink
            flat, light = inner + normal * rounding, float(normal @ _LIGHT)
            edges.append(_polygon(inner, _shaded(die.color, 0.62), 2 * rounding))
            flats.append(_polygon(flat, _shaded(die.color, light), rounding * normal[2]))
            if value and cube and die.faces == 6:
                flats.append(_pips(value, flat, ink))
            elif normal[2] > 0.9:
                numbers.append((str(value or "?"), flat))
    picture = svg.render("".join(edges + flats), round(size * _REACH / 50), _REACH)
    for number, flat in numbers:
        _write(picture, number, flat * picture.width / _REACH / 2, ink)
    return picture


def _values(die: Die, faces: tuple[Face, ...]) -> list[int | None]:
    """The number on each face, with the die's own value on the first."""
    if die.value is None:
        return [None] * len(faces)
    if len(faces) == die.faces == 6:  # opposite faces add up to seven
        pairs = [die.value, *(low for low in (1, 2, 3) if die.value not in (low, 7 - low))]
        return [*pairs, *(7 - value for value in pairs)]
    return [die.value, *((die.value + step) % die.faces + 1 for step in range(len(faces) - 1))]


def _shaded(color: Color, light: float) -> Color:
    return mix(color, WHITE, light - 0.9) if light > 0.9 else mix(color, BLACK, (0.9 - light) * 0.5)


def _polygon(corners: Vectors, color: Color, stroke: float) -> str:
    points, paint = " ".join(f"{x:.1f},{-y:.1f}" for x, y, _ in corners), html(color)
    outline = f'stroke="{paint}" stroke-width="{stroke:.1f}" stroke-linejoin="round"'
    return f'<polygon points="{points}" fill="{paint}" {outline}/>'


def _pips(value: int, square: Vectors, color: Color) -> str:
    """The pips of a face, laid flat on it."""
    across, down, middle = (square[1] - square[0]) / 2, (square[3] - square[0]) / 2, square.mean(0)
    matrix = " ".join(f"{x:.2f} {-y:.2f}" for x, y, _ in (down / 50, across / 50, middle))
    radius = 20 if value == 1 else 13.5
    pips = "".join(f'<circle cx="{x * 33}" cy="{y * 33}" r="{radius}"/>' for x, y in _PIPS[value])
    return f'<g transform="matrix({matrix})" fill="{html(color)}">{pips}</g>'


def _write(picture: Surface, number: str, corners: Vectors, color: Color) -> None:
    """Write a number in the middle of a face, whose corners are in pixels from the center."""
    middle = corners.mean(axis=0)
    room = np.linalg.norm((corners + np.roll(corners, 1, axis=0)) / 2 - middle, axis=1).mean()
    font = Font(round(room * min(1.75, 2.9 / len(number))), "bold")
    at = Vector2(picture.size) / 2 + (middle[0], -middle[1] - font.size * 0.03)
    shapes.centered(picture, text(number, font, color), at)
