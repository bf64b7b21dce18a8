"""House price lists (F3), to and from the tables of a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Interval, Len

from skirmish.engine.scenario import Prices
from skirmish.games import MAIN_GAME, game_named
from skirmish.storage.files.finding import expect
from skirmish.storage.formats.armies import game_of
from skirmish.storage.validation import TomlTable, checked, current, table_of
from skirmish.storage.where import Where
from skirmish.text import title_of_key

MAX_PRICE = 1000
_Steps = Annotated[tuple[Annotated[int, Interval(ge=0, le=MAX_PRICE)], ...], Len(1, 100)]


@dataclass(frozen=True, slots=True)
class PriceList:
    name: str
    rules: str
    prices: Prices  # as its file gives them; the game supplies the rest

    @property
    def whole(self) -> Prices:
        return {**game_named(self.rules).prices, **self.prices}

    @property
    def changed(self) -> list[str]:
        usual = game_named(self.rules).prices
        return [key for key, steps in self.whole.items() if steps != usual[key]]


def price_list_from(data: TomlTable, where: Where, rules: str | None = None) -> PriceList:
    prices = prices_from(data, where, rules)
    name = data.get("name") or title_of_key(Path(where.file).stem)
    return PriceList(name, data.get("rules") or rules or MAIN_GAME, prices)


def price_list_data(listed: PriceList) -> dict[str, Any]:
    return {"rules": listed.rules, "name": listed.name, **prices_data(listed.prices)}


def prices_from(data: TomlTable, where: Where, rules: str | None = None) -> Prices:
    """Only the prices that the file gives. The game supplies the rest."""
    expect("prices", data, where)
    listed = dict(current(data, where))
    game = game_of(checked(str, listed.pop("rules", ""), where.at("rules")), rules, where)
    checked(str, listed.pop("name", ""), where.at("name"))
    if not game.prices:
        raise where.refusal(f"{game.name} has no points, so it takes no price list")
    return {
        key: checked(_Steps, steps if isinstance(steps, list) else [steps], where.at(key))
        for key, steps in table_of(listed, game.prices, where).items()
    }


def prices_data(prices: Prices) -> dict[str, Any]:
    return {key: list(steps) for key, steps in prices.items()}
