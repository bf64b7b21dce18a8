"""The window's loop, which shows a stack of screens and sleeps until something happens."""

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
from skirmish.errors import Refusal, reason_for
from skirmish.storage.settings import Settings, save_settings
from skirmish.ui.art import cache
from skirmish.ui.input import keyboard, pointer
from skirmish.ui.input.wheel import Wheel
from skirmish.ui.toolkit import display
from skirmish.ui.toolkit.autosaves import Autosaves
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.slow_pictures import PictureMaker, Request
from skirmish.ui.toolkit.toasts import Toasts
from skirmish.ui.toolkit.ui import Ui
from skirmish.ui.toolkit.waiting import next_events

T = TypeVar("T")

_USER_ACTIONS = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.DROPFILE)
_WAKE = pygame.event.custom_type()


class App:
    """The stack of screens and its loop. It draws in a window, or on a surface for a picture."""

    def __init__(self, target: pygame.Window | Surface, settings: Settings) -> None:
        self.target, self.settings = target, settings
        self.screens: list[Screen] = []
        self.ui = Ui()
        self.toasts = Toasts()
        self.autosaves = Autosaves(self)
        self.open_file: Callable[[Path], object] = lambda path: None  # for a dropped file
        self.paste: Callable[[str], object] = lambda text: None  # for text that no field takes
        self.recover: Callable[[Exception], object] = reraise  # for an unexpected error
        self.workers: list[Thread] = []
        self.timeout: float | None = 0  # seconds that the loop may sleep, or None for no limit
        self._animating: Screen | None = None  # the screen whose `update` asked to be called again
        self._frame_lock = Lock()
        self._resized = False
        self._held_keys: set[int] = set()
        self._wheel = Wheel()
        self._picture_maker = PictureMaker(self)
        self._results: SimpleQueue[Callable[[], object]] = SimpleQueue()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def surface(self) -> Surface:
        return self.target if isinstance(self.target, Surface) else self.target.get_surface()

    @property
    def density(self) -> float:
        """The number of pixels to a point of the desktop."""
        return 1 if isinstance(self.target, Surface) else display.density_of(self.target)

    @property
    def scale(self) -> float:
        return display.scale_for(self.surface.size, self.settings, self.density)

    @property
    def pointer(self) -> tuple[int, int]:
        """The pointer's position in pixels."""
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
        """Close every screen but the first, and open `then` if it is given."""
        while len(self.screens) > 1:
            self.screens.pop().close()
        self.push(then) if then else self._enter()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().close()

    def toast(self, text: str, tone: Tone = "plain") -> None:
        """Show a message for a few seconds, over any screen."""
        self.toasts.add(text, tone)

    def change_settings(self, **changes: Any) -> None:
        old, self.settings = self.settings, replace(self.settings, **changes)
        if isinstance(self.target, pygame.Window):
            display.apply_settings(self.target, old, self.settings)
        try:
            save_settings(self.settings)
        except Refusal as refusal:
            self.toast(f"The settings will not be remembered. {refusal}", "bad")

    def wake(self) -> None:
        """Have the screen updated and drawn. Any thread may call this."""
        with suppress(pygame.error):  # the window has closed meanwhile
            pygame.event.post(Event(_WAKE))

    def call_soon(self, action: Callable[[], object]) -> None:
        """Have the loop call a function, whichever screen is on top. Any thread may call this."""
        self._results.put(action)
        self.wake()

    def run_in_background(
        self, job: Callable[[], T], then: Callable[[T], object] = lambda result: None
    ) -> None:
        """Run a job in another thread. The loop gives `then` its result, or raises its error."""

        def run() -> None:
            try:
                self.call_soon(partial(then, job()))
            except Exception as error:
                self.call_soon(partial(reraise, error))

        self.workers = [each for each in self.workers if each.is_alive()]
        self.workers.append(Thread(target=run, daemon=True))
        self.workers[-1].start()

    def wait_for_frame(self) -> None:
        """Block while a frame is drawn. A background job calls this often, to keep frames quick."""
        with self._frame_lock:
            pass

    def run(self) -> None:
        last, self.ui.defers_pictures = time.perf_counter(), True
        try:
            while self.screens:
                events = next_events(last, self.timeout)
                now = time.perf_counter()
                with self._frame_lock, self.showing_errors():
                    self.step(events, now - last, animating=self._animating is self.screen)
                last = now
        finally:
            self.quit()
            self.autosaves.flush()
            if self._resized:
                self.change_settings()

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Pass an unexpected exception to `recover`, so that the window stays open."""
        try:
            yield
        except Exception as error:
            self.recover(error)

    def step(self, events: list[Event], seconds: float, *, animating: bool = True) -> None:
        """Run the loop once: handle the events, update the top screen and draw.

        A screen that was not animating gets none of `seconds`, or its new animation would begin
        half over.
        """
        self.toasts.age(seconds)
        self.autosaves.update(seconds)
        self._wheel.age(seconds)
        acted, before = False, self.screens[-1:]
        for event in pointer.prepared(events, self.density):
            if self.screens and acted and event.type in _USER_ACTIONS:
                self._paint()  # the last action may have changed the controls
            if self.screens and self.ui.text_input.filter(event):
                self.attempt(partial(self._handle, event))
            acted |= event.type in _USER_ACTIONS
        if self.screens and self._wheel.moving:
            self.attempt(partial(self._dispatch, self._wheel.movement(seconds)))
        while self.screens and not self._results.empty():
            self.attempt(self._results.get())
        if self.screens:
            self._advance(seconds if animating and self.screen in before else 0)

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
        wait = screen.update(seconds)
        self._animating = None if wait is None else screen
        if self.screens:
            self.draw()
            immediate = screen is not self.screen or self._wheel.moving
            timers = (self.toasts, self.autosaves, self._picture_maker)
            waits = (0 if immediate else wait, *(each.timeout for each in timers))
            self.timeout = min((each for each in waits if each is not None), default=None)

    def _paint(self) -> None:
        cache.next_frame()
        ui, first = self.ui, len(self.screens) - 1
        while first and self.screens[first].is_dialog:
            first -= 1
        ui.flat_tokens = self.settings.flat_tokens
        missing: list[Request] = []
        for screen in self.screens[first:]:
            ui.begin(self.surface, self.scale, interactive=screen is self.screen)
            if screen.is_dialog:
                ui.dim()
            screen.draw(ui)
            missing = ui.missing_pictures + missing
        self._picture_maker.start(missing)
        ui.draw_focus_ring()
        self.toasts.draw(ui)
        ui.finish()

    def _enter(self) -> None:
        self._wheel.stop()
        self.ui.controls.show(self.screen)
        self.screen.enter()

    def drop(self, path: Path) -> None:
        """Offer a file to the screen, and open it if the screen has no use for it."""
        if not self.screen.dropped(path):
            self.open_file(path)

    def attempt(self, action: Callable[[], object]) -> None:
        """Call a function. If it is refused, or the disk fails, show the reason in a toast."""
        try:
            action()
        except (Refusal, OSError) as error:
            self.toast(reason_for(error), "bad")

    def _handle(self, event: Event) -> None:
        if event.type == pygame.KEYUP:
            self._held_keys.discard(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._wheel.stop()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.autosaves.quit_or_ask()
        elif event.type == pygame.DROPFILE:
            self.drop(Path(event.file))
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._remember_size()
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel.add(event)
        elif event.type == pygame.KEYDOWN:
            self._press_key(event)
        else:
            self._dispatch(event)

    def _dispatch(self, event: Event) -> None:
        if not self.ui.controls.handle(event):
            self.screen.handle(event)

    def _remember_size(self) -> None:
        if isinstance(self.target, pygame.Window) and not self.settings.full_screen:
            self.settings = replace(self.settings, window=display.size_of(self.target))
            self._resized = True

    def _press_key(self, event: Event) -> None:
        if event.key in self._held_keys:
            return
        shortcuts = keyboard.shortcuts(event)
        if shortcuts[0].key not in keyboard.REPEATED:
            self._held_keys.add(event.key)
        for shortcut in shortcuts:
            if self._use_shortcut(shortcut):
                break

    def _use_shortcut(self, shortcut: Event) -> bool:
        """Offer a shortcut to the window, the screen and its controls. True if one used it."""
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
        elif shortcut.key == pygame.K_v and keyboard.is_command(shortcut.mod):
            self.paste(pygame.scrap.get_text())
        return False


def reraise(error: Exception) -> None:
    raise error
