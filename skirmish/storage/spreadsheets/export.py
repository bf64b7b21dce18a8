"""Writing CSV that a spreadsheet opens as text and numbers, never as formulas."""

import csv
import io
from collections.abc import Iterable

from skirmish.engine.scenario import Prices
from skirmish.games import ruleset_named
from skirmish.storage.keys import fields_of, toml_value
from skirmish.storage.lengths import base_text
from skirmish.storage.spreadsheets.looks import colors_cell, kit_cell
from skirmish.storage.spreadsheets.words import COLORS, KIT, OTHER_POINTS, STAT_PREFIX, sheet_keys
from skirmish.tabletop.armies import Army
from skirmish.tabletop.free_profile import free_entries

# With a byte order mark, Excel knows that it is UTF-8.
ENCODING = "utf-8-sig"


def army_csv(army: Army, prices: Prices | None = None) -> bytes:
    """An army as a CSV file that has every value of every entry, and reads back the same."""
    game = ruleset_named(army.rules)
    if game.is_free:
        return _free_csv(army)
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


def _free_csv(army: Army) -> bytes:
    """A free army, with a column for each value that any of its cards has."""
    entries = free_entries(army)
    titles = list(dict.fromkeys(title for profile, _ in entries for title, _ in profile.stats))
    own = ("unit", "shape", "wounds", "move", "cost", "notes", "sprite")
    text = io.StringIO()
    writer = csv.writer(text)
    cards = [STAT_PREFIX + title for title in titles]
    writer.writerow(
        ["name", "count", "base", *own, *cards, "rules", "army", OTHER_POINTS, COLORS, KIT]
    )
    for profile, count in entries:
        values = ["" if (value := getattr(profile, key)) is None else value for key in own]
        values += [dict(profile.stats).get(title, "") for title in titles]
        row = [profile.name, count, base_text(profile.make_base()), *values, army.rules, army.name]
        looks = [colors_cell(army.colors), kit_cell(profile.kit)]
        writer.writerow(as_cells([*row, army.other_points, *looks]))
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
