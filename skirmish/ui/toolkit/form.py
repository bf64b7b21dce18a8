"""A form for any frozen dataclass, with a row for each of its `setting` fields."""

import math
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache, partial
from typing import Any, NamedTuple, get_type_hints

from pydantic import TypeAdapter
from pygame import FRect

from skirmish.text import title_of_key
from skirmish.ui.art.palette import MUTED
from skirmish.ui.toolkit.buttons import segments, stepper, toggle
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across, centered
from skirmish.ui.toolkit.ui import Ui

OnChange = Callable[[Any], object]


class Setting(NamedTuple):
    """One `setting` field of a dataclass. `spelled` is the format of its number."""

    name: str
    title: str
    description: str
    schema: dict[str, Any]  # the JSON Schema of its values, None aside
    optional: bool
    spelled: str = "{}"

    def words(self, value: object) -> str:
        """A value of the setting as players read it."""
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if value is None or isinstance(value, str):
            return "None" if value is None else title_of_key(value)
        text = self.spelled.format(value) if isinstance(value, int) and value else f"{value:g}"
        return text.replace("-", "−")

    @property
    def is_switch(self) -> bool:
        return self.schema["type"] == "boolean" and not self.optional

    @property
    def choices(self) -> dict[Any, str]:
        values = self.schema.get("enum", [True, False] if self.schema["type"] == "boolean" else [])
        return {each: self.words(each) for each in [None] * self.optional + values if values}

    def next_value(self, value: Any, direction: int) -> list[Any]:
        """The value a step up or down, in a list that is empty if there is none."""
        if values := [False, True] if self.is_switch else list(self.choices):
            place = values.index(value) + direction
            return values[place : place + 1] if place >= 0 else []
        schema = self.schema
        size = schema.get("multipleOf", 1 if schema["type"] == "integer" else 0.25)
        least = schema.get("minimum", schema.get("exclusiveMinimum", -math.inf) + size)
        most = schema.get("maximum", schema.get("exclusiveMaximum", math.inf) - size)
        if value is None:
            return [least if math.isfinite(least) else min(0, most)] if direction > 0 else []
        stepped = min(max(least, (round(value / size) + direction) * size), most)
        if stepped != value:
            return [stepped]
        return [None] if self.optional and direction < 0 else []  # None lies below the least

    def step(self, value: Any, put: OnChange, direction: int) -> Callback | None:
        """The action of a stepper's arrow, which gives `put` the next value."""
        return next((partial(put, each) for each in self.next_value(value, direction)), None)


@cache
def settings_of(kind: Any) -> list[Setting]:
    """The boolean, literal and number fields of a dataclass. Text needs a `TextField`."""
    hints, found = get_type_hints(kind, include_extras=True), []
    for field in fields(kind):
        if "title" in field.metadata:
            whole = TypeAdapter(hints[field.name]).json_schema()
            schema = {"type": None} | whole.get("anyOf", [whole])[0]
            if "enum" not in schema and schema["type"] not in ("boolean", "integer", "number"):
                continue
            optional = {"type": "null"} in whole.get("anyOf", ())
            title, description = field.metadata["title"], field.metadata["description"]
            spelled = field.metadata["spelled"]
            found.append(Setting(field.name, title, description, schema, optional, spelled))
    return found


def form(ui: Ui, column: Column, values: Any, change: OnChange) -> None:
    """Draw a row for each setting. `change` gets a copy of `values` with one field changed."""
    for setting in settings_of(values.__class__):
        value = getattr(values, setting.name)
        put = partial(_put, values, setting.name, change)
        if setting.is_switch:
            row, _ = setting_row(ui, column, setting.title, setting.description, 42)
            toggle(ui, row, setting.title, value, put)
        elif choices := setting.choices:
            wanted = sum(ui.width_of(words, 13, "bold") + 22 for words in choices.values()) + 6
            width = min(wanted, column.width * 0.62)
            _, slot = setting_row(ui, column, setting.title, setting.description, width)
            segments(ui, slot, setting.title, choices, value, put)
        else:
            _, slot = setting_row(ui, column, setting.title, setting.description, 132)
            step = partial(setting.step, value, put)
            stepper(ui, slot, setting.title, setting.words(value), step)


def setting_row(
    ui: Ui, column: Column, title: str, description: str, width: float
) -> tuple[FRect, FRect]:
    """Draw a setting's name and description. Returns its row, and the slot for its control."""
    room = column.width - width - 16
    height = 22 + (ui.height_of(description, room, 12) if description else 0)
    row = column.take(max(36, height + 4))
    words, slot = across(row, None, width, gap=16)
    lines = Column(centered(words, room, height), 0)
    ui.text(lines.take(22), title)
    if description:
        ui.paragraph(lines.rest, description, 12, MUTED)
    return row, centered(slot, width, 34)


def _put(values: Any, name: str, change: OnChange, value: object) -> None:
    change(replace(values, **{name: value}))
