"""Writing CSV that a spreadsheet opens as text and numbers, never as formulas."""

import csv
import io
from collections.abc import Iterable

from skirmish.engine.scenario import Prices
from skirmish.games import game_named
from skirmish.storage.keys import fields_of, toml_value
from skirmish.storage.spreadsheets.looks import colors_cell, kit_cell
from skirmish.storage.spreadsheets.words import COLORS, KIT, sheet_keys
from skirmish.tabletop.armies import Army

# With a byte order mark, Excel knows that it is UTF-8.
ENCODING = "utf-8-sig"


def army_csv(army: Army, prices: Prices | None = None) -> bytes:
    """An army as a CSV file that has every value of every entry, and reads back the same."""
    game = game_named(army.rules)
    keys = {*sheet_keys(game)} - {"name", KIT}
    fields = {key: each.name for key, each in fields_of(game.profile_type).items() if key in keys}
    text = io.StringIO()
    writer = csv.writer(text)
    cost_title = ["cost"] * bool(game.prices)
    writer.writerow(["name", "count", *fields, *cost_title, "rules", "army", COLORS, KIT])
    for entry in army.entries:
        profile = entry.profile
        values = [getattr(profile, name) for name in fields.values()]
        cost = [game.cost(profile, prices)] * bool(game.prices)
        row = [profile.name, entry.count, *values, *cost, army.rules, army.name]
        writer.writerow(as_cells([*row, colors_cell(army.colors), kit_cell(profile.kit)]))
    return text.getvalue().encode(ENCODING)


def as_cells(values: Iterable[object]) -> list[object]:
    """Values as CSV cells. Text that a spreadsheet would take for a formula gets an apostrophe."""
    return [_cell(value) for value in values]


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "'", "\t", "\r")):
        return f"'{value}"
    return toml_value(value)
