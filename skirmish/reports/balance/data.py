"""The findings as JSON, and as files that the game loads."""

from dataclasses import fields, is_dataclass
from typing import Any

from skirmish.analysis.balance.arena import Terms
from skirmish.analysis.balance.playtest import Findings
from skirmish.analysis.balance.worth import Valuation
from skirmish.analysis.estimates import Estimate
from skirmish.storage.formats.armies import army_data
from skirmish.storage.formats.prices import PriceList, price_list_data, prices_data
from skirmish.storage.validation import TomlTable
from skirmish.tabletop.armies import Army


def as_json(found: Findings) -> dict[str, Any]:
    terms, values, check = found.playtest.terms, found.valuation, found.check
    return {
        "rules": terms.rules,
        "players": terms.players,
        "seed": terms.seed,
        "points": terms.points,
        "battles": found.battles,
        "round_robin": _plain(found.round_robin),
        "scenarios": _plain(found.scenarios),
        "worths": values and _plain(values.steps),
        "suggested_prices": values and prices_data(values.suggestion),
        "check": check and {"passed": check.overall.closer, **_plain(check)},
        "strongest": _plain(found.champion),
    }


def price_list(terms: Terms, values: Valuation) -> TomlTable:
    return price_list_data(PriceList("Suggested prices", terms.rules, values.suggestion))


def _plain(value: Any) -> Any:
    if isinstance(value, Army):
        return army_data(value)
    if isinstance(value, Estimate):
        return {key: _plain(each) for key, each in value._asdict().items()}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return round(value, 4) if isinstance(value, float) else value
