"""Scenarios, to and from the tables of a file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Protocol

from annotated_types import Interval, MaxLen

from skirmish.engine.free_table import MAX_SIDES
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices, Scenario, Side, StartingCondition
from skirmish.games import ruleset_named
from skirmish.geometry.map import EDGES, Edge, Map, middle, square_at
from skirmish.storage.files.finding import FileKind
from skirmish.storage.formats.armies import army_data, army_from
from skirmish.storage.formats.header import Header, check_header, game_of
from skirmish.storage.formats.items import check_items, item_data, item_from
from skirmish.storage.formats.maps import map_data, map_from
from skirmish.storage.formats.objectives import (
    ObjectiveFile,
    check_objective,
    objective_data,
    objective_from,
)
from skirmish.storage.formats.prices import price_list_from, prices_data
from skirmish.storage.formats.prizes import (
    MAX_PRIZES,
    PrizeFile,
    check_carriers,
    prize_data,
    prize_from,
)
from skirmish.storage.formats.reserves import (
    MAX_RESERVES,
    ReserveFile,
    check_reserves,
    reserve_from,
    reserves_data,
)
from skirmish.storage.formats.scenario_events import (
    MAX_EVENTS,
    EventFile,
    check_events,
    event_data,
    event_from,
)
from skirmish.storage.formats.shapes import Points, on_grid, zone_data, zone_from
from skirmish.storage.formats.weather import WeatherList, weather_data, weather_from
from skirmish.storage.keys import changed_values
from skirmish.storage.validation import FileModel, TomlTable, build, table_for
from skirmish.storage.where import Where, one_of, quoted
from skirmish.tabletop.armies import Army
from skirmish.tabletop.items import MAX_ITEMS

MAX_TURNS = 1000
MAX_POINTS = 1_000_000
MAX_OBJECTIVES = 20  # for each side
MAX_POOL = 100  # armies
_BARE_TABLE = {"name": "Open ground"}
USUAL_EDGES: tuple[Edge, ...] = ("south", "north", "west", "east", "south", "north")

_Part = Any  # a map, an army or a price list: a table, or the path or name of a file


class _SideFile(FileModel):
    edge: Edge | None = None
    places: Points = ()
    zone: Points = ()
    score: Annotated[int, Interval(ge=0, le=MAX_POINTS)] = 0
    army: _Part = None
    objectives: Annotated[tuple[ObjectiveFile, ...], MaxLen(MAX_OBJECTIVES)] = ()
    conditions: tuple[Annotated[StartingCondition, table_for(StartingCondition)], ...] = ()
    reserves: Annotated[tuple[ReserveFile, ...], MaxLen(MAX_RESERVES)] = ()


class _ScenarioFile(Header):
    briefing: str = ""
    points: Annotated[int, Interval(ge=1, le=MAX_POINTS)] = 100
    turn_limit: Annotated[int, Interval(ge=1, le=MAX_TURNS)] | None = None
    score_to_win: Annotated[int, Interval(ge=1, le=MAX_POINTS)] | None = None
    weather: WeatherList = ()
    armies: Literal["chosen", "dealt"] = "chosen"
    options: TomlTable = {}  # noqa: RUF012 (pydantic copies it)
    prices: _Part = None
    map: _Part = None
    pool: Annotated[tuple[_Part, ...], MaxLen(MAX_POOL)] = ()
    sides: tuple[_SideFile, ...] = ()
    items: Annotated[tuple[TomlTable, ...], MaxLen(MAX_ITEMS)] = ()
    prizes: Annotated[tuple[PrizeFile, ...], MaxLen(MAX_PRIZES)] = ()
    events: Annotated[tuple[EventFile, ...], MaxLen(MAX_EVENTS)] = ()


class PartLoader(Protocol):
    """Loads the files that a scenario names."""

    def load(self, kind: FileKind, wanted: str, game: Ruleset) -> Army | Map | Prices: ...
    def bundled_armies(self, game: Ruleset) -> Sequence[Army]: ...


def scenario_from(data: TomlTable, where: Where, loader: PartLoader | None = None) -> Scenario:
    """The scenario in a file's tables. With no loader, as in a save, it can name no other file."""
    check_header("scenarios", data, where)
    file = _ScenarioFile.from_table(data, where)
    game = game_of(file.rules, None, where)
    read = partial(_read_part, game, loader)
    side_files = file.sides or ((_SideFile(),) * 2 if file.armies == "dealt" else ())
    if game.is_free:
        _check_free_table(file, where)
    elif len(side_files) != 2:
        raise where.refusal(f"a scenario has 2 [[sides]], not {len(side_files)}")
    table_map = read("maps", _BARE_TABLE if file.map is None else file.map, where.at("map"))
    deck, edges = _deck(file, game, loader, where), _edges(game, side_files, where)
    sides = []
    for number, side_file in enumerate(side_files):
        place = where.item("side", number + 1)
        part = side_file.army
        if part is None and game.is_free:
            part = {"name": f"Side {number + 1}"}
        army = deck[number] if deck else read("armies", part, place.at("army"))
        sides.append(_side(side_file, army, edges[number], table_map, place))
    scenario = file.to_dataclass(
        Scenario,
        rules=game.name,
        name=file.name or Path(where.file).stem,
        briefing=file.briefing.strip(),
        map=table_map,
        sides=tuple(sides),
        options=build(game.options_type, file.options, where.at("options")),
        prices=None if file.prices is None else read("prices", file.prices, where.at("prices")),
        deck=deck,
        items=tuple(
            item_from(each, where.item("item", number))
            for number, each in enumerate(file.items, start=1)
        ),
        weather=weather_from(file.weather, game, where),
        prizes=tuple(
            prize_from(each, table_map, where.item("prize", number, dict(each)))
            for number, each in enumerate(file.prizes, start=1)
        ),
        events=tuple(
            event_from(each, game, table_map, where.item("event", number, dict(each)))
            for number, each in enumerate(file.events, start=1)
        ),
    )
    for number, side in enumerate(sides):
        place = where.item("side", number + 1)
        for order, objective in enumerate(side.objectives, start=1):
            check_objective(scenario, number, objective, place.item("objective", order))
        _check_conditions(game, side, place)
        check_reserves(scenario, number, place)
    check_carriers(scenario, where)
    check_events(scenario, where)
    check_items(scenario, where)
    if (scenario.score_to_win or any(side.score for side in sides)) and not scenario.is_scored:
        raise where.refusal("it counts victory points, but no objective has a 'score'")
    return scenario


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """The inverse of `scenario_from`, as one table that needs no other file."""
    game = ruleset_named(scenario.rules)
    return _ScenarioFile.data_of(
        scenario,
        armies="dealt" if scenario.deck else "chosen",
        options=changed_values(scenario.options),
        prices=None if scenario.prices is None else prices_data(scenario.prices),
        map=map_data(scenario.map),
        pool=tuple(map(army_data, scenario.deck)),
        sides=tuple(_side_data(scenario, number) for number in range(len(scenario.sides))),
        items=tuple(map(item_data, scenario.items)),
        weather=weather_data(scenario.weather, game),
        prizes=tuple(prize_data(each, scenario) for each in scenario.prizes),
        events=tuple(event_data(each, game, scenario.map) for each in scenario.events),
    )


def linked_names(data: TomlTable) -> dict[FileKind, list[str]]:
    """The paths and names of other files that a scenario's tables give, by the kind of file."""
    file = _ScenarioFile.from_table(data, Where(""))
    parts: dict[FileKind, list[_Part]] = {
        "maps": [file.map],
        "prices": [file.prices],
        "armies": [*(side.army for side in file.sides), *file.pool],
    }
    return {kind: [each for each in parts[kind] if isinstance(each, str)] for kind in parts}


def _read_part(
    game: Ruleset, loader: PartLoader | None, kind: FileKind, part: _Part, where: Where
) -> Any:
    """An army, a map or some prices, from a table or from the file that `part` names."""
    match kind, part:
        case "armies", dict():
            return army_from(part, where, game.name, may_be_empty=game.is_free)
        case "maps", dict():
            return map_from(part, where, game)
        case "prices", dict():
            return price_list_from(part, where, game.name).prices
        case _, str() if part and loader:
            with where.prefix_refusals():
                return loader.load(kind, part, game)
    forms = "a path, a name or a table" if loader else "a table"
    raise where.refusal("is missing" if part is None else f"should be {forms}, not {quoted(part)}")


def _deck(
    file: _ScenarioFile, game: Ruleset, loader: PartLoader | None, where: Where
) -> tuple[Army, ...]:
    """The armies to deal from (F5): the pool and the sides' own, or else the legal bundled ones."""
    if file.armies == "chosen":
        if file.pool:
            raise where.at("pool").refusal('only armies = "dealt" takes a pool')
        return ()
    if any(side.places or side.conditions for side in file.sides):
        raise where.refusal("dealt armies cannot have fixed places or conditions")
    listed = (*file.pool, *(side.army for side in file.sides if side.army is not None))
    read = partial(_read_part, game, loader, "armies")
    deck = [read(each, where.item("army", n)) for n, each in enumerate(listed, start=1)]
    if not deck and loader:
        bundled = loader.bundled_armies(game)
        deck = [army for army in bundled if not game.problems(army, file.points)]
    if len(deck) < 2:
        raise where.refusal("dealing needs at least 2 armies; list them as `pool`")
    return tuple(deck)


def _check_free_table(file: _ScenarioFile, where: Where) -> None:
    if not 1 <= len(file.sides) <= MAX_SIDES:
        raise where.refusal(f"a free table has 1 to {MAX_SIDES} [[sides]], not {len(file.sides)}")
    if file.armies == "dealt":
        raise where.at("armies").refusal("a free table's armies cannot be dealt")
    if any(side.objectives for side in file.sides):
        raise where.refusal("a free table judges no objectives; put them in its `briefing`")
    if file.prizes or file.events or any(side.reserves for side in file.sides):
        raise where.refusal("a free table has no [[prizes]], [[events]] or [[sides.reserves]]")


def _edges(game: Ruleset, sides: Sequence[_SideFile], where: Where) -> list[Edge]:
    edges = [side.edge or usual for side, usual in zip(sides, USUAL_EDGES, strict=False)]
    if not game.is_free and edges[0] == edges[1]:
        others = ", ".join(edge for edge in EDGES if edge != edges[0])
        raise where.refusal(f"both sides have the {edges[0]} edge; give one of them {others}")
    return edges


def _side(file: _SideFile, army: Army, edge: Edge, table_map: Map, where: Where) -> Side:
    places = file.places
    if places and len(places) != army.size:
        cause = f"{army.name} has {army.size} figures but {len(places)} places"
        raise where.at("places").refusal(cause)
    if table_map.grid:
        places = tuple(map(middle, on_grid(places, table_map, where.at("places"))))
    zone = zone_from(file.zone, table_map, where.at("zone"))
    objectives = tuple(
        objective_from(each, table_map, where.item("objective", number))
        for number, each in enumerate(file.objectives, start=1)
    )
    reserves = tuple(
        reserve_from(each, table_map, where.item("reserve", number, dict(each)))
        for number, each in enumerate(file.reserves, start=1)
    )
    return file.to_dataclass(
        Side,
        army=army,
        edge=edge,
        places=places,
        zone=zone,
        objectives=objectives,
        reserves=reserves,
    )


def _side_data(scenario: Scenario, number: int) -> dict[str, Any]:
    table_map, side = scenario.map, scenario.sides[number]
    return _SideFile.data_of(
        side,
        places=tuple(map(square_at, side.places) if table_map.grid else side.places),
        zone=zone_data(side.zone, table_map),
        army=None if scenario.deck else army_data(side.army),
        objectives=tuple(objective_data(each, table_map) for each in side.objectives),
        conditions=() if scenario.deck else _conditions_data(ruleset_named(scenario.rules), side),
        reserves=() if scenario.deck else reserves_data(scenario, number),
    )


def _check_conditions(game: Ruleset, side: Side, where: Where) -> None:
    army, seen = side.army, set()
    profiles = army.profiles_by_name
    ids = (each for entry in army.entries for each in entry.lasting_ids)
    label_of_id = dict(zip(ids, army.labels, strict=True))
    for number, condition in enumerate(side.conditions, start=1):
        place = where.item("condition", number)
        name = one_of(condition.figure, profiles, "figure", place)
        if (label := label_of_id.get(name, name)) in seen:
            raise place.refusal(f"{label} already has a condition")
        seen.add(label)
        if (condition.wounds or 0) > (max_wounds := game.wounds(profiles[name])):
            raise place.at("wounds").refusal(f"{name} has only {max_wounds} in all")
        if game.is_free:
            continue
        if condition.height or condition.reserve or isinstance(condition.facing, float):
            raise place.refusal("only on a free table can it give a height, `reserve` or degrees")
        for mark in condition.marks:
            one_of(mark, game.marks, "mark", place)


def _conditions_data(game: Ruleset, side: Side) -> tuple[dict[str, Any], ...]:
    """A side's conditions, cut to fit its army, which may have changed since they were set."""
    limits = {name: game.wounds(profile) for name, profile in side.army.profiles_by_name.items()}
    return tuple(
        changed_values(replace(each, wounds=each.wounds and min(each.wounds, limits[each.figure])))
        for each in side.conditions
        if each.figure in limits
    )
