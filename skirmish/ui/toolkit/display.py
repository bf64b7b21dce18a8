"""The desktop's window: its size, and the scale at which the interface fits it.

A window's size is in points, as the desktop counts them. Its surface is in pixels, and its density
is the pixels to a point: 2 on a Retina display, and 1.5 where Windows is scaled to 150%.
"""

import math
import os
from contextlib import suppress

import pygame

from skirmish import system
from skirmish.errors import Refusal
from skirmish.storage.images.sprites import ICON
from skirmish.storage.settings import Settings
from skirmish.ui.art import svg

Size = tuple[int, int]

LAYOUT = (1280, 720)  # every screen has at least this many units to lay itself out in
_SCALES_ABOVE = (1440, 900)  # the automatic scale grows with a window that is larger than this
_MIN_SIZE = (960, 540)
_DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplay(Refusal):
    """There is nowhere to show a window."""

    def __init__(self) -> None:
        super().__init__(
            "There is no display to open a window on. "
            "`skirmish simulate` and `skirmish render` work without one."
        )


def need_display() -> None:
    """Start SDL's video, or raise `NoDisplay` rather than open a window that nobody can see."""
    if system.LINUX and not any(map(os.environ.get, _DESKTOP_VARIABLES)):
        raise NoDisplay  # before SDL prints its own complaints
    if system.LINUX and not any(map(os.environ.get, _DESKTOP_VARIABLES[1:])):
        os.environ["SDL_VIDEODRIVER"] = "x11"  # or it goes on to try Wayland, and complains
    for name, value in system.SDL_HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay from error
    driver = pygame.display.get_driver()
    if driver in _HEADLESS_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplay


def open_window(settings: Settings) -> pygame.Window:
    need_display()
    if pygame.display.get_driver() == "x11":
        # Or SDL shows each frame through OpenGL: with no GPU, 90 MB and forty times the work.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_allow_screensaver(True)
    pygame.key.set_repeat(350, 40)
    headless = pygame.display.get_driver() in _HEADLESS_DRIVERS
    size = settings.window if headless else _on_desktop(settings.window)
    size = max(size[0], _MIN_SIZE[0]), max(size[1], _MIN_SIZE[1])
    window = pygame.Window("Skirmish Table", size, resizable=True, allow_high_dpi=True)
    pygame.key.stop_text_input()  # SDL starts with it on
    window.set_icon(svg.sprite(ICON, 64))
    window.minimum_size = _MIN_SIZE
    if settings.full_screen:
        window.set_fullscreen(desktop=True)
    return window


def show_error(text: str) -> None:
    """Show a text in the system's own message box, which needs no window of ours."""
    with suppress(pygame.error):  # there is no display
        pygame.display.message_box("Skirmish Table", text, message_type="error")


def apply_settings(window: pygame.Window, old: Settings, new: Settings) -> None:
    """Change the window's mode and size to match the new settings."""
    if new.full_screen and not old.full_screen:
        window.set_fullscreen(desktop=True)
    elif old.full_screen and not new.full_screen:
        window.set_windowed()
    if new.scale != old.scale and not new.full_screen and (scale := new.magnified):
        width, height = _on_desktop((round(LAYOUT[0] * scale), round(LAYOUT[1] * scale)))
        window.size = max(width, window.size[0]), max(height, window.size[1])


def density_of(window: pygame.Window) -> float:
    """The number of pixels to a point, on the display that the window is on now."""
    return system.window_density(window.handle) or window.get_surface().width / window.size[0]


def size_of(window: pygame.Window) -> Size:
    """The window's size in points."""
    (width, height), density = window.get_surface().size, density_of(window)
    return round(width / density), round(height / density)


def scale_for(size: Size, settings: Settings, density: float = 1) -> float:
    """The number of pixels to a unit, on a surface of this size.

    The scale moves in steps, so that a resize needs few new fonts.
    """
    wanted = density * (settings.magnified or max(1, _times_larger(size, _SCALES_ABOVE) / density))
    return max(1, math.floor(min(wanted, _times_larger(size, LAYOUT)) * 20 + 1e-6)) / 20


def _times_larger(size: Size, layout: Size) -> float:
    return min(size[0] / layout[0], size[1] / layout[1])


def _on_desktop(size: Size) -> Size:
    """A size in points, cut to the desktop with room for the title bar and the task bar."""
    unit = system.desktop_units_per_point()
    width, height = (each / unit for each in pygame.display.get_desktop_sizes()[0])
    return min(size[0], round(width)), min(size[1], round(height * 0.9))
