"""A pane that scrolls, and a list to pick from."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Generic, TypeVar

import pygame
from pygame import Event, FRect
from pygame.typing import RectLike

from skirmish.ui.art.palette import BORDER, GOLD, MUTED, PANEL, RAISED, mix
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")

_GUTTER = 12
_NOTCH = 48  # units that one notch of a wheel scrolls


def _lines_for_key(event: Event, page: float, whole: float) -> float | None:
    """The number of lines that a key scrolls by, or None for any other event."""
    keys = {
        pygame.K_UP: -1,
        pygame.K_DOWN: 1,
        pygame.K_PAGEUP: -page,
        pygame.K_PAGEDOWN: page,
        pygame.K_HOME: -whole,
        pygame.K_END: whole,
    }
    return keys.get(event.key) if event.type == pygame.KEYDOWN else None


class ScrollPane:
    """A scrolling area, whose content is as tall as whatever was last drawn in it."""

    def __init__(self, label: str, *, stop: bool = True) -> None:
        self.label, self._focusable = label, stop
        self.offset = 0.0
        self._view, self._height = FRect(), 0.0
        self._grab_offset = 0.0

    @property
    def _max_offset(self) -> float:
        return max(0, self._height - self._view.height)

    def scroll(self, by: float) -> None:
        self.offset = min(max(0, self.offset + by), self._max_offset)

    def reveal(self, top: float, bottom: float) -> None:
        """Scroll just far enough to show the content from `top` to `bottom`."""
        self.offset = max(0, min(max(self.offset, bottom - self._view.height), top))

    def keys(self, event: Event) -> bool:
        before = self.offset
        if steps := _lines_for_key(event, self._view.height / _NOTCH - 1, self._height):
            self.scroll(steps * _NOTCH)
        return self.offset != before

    @contextmanager
    def open(self, ui: Ui, rect: RectLike, gap: float = 8) -> Iterator[Column]:
        """Yield the column in which to draw the content."""
        self._view = view = FRect(rect)
        gutter, offset = self._max_offset > 0, self.offset
        own = Control(self.label, ui.px(view), keys=self.keys, focusable=False)
        own.wheel = lambda notches: self.scroll(-notches * _NOTCH)
        ui.add(own)
        before, clip = len(ui.controls.all), ui.surface.get_clip()
        top = view.top - round(offset * ui.scale) / ui.scale
        column = Column((view.left, top, view.width - _GUTTER * gutter, view.height), gap)
        ui.surface.set_clip(ui.px(view).clip(clip))
        try:
            yield column
        finally:
            ui.surface.set_clip(clip)
        self._height = column.rest.top - top - gap
        self.scroll(0)
        ui.needs_redraw |= offset != self.offset or gutter != (self._max_offset > 0)
        inside = ui.controls.all[before:]
        for control in inside:
            place = ui.units(control.rect).move(0, -top)
            control.reveal = partial(self.reveal, place.top - 8, place.bottom + 8)
        # A pane with no control in it takes the focus itself, so that keys can scroll it.
        own.focusable = (
            self._focusable and self._max_offset > 0 and not any(c.focusable for c in inside)
        )
        if self._max_offset > 0:
            self._draw_bar(ui)

    @property
    def _thumb(self) -> FRect:
        view = self._view
        length = min(view.height, max(28, view.height**2 / self._height))
        top = view.top + (view.height - length) * self.offset / self._max_offset
        return FRect(view.right - 5, top, 5, length)

    def _draw_bar(self, ui: Ui) -> None:
        track = ui.px((self._view.right - 9, self._view.top, 14, self._view.height))
        drag = partial(self._drag, ui.scale)
        state = ui.add(Control(f"Scroll: {self.label}", track, point=drag, focusable=False))
        ui.panel(self._thumb, MUTED if state.pointed or state.pressed else BORDER, None, 2.5)

    def _drag(self, scale: float, event: Event) -> None:
        y, thumb = event.pos[1] / scale, self._thumb
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._grab_offset = (
                y - thumb.top if thumb.top <= y <= thumb.bottom else thumb.height / 2
            )
        travel = max(1, self._view.height - thumb.height)
        self.scroll((y - self._grab_offset - thumb.top) * self._max_offset / travel)


class ListBox(Generic[T]):
    """A list with one picked row. Only the rows in view are drawn, so it can be of any length.

    A click or an arrow key picks a row. Enter or a double click opens it, and with `open_on_click`
    so does a single click.
    """

    def __init__(
        self,
        label: str,
        name: Callable[[T], str],
        *,
        paint: Callable[[Ui, FRect, T], object] | None = None,
        row: float = 36,
        pick: Callable[[T], object] = lambda item: None,
        open: Callable[[T], object] | None = None,
        open_on_click: bool = False,
    ) -> None:
        self.items: Sequence[T] = ()
        self.index: int | None = None
        self.pane = ScrollPane(f"Rows: {label}", stop=False)
        self._label, self._name, self._paint, self._row = label, name, paint, row
        self._pick, self._open, self._open_on_click = pick, open, open_on_click
        self._reveal_picked = False

    @property
    def picked(self) -> T | None:
        return None if self.index is None else self.items[self.index]

    def fill(self, items: Sequence[T], index: int | None = 0) -> None:
        self.items, self._reveal_picked = items, True
        self.index = None if index is None or not items else min(index, len(items) - 1)

    def draw(self, ui: Ui, rect: RectLike, *, autofocus: bool = False) -> None:
        view = FRect(rect)
        keys = partial(self._keys, int(view.height // self._row))
        enter = self._enter if self._open else None
        ui.add(Control(self._label, ui.px(view), enter, keys), autofocus=autofocus)
        with self.pane.open(ui, view, gap=0) as column:
            whole = column.take(len(self.items) * self._row)
            start = int(self.pane.offset // self._row)
            end = min(len(self.items), start + int(view.height / self._row) + 2)
            for index in range(start, end):
                top = whole.top + index * self._row
                self._draw_row(ui, FRect(whole.left, top, whole.width, self._row - 3), index)
        if self._reveal_picked:
            top, self._reveal_picked, ui.needs_redraw = (self.index or 0) * self._row, False, True
            self.pane.reveal(top, top + self._row)

    def _draw_row(self, ui: Ui, row: FRect, index: int) -> None:
        item, click = self.items[index], partial(self._click, ui, index)
        state = ui.add(Control(self._name(item), ui.px(row), click, focusable=False))
        if index == self.index:
            ui.panel(row, mix(PANEL, GOLD, 0.13), mix(PANEL, GOLD, 0.75), 8)
        elif state.pointed:
            ui.panel(row, RAISED, None, 8)
        if self._paint:
            self._paint(ui, row, item)
        else:
            ui.text(inset(row, 12, 0), self._name(item))

    def _click(self, ui: Ui, index: int) -> None:
        again = index == self.index and ui.controls.clicks == 2
        ui.controls.focus = (self._label, 0)
        self._go_to(index)
        if again or self._open_on_click:
            self._enter()

    def _enter(self) -> None:
        if self._open and self.index is not None:
            self._open(self.items[self.index])

    def _keys(self, page: int, event: Event) -> bool:
        steps = _lines_for_key(event, page, len(self.items))
        if not steps or not self.items:
            return False
        index = 0 if self.index is None else self.index + int(steps)
        self._go_to(min(max(0, index), len(self.items) - 1))
        return True

    def _go_to(self, index: int) -> None:
        self.index, self._reveal_picked = index, True
        self._pick(self.items[index])
