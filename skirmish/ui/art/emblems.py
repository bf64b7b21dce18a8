"""The pictures on tokens: bundled silhouettes by name, or a player's own PNG or JPEG."""

from functools import cache
from io import BytesIO

import pygame
from pygame import Rect, Surface

from skirmish.ui.art import svg
from skirmish.ui.art.cache import cached

Emblem = str | bytes

PLAIN = "plain"
_ICON = "icon"
_PICTURE_SIZE = 384


@cache
def names() -> tuple[str, ...]:
    """The bundled emblems, in alphabetical order."""
    return tuple(sorted({file.stem for file in svg.SPRITES.glob("*.svg")} - {_ICON}))


@cached(megabytes=1)
def emblem(which: Emblem, size: int, square: bool = False) -> Surface:
    """An emblem `size` pixels square. An unknown name or a broken picture gives the plain one."""
    if isinstance(which, str):
        return svg.sprite(which if which in names() else PLAIN, size)
    picture = pygame.transform.smoothscale(_square(which), (max(1, size), max(1, size)))
    shape = f'<rect x="-50" y="-50" width="100" height="100" rx="{3 if square else 50}"'
    picture.blit(svg.render(f'{shape} fill="#fff"/>', size), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@cached(megabytes=4)
def _square(content: bytes) -> Surface:
    """The middle of a player's picture."""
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
    return svg.sprite(_ICON, size)
