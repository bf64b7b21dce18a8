"""From a scenario to the figures on the table, before anybody has made a choice (T7)."""

import math
from collections.abc import Iterator
from typing import Any

from skirmish.engine.answers import Refusal
from skirmish.engine.battle import Battle
from skirmish.engine.display import Card, counted
from skirmish.engine.game import Game
from skirmish.engine.scenario import Army, Condition, Entry, Profile, Scenario, Side
from skirmish.engine.state import Figure, State
from skirmish.geometry.bases import Crowd
from skirmish.geometry.formation import Marcher, Parade, Zone
from skirmish.geometry.map import OPPOSITE, OUTWARD, Map, middle
from skirmish.geometry.points import Point
from skirmish.geometry.terrain import Terrain, terrain_of


def initial_state(game: Game, scenario: Scenario) -> State:
    """The first checkpoint. Raises a `Refusal` if an army cannot be set up."""
    terrain, bases = terrain_of(scenario.map), Crowd()
    armies = [figures_of(game, scenario, number) for number in (0, 1)]
    everybody = {figure.id: figure for army in armies for figure in army}
    # Fixed places go down first, so that a formation keeps clear of them.
    for side, army in sorted(zip(scenario.sides, armies, strict=True), key=_deploys):
        if side.places:
            _put_in_places(terrain, bases, side, army, everybody)
            continue
        marchers = [Marcher(each.id, each.radius, game.rank(each.profile)) for each in army]
        grounds = _parade_grounds(game, scenario, side)
        if not any(Parade(terrain, bases, each, side.edge).draw_up(marchers) for each in grounds):
            who = f"The {len(army)} figures" if len(army) > 1 else "The only figure"
            verb = "do" if len(army) > 1 else "does"
            raise Refusal(f"{who} of {side.army.name} {verb} not fit in its deployment zone")
    figures = tuple(each.changed(at=bases[each.id].at) for army in armies for each in army)
    return State(figures, game.notes_type(), agenda=("deployment",))


def plain_scenario(game: Game, name: str, table: Map, south: Army, north: Army) -> Scenario:
    """The plainest scenario: two armies, the usual options, and no objectives."""
    sides = (Side(south, "south"), Side(north, "north"))
    return Scenario(game.name, name, table, sides, game.options_type())


def sample_card(game: Game, profile: Profile) -> Card:
    """The card of such a figure alone on a bare table, for its numbers and traits."""
    army = Army("", game.name, (Entry(profile),))
    scenario = plain_scenario(game, "", Map("", grid=game.grid), army, army)
    (figure,) = figures_of(game, scenario, 0)
    figure = figure.changed(at=middle((18, 18)))
    state = State((figure,), game.notes_type(), agenda=("deployment",))
    return game.card(Battle(game, scenario, state), figure)


def zone_of(game: Game, scenario: Scenario, side: Side) -> Zone:
    return Zone(side.zone or scenario.map.strip(side.edge, game.zone_depth))


def _parade_grounds(game: Game, scenario: Scenario, side: Side) -> Iterator[Zone]:
    """Where the strips of a small table meet or cross, an army first tries to keep well back."""
    table = scenario.map
    across = table.height if side.edge in ("north", "south") else table.width
    depth = max(across - game.zone_depth / 2, across / 2) / 2
    depth = math.floor(depth) if table.grid else depth
    if not side.zone and 0 < depth < game.zone_depth:
        yield Zone(table.strip(side.edge, depth))
    yield zone_of(game, scenario, side)


def _deploys(pair: tuple[Side, object]) -> bool:
    return not pair[0].places


def figures_of(game: Game, scenario: Scenario, number: int) -> list[Figure[Any]]:
    side = scenario.sides[number]
    facing = OUTWARD[OPPOSITE[side.edge]]
    labels = side.army.labels
    figures: list[Figure[Any]] = []
    for entry in side.army.entries:
        profile = entry.profile
        cost, wounds = game.cost(profile, scenario.prices), game.wounds(profile)
        for _ in range(entry.count):
            figures.append(
                Figure(
                    id=f"{'ab'[number]}{len(figures) + 1}",
                    side=number,
                    label=labels[len(figures)],
                    profile=profile,
                    cost=cost,
                    radius=0.5 if game.grid else profile.base / 2,
                    max_wounds=wounds,
                    wounds=wounds,
                    at=(0, 0),
                    facing=facing,
                )
            )
    conditions = {each.figure: each for each in side.conditions}
    return [_in_condition(each, conditions.get(each.label)) for each in figures]


def _in_condition(figure: Figure[Any], condition: Condition | None) -> Figure[Any]:
    if condition is None:
        return figure
    return figure.changed(
        wounds=min(condition.wounds or figure.wounds, figure.max_wounds),
        marks=frozenset(condition.marks),
        facing=OUTWARD[condition.facing] if condition.facing else None,
    )


def _put_in_places(
    terrain: Terrain,
    bases: Crowd,
    side: Side,
    army: list[Figure[Any]],
    everybody: dict[str, Figure[Any]],
) -> None:
    if len(side.places) != len(army):
        raise Refusal(
            f"{side.army.name} has {len(army)} figures but {counted(len(side.places), 'place')}"
        )
    for number, (figure, at) in enumerate(zip(army, side.places, strict=True), start=1):
        found = [everybody[disc.name] for disc in bases.under(at, figure.radius)]
        under = ["the enemy's " * (each.side != figure.side) + each.label for each in found]
        if problem := placement_problem(terrain, at, figure.radius, under):
            raise Refusal(f"Place {number} of {side.army.name}: {figure.label} {problem}")
        bases.put(figure.id, at, figure.radius)


def placement_problem(terrain: Terrain, at: Point, radius: float, under: list[str]) -> str:
    """Why a base cannot be set down on a spot, given the labels of those it would overlap."""
    if not terrain.map.holds(at, radius):
        return "would not be wholly on the table"
    if not terrain.has_room(at, radius):
        return "would stand in solid terrain"
    return f"would overlap {under[0]}" if under else ""
