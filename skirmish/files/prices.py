"""House price lists (F3), to and from the tables of a file."""

from typing import Annotated, Any

from annotated_types import Interval, Len

from skirmish.engine.scenario import Prices
from skirmish.files.armies import game_of
from skirmish.files.checks import Table, Where, checked, current, table_of
from skirmish.files.reading import expect

DEAREST_STEP = 1000
_Steps = Annotated[tuple[Annotated[int, Interval(ge=0, le=DEAREST_STEP)], ...], Len(1, 100)]


def prices_from(data: Table, where: Where, rules: str | None = None) -> Prices:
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
