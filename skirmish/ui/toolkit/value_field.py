"""A text field that edits a value as the player types, and keeps the old one if it is refused."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import pygame
from pygame import Event, FRect
from pygame.typing import RectLike

from skirmish.errors import Refusal
from skirmish.storage.lengths import RefusalWithSuggestion
from skirmish.text import capitalized
from skirmish.ui.art.palette import BAD, INK, MUTED
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

_MESSAGE_WIDTH = 320


class History(Protocol):
    """An undo history. The keystrokes of one visit to a field are one run, undone together."""

    def end_run(self) -> None: ...

    def cancel_run(self) -> None: ...


class ValueField(TextField):
    """A field that shows why its text is refused, until that is dismissed or the text changes."""

    def __init__(
        self, label: str, hint: str, history: History, shortcut: Callable[[Event], bool]
    ) -> None:
        super().__init__(label, hint=hint, longest=80, change=self._typed)
        self._history, self._shortcut = history, shortcut
        self._apply: Callable[[str], object] = lambda text: None
        self._value = ""
        self._just_typed = self._had_focus = False
        self._refusal: Refusal | None = None

    def show(self, ui: Ui, rect: RectLike, value: str, apply: Callable[[str], object]) -> None:
        """Draw the field. `apply` gets each new text, and raises a `Refusal` if it is no value."""
        focused = ui.interactive and ui.controls.focus == (self._label, 0)
        if not focused or (value != self._value and not self._just_typed):
            self.set(value)
        if focused != self._had_focus:
            self._history.end_run()
        self._value, self._apply, self._just_typed, self._had_focus = value, apply, False, focused
        self.draw(ui, rect)
        if self._refusal and ui.is_visible(rect):
            ui.popups.append(partial(self._draw_refusal, ui, FRect(rect), self._refusal))

    def _draw_refusal(self, ui: Ui, field: FRect, refusal: Refusal) -> None:
        words = f"{capitalized(str(refusal)).rstrip('.')}."
        height = ui.height_of(words, _MESSAGE_WIDTH, 13)
        box = FRect(field.left, field.bottom + 6, _MESSAGE_WIDTH + 24, height + 58)
        if box.bottom > ui.rect.bottom:
            box.bottom = field.top - 6
        box.clamp_ip(ui.rect.inflate(-8, -8))
        ui.add(Control("Refused value", ui.px(box), focusable=False))
        ui.panel(box, INK, BAD, 8)
        column = Column(inset(box, 12, 10))
        ui.paragraph(column.take(height), words, 13, BAD)
        kept, offer, close = across(column.rest, None, 110, 50, gap=6)
        if isinstance(refusal, RefusalWithSuggestion):
            accept = partial(self._accept, refusal.suggestion)
            button(ui, offer, f"Use {refusal.suggestion}", accept, on=True)
        ui.text(kept, f"It is still {self._value or 'empty'}", 13, MUTED)
        button(ui, close, "OK", partial(self._accept, None))

    def _accept(self, suggestion: str | None) -> None:
        self._refusal = None
        if suggestion:
            self._apply(suggestion)
        self.set(self._value)

    def _typed(self, text: str) -> None:
        self._just_typed, self._refusal = True, None
        try:
            self._apply(text)
        except Refusal as refusal:
            # The start of the text may have been a value, as the 7 of "75x42mm" is.
            self._history.cancel_run()
            self._refusal = refusal if text.strip() else None

    def _keys(self, event: Event) -> bool:
        return (event.type == pygame.KEYDOWN and self._shortcut(event)) or super()._keys(event)
