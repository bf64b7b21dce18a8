"""Several lines to type in, wrapped to the box."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Event, Rect
from pygame.typing import RectLike

from skirmish.ui.art import fonts
from skirmish.ui.art.fonts import Font
from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, MUTED, mix
from skirmish.ui.toolkit.controls import ENTER, Control
from skirmish.ui.toolkit.layout import inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import LEADING, Ui

_SIZE = 14
_LINES = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class TextArea(TextField):
    """`commands` gets a key and its modifiers first, and says whether it has used them."""

    def __init__(
        self,
        label: str,
        *,
        hint: str = "",
        longest: int = 4000,
        change: Callable[[str], object],
        commands: Callable[[int, int], bool] = lambda key, mod: False,
    ) -> None:
        super().__init__(label, hint=hint, longest=longest, change=change)
        self._commands, self._pane = commands, ScrollPane(f"Lines: {label}", stop=False)
        self._font, self._width = Font(_SIZE), 1
        self._followed = (0, 0)

    def set(self, text: str) -> None:
        """A stray key must not wipe out a long text, so none of it is selected."""
        self.text = text
        self._move(len(text))

    def draw(self, ui: Ui, rect: RectLike, *, autofocus: bool = False) -> None:
        inner, step = inset(rect, 10), _SIZE * LEADING
        self._font, self._width = ui.font(_SIZE), round((inner.width - 14) * ui.scale)
        ui.panel(rect, BACKGROUND, GOLD if ui.controls.focus == (self._label, 0) else BORDER, 8)
        with self._pane.open(ui, inner, gap=0) as column:
            whole = column.take(max(inner.height - 1, len(self._starts) * step))
            point = partial(self._point_in, ui.px(whole), step * ui.scale)
            control = Control(self._label, ui.px(whole), None, self._keys, point, takes_text=True)
            focused = ui.add(control, autofocus=autofocus).focused
            for number in range(len(self._starts)):
                row = ui.px((whole.left, whole.top + number * step, whole.width, step))
                if row.colliderect(ui.surface.get_clip()):
                    self._draw_line(ui, row, number, focused=focused)
            if not self.text:
                ui.paragraph(whole.move(4, 0), self._hint, _SIZE, MUTED)
        if focused and self._followed != (self._caret, len(self.text)):
            self._followed, ui.needs_redraw = (self._caret, len(self.text)), True
            self._pane.reveal(self._line * step, (self._line + 1) * step)
        ui.drawn_text.append(self.text)

    @property
    def _starts(self) -> list[int]:
        return _starts_of(self.text, self._font, self._width)

    @property
    def _line(self) -> int:
        return bisect_right(self._starts, self._caret) - 1

    def _span(self, line: int) -> tuple[int, int]:
        """Without the space or line break that it ends at."""
        start, end = [*self._starts, len(self.text) + 1][line : line + 2]
        return start, end - (end > len(self.text) or self.text[end - 1].isspace())

    def _offset(self, line: int, place: int) -> int:
        start, end = self._span(line)
        return fonts.measure(self.text[start : min(max(start, place), end)], self._font)

    def _place(self, line: int, x: float) -> int:
        def middle(letter: int) -> float:
            return (self._offset(line, letter) + self._offset(line, letter + 1)) / 2

        line = min(max(0, line), len(self._starts) - 1)
        start, end = self._span(line)
        return start + bisect_left(range(start, end), x, key=middle)

    def _draw_line(self, ui: Ui, row: Rect, line: int, *, focused: bool) -> None:
        if focused:
            left, right = sorted(self._offset(line, n) for n in (self._anchor, self._caret))
            selected = (row.left + left, row.top, right - left, row.height)
            pygame.draw.rect(ui.surface, mix(BACKGROUND, GOLD, 0.35), selected)
        if focused and line == self._line:
            left = row.left + self._offset(line, self._caret)
            caret = Rect(left, row.top, 2 * ui.scale, row.height)
            pygame.draw.rect(ui.surface, GOLD, caret)
            ui.text_input.caret = caret
        words = fonts.text(self.text[slice(*self._span(line))], self._font)
        ui.surface.blit(words, (row.left, row.centery - self._font.height // 2))

    def _point_in(self, whole: Rect, step: float, event: Event) -> None:
        place = self._place(int((event.pos[1] - whole.top) // step), event.pos[0] - whole.left)
        self._move(place, select=event.type != pygame.MOUSEBUTTONDOWN)

    def _keys(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return super()._keys(event)
        select, line = bool(event.mod & pygame.KMOD_SHIFT), self._line
        if event.key in ENTER:
            self._put("\n")
        elif event.key in _LINES:
            x = self._offset(line, self._caret)
            self._move(self._place(line + _LINES[event.key], x), select=select)
        else:
            return self._commands(event.key, event.mod) or super()._keys(event)
        return True

    def _line_ends(self) -> tuple[int, int]:
        return self._span(self._line)

    def _tidied(self, typed: str) -> str:
        lines = typed.replace("\r\n", "\n")
        return "".join(each if each.isprintable() or each == "\n" else " " for each in lines)


@lru_cache(maxsize=4)
def _starts_of(text: str, font: Font, width: int) -> list[int]:
    starts, place = [], 0
    for paragraph in text.split("\n"):
        starts += [place + start for start in _breaks(paragraph, font, width)]
        place += len(paragraph) + 1
    return starts


@lru_cache(maxsize=256)
def _breaks(paragraph: str, font: Font, width: int) -> list[int]:
    """Where its lines begin. A word that is wider than a line is cut."""

    def over(end: int) -> bool:
        return fonts.measure(paragraph[starts[-1] : end], font) > width

    starts = [0]
    for word in re.finditer(r"\S+", paragraph):
        if word.start() > starts[-1] and over(word.end()):
            starts.append(word.start())
        while over(word.end()) and word.end() > starts[-1] + 1:
            ends = range(starts[-1] + 2, word.end() + 1)
            starts.append(starts[-1] + 1 + bisect_left(ends, True, key=over))
    return starts
