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
        number = isinstance(value, int) and not isinstance(value, bool) and value
        return self.spelled.format(value).replace("-", "−") if number else _words(value)

    @property
    def choices(self) -> dict[Any, str]:
        values = self.schema.get("enum", [True, False] if self.schema["type"] == "boolean" else [])
        return {each: self.words(each) for each in [None] * self.optional + values if values}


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
        if setting.schema["type"] == "boolean" and not setting.optional:
            row, _ = setting_row(ui, column, setting.title, setting.description, 42)
            toggle(ui, row, setting.title, value, put)
        elif choices := setting.choices:
            wanted = sum(ui.width_of(words, 13, "bold") + 22 for words in choices.values()) + 6
            width = min(wanted, column.width * 0.62)
            _, slot = setting_row(ui, column, setting.title, setting.description, width)
            segments(ui, slot, setting.title, choices, value, put)
        else:
            _, slot = setting_row(ui, column, setting.title, setting.description, 132)
            step = partial(next_step, setting, value, put)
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


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if value is None:
        return "None"
    if isinstance(value, str):
        return title_of_key(value)
    return f"{value:g}".replace("-", "−")


def next_step(setting: Setting, value: float | None, put: OnChange, way: int) -> Callback | None:
    """The action that steps a number up or down. An optional one goes to None below its least."""
    schema = setting.schema
    size = schema.get("multipleOf", 1 if schema["type"] == "integer" else 0.25)
    least = schema.get("minimum", schema.get("exclusiveMinimum", -math.inf) + size)
    most = schema.get("maximum", schema.get("exclusiveMaximum", math.inf) - size)
    if value is None:
        return partial(put, least if math.isfinite(least) else min(0, most)) if way > 0 else None
    stepped = min(max(least, (round(value / size) + way) * size), most)
    if stepped != value:
        return partial(put, stepped)
    return partial(put, None) if setting.optional and way < 0 else None
