"""The pictures on tokens: bundled silhouettes, initials, or a player's own PNG or JPEG."""

import math
from io import BytesIO

import pygame
from pygame import Rect, Surface

from skirmish.storage.images.sprites import ICON, PLAIN, initials, names
from skirmish.ui.art import fonts, shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import WHITE

Emblem = str | bytes

_PICTURE_SIZE = 384
_LETTER_SIZE = 120


@cached(megabytes=1)
def emblem(which: Emblem, size: int, square: bool = False) -> Surface:
    """An emblem `size` pixels square. A name that has no sprite shows as its initials."""
    if isinstance(which, str):
        return svg.sprite(which, size) if which in names() else _from_letters(initials(which), size)
    picture = pygame.transform.smoothscale(_cropped(which), (max(1, size), max(1, size)))
    shape = f'<rect x="-50" y="-50" width="100" height="100" rx="{3 if square else 50}"'
    picture.blit(svg.render(f'{shape} fill="#fff"/>', size), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _from_letters(letters: str, size: int) -> Surface:
    line = fonts.text(letters, fonts.Font(_LETTER_SIZE, "bold"), WHITE)
    visible = line.subsurface(line.get_bounding_rect())
    if not visible.width:
        return svg.sprite(PLAIN, size)
    picture = Surface((size, size), pygame.SRCALPHA)
    # The corners of the letters must stay inside a round base.
    fitted = pygame.transform.smoothscale_by(visible, 1.08 * size / math.hypot(*visible.size))
    shapes.centered(picture, fitted, (size / 2, size / 2))
    return picture


@cached(megabytes=4)
def _cropped(content: bytes) -> Surface:
    """The square in the middle of a player's picture."""
    try:
        picture = pygame.image.load(BytesIO(content))
    except pygame.error:
        return svg.sprite(PLAIN, _PICTURE_SIZE)
    side = min(picture.size)
    square = Surface((side, side), pygame.SRCALPHA)
    square.blit(picture, area=Rect(0, 0, side, side).move_to(center=picture.get_rect().center))
    return pygame.transform.smoothscale(square, (_PICTURE_SIZE, _PICTURE_SIZE))


def icon(size: int = 64) -> Surface:
    """The window's icon."""
    return svg.sprite(ICON, size)
