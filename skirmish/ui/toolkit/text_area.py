"""A field for several lines of text, wrapped to its width."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Event, Rect
from pygame.typing import RectLike

from skirmish.ui.art import fonts
from skirmish.ui.art.fonts import Font
from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, MUTED
from skirmish.ui.toolkit.controls import ENTER, Control
from skirmish.ui.toolkit.layout import inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.text_field import Line, TextField
from skirmish.ui.toolkit.ui import LEADING, Ui

_SIZE = 14
_UP_AND_DOWN = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class TextArea(TextField):
    """Several lines of text to edit. `commands` gets each key first, and returns if it used it."""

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
        self._width = 1  # in pixels
        self._revealed_for = (0, 0)

    def set(self, text: str) -> None:
        """Replace the text, and select none of it, so that a stray key cannot wipe it out."""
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
                row = (whole.left, whole.top + number * step, whole.width, step)
                if ui.is_visible(row):
                    self._draw_line(ui, ui.px(row), self._line(number), focused=focused)
            if not self.text:
                ui.paragraph(whole.move(4, 0), self._hint, _SIZE, MUTED)
        if focused and self._revealed_for != (self._caret, len(self.text)):
            self._revealed_for, ui.needs_redraw = (self._caret, len(self.text)), True
            self._pane.reveal(self._caret_row * step, (self._caret_row + 1) * step)
        ui.drawn_text.append(self.text)

    @property
    def _starts(self) -> list[int]:
        return _line_starts(self.text, self._font, self._width)

    @property
    def _caret_row(self) -> int:
        return bisect_right(self._starts, self._caret) - 1

    @property
    def _caret_line(self) -> Line:
        return self._line(self._caret_row)

    def _line(self, row: int) -> Line:
        """The line in a row, or in the nearest row, without the space or break that ends it."""
        row = min(max(0, row), len(self._starts) - 1)
        start, end = [*self._starts, len(self.text) + 1][row : row + 2]
        return start, end - (end > len(self.text) or self.text[end - 1].isspace())

    def _point_in(self, whole: Rect, step: float, event: Event) -> None:
        line = self._line(int((event.pos[1] - whole.top) // step))
        index = self._index_at(line, event.pos[0] - whole.left)
        self._move(index, select=event.type != pygame.MOUSEBUTTONDOWN)

    def _keys(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return super()._keys(event)
        if event.key in ENTER:
            self._insert("\n")
        elif event.key in _UP_AND_DOWN:
            line = self._line(self._caret_row + _UP_AND_DOWN[event.key])
            index = self._index_at(line, self._x_of(self._caret_line, self._caret))
            self._move(index, select=bool(event.mod & pygame.KMOD_SHIFT))
        else:
            return self._commands(event.key, event.mod) or super()._keys(event)
        return True

    def _cleaned(self, typed: str) -> str:
        lines = typed.replace("\r\n", "\n")
        return "".join(each if each.isprintable() or each == "\n" else " " for each in lines)


@lru_cache(maxsize=4)
def _line_starts(text: str, font: Font, width: int) -> list[int]:
    starts, place = [], 0
    for paragraph in text.split("\n"):
        starts += [place + start for start in _paragraph_starts(paragraph, font, width)]
        place += len(paragraph) + 1
    return starts


@lru_cache(maxsize=1024)  # more than the lines of the longest deck, or each key would wrap all
def _paragraph_starts(paragraph: str, font: Font, width: int) -> list[int]:
    """The indexes at which a paragraph's lines begin. A word wider than a line is cut."""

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
