"""House price lists (F3), to and from the tables of a file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Interval, Len
from pydantic import BeforeValidator, create_model

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.games import ruleset_named
from skirmish.storage.formats.header import Header, check_header, game_of
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.text import title_of_key

MAX_PRICE = 1000

_Steps = Annotated[
    tuple[Annotated[int, Interval(ge=0, le=MAX_PRICE)], ...],
    Len(1, 100),
    BeforeValidator(lambda steps: steps if isinstance(steps, tuple) else (steps,)),
]


@dataclass(frozen=True, slots=True)
class PriceList:
    name: str
    rules: str
    prices: Prices  # only those that the file gives

    @property
    def whole(self) -> Prices:
        """Every price, with the game's own for those that the list leaves out."""
        return {**ruleset_named(self.rules).prices, **self.prices}

    @property
    def changed(self) -> list[str]:
        """The keys whose prices differ from the game's own."""
        usual = ruleset_named(self.rules).prices
        return [key for key, steps in self.whole.items() if steps != usual[key]]


def price_list_from(data: TomlTable, where: Where, rules: str | None = None) -> PriceList:
    """The price list in a file's tables. With `rules`, a list for any other game is refused."""
    check_header("prices", data, where)
    game = game_of(str(data.get("rules", "")), rules, where)
    if not game.prices:
        raise where.refusal(f"{game.name} has no points, so it takes no price list")
    file = _model_for(game).from_table(data, where)
    prices = {key: getattr(file, key) for key in data if key in game.prices}
    return PriceList(file.name or title_of_key(Path(where.file).stem), game.name, prices)


def price_list_data(price_list: PriceList) -> dict[str, Any]:
    """The inverse of `price_list_from`."""
    return Header.data_of(price_list) | prices_data(price_list.prices)


def prices_data(prices: Prices) -> dict[str, Any]:
    return {key: list(steps) for key, steps in prices.items()}


@cache
def _model_for(game: Ruleset) -> type[Header]:
    fields: dict[str, Any] = dict.fromkeys(game.prices, (_Steps, ()))
    return create_model("PriceListFile", __base__=Header, **fields)
