"""A table's items, to and from the tables of a scenario or a save."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from skirmish.engine.prizes import Prize
from skirmish.engine.scenario import Scenario
from skirmish.engine.scenario_events import Happened
from skirmish.engine.score import Score
from skirmish.storage.error_messages import refusal_for
from skirmish.storage.validation import TomlTable, adapter
from skirmish.storage.where import Where, one_of
from skirmish.tabletop.aids import (
    cards,
    chance,
    counters,
    random_tables,
    rolling,
    rulers,
    templates,
)
from skirmish.tabletop.items import Item, Measures

ITEMS: dict[str, type[Item]] = {
    each.kind: each
    for each in (
        Measures,
        Prize,
        Score,
        Happened,
        cards.Deck,
        cards.Hand,
        cards.Pile,
        chance.TextResult,
        chance.DrawCount,
        counters.Counter,
        random_tables.RandomTable,
        rolling.RolledDice,
        rolling.SavedRoll,
        rulers.Ruler,
        templates.ObjectiveMarker,
        templates.Ring,
        templates.Template,
    )
}


def item_data(item: Item) -> dict[str, Any]:
    values = adapter(type(item)).dump_python(item, mode="json", exclude_defaults=True)
    if isinstance(item, templates.ObjectiveMarker) and item.side is not None:
        values["side"] = item.side + 1  # as a prize or an event has it in a file
    return {"kind": item.kind, **values}


def item_from(data: TomlTable, where: Where) -> Item:
    """The inverse of `item_data`."""
    values = dict(data)
    kind = ITEMS[one_of(str(values.pop("kind", "")), ITEMS, "kind", where)]
    try:
        with where.prefix_refusals():
            item = adapter(kind).validate_python(values)
    except ValidationError as error:
        raise refusal_for(error, values, where) from error
    if isinstance(item, templates.ObjectiveMarker) and item.side is not None:
        return replace(item, side=item.side - 1)
    return item


def check_items(scenario: Scenario, where: Where) -> None:
    """Refuse an objective marker that is held by a side which the scenario lacks."""
    count = len(scenario.sides)
    for number, item in enumerate(scenario.items, start=1):
        if isinstance(item, templates.ObjectiveMarker) and item.side not in (None, *range(count)):
            raise where.item("item", number).at("side").refusal(f"should be from 1 to {count}")
