"""Small screens that lie over another and wait for an answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from pygame import FRect

from skirmish.errors import Refusal
from skirmish.text import capitalized
from skirmish.ui.art.palette import BAD, GOLD, MUTED
from skirmish.ui.toolkit.buttons import Variant, button
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.scrolling import ListBox
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")

_MARGIN, _HEADING, _BUTTONS = 24, 46, 56


class Dialog(Screen):
    """A box over the dimmed screen below. Escape, or a click outside it, closes it."""

    is_dialog = True
    opens_by_itself = False  # if so, a click outside was meant for something else

    def frame(self, ui: Ui, title: str, width: float, height: float) -> Column:
        """Draw the box around content of that size, and return the column for the content."""
        tall = min(height + _HEADING + 2 * _MARGIN, ui.rect.height - 40)
        box = centered(ui.rect, width + 2 * _MARGIN, tall)
        away = None if self.opens_by_itself else self.back
        ui.add(Control("Outside", ui.px(ui.rect), away, focusable=False))
        ui.add(Control("Inside", ui.px(box), focusable=False))
        ui.panel(box, radius=14)
        column = Column(inset(box, _MARGIN))
        ui.text(column.take(_HEADING - 14, 14), title, 22, GOLD, "title")
        return column

    def draw_buttons(
        self,
        ui: Ui,
        column: Column,
        label: str,
        action: Callback | None,
        variant: Variant = "primary",
        cancel: str = "Cancel",
        on_cancel: Callback | None = None,
    ) -> None:
        """Draw the main button, and a `cancel` button unless that is empty, at the bottom."""
        _, no, yes = across(column.take_last(40, _BUTTONS - 40), None, 150, 170)
        button(ui, yes, label, action, variant=variant, autofocus=variant != "danger")
        if cancel:
            button(ui, no, cancel, on_cancel or self.back, autofocus=True)

    def close_then(self, action: Callable[..., object], *arguments: Any) -> None:
        self.app.pop()
        action(*arguments)


class ConfirmDialog(Dialog):
    """A question, whose `cancel` button calls `otherwise`. Without that button it is a message."""

    def __init__(
        self,
        title: str,
        text: str,
        label: str,
        action: Callback,
        *,
        variant: Variant = "primary",
        cancel: str = "Cancel",
        otherwise: Callback = lambda: None,
    ) -> None:
        self._title, self._text, self._label, self._action = title, text, label, action
        self._variant, self._cancel, self._otherwise = variant, cancel, otherwise

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._title, 460, ui.height_of(self._text, 460, 15) + 8 + _BUTTONS)
        yes, no = partial(self.close_then, self._action), partial(self.close_then, self._otherwise)
        self.draw_buttons(ui, column, self._label, yes, self._variant, self._cancel, no)
        ui.paragraph(column.rest, self._text, 15)


class TextDialog(Dialog):
    """Asks for a line of text. If `then` raises a `Refusal`, it stays open and shows the reason."""

    def __init__(
        self,
        title: str,
        text: str,
        label: str,
        then: Callable[[str], object],
        note: Callable[[str], str] = lambda text: "",
    ) -> None:
        """`note` gives a line to show under the field, for what has been typed."""
        self._title, self._label, self._then, self._note = title, label, then, note
        self._field = TextField("Text", text, longest=80, done=self._accept)
        self._refusal = ""

    def draw(self, ui: Ui) -> None:
        words = self._refusal or self._note(self._field.text)
        message = ui.height_of(words, 460, 13) + 4 if words else 0
        column = self.frame(ui, self._title, 460, 44 + message + _BUTTONS)
        self._field.draw(ui, column.take(40), autofocus=True)
        self.draw_buttons(
            ui, column, self._label, self._accept if self._field.text.strip() else None
        )
        ui.paragraph(column.rest, words, 13, BAD if self._refusal else MUTED)

    def _accept(self) -> None:
        if text := self._field.text.strip():
            try:
                self.close_then(self._then, text)
            except Refusal as refusal:
                self._refusal = capitalized(str(refusal))
                self.app.push(self)


class Menu(Dialog):
    """A column of buttons. The menu closes before a button's action is called."""

    def __init__(self, title: str, items: Sequence[tuple[str, Callback | None]]) -> None:
        self._title, self._items = title, items

    def draw(self, ui: Ui) -> None:
        count = len(self._items)
        column = self.frame(ui, self._title, 320, count * 46 - 6)
        height = (column.rest.height + 6) / count - 6
        for label, action in self._items:
            press = partial(self.close_then, action) if action else None
            button(ui, column.take(height, 6), label, press, autofocus=press is not None)


class Option(NamedTuple, Generic[T]):
    name: str
    value: T
    note: str = ""
    warning: str = ""


class Picker(Dialog, Generic[T]):
    """A list from which one click chooses an option."""

    def __init__(
        self,
        title: str,
        options: Sequence[Option[T]],
        then: Callable[[T], object],
        chosen: T | None = None,
        paint: Callable[[Ui, FRect, T], object] | None = None,
        others: Sequence[tuple[str, Callback]] = (),
    ) -> None:
        """`paint` draws a picture of a value at the left of its row. `others` are buttons below."""
        self._title, self._paint, self._others = title, paint, others
        self._row = 88 if paint else 42
        self._list: ListBox[Option[T]] = ListBox(
            title,
            lambda option: option.name,
            paint=self._draw_row,
            row=self._row,
            open=lambda option: self.close_then(then, option.value),
            open_on_click=True,
        )
        values = [option.value for option in options]
        self._list.fill(options, values.index(chosen) if chosen in values else 0)

    def draw(self, ui: Ui) -> None:
        foot = _BUTTONS if self._others else 0
        rows = len(self._list.items) * self._row + 1
        column = self.frame(ui, self._title, 560, rows + foot)
        row = column.take_last(40, foot - 40) if foot else column.rest
        self._list.draw(ui, column.rest, autofocus=True)
        if foot:
            cells = across(row, *[None] * len(self._others))
            for cell, (label, action) in zip(cells, self._others, strict=True):
                button(ui, cell, label, partial(self.close_then, action))

    def _draw_row(self, ui: Ui, row: FRect, option: Option[T]) -> None:
        words = inset(row, 12, 0)
        if self._paint:
            picture, words = across(inset(row, 6), row.height - 12, None, gap=12)
            self._paint(ui, picture, option.value)
            words.width -= 6
        words.width -= ui.text(words, option.note, 13, MUTED, align="right") + 12
        words.width -= ui.text(words, option.warning, 13, BAD, align="right") + 12
        ui.text(words, option.name, 15)
