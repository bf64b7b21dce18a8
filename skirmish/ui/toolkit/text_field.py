"""A line to type in. pygame_gui's own has one font, and so cannot show a name in two scripts."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect
from pygame.typing import RectLike

from skirmish import system
from skirmish.ui.art import fonts
from skirmish.ui.art.fonts import Font
from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, MUTED, mix
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.controls import ENTER, SIDEWAYS, Callback, Control
from skirmish.ui.toolkit.layout import inset
from skirmish.ui.toolkit.ui import Ui

_LEAVING = (pygame.K_TAB, pygame.K_ESCAPE, pygame.K_UP, pygame.K_DOWN)


class TextField:
    """The caret does not blink, so that the window can sleep."""

    def __init__(
        self,
        label: str,
        text: str = "",
        *,
        hint: str = "",
        longest: int = 200,
        change: Callable[[str], object] = lambda text: None,
        done: Callback | None = None,
    ) -> None:
        self._label, self._hint, self._longest = label, hint, longest
        self._change, self._done = change, done
        self._shift = 0  # pixels of the text that are out of sight to the left
        self.set(text)

    def set(self, text: str) -> None:
        """All of the new text is selected, so typing replaces it."""
        self.text, self._anchor, self._caret = text, 0, len(text)

    @property
    def _selection(self) -> slice:
        return slice(*sorted((self._anchor, self._caret)))

    def draw(self, ui: Ui, rect: RectLike, *, autofocus: bool = False) -> None:
        font, inner = ui.font(15), ui.px(inset(rect, 12, 8))
        point = partial(self._point, font, inner)
        control = Control(self._label, ui.px(rect), keys=self._keys, point=point, takes_text=True)
        focused = ui.add(control, autofocus=autofocus).focused
        ui.panel(rect, BACKGROUND, GOLD if focused else BORDER, 8)
        if not self.text:
            ui.text(inset(rect, 14, 0), self._hint, 15, MUTED)
        caret, anchor = (fonts.measure(self.text[:n], font) for n in (self._caret, self._anchor))
        hidden = max(0, fonts.measure(self.text, font) - inner.width + 2)
        self._shift = min(max(self._shift, caret - inner.width + 2), caret, hidden)
        left, clip = inner.left - self._shift, ui.surface.get_clip()
        ui.surface.set_clip(inner.inflate(0, inner.height).clip(clip))
        if focused:
            selected = (left + min(caret, anchor), inner.top, abs(caret - anchor), inner.height)
            pygame.draw.rect(ui.surface, mix(BACKGROUND, GOLD, 0.35), selected)
            ui.text_input.caret = Rect(left + caret, inner.top, 2 * ui.scale, inner.height)
            pygame.draw.rect(ui.surface, GOLD, ui.text_input.caret)
        ui.surface.blit(fonts.text(self.text, font), (left, inner.centery - font.height // 2))
        ui.surface.set_clip(clip)
        ui.drawn_text.append(self.text)

    def _point(self, font: Font, inner: Rect, event: Event) -> None:
        def middle(letter: int) -> float:
            return sum(fonts.measure(self.text[:n], font) for n in (letter, letter + 1)) / 2

        x = event.pos[0] - inner.left + self._shift
        self._caret = bisect_left(range(len(self.text)), x, key=middle)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._anchor = self._caret

    def _keys(self, event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._put(event.text)
        elif event.key in _LEAVING:
            return False
        elif event.key in ENTER and self._done:
            self._done()
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self._anchor == self._caret:
                way = 1 if event.key == pygame.K_DELETE else -1
                self._move(self._step(way, event.mod), select=True)
            self._put("")
        elif event.key in (*SIDEWAYS, pygame.K_HOME, pygame.K_END):
            self._arrow(event.key, event.mod)
        elif keyboard.is_command(event.mod):
            self._command(event.key)
        return True

    def _command(self, key: int) -> None:
        if key == pygame.K_a:
            self.set(self.text)
        elif key == pygame.K_v:
            self._put(pygame.scrap.get_text())
        elif key in (pygame.K_c, pygame.K_x):
            pygame.scrap.put_text(self.text[self._selection])
            if key == pygame.K_x:
                self._put("")

    def _arrow(self, key: int, mod: int) -> None:
        span, select = self._selection, bool(mod & pygame.KMOD_SHIFT)
        if key not in SIDEWAYS:
            place = self._line_ends()[key == pygame.K_END]
        elif span.start != span.stop and not select:
            place = span.start if key == pygame.K_LEFT else span.stop
        else:
            place = self._step(SIDEWAYS[key], mod)
        self._move(place, select=select)

    def _step(self, way: int, mod: int) -> int:
        """The place one letter from the caret, or with a modifier one word or the line's end."""
        if system.MAC and mod & pygame.KMOD_GUI:
            return self._line_ends()[way > 0]
        if mod & (pygame.KMOD_ALT if system.MAC else pygame.KMOD_CTRL):
            ahead = self.text[self._caret :] if way > 0 else self.text[: self._caret][::-1]
            word = re.match(r"\W*\w+", ahead)
            return self._caret + way * (word.end() if word else len(ahead))
        return self._caret + way

    def _line_ends(self) -> tuple[int, int]:
        """Where the caret's line begins and ends."""
        return 0, len(self.text)

    def _move(self, to: int, *, select: bool = False) -> None:
        self._caret = min(max(0, to), len(self.text))
        if not select:
            self._anchor = self._caret

    def _tidied(self, typed: str) -> str:
        return " ".join(typed.splitlines())

    def _put(self, typed: str) -> None:
        before, after = self.text[: self._selection.start], self.text[self._selection.stop :]
        typed = self._tidied(typed)[: max(0, self._longest - len(before) - len(after))]
        self.text = before + typed + after
        self._move(len(before + typed))
        self._change(self.text)
