"""Drives the real app with real mouse and key events. Time passes only when a test says so."""

from pathlib import Path

import pygame
from pygame import Event

from skirmish.files.settings import Settings
from skirmish.ui.launch import start

FRAME = 1 / 30


class Driver:
    """A place is a point in pixels, or the label of a control."""

    def __init__(self, size=(1280, 720), **settings):
        self.app = start(Settings(window=size, **settings))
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
            if self.app.rest != 0 and not working and not pygame.event.peek():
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
        return any(text in each for each in self.app.ui.written)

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

    def move(self, place, held=False):
        (x, y), (last_x, last_y) = self.find(place), self.app.pointer
        self.post(
            pygame.MOUSEMOTION, pos=(x, y), rel=(x - last_x, y - last_y), buttons=(held, 0, 0)
        )

    def press(self, place, button=1, clicks=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.find(place), button=button, clicks=clicks)

    def release(self, place, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=self.find(place), button=button)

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
        self.move(place)
        pygame.key.set_mods(mod)
        self.post(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y, flipped=False)
        pygame.key.set_mods(0)

    def key(self, *names, mod=0):
        """Press keys by their names, such as "tab", "return", "escape", "left" or "z"."""
        for name in names:
            key, text = pygame.key.key_code(name), name if len(name) == 1 else ""
            pygame.key.set_mods(mod)
            self.post(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=0)
            self.post(pygame.KEYUP, key=key, mod=mod, unicode=text, scancode=0)
            pygame.key.set_mods(0)

    def type(self, text):
        for letter in text:
            self.post(pygame.TEXTINPUT, text=letter)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        self.app.target.size = size
        self.step()

    def screenshot(self, path: Path | str | None = None):
        picture = self.app.surface.copy()
        if path:
            pygame.image.save(picture, path)
        return picture
