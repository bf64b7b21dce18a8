"""The dialog that edits the card of a piece for the free table."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from skirmish.engine.free_table import FREE
from skirmish.errors import Refusal
from skirmish.geometry.bases import Shape
from skirmish.miniatures import ArmyColors
from skirmish.storage.formats.armies import profile_from
from skirmish.storage.lengths import (
    base_size,
    base_text,
    likely_base_unit,
    two_lengths,
    typed_length,
)
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.free_profile import FreeProfile
from skirmish.tabletop.items import Measures
from skirmish.text import capitalized
from skirmish.ui.art.palette import BAD, MUTED
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.buttons import segments
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.text_area import TextArea
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

_SHAPES: dict[Shape, str] = {"oval": "Round", "rectangle": "Square"}
_OBLONG_SHAPES: dict[Shape, str] = {"oval": "Oval", "rectangle": "Rectangle"}
_ASIDE = 170
_VALUES_HINT = (
    "One on each line, such as\nAttack: 4+\nArmor: 10\nIndent a line to continue a value."
)
_INDENT = "    "  # before each line of a value but its first
_MAX_VALUES_LENGTH = 250_000  # characters, which is enough for the fullest card


class CardDialog(Dialog):
    """Gives `then` the changed profile. A `Refusal` keeps the dialog open, and is shown in it."""

    opens_by_itself = True  # a stray click outside must not throw away what was typed

    def __init__(
        self,
        profile: FreeProfile,
        then: Callable[[FreeProfile], object],
        colors: ArmyColors | None = None,
        measures: Measures | None = None,
        title: str = "Change the card",
    ) -> None:
        self.profile, self.colors = profile, colors
        self._then, self._title, self._measures = then, title, measures or Measures()
        self._refusal = ""
        move = "" if profile.move is None else self._measures.text(profile.move)
        rows = {
            "Name": (profile.name, "Such as Captain"),
            "Unit": (profile.unit, "None: it stands alone"),
            "Base": (base_text(profile.make_base()), "32mm, or 75x42mm"),
            "Wounds": (str(profile.wounds), "1"),
            "Move": (move, "None"),
            "Points": (f"{profile.cost:g}" * bool(profile.cost), "0"),
        }
        self._fields: dict[str, TextField] = {
            label: TextField(label, text, hint=hint, done=self._accept)
            for label, (text, hint) in rows.items()
        }
        values = "\n".join(_value_text(word, value) for word, value in profile.stats)
        area = partial(TextArea, change=lambda text: None)
        self._fields["Values"] = area("Values", hint=_VALUES_HINT, longest=_MAX_VALUES_LENGTH)
        self._fields["Notes"] = area("Notes", hint="Its rules, its gear or its story")
        self._fields["Values"].set(values)
        self._fields["Notes"].set(profile.notes)
        self._first_texts = {label: each.text for label, each in self._fields.items()}

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._title, 820, 420)
        message = column.rest.move_to(height=40, width=470).move_to(bottom=column.rest.bottom)
        foot = Column(column.take_last(40, 16))
        aside, rest = across(column.rest, _ASIDE, None, gap=20)
        rows = Column(rest, 10)
        for labels, widths in (
            (("Name", "Unit"), (None, None)),
            (("Base", "Shape", "Wounds", "Move", "Points"), (None, 170, 80, 100, 80)),
            (("Values", "Notes"), (None, None)),
        ):
            row = rows.take(rows.rest.height if "Notes" in labels else 58)
            for label, cell in zip(labels, across(row, *widths, gap=10), strict=True):
                self._draw_field(ui, cell, label)
        self.draw_aside(ui, Column(aside))
        self.draw_buttons(ui, foot, "Done", self._accept)
        ui.paragraph(message, self._refusal, 13, BAD)

    @property
    def looks(self) -> FreeProfile:
        """The profile with the miniature that it would get, which may go by the typed name."""
        named = replace(self.profile, name=self._fields["Name"].text.strip())
        return replace(self.profile, kit=named.miniature)

    def draw_aside(self, ui: Ui, column: Column) -> None:
        """Draw the portrait. A subclass may add controls below it."""
        draw_portrait(ui, column.take(_ASIDE), self.looks, self.colors)

    def _draw_field(self, ui: Ui, cell: FRect, label: str) -> None:
        column = Column(cell, 2)
        ui.text(column.take(18), label, 12, MUTED)
        if label in self._fields:
            self._fields[label].draw(ui, column.rest, autofocus=True)
        else:
            oblong = two_lengths(self._fields["Base"].text, Where("Base"))
            shapes = _OBLONG_SHAPES if oblong else _SHAPES
            segments(ui, column.rest, label, shapes, self.profile.shape, self._set_shape)

    def _set_shape(self, shape: Shape) -> None:
        self.profile = replace(self.profile, shape=shape)

    def _accept(self) -> None:
        try:
            self.close_then(self._then, self._typed_profile())
        except Refusal as refusal:
            self._refusal = capitalized(str(refusal))
            if self.app.screen is not self:
                self.app.push(self)

    def _typed_profile(self) -> FreeProfile:
        """The profile with the fields that were typed in. The others keep their exact values."""
        readers: dict[str, Callable[[str], dict[str, Any]]] = {
            "Unit": lambda text: {"unit": text},
            "Base": _base,
            "Wounds": partial(_number, "wounds", 1),
            "Move": lambda text: {
                "move": typed_length(text, Where("Move"), self._measures) if text else None
            },
            "Points": partial(_number, "cost", 0),
            "Values": partial(_values, self.profile),
            "Notes": lambda text: {"notes": text},
        }
        if not (name := self._fields["Name"].text.strip()):
            raise Refusal("A piece needs a name")
        typed: dict[str, Any] = {"name": name}
        for label, read in readers.items():
            if (text := self._fields[label].text) != self._first_texts[label]:
                typed |= read(text.strip())
        given = {key: value for key, value in typed.items() if value is not None}
        checked = profile_from(FREE, given, Where(name))
        return replace(self.profile, **{key: getattr(checked, key) for key in typed})


def _base(text: str) -> dict[str, Any]:
    length, width = base_size(text, Where("Base"), likely_base_unit(text))
    return {"base": length, "width": None if width == length else width}


def _number(key: str, usual: int, text: str) -> dict[str, Any]:
    try:
        number = float(text.replace(",", ".") or usual)
    except ValueError:
        raise Refusal(f"{key} should be a number, not {quoted(text)}") from None
    return {key: int(number) if number.is_integer() else number}


def _value_text(word: str, value: str) -> str:
    return f"{word}: {value}".replace("\n", f"\n{_INDENT}")


def _values(before: FreeProfile, text: str) -> dict[str, Any]:
    """The stats in lines such as "Armor: 10". An indented line continues the value above it."""
    # A value that was not typed in stays exactly as it was, even if its word has a colon.
    unchanged = {_value_text(*each).strip(): each for each in before.stats}
    stats: dict[str, str] = {}
    for lines in filter(None, map(str.strip, re.split(r"\n(?=\S)", text))):
        word, value = unchanged.get(lines) or _typed_value(lines)
        if word in stats:
            raise Refusal(f"The card has two values called {quoted(word)}")
        stats[word] = value
    return {"stats": stats}


def _typed_value(lines: str) -> tuple[str, str]:
    """The word and the value in some lines. A first line with no colon ends in its value."""
    first, *others = map(str.strip, lines.splitlines())
    word, _, value = first.partition(":") if ":" in first else first.rpartition(" ")
    if not word.strip():
        raise Refusal(f"{quoted(first)} needs a word and a value, such as Armor: 10")
    return word.strip(), "\n".join((value, *others)).strip()
