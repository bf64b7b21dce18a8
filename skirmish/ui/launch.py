"""The ways into the window. Each raises a `Refusal` if there is no display to open it on."""

from pathlib import Path

import pygame

from skirmish.files.settings import Settings, load_settings
from skirmish.play.sitting import Sitting
from skirmish.ui.app import App
from skirmish.ui.display import Size, open_window
from skirmish.ui.display import need_display as need_display


def start(settings: Settings) -> App:
    """An open window with no screen in it yet."""
    return App(open_window(settings), settings)


def open_title() -> None:
    start(load_settings()).run()


def open_battle(sitting: Sitting) -> None:
    start(load_settings()).run()


def open_replay(save: Path) -> None:
    start(load_settings()).run()


def render(sitting: Sitting, picture: Path, size: Size = (1440, 900)) -> None:
    """Write the battle screen as a PNG. This needs no display."""
    pygame.image.save(App(pygame.Surface(size), Settings()).surface, picture)
