"""Small copies of pictures. They are read in the background, one at a time, as they are drawn."""

from collections.abc import Callable, Hashable
from functools import partial
from io import BytesIO
from typing import Generic, TypeVar

import pygame
from pygame import FRect, Surface

from skirmish.errors import Refusal
from skirmish.geometry.picture import Picture
from skirmish.ui.art.cache import cached
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T", bound=Hashable)


class Thumbnails(Generic[T]):
    def __init__(self, read: Callable[[T], Picture]) -> None:
        self._read = read
        self._pictures: dict[T, Picture | None] = {}  # None for one that cannot be read
        self._reading = False

    def draw(self, ui: Ui, rect: FRect, app: App, item: T) -> bool:
        """Draw an item's picture if it has been read, and return whether it was drawn."""
        if item not in self._pictures and not self._reading:
            self._reading = True
            app.run_in_background(partial(self._read_or_none, item), partial(self._keep, item))
        if not (picture := self._pictures.get(item)):
            return False
        box = pygame.Rect(0, 0, picture.width, picture.height).fit(ui.px(rect))
        ui.surface.blit(_scaled(picture, box.size), box)
        return True

    def _read_or_none(self, item: T) -> Picture | None:
        try:
            return self._read(item)
        except (Refusal, OSError):  # the player is given the reason on opening it
            return None

    def _keep(self, item: T, picture: Picture | None) -> None:
        self._pictures[item], self._reading = picture, False


@cached(megabytes=3, elastic=True)
def _scaled(picture: Picture, size: tuple[int, int]) -> Surface:
    surface = Surface((picture.width, picture.height), pygame.SRCALPHA)
    surface.blit(pygame.image.load(BytesIO(picture.content)))
    return pygame.transform.smoothscale(surface, size)
