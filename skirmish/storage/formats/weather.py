"""A scenario's weather (H5), to and from the values of a file."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from annotated_types import MaxLen

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.weather import WEATHER_KINDS, Weather
from skirmish.storage.keys import all_values, changed_values
from skirmish.storage.validation import build
from skirmish.storage.where import Where, one_of, quoted

# Each is the name of a kind, or a table with a `kind` and the effects that differ from the usual.
WeatherList = Annotated[tuple[Any, ...], MaxLen(len(WEATHER_KINDS))]


def weather_from(values: WeatherList, game: Ruleset, where: Where) -> tuple[Weather, ...]:
    found: dict[str, Weather] = {}
    for number, value in enumerate(values, start=1):
        place = where.item("weather", number)
        table = {"kind": value} if isinstance(value, str) else value
        if not (isinstance(table, Mapping) and "kind" in table):
            raise place.refusal(f"should be a kind, or a table with a 'kind', not {quoted(value)}")
        if not game.weather:
            raise place.refusal(f"{game.title} has no weather")
        kind = one_of(str(table["kind"]), game.weather, "kind", place)
        if kind in found:
            raise place.refusal(f"{kind} is listed twice")
        found[kind] = build(Weather, {**changed_values(game.weather[kind]), **table}, place)
    return tuple(found.values())


def weather_data(weather: Iterable[Weather], game: Ruleset) -> tuple[Any, ...]:
    """The inverse of `weather_from`. It gives names alone if all the weather is the usual."""
    tables = [
        {"kind": each.kind, **changed_values(each, all_values(game.weather[each.kind]))}
        for each in weather
    ]
    is_usual = all(len(table) == 1 for table in tables)
    return tuple(table["kind"] if is_usual else table for table in tables)
