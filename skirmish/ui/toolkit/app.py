"""The loop: a stack of screens that sleeps until something happens."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

import pygame
from pygame import Event, Surface

from skirmish import system
from skirmish.engine.display import Tone
from skirmish.errors import Refusal
from skirmish.storage.settings import Settings, save_settings
from skirmish.ui.art import cache
from skirmish.ui.input import keyboard, pointer
from skirmish.ui.input.wheel import Wheel
from skirmish.ui.toolkit import display
from skirmish.ui.toolkit.autosaves import Autosaves
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.toasts import Toasts
from skirmish.ui.toolkit.ui import Ui
from skirmish.ui.toolkit.waiting import next_events

T = TypeVar("T")

_ACTS = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.DROPFILE)
_WAKE = pygame.event.custom_type()


class App:
    """Draws on a window or, to make a picture, on a plain surface."""

    def __init__(self, target: pygame.Window | Surface, settings: Settings) -> None:
        self.target, self.settings = target, settings
        self.screens: list[Screen] = []
        self.ui = Ui()
        self.toasts = Toasts()
        self.autosaves = Autosaves(self)
        self.open_file: Callable[[Path], object] = lambda path: None  # one that no screen takes
        self.recover: Callable[[Exception], object] = _raise
        self.workers: list[Thread] = []
        self.timeout: float | None = 0  # how long the loop may sleep; None for as long as it likes
        self._moving: Screen | None = None  # the screen that is waiting for time to pass
        self._busy = Lock()
        self._resized = False
        self._held: set[int] = set()
        self._wheel = Wheel()
        self._results: SimpleQueue[Callable[[], object]] = SimpleQueue()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def surface(self) -> Surface:
        return self.target if isinstance(self.target, Surface) else self.target.get_surface()

    @property
    def density(self) -> float:
        """The pixels to a point of the desktop."""
        return 1 if isinstance(self.target, Surface) else display.density_of(self.target)

    @property
    def scale(self) -> float:
        return display.scale_for(self.surface.size, self.settings, self.density)

    @property
    def pointer(self) -> tuple[int, int]:
        """In pixels."""
        return self.ui.controls.pointer

    def push(self, screen: Screen) -> None:
        if self.screens and not screen.is_dialog:
            self.screen.covered()
        screen.app = self
        self.screens.append(screen)
        self._enter()

    def pop(self) -> None:
        """Leave the top screen. The window closes with the last."""
        self.screens.pop().close()
        if self.screens:
            self._enter()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().close()
        self.push(screen)

    def home(self, then: Screen | None = None) -> None:
        """Go back to the first screen, and perhaps on from there."""
        while len(self.screens) > 1:
            self.screens.pop().close()
        self.push(then) if then else self._enter()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().close()

    def toast(self, text: str, tone: Tone = "plain") -> None:
        """Say something for a few seconds, over any screen."""
        self.toasts.add(text, tone)

    def change_settings(self, **changes: Any) -> None:
        old, self.settings = self.settings, replace(self.settings, **changes)
        if isinstance(self.target, pygame.Window):
            display.follow(self.target, old, self.settings)
        try:
            save_settings(self.settings)
        except Refusal as refusal:
            self.toast(f"The settings will not be remembered. {refusal}", "bad")

    def wake(self) -> None:
        """Have the screen updated and drawn. Any thread may call this."""
        with suppress(pygame.error):  # the window has closed meanwhile
            pygame.event.post(Event(_WAKE))

    def run_in_background(self, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """Run a job in the background. Its result, or its error, comes back in the loop."""

        def run() -> None:
            try:
                self._results.put(partial(then, job()))
            except Exception as error:
                self._results.put(partial(_raise, error))
            self.wake()

        self.workers = [each for each in self.workers if each.is_alive()]
        self.workers.append(Thread(target=run, daemon=True))
        self.workers[-1].start()

    def wait_for_frame(self) -> None:
        """A long job calls this often, so that a frame does not have to share Python with it."""
        with self._busy:
            pass

    def run(self) -> None:
        last = time.perf_counter()
        try:
            while self.screens:
                events = next_events(last, self.timeout)
                now = time.perf_counter()
                with self._busy, self.showing_errors():
                    self.step(events, now - last, moving=self._moving is self.screen)
                last = now
        finally:
            self.quit()
            self.autosaves.flush()
            if self._resized:
                self.change_settings()

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Answer an unexpected exception with the crash screen, so that the window stays open."""
        try:
            yield
        except Exception as error:
            self.recover(error)

    def step(self, events: list[Event], seconds: float, *, moving: bool = True) -> None:
        """One turn of the loop. Time asleep does not count, so nothing begins half over."""
        self.toasts.age(seconds)
        self.autosaves.update(seconds)
        self._wheel.age(seconds)
        acted, before = False, self.screens[-1:]
        for event in pointer.prepared(events, self.density):
            if self.screens and acted and event.type in _ACTS:
                self._paint()  # controls act on what they show, so each act needs fresh ones
            if self.screens and self.ui.text_input.filter(event):
                self.attempt(partial(self._handle, event))
            acted |= event.type in _ACTS
        if self.screens and self._wheel.moving:
            self.attempt(partial(self._dispatch, self._wheel.movement(seconds)))
        while self.screens and not self._results.empty():
            self.attempt(self._results.get())
        if self.screens:
            self._advance(seconds if moving and self.screen in before else 0)

    def draw(self) -> None:
        for _ in range(3):  # a pane learns its content's height by drawing it
            self._paint()
            if not self.ui.needs_redraw:
                break
        if isinstance(self.target, pygame.Window):
            self.target.flip()
            self.ui.text_input.update(self._takes_text, self.density)

    @property
    def _takes_text(self) -> bool:
        """Whether a field has the focus, or a dialog has a field that typing could go to."""
        controls = self.ui.controls
        return controls.typing or (
            self.screen.is_dialog and any(c.takes_text for c in controls.all)
        )

    def _advance(self, seconds: float) -> None:
        screen = self.screen
        rest = screen.update(seconds)
        self._moving = None if rest is None else screen
        if self.screens:
            self.draw()
            at_once = screen is not self.screen or self._wheel.moving
            rests = (0 if at_once else rest, self.toasts.rest, self.autosaves.rest)
            self.timeout = min((each for each in rests if each is not None), default=None)

    def _paint(self) -> None:
        cache.next_frame()
        ui, first = self.ui, len(self.screens) - 1
        while first and self.screens[first].is_dialog:
            first -= 1
        for screen in self.screens[first:]:
            ui.begin(self.surface, self.scale, interactive=screen is self.screen)
            if screen.is_dialog:
                ui.dim()
            screen.draw(ui)
        ui.ring_focus()
        self.toasts.draw(ui)
        ui.finish()

    def _enter(self) -> None:
        self._wheel.stop()
        self.ui.controls.show(self.screen)
        self.screen.enter()

    def attempt(self, action: Callable[[], object]) -> None:
        """Whatever a player asks for and cannot have is answered with the reason."""
        try:
            action()
        except Refusal as refusal:
            self.toast(str(refusal), "bad")
        except OSError as error:
            self.toast(str(error), "bad")

    def _handle(self, event: Event) -> None:
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._wheel.stop()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.autosaves.quit_or_ask()
        elif event.type == pygame.DROPFILE:
            if not self.screen.dropped(Path(event.file)):
                self.open_file(Path(event.file))
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._remember_size()
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel.add(event)
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        else:
            self._dispatch(event)

    def _dispatch(self, event: Event) -> None:
        if not self.ui.controls.handle(event):
            self.screen.handle(event)

    def _remember_size(self) -> None:
        if isinstance(self.target, pygame.Window) and not self.settings.full_screen:
            self.settings = replace(self.settings, window=display.size_of(self.target))
            self._resized = True

    def _press(self, event: Event) -> None:
        if event.key in self._held:
            return
        shortcuts = keyboard.shortcuts(event)
        if shortcuts[0].key not in keyboard.REPEATED:
            self._held.add(event.key)
        for shortcut in shortcuts:
            if self._use(shortcut):
                break

    def _use(self, shortcut: Event) -> bool:
        """Offer a shortcut to the window, the screen and its controls. Say whether one used it."""
        controls, full_screen = self.ui.controls, self.settings.full_screen
        if keyboard.is_full_screen(shortcut):
            # A Mac's Window menu acts on its own key, except in a full screen that we set.
            if full_screen or not (system.MAC and shortcut.key == pygame.K_f):
                self.change_settings(full_screen=not full_screen)
            return True
        if (not controls.typing and self.screen.handle(shortcut)) or controls.handle(shortcut):
            return True
        if shortcut.key == pygame.K_ESCAPE:
            self.screen.back()
        return False


def _raise(error: Exception) -> None:
    raise error
