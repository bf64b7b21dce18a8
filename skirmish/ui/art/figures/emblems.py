"""What a flat token shows: a bundled silhouette, or the middle of a player's photo."""

from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Surface

from skirmish.geometry.picture import Picture as Photo
from skirmish.miniatures import SLOTS, Kit, kit_names, read_kit
from skirmish.storage.images import sprites
from skirmish.tabletop.figures import Profile
from skirmish.ui.art import svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import Color

Emblem = str | Photo  # a sprite's name, or a photo

_WEIGHTS = {"body": 4, "mount": 5, "stand": 3, "right_hand": 3, "left_hand": 2}  # any other is 1


def emblem_for(profile: Profile) -> Emblem:
    """A figure's photo or its sprite, or else the sprite that is most like its miniature."""
    if profile.picture:
        return profile.picture
    if profile.chosen_sprite in sprites.names():
        return profile.chosen_sprite
    return _sprite_like(profile.miniature)


@cached(megabytes=0.2, elastic=True)
def on_token(emblem: Emblem, size: int, color: Color) -> Surface:
    """An emblem that fits inside the rim of a token that is `size` pixels across."""
    if isinstance(emblem, Photo):
        return _round_photo(emblem, max(1, round(size * 0.74)))
    picture = svg.sprite(emblem, round(size * 0.62))
    picture.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=256)
def _sprite_like(kit: Kit) -> str:
    def likeness(name: str) -> int:
        other = read_kit(name)
        same = (slot for slot in SLOTS if getattr(kit, slot) == getattr(other, slot))
        return sum(_WEIGHTS.get(slot, 1) for slot in same)

    names = (each for each in sprites.names() if each != sprites.PLAIN and each in kit_names())
    return max(names, key=likeness)


def _round_photo(photo: Photo, size: int) -> Surface:
    whole = pygame.image.load(BytesIO(photo.content))
    square = Surface([min(whole.size)] * 2, pygame.SRCALPHA)
    square.blit(whole, area=square.get_rect(center=whole.get_rect().center))
    picture = pygame.transform.smoothscale(square, (size, size))
    disc = svg.render('<circle r="50" fill="#fff"/>', size)
    picture.blit(disc, special_flags=pygame.BLEND_RGBA_MULT)
    return picture
