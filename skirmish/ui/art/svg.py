"""Rendering SVG, which gives smooth curves and gradients at any size."""

from io import BytesIO

import pygame
from pygame import Surface

from skirmish.storage.images.sprites import FOLDER


def sprite(name: str, size: int) -> Surface:
    """The square drawing `sprites/<name>.svg`, `size` pixels across."""
    return _pixels((FOLDER / f"{name}.svg").read_bytes(), size)


def render(shapes: str, size: int, reach: float = 50) -> Surface:
    """SVG `shapes` on a square that runs from -`reach` to `reach`, `size` pixels across."""
    box = f"{-reach} {-reach} {2 * reach} {2 * reach}"
    return _pixels(f'<svg viewBox="{box}">{shapes}</svg>'.encode(), size)


def _pixels(source: bytes, size: int) -> Surface:
    size = max(1, size)
    drawn = pygame.image.load_sized_svg(BytesIO(source), (size, size))
    # The screen's byte order blits several times faster, and rounding may have added a pixel.
    surface = Surface((size, size), pygame.SRCALPHA)
    surface.blit(drawn.convert(surface), special_flags=pygame.BLEND_RGBA_MAX)
    return surface
