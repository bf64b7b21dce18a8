"""A glimpse of a picture file. It is read in the background, one at a time."""

from functools import partial
from io import BytesIO
from pathlib import Path

import pygame
from pygame import FRect, Surface

from skirmish.engine.answers import Refusal
from skirmish.files import pictures
from skirmish.ui.app import App
from skirmish.ui.widgets.ui import Ui


class Preview:
    def __init__(self) -> None:
        self._path: Path | None = None
        self._picture: Surface | None = None
        self._reading = False

    def draw(self, ui: Ui, rect: FRect, app: App, path: Path | None) -> None:
        """Nothing, for a file that is no picture."""
        if not path or path.suffix.lower() not in pictures.SUFFIXES or self._reading:
            return
        if path != self._path:
            self._path, self._reading = path, True
            app.work(partial(_read, path), self._keep)
        elif self._picture:
            box = self._picture.get_rect().fit(room := ui.px(rect)).move_to(bottom=room.bottom)
            ui.surface.blit(pygame.transform.smoothscale(self._picture, box.size), box)

    def _keep(self, picture: Surface | None) -> None:
        self._picture, self._reading = picture, False


def _read(path: Path) -> Surface | None:
    try:
        picture = pictures.read_picture(path, pictures.TOKEN)
    except Refusal:  # the reason is given if the player opens it
        return None
    surface = Surface((picture.width, picture.height), pygame.SRCALPHA)
    surface.blit(pygame.image.load(BytesIO(picture.content)))
    return surface
