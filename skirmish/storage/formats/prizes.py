"""A scenario's prizes (H2), to and from the tables of a file."""

from typing import Annotated, Any

from annotated_types import Interval

from skirmish.engine.prizes import Prize, PrizeModel
from skirmish.engine.scenario import Scenario
from skirmish.engine.weather import Limit
from skirmish.geometry.map import Map, middle, square_at
from skirmish.geometry.terrain import terrain_of
from skirmish.storage.formats.shapes import Coordinate, on_grid
from skirmish.storage.validation import FileModel
from skirmish.storage.where import Where, one_of

MAX_PRIZES = 20
SideNumber = Annotated[int, Interval(ge=1, le=2)]  # files count the sides from 1


class PrizeFile(FileModel):
    name: str
    at: tuple[Coordinate, Coordinate] | None = None
    model: PrizeModel = "chest"
    side: SideNumber | None = None
    max_move: Limit | None = None
    carrier: str | None = None


def prize_from(file: PrizeFile, table_map: Map, where: Where) -> Prize:
    if file.at is None and not file.carrier:
        raise where.refusal("a prize needs an 'at', or a 'carrier'")
    at = file.at or table_map.nearest_place((table_map.width / 2, table_map.height / 2), 0)
    if file.at and table_map.grid:
        at = middle(on_grid((at,), table_map, where.at("at"))[0])
    if not table_map.holds(at, 0):
        size = f'{table_map.width:g}" by {table_map.height:g}"'
        raise where.at("at").refusal(f"lies off the table, which is {size}")
    if not file.carrier and terrain_of(table_map).solid.contains(at):
        raise where.at("at").refusal("lies in solid terrain, where nobody could reach it")
    return file.to_dataclass(Prize, at=at, side=file.side and file.side - 1)


def prize_data(prize: Prize, scenario: Scenario) -> dict[str, Any]:
    """The inverse of `prize_from`. A carrier that is no longer in an army is left out."""
    return PrizeFile.data_of(
        prize,
        at=square_at(prize.at) if scenario.map.grid else prize.at,
        side=None if prize.side is None else prize.side + 1,
        carrier=prize.carrier if scenario.first_carrier(prize) else None,
    )


def check_carriers(scenario: Scenario, where: Where) -> None:
    """Refuse a prize whose first carrier is unknown, is not on the table or has one already."""
    loaded = set()
    for number, prize in enumerate(scenario.prizes, start=1):
        if not prize.carrier:
            continue
        place = where.item("prize", number, {"name": prize.name}).at("carrier")
        if scenario.deck:
            raise place.refusal("no figure of a dealt army can begin with a prize")
        sides = scenario.sides if prize.side is None else [scenario.sides[prize.side]]
        names = [name for side in sides for name in side.army.profiles_by_name]
        if not (carrier := scenario.first_carrier(prize)):
            one_of(prize.carrier, names, "figure", place)
            raise place.refusal(f"{prize.carrier} begins in reserve")
        if names.count(prize.carrier) > 1:
            raise place.refusal(f"both sides have a {prize.carrier}; give the figure an `id`")
        if carrier in loaded:
            raise place.refusal(f"{prize.carrier} can carry only one prize")
        loaded.add(carrier)
