"""A figure's numbers, each with the price of its next step."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from skirmish.tabletop.figures import Profile
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.toolkit.buttons import segments, stepper, toggle
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.form import Setting, next_step, settings_of
from skirmish.ui.toolkit.layout import Column, across, centered
from skirmish.ui.toolkit.ui import Ui

Change = Callable[..., object]  # takes a profile's changed fields as keywords

_ROW = 46


def draw_upgrades(
    ui: Ui, column: Column, matchup: Matchup, profile: Profile, change: Change
) -> None:
    """Draw a figure's settings: two to a row with prices, or else one with a description."""
    common = {setting.name for setting in settings_of(Profile)}
    kind: type = type(profile)
    settings = [each for each in settings_of(kind) if each.name not in common]
    settings.sort(key=_is_switch)
    column_count = 2 if matchup.game.prices else 1
    row_count = math.ceil(len(settings) / column_count)
    for row in range(row_count):
        cells = across(column.take(_ROW), *[None] * column_count, gap=22)
        for cell, setting in zip(cells, settings[row::row_count], strict=False):
            _draw_upgrade(ui, cell, matchup, profile, setting, change)


def _draw_upgrade(
    ui: Ui, cell: FRect, matchup: Matchup, profile: Profile, setting: Setting, change: Change
) -> None:
    def put(new: object) -> None:
        change(**{setting.name: new})

    def step(direction: int) -> Callback | None:
        return next((partial(put, each) for each in _next_value(setting, value, direction)), None)

    value, priced = getattr(profile, setting.name), bool(matchup.game.prices)
    choices = {} if priced else setting.choices
    width = max(122, sum(ui.width_of(each, 13, "bold") + 16 for each in choices.values()) + 6)
    words, slot = across(centered(cell, cell.width, 37), None, 42 if _is_switch(setting) else width)
    tip = setting.description
    ui.add(Control(f"About: {setting.title}", ui.px(words), tip=tip, focusable=False))
    if _is_switch(setting):
        toggle(ui, cell, setting.title, value, put, tip * priced)
    elif choices:
        segments(ui, centered(slot, slot.width, 34), setting.title, choices, value, put)
    else:
        stepper(ui, centered(slot, slot.width, 34), setting.title, setting.words(value), step)
    bought = priced and value != getattr(type(profile)(name=""), setting.name)
    lines = Column(words, 0)
    ui.text(lines.take(21), setting.title, 14, GOLD if bought else IVORY)
    note = _next_price(matchup, profile, setting) if priced else setting.description
    ui.text(lines.take(16), note, 12, MUTED)


def _is_switch(setting: Setting) -> bool:
    return bool(setting.schema["type"] == "boolean" and not setting.optional)


def _next_value(setting: Setting, value: Any, direction: int) -> list[Any]:
    """A setting's next value in one direction, as a list that is empty if there is none."""
    if values := [False, True] if _is_switch(setting) else list(setting.choices):
        place = values.index(value) + direction
        return values[place : place + 1] if place >= 0 else []
    found: list[Any] = []
    if step := next_step(setting, value, found.append, direction):
        step()
    return found


def _next_price(matchup: Matchup, profile: Profile, setting: Setting) -> str:
    """All that the next step adds to the cost. Speed also raises the price of flight."""
    cost = partial(matchup.game.cost, prices=matchup.prices)
    for value in _next_value(setting, getattr(profile, setting.name), 1):
        price = counted(cost(replace(profile, **{setting.name: value})) - cost(profile), "point")
        return f"Costs {price}" if _is_switch(setting) else f"Next step: {price}"
    return "Bought" if _is_switch(setting) else "At its best"
