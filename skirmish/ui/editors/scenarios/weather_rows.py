"""The rows that choose a scenario's weather, or the weather that an event brings."""

from collections.abc import Callable
from functools import partial

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.weather import Weather
from skirmish.text import capitalized
from skirmish.ui.editors.table.tab import in_rows
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

OnChange = Callable[[tuple[Weather, ...]], object]


def draw_weather_buttons(
    ui: Ui, rows: Column, game: Ruleset, weather: tuple[Weather, ...], change: OnChange
) -> None:
    """Draw a button for each kind of weather, which switches it on or off."""
    cells = in_rows(rows, len(game.weather), 32, 5 if rows.width > 350 else 3)
    for cell, (kind, usual) in zip(cells, game.weather.items(), strict=True):
        others = tuple(each for each in weather if each.kind != kind)
        is_on = others != weather
        switch = partial(change, others if is_on else (*weather, usual))
        button(ui, cell, kind.title(), switch, on=is_on, tip=capitalized(usual.describe(game.grid)))
