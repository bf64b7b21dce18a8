"""A field for one line of text."""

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

Line = tuple[int, int]  # the indexes in the text at which a line begins and ends

_SIZE = 15
_KEYS_THAT_LEAVE = (pygame.K_TAB, pygame.K_ESCAPE, pygame.K_UP, pygame.K_DOWN)


class TextField:
    """One line of text to edit. Its caret does not blink, so that the window can sleep."""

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
        self._label, self._hint, self._max_length = label, hint, longest
        self._change, self._done = change, done
        self._scroll = 0  # pixels of the text that are out of sight to the left
        self._font = Font(_SIZE)
        self.set(text)

    def set(self, text: str) -> None:
        """Replace the text, and select all of it so that typing replaces it."""
        self.text, self._anchor, self._caret = text, 0, len(text)

    @property
    def _selection(self) -> slice:
        return slice(*sorted((self._anchor, self._caret)))

    def draw(self, ui: Ui, rect: RectLike, *, autofocus: bool = False) -> None:
        self._font, inner = ui.font(_SIZE), ui.px(inset(rect, 12, 8))
        point = partial(self._point, inner)
        control = Control(self._label, ui.px(rect), keys=self._keys, point=point, takes_text=True)
        focused = ui.add(control, autofocus=autofocus).focused
        ui.panel(rect, BACKGROUND, GOLD if focused else BORDER, 8)
        if not self.text:
            ui.text(inset(rect, 14, 0), self._hint, _SIZE, MUTED)
        line, clip = self._caret_line, ui.surface.get_clip()
        caret = self._x_of(line, self._caret)
        hidden = max(0, self._x_of(line, len(self.text)) - inner.width + 2)
        self._scroll = min(max(self._scroll, caret - inner.width + 2), caret, hidden)
        ui.surface.set_clip(inner.inflate(0, inner.height).clip(clip))
        self._draw_line(ui, inner.move(-self._scroll, 0), line, focused=focused)
        ui.surface.set_clip(clip)
        ui.drawn_text.append(self.text)

    def _draw_line(self, ui: Ui, row: Rect, line: Line, *, focused: bool) -> None:
        if focused:
            left, right = sorted(self._x_of(line, n) for n in (self._anchor, self._caret))
            selected = (row.left + left, row.top, right - left, row.height)
            pygame.draw.rect(ui.surface, mix(BACKGROUND, GOLD, 0.35), selected)
        if focused and line == self._caret_line:
            left = row.left + self._x_of(line, self._caret)
            ui.text_input.caret = Rect(left, row.top, 2 * ui.scale, row.height)
            pygame.draw.rect(ui.surface, GOLD, ui.text_input.caret)
        picture = fonts.text(self.text[slice(*line)], self._font)
        ui.surface.blit(picture, (row.left, row.centery - self._font.height // 2))

    def _x_of(self, line: Line, index: int) -> int:
        """The distance in pixels from the start of a line to an index in the text."""
        start, end = line
        return fonts.measure(self.text[start : min(max(start, index), end)], self._font)

    def _index_at(self, line: Line, x: float) -> int:
        """The index in the text that is nearest to `x` pixels along a line."""

        def middle(letter: int) -> float:
            return (self._x_of(line, letter) + self._x_of(line, letter + 1)) / 2

        return line[0] + bisect_left(range(*line), x, key=middle)

    def _point(self, inner: Rect, event: Event) -> None:
        index = self._index_at(self._caret_line, event.pos[0] - inner.left + self._scroll)
        self._move(index, select=event.type != pygame.MOUSEBUTTONDOWN)

    def _keys(self, event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._insert(event.text)
        elif event.key in _KEYS_THAT_LEAVE:
            return False
        elif event.key in ENTER and self._done:
            self._done()
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self._anchor == self._caret:
                direction = 1 if event.key == pygame.K_DELETE else -1
                self._move(self._next_index(direction, event.mod), select=True)
            self._insert("")
        elif event.key in (*SIDEWAYS, pygame.K_HOME, pygame.K_END):
            self._arrow(event.key, event.mod)
        elif keyboard.is_command(event.mod):
            self._command(event.key)
        return True

    def _command(self, key: int) -> None:
        if key == pygame.K_a:
            self._anchor, self._caret = 0, len(self.text)
        elif key == pygame.K_v:
            self._insert(pygame.scrap.get_text())
        elif key in (pygame.K_c, pygame.K_x):
            pygame.scrap.put_text(self.text[self._selection])
            if key == pygame.K_x:
                self._insert("")

    def _arrow(self, key: int, mod: int) -> None:
        span, select = self._selection, bool(mod & pygame.KMOD_SHIFT)
        if key not in SIDEWAYS:
            index = self._caret_line[key == pygame.K_END]
        elif span.start != span.stop and not select:
            index = span.start if key == pygame.K_LEFT else span.stop
        else:
            index = self._next_index(SIDEWAYS[key], mod)
        self._move(index, select=select)

    def _next_index(self, direction: int, mod: int) -> int:
        """The index one letter from the caret, or with a modifier one word or the line's end."""
        if system.MAC and mod & pygame.KMOD_GUI:
            return self._caret_line[direction > 0]
        if mod & (pygame.KMOD_ALT if system.MAC else pygame.KMOD_CTRL):
            ahead = self.text[self._caret :] if direction > 0 else self.text[: self._caret][::-1]
            word = re.match(r"\W*\w+", ahead)
            return self._caret + direction * (word.end() if word else len(ahead))
        return self._caret + direction

    @property
    def _caret_line(self) -> Line:
        return 0, len(self.text)

    def _move(self, to: int, *, select: bool = False) -> None:
        self._caret = min(max(0, to), len(self.text))
        if not select:
            self._anchor = self._caret

    def _cleaned(self, typed: str) -> str:
        return " ".join(typed.splitlines())

    def _insert(self, typed: str) -> None:
        before, after = self.text[: self._selection.start], self.text[self._selection.stop :]
        typed = self._cleaned(typed)[: max(0, self._max_length - len(before) - len(after))]
        self.text = before + typed + after
        self._move(len(before + typed))
        self._change(self.text)
