"""Small pictures of the items in a list, read in the background as the items come into view."""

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
V = TypeVar("V")


class LazyReader(Generic[T, V]):
    """Reads a value for each item that is asked for, one at a time, in the background."""

    def __init__(self, read: Callable[[T], V]) -> None:
        self._read = read
        self._values: dict[T, V | None] = {}
        self._reading = False

    def get(self, app: App, item: T) -> V | None:
        """An item's value, or None if it has not been read yet or cannot be."""
        if item not in self._values and not self._reading:
            self._reading = True
            app.run_in_background(partial(self._read_or_none, item), partial(self._keep, item))
        return self._values.get(item)

    def _read_or_none(self, item: T) -> V | None:
        try:
            return self._read(item)
        except (Refusal, OSError):  # the player is given the reason on opening it
            return None

    def _keep(self, item: T, value: V | None) -> None:
        self._values[item], self._reading = value, False


class Thumbnails(LazyReader[T, Picture]):
    def draw(self, ui: Ui, rect: FRect, app: App, item: T) -> bool:
        """Draw an item's picture if it has been read, and return whether it was drawn."""
        if picture := self.get(app, item):
            box = pygame.Rect(0, 0, picture.width, picture.height).fit(ui.px(rect))
            ui.surface.blit(_scaled(picture, box.size), box)
        return picture is not None


@cached(megabytes=3, elastic=True)
def _scaled(picture: Picture, size: tuple[int, int]) -> Surface:
    surface = Surface((picture.width, picture.height), pygame.SRCALPHA)
    surface.blit(pygame.image.load(BytesIO(picture.content)))
    return pygame.transform.smoothscale(surface, size)
