"""A playtest's results as JSON, and as files that the game loads."""

from dataclasses import fields, is_dataclass
from typing import Any

from skirmish.analysis.balance.playtest import PlaytestResults
from skirmish.analysis.estimates import Estimate
from skirmish.storage.formats.armies import army_data
from skirmish.storage.formats.prices import PriceList, price_list_data, prices_data
from skirmish.storage.validation import TomlTable
from skirmish.tabletop.armies import Army


def as_json(results: PlaytestResults) -> dict[str, Any]:
    """The results as JSON. Below the top level, its keys are the names of their classes' fields."""
    settings, valuation, check = results.playtest.settings, results.valuation, results.check
    return {
        "rules": settings.rules,
        "players": settings.players,
        "seed": settings.seed,
        "points": settings.points,
        "battles": results.battles,
        "round_robin": _json(results.round_robin),
        "scenarios": _json(results.scenarios),
        "worths": valuation and _json(valuation.steps),
        "suggested_prices": valuation and prices_data(valuation.suggestion),
        "check": check and {"passed": check.overall.is_closer, **_json(check)},
        "strongest": _json(results.strongest),
    }


def as_toml(results: PlaytestResults) -> dict[str, TomlTable]:
    """The suggested price list as "prices" and the strongest army as "army", if they were found."""
    files, rules = dict[str, TomlTable](), results.playtest.settings.rules
    if results.valuation:
        prices = PriceList("Suggested prices", rules, results.valuation.suggestion)
        files["prices"] = price_list_data(prices)
    if results.strongest:
        files["army"] = army_data(results.strongest.army)
    return files


def _json(value: Any) -> Any:
    if isinstance(value, Army):
        return army_data(value)
    if isinstance(value, Estimate):
        return {"value": _json(value.value), "low": _json(value.low), "high": _json(value.high)}
    if is_dataclass(value):
        return {field.name: _json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_json(each) for each in value]
    return round(value, 4) if isinstance(value, float) else value
