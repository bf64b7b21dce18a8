"""Scenarios, to and from the tables of a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Protocol

from annotated_types import Interval

from skirmish.engine.game import Game
from skirmish.engine.scenario import Condition, Prices, Scenario, Side
from skirmish.games import game_named
from skirmish.geometry.map import EDGES, Edge, Map, middle, square_at
from skirmish.storage.files.finding import expect
from skirmish.storage.formats.armies import army_data, army_from, game_of
from skirmish.storage.formats.maps import map_data, map_from
from skirmish.storage.formats.objectives import check_objective, objective_data, objective_from
from skirmish.storage.formats.prices import prices_data, prices_from
from skirmish.storage.formats.shapes import (
    Points,
    on_grid,
    outline,
    outline_of_squares,
    squares_within,
)
from skirmish.storage.validation import TomlTable, build, changed_values, current, toml_value
from skirmish.storage.where import Where, one_of, quoted
from skirmish.tabletop.armies import Army

MAX_TURNS = 1000  # turns
MAX_POINTS = 1_000_000
MAX_OBJECTIVES = 20
MAX_POOL = 100
USUAL_EDGES: tuple[Edge, Edge] = ("south", "north")


class PartLoader(Protocol):
    """Where the files that a scenario names come from."""

    def army(self, wanted: str, game: Game) -> Army: ...
    def map(self, wanted: str, game: Game) -> Map: ...
    def prices(self, wanted: str, game: Game) -> Prices: ...
    def prepared(self, game: Game) -> Sequence[Army]: ...


@dataclass(frozen=True, slots=True)
class _ScenarioFile:
    rules: str = ""
    name: str = ""
    briefing: str = ""
    map: Any = None
    points: Annotated[int, Interval(ge=1, le=MAX_POINTS)] = 100
    turn_limit: Annotated[int, Interval(ge=1, le=MAX_TURNS)] | None = None
    prices: Any = None
    armies: Literal["chosen", "dealt"] = "chosen"
    pool: tuple[Any, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    sides: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True)
class _SideFile:
    army: Any = None
    edge: Edge | None = None
    places: Points = ()
    zone: Points = ()
    objectives: tuple[Any, ...] = ()
    conditions: tuple[Any, ...] = ()


def scenario_from(data: TomlTable, where: Where, shelf: PartLoader | None = None) -> Scenario:
    """Without a shelf, as in a save, it must hold its own map, armies and prices."""
    expect("scenarios", data, where)
    file = build(_ScenarioFile, current(data, where), where)
    game = game_of(file.rules, None, where)
    parts = _Parts(game, shelf)
    tables = file.sides or (({}, {}) if file.armies == "dealt" else ())
    if len(tables) != 2:
        raise where.refusal(f"a scenario has 2 [[sides]], not {len(tables)}")
    spots = [where.at(f"side {number}") for number in (1, 2)]
    sides = [build(_SideFile, each, spot) for each, spot in zip(tables, spots, strict=True)]
    table = parts.map({"name": "Open ground"} if file.map is None else file.map, where.at("map"))
    deck = _deck(file, sides, parts, where)
    armies = deck or [parts.army(sides[n].army, spots[n].at("army")) for n in (0, 1)]
    edges = _edges(sides, where)
    first, second = (_side(sides[n], armies[n], edges[n], table, spots[n]) for n in (0, 1))
    scenario = Scenario(
        game.name,
        file.name or Path(where.file).stem,
        table,
        (first, second),
        build(game.options_type, file.options, where.at("options")),
        file.briefing.strip(),
        file.points,
        file.turn_limit,
        None if file.prices is None else parts.prices(file.prices, where.at("prices")),
        deck,
    )
    for number, side in enumerate(scenario.sides):
        for order, objective in enumerate(side.objectives, start=1):
            check_objective(scenario, number, objective, spots[number].item("objective", order))
        _check_conditions(game, side, spots[number])
    return scenario


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """The inverse of `scenario_from`, as one table that needs no other file."""
    data = {
        "rules": scenario.rules,
        "name": scenario.name,
        "briefing": scenario.briefing or None,
        "points": scenario.points if scenario.points != _ScenarioFile().points else None,
        "turn_limit": scenario.turn_limit,
        "armies": "dealt" if scenario.deck else None,
        "options": changed_values(scenario.options) or None,
        "prices": None if scenario.prices is None else prices_data(scenario.prices),
        "map": map_data(scenario.map),
        "pool": [army_data(army) for army in scenario.deck] or None,
        "sides": [_side_data(scenario, side) for side in scenario.sides],
    }
    return {key: value for key, value in data.items() if value is not None}


@dataclass(frozen=True, slots=True)
class _Parts:
    """Reads a part of a scenario, which is a table of its own or the path or name of a file."""

    game: Game
    shelf: PartLoader | None

    def army(self, value: object, where: Where) -> Army:
        if isinstance(value, dict):
            return army_from(value, where, self.game.name)
        with where.prefix_refusals():
            return self._shelf(value).army(str(value), self.game)

    def map(self, value: object, where: Where) -> Map:
        if isinstance(value, dict):
            return map_from(value, where, self.game)
        with where.prefix_refusals():
            return self._shelf(value).map(str(value), self.game)

    def prices(self, value: object, where: Where) -> Prices:
        if isinstance(value, dict):
            return prices_from(value, where, self.game.name)
        with where.prefix_refusals():
            return self._shelf(value).prices(str(value), self.game)

    def _shelf(self, value: object) -> PartLoader:
        if value is None:
            raise Where("").refusal("is missing")
        if not (value and isinstance(value, str) and self.shelf):
            forms = "a path, a name or a table" if self.shelf else "a table"
            raise Where("").refusal(f"should be {forms}, not {quoted(value)}")
        return self.shelf


def _deck(
    file: _ScenarioFile, sides: list[_SideFile], parts: _Parts, where: Where
) -> tuple[Army, ...]:
    """The armies to deal from (F5): the pool, or the sides' own, or else all the prepared ones."""
    if file.armies == "chosen":
        if file.pool:
            raise where.at("pool").refusal('only armies = "dealt" takes a pool')
        return ()
    if any(side.places or side.conditions for side in sides):
        raise where.refusal("dealt armies cannot have fixed places or conditions")
    named = [side.army for side in sides if side.army is not None]
    if len(file.pool) > MAX_POOL:
        raise where.at("pool").refusal(f"is over the limit of {MAX_POOL} armies")
    listed = enumerate((*file.pool, *named), start=1)
    deck = [parts.army(each, where.item("army", number)) for number, each in listed]
    if not deck and parts.shelf:
        prepared = parts.shelf.prepared(parts.game)
        deck = [army for army in prepared if not parts.game.problems(army, file.points)]
    if len(deck) < 2:
        raise where.refusal("dealing needs at least 2 armies; list them as `pool`")
    return tuple(deck)


def _edges(sides: list[_SideFile], where: Where) -> tuple[Edge, Edge]:
    first, second = (side.edge or usual for side, usual in zip(sides, USUAL_EDGES, strict=True))
    if first == second:
        others = ", ".join(edge for edge in EDGES if edge != first)
        raise where.refusal(f"both sides have the {first} edge; give one of them {others}")
    return first, second


def _side(file: _SideFile, army: Army, edge: Edge, table: Map, where: Where) -> Side:
    side = Side(army, edge, file.places)
    if file.places and len(file.places) != army.size:
        cause = f"{army.name} has {army.size} figures but {len(file.places)} places"
        raise where.at("places").refusal(cause)
    if table.grid:
        squares = on_grid(file.places, table, where.at("places"))
        side = replace(side, places=tuple(middle(square) for square in squares))
    if file.zone:
        read = outline_of_squares if table.grid else outline
        side = replace(side, zone=read(file.zone, table, where.at("zone")))
    if len(file.objectives) > MAX_OBJECTIVES:
        raise where.refusal(f"is over the limit of {MAX_OBJECTIVES} objectives")
    listed = enumerate(file.objectives, start=1)
    objectives = [objective_from(each, table, where.item("objective", n)) for n, each in listed]
    listed = enumerate(file.conditions, start=1)
    conditions = [build(Condition, each, where.item("condition", n)) for n, each in listed]
    return replace(side, objectives=tuple(objectives), conditions=tuple(conditions))


def _check_conditions(game: Game, side: Side, where: Where) -> None:
    profiles, seen = side.army.profiles_by_name, set()
    for number, condition in enumerate(side.conditions, start=1):
        spot = where.item("condition", number)
        label = one_of(condition.figure, profiles, "figure", spot)
        if label in seen:
            raise spot.refusal(f"{label} already has a condition")
        seen.add(label)
        if (condition.wounds or 0) > (most := game.wounds(profiles[label])):
            raise spot.at("wounds").refusal(f"{label} has only {most} in all")
        for mark in condition.marks:
            one_of(mark, game.marks, "mark", spot)


def _conditions_data(scenario: Scenario, side: Side) -> list[dict[str, Any]]:
    """As the figures would begin, though the army may have been changed since they were set."""
    game = game_named(scenario.rules)
    most = {name: game.wounds(profile) for name, profile in side.army.profiles_by_name.items()}
    return [
        changed_values(replace(each, wounds=each.wounds and min(each.wounds, most[each.figure])))
        for each in side.conditions
        if each.figure in most and not scenario.deck
    ]


def _side_data(scenario: Scenario, side: Side) -> dict[str, Any]:
    table = scenario.map
    data = {
        "edge": side.edge,
        "places": toml_value([square_at(at) for at in side.places] if table.grid else side.places),
        "zone": toml_value(
            squares_within(side.zone, table) if table.grid and side.zone else side.zone
        ),
        "army": None if scenario.deck else army_data(side.army),
        "objectives": [objective_data(objective, table) for objective in side.objectives],
        "conditions": _conditions_data(scenario, side),
    }
    return {key: value for key, value in data.items() if value}
