"""Drives the real app with the events that pygame-ce delivers. Time passes only on request."""

from pathlib import Path
from unittest.mock import patch

import pygame
from pygame import Event, Surface, Vector2

from skirmish import system
from skirmish.storage.settings import Settings
from skirmish.ui.input import keyboard
from skirmish.ui.launch import start
from tests.ui.layouts import LAYOUTS

FRAME = 1 / 30


class Window(pygame.Window):
    """A window that can imitate a dense display, and a Mac's surface, which has alpha."""

    density, alpha, _surface = 1, False, None

    def get_surface(self):
        own = super().get_surface()
        if self.density == 1 and not self.alpha:
            return own
        size = tuple(round(each * self.density) for each in own.size)
        if self._surface is None or self._surface.size != size:
            self._surface = Surface(size, pygame.SRCALPHA if self.alpha else 0, 32)
        return self._surface


class Driver:
    """Acts as a player. A `place` is a point in pixels, or the label of a control."""

    def __init__(self, size=(1280, 720), **settings):
        with patch.object(pygame, "Window", Window):
            self.app = start(Settings(window=size, **settings))
        self.layout = LAYOUTS["us"]
        self._wheel = [0.0, 0.0]  # the fractions of a unit that SDL has not yet reported
        pygame.event.clear()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.app.quit()
        self.app.target.destroy()
        pygame.key.set_mods(0)

    @property
    def screen(self):
        return self.app.screen

    def show(self, screen):
        self.app.push(screen)
        self.step()
        return screen

    def step(self, seconds=0):
        with patch.object(keyboard, "layout_has", self.layout.has):
            self.app.step(pygame.event.get(), seconds)

    def post(self, kind, **details):
        pygame.event.post(Event(kind, details))
        self.step()

    def settle(self, seconds=FRAME, limit=5000):
        """Let background work and animations end, in steps of that length."""
        for _ in range(limit):
            for worker in list(self.app.workers):
                worker.join(30)
            self.step(seconds)
            working = any(each.is_alive() for each in self.app.workers)
            if self.app.timeout != 0 and not working and not pygame.event.peek():
                return
        raise AssertionError("The window never came to rest")

    @property
    def labels(self):
        return [control.label for control in self.app.ui.controls.all]

    @property
    def focus(self):
        return self.app.ui.controls.focus[0]

    def sees(self, text):
        """Whether the top screen or a toast shows these words, in what was drawn through `Ui`."""
        return any(text in each for each in self.app.ui.drawn_text)

    def find(self, place, number=0):
        if not isinstance(place, str):
            return round(place[0]), round(place[1])
        control = self.app.ui.controls.named((place, number))
        assert control, f"There is no {place!r} among {self.labels}"
        if control.reveal:
            control.reveal()
            self.step()
            control = self.app.ui.controls.named((place, number))
        return control.rect.center

    def _points(self, pixel):
        """A pixel's position in whole points, as SDL reports the pointer."""
        return tuple(round(each / self.app.target.density) for each in pixel)

    def move(self, place, held=False):
        at = self._points(self.find(place))
        rel = tuple(Vector2(at) - self._points(self.app.pointer))
        self.post(pygame.MOUSEMOTION, pos=at, rel=rel, buttons=(held, 0, 0))

    def press(self, place, button=1, clicks=1):
        at = self._points(self.find(place))
        self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=button, clicks=clicks)

    def release(self, place, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=self._points(self.find(place)), button=button)

    def click(self, place, number=0, *, button=1, mod=0):
        at = self.find(place, number)
        pygame.key.set_mods(mod)
        self.move(at)
        self.press(at, button)
        self.release(at, button)
        pygame.key.set_mods(0)

    def double_click(self, place, number=0):
        at = self.find(place, number)
        self.click(at)
        self.press(at, clicks=2)
        self.release(at)

    def drag(self, start, *places, mod=0):
        pygame.key.set_mods(mod)
        self.move(start)
        self.press(start)
        for place in places:
            self.move(place, held=True)
        self.release(places[-1])
        pygame.key.set_mods(0)

    def scroll(self, place, y, x=0, *, mod=0):
        """Scroll by some notches of a wheel, and wait until the movement has ended."""
        self.move(place)
        pygame.key.set_mods(mod)
        units = system.wheel_units_per_notch()
        self.send_wheel(y * units, x * units)
        self.step()
        self.step(0.3)
        pygame.key.set_mods(0)

    def send_wheel(self, y, x=0):
        """Queue one report of a wheel or trackpad, as SDL adds it up and pygame-ce filters it."""
        whole = []
        for axis, amount in enumerate((x, y)):
            total = amount + (self._wheel[axis] if self._wheel[axis] * amount >= 0 else 0)
            whole.append(int(total))
            self._wheel[axis] = total - int(total)
        at = self._points(self.app.pointer)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * abs(whole[1]):
            pygame.event.post(Event(kind, pos=at, button=4 if y > 0 else 5, clicks=1))
        if any(whole):
            details = {"x": whole[0], "y": whole[1], "precise_x": x, "precise_y": y}
            pygame.event.post(Event(pygame.MOUSEWHEEL, details, flipped=False))

    def key(self, *names, mod=0):
        """Press keys by their names, such as "tab" or "left", or by what they type in `layout`."""
        for name in names:
            scancode, shift = self.layout.find(name)
            pygame.key.set_mods(mod | shift)
            self._send_key(scancode, mod | shift)
            self.step()
            pygame.key.set_mods(0)

    def type(self, text):
        """Type text. A character that `layout` lacks arrives without a key, as from an IME."""
        for letter in text:
            if self.layout.can_type(letter):
                self._send_key(*self.layout.find(letter))
            elif self.app.ui.text_input.active:
                pygame.event.post(Event(pygame.TEXTINPUT, text=letter))
            self.step()

    def _send_key(self, scancode, mod):
        """Queue a key's press and release, and its text if text input is on."""
        key, text = self.layout.key(scancode), self.layout.text(scancode, mod)
        if mod & keyboard.COMMAND and text.isascii():
            text = ""  # X11 sends other letters even with Ctrl
        typed = text and self.app.ui.text_input.active
        guess = chr(key) if key < 128 else ""  # pygame's, when no text follows
        details = {"key": key, "scancode": scancode, "mod": mod}
        pygame.event.post(Event(pygame.KEYDOWN, details | {"unicode": text if typed else guess}))
        if typed:
            pygame.event.post(Event(pygame.TEXTINPUT, text=text))
        pygame.event.post(Event(pygame.KEYUP, details))

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        self.app.target.size = size
        self.step()

    def move_to_display(self, density):
        """Change the density. SDL keeps the size in points, and resizes the surface."""
        self.app.target.density = density
        width, height = self.app.target.size
        self.post(pygame.WINDOWSIZECHANGED, x=width, y=height)

    def screenshot(self, path: Path | str | None = None):
        picture = self.app.surface.copy()
        if path:
            pygame.image.save(picture, path)
        return picture
