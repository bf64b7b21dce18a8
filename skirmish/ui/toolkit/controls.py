"""The controls of the last frame, and how pointer and key events reach them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import pygame
from pygame import Event, Rect

Callback = Callable[[], object]
Name = tuple[str, int]  # a label, and how many earlier controls of the frame share it

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


@dataclass(slots=True)
class Control:
    """A part of the frame that responds to the pointer or the keyboard."""

    label: str
    rect: Rect  # in pixels
    action: Callback | None = None  # called for a click, Enter or Space
    keys: Callable[[Event], bool] | None = None  # gets keys first while it has the focus
    point: Callable[[Event], object] | None = None  # gets a press, and the drag after it
    wheel: Callable[[float], object] | None = None
    reveal: Callback | None = None  # scrolls it into view
    tip: str = ""
    takes_text: bool = False
    focusable: bool = True
    visible: Rect | None = None  # the part that a scrolling pane shows
    name: Name = ("", 0)

    def contains(self, at: tuple[int, int]) -> bool:
        return (self.rect if self.visible is None else self.visible).collidepoint(at)


class Controls:
    def __init__(self) -> None:
        self.all: list[Control] = []
        self.pointer = (-1, -1)
        self.focus: Name | None = None
        self.pressed: Name | None = None
        self.by_keyboard = False  # whether the focus was last used from the keyboard
        self._labels: Counter[str] = Counter()
        self.pointing = False  # whether the pointer was used after the keyboard
        self.clicks = 1  # 2 during a double click
        self._no_click_yet = True
        self._screen: Any = None
        self._focus_of: WeakKeyDictionary[Any, Name | None] = WeakKeyDictionary()

    def show(self, screen: object) -> None:
        """Switch to another screen, and restore the keyboard focus that it had."""
        if self._screen is not None:
            self._focus_of[self._screen] = self.focus if self.by_keyboard else None
        self._no_click_yet = True
        self._screen, self.focus, self.pressed = screen, self._focus_of.get(screen), None
        self.clear()

    def clear(self) -> None:
        self.all = []
        self._labels.clear()

    def add(self, control: Control) -> None:
        control.name = (control.label, self._labels[control.label])
        self._labels[control.label] += 1
        self.all.append(control)

    def named(self, name: Name | None) -> Control | None:
        return next((each for each in self.all if each.name == name), None)

    @property
    def pointed(self) -> Control | None:
        return next((each for each in reversed(self.all) if each.contains(self.pointer)), None)

    @property
    def typing(self) -> bool:
        focused = self.named(self.focus)
        return bool(focused and focused.takes_text)

    def handle(self, event: Event) -> bool:
        """Return whether a control has used the event."""
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            return self._key(event)
        if event.type == pygame.MOUSEWHEEL:
            return self._scroll(event)
        if event.type == pygame.WINDOWLEAVE and not self.pressed:
            self.pointer = (-1, -1)
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return False
        self.pointer, self.pointing = event.pos, True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.clicks = event.dict.get("clicks", 1)
            if self.clicks > 1 and self._no_click_yet:
                return True  # the rest of a double click on the screen before
            self._press()
        return self._drag_or_release(event)

    def _press(self) -> None:
        control, self.by_keyboard, self._no_click_yet = self.pointed, False, False
        self.pressed = control.name if control else None
        if control and control.focusable and control.keys:
            self.focus = control.name
        elif self.typing:
            self.focus = None

    def _drag_or_release(self, event: Event) -> bool:
        control = self.named(self.pressed)
        released = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        if released:
            self.pressed = None
        if control and control.point:
            control.point(event)
        if control and control.action and released and control.contains(self.pointer):
            control.action()
        return control is not None

    def _scroll(self, event: Event) -> bool:
        for control in reversed(self.all):
            if control.wheel and control.contains(self.pointer):
                control.wheel(event.y)
                return True
        return False

    def _key(self, event: Event) -> bool:
        focused, self.pointing = self.named(self.focus), False
        if focused and focused.keys and focused.keys(event):
            self.by_keyboard = True
            return True
        if event.type != pygame.KEYDOWN:
            return False
        if event.key in (*ENTER, pygame.K_SPACE) and focused and focused.action:
            focused.action()
            return True
        stops = [each for each in self.all if each.focusable]
        if not stops or event.key not in (pygame.K_TAB, *ARROWS):
            return False
        self._move_to(_next_focus(stops, focused, event) if focused in stops else stops[0])
        return True

    def _move_to(self, control: Control) -> None:
        self.focus, self.by_keyboard = control.name, True
        if control.reveal:
            control.reveal()


def _next_focus(stops: list[Control], focused: Control, key: Event) -> Control:
    """The control that Tab or an arrow leads to: the next drawn, or the nearest that way."""
    if key.key == pygame.K_TAB:
        step = -1 if key.mod & pygame.KMOD_SHIFT else 1
        return stops[(stops.index(focused) + step) % len(stops)]
    x, y = ARROWS[key.key]
    here = focused.rect

    def gaps(there: Rect) -> tuple[int, int]:
        across = max(there.left - here.right, here.left - there.right)
        down = max(there.top - here.bottom, here.top - there.bottom)
        return (across, down) if x else (down, across)

    def ahead(there: Rect) -> bool:
        way = (there.centerx - here.centerx) * x + (there.centery - here.centery) * y
        return way > 0 and gaps(there)[0] >= -1

    def distance(control: Control) -> int:
        along, aside = gaps(control.rect)
        return along + 4 * max(0, aside)

    return min((each for each in stops if ahead(each.rect)), key=distance, default=focused)
