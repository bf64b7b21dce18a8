"""A figure's numbers, each with the price of its next step."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from skirmish.tabletop.figures import Profile
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.toolkit.buttons import segments, stepper, toggle
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.form import Setting, settings_of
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
    settings.sort(key=lambda each: each.is_switch)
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

    value, priced = getattr(profile, setting.name), bool(matchup.game.prices)
    choices = {} if priced else setting.choices
    width = max(122, sum(ui.width_of(each, 13, "bold") + 16 for each in choices.values()) + 6)
    words, slot = across(centered(cell, cell.width, 37), None, 42 if setting.is_switch else width)
    tip = setting.description
    ui.add(Control(f"About: {setting.title}", ui.px(words), tip=tip, focusable=False))
    if setting.is_switch:
        toggle(ui, cell, setting.title, value, put, tip * priced)
    elif choices:
        segments(ui, centered(slot, slot.width, 34), setting.title, choices, value, put)
    else:
        step = partial(setting.step, value, put)
        stepper(ui, centered(slot, slot.width, 34), setting.title, setting.words(value), step)
    bought = priced and value != getattr(type(profile)(name=""), setting.name)
    lines = Column(words, 0)
    ui.text(lines.take(21), setting.title, 14, GOLD if bought else IVORY)
    note = _next_price(matchup, profile, setting) if priced else setting.description
    ui.text(lines.take(16), note, 12, MUTED)


def _next_price(matchup: Matchup, profile: Profile, setting: Setting) -> str:
    """All that the next step adds to the cost. Speed also raises the price of flight."""
    cost = partial(matchup.game.cost, prices=matchup.prices)
    for value in setting.next_value(getattr(profile, setting.name), 1):
        price = counted(cost(replace(profile, **{setting.name: value})) - cost(profile), "point")
        return f"Costs {price}" if setting.is_switch else f"Next step: {price}"
    return "Bought" if setting.is_switch else "At its best"
