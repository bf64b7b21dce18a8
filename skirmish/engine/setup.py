"""Setting a scenario's figures on the table, before anybody has made a choice (T7)."""

import math
from collections.abc import Iterator
from typing import Any

from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.display import Card
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario, Side, StartingCondition
from skirmish.engine.state import State
from skirmish.errors import Refusal
from skirmish.geometry.formation import RankedBase, Zone, formation
from skirmish.geometry.map import OUTWARD, Edge, Map, middle
from skirmish.tabletop.armies import Army, Entry, figure_ids
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.placing import check_room
from skirmish.tabletop.setting_out import set_out
from skirmish.text import counted


def initial_state(game: Ruleset, scenario: Scenario) -> State:
    """The state in which a battle begins. Raises a `Refusal` if an army cannot be set up."""
    battle = _empty_battle(game, scenario)
    armies = [figures_of(game, scenario, number) for number in range(len(scenario.sides))]
    # Fixed places go down first, so that a formation keeps clear of them.
    pairs = zip(scenario.sides, armies, strict=True)
    for side, army in sorted(pairs, key=lambda pair: not pair[0].places):
        (_put_in_places if side.places else _put_in_formation)(battle, side, army)
    ids = (each.id for army in armies for each in army)
    figures = tuple(battle.figures[each] for each in ids if each in battle.figures)
    return State(figures, battle.notes, battle.agenda, departures=battle.departures)


def plain_scenario(game: Ruleset, name: str, table: Map, south: Army, north: Army) -> Scenario:
    """A scenario with two armies, the usual options and no objectives."""
    sides = (Side(south, "south"), Side(north, "north"))
    return Scenario(game.name, name, table, sides, game.options_type())


def sample_card(game: Ruleset, profile: Profile) -> Card:
    """The card that a figure of this profile would have, alone on a bare table."""
    army = Army("", game.name, (Entry(profile),))
    battle = _empty_battle(game, plain_scenario(game, "", Map("", grid=game.grid), army, army))
    figure = battle.new_figure("a1", 0, profile.name, profile)
    return game.card(battle, battle.put(figure.changed(at=middle((18, 18)))))


def zone_of(game: Ruleset, scenario: Scenario, side: Side) -> Zone:
    """The zone in which a side deploys."""
    return Zone(side.zone or scenario.map.strip(side.edge, game.zone_depth))


def figures_of(game: Ruleset, scenario: Scenario, number: int) -> list[Figure[Any]]:
    """A side's figures in the army's order, as they begin the battle but with no place yet."""
    battle, side = _empty_battle(game, scenario), scenario.sides[number]
    ids = figure_ids([each.army for each in scenario.sides])[number]
    figures = [
        battle.new_figure(name, number, label, profile)
        for name, label, profile in zip(ids, side.army.labels, side.army.profiles, strict=True)
    ]
    conditions = {each.figure: each for each in side.conditions}
    return [
        _in_condition(each, conditions.get(each.label) or conditions.get(each.id))
        for each in figures
    ]


def _empty_battle(game: Ruleset, scenario: Scenario) -> AnyBattle:
    return Battle(game, scenario, State((), game.notes_type(), agenda=("deployment",)))


def _in_condition(figure: Figure[Any], condition: StartingCondition | None) -> Figure[Any]:
    if condition is None:
        return figure
    return figure.changed(
        wounds=min(condition.wounds or figure.wounds, figure.max_wounds),
        marks=frozenset(condition.marks),
        facing=_direction(condition.facing),
        height=condition.height,
    )


def _direction(facing: Edge | float | None) -> float | None:
    if isinstance(facing, str):
        return OUTWARD[facing]
    return None if facing is None else OUTWARD["north"] + math.radians(facing)


def _hold_in_reserve(battle: AnyBattle, side: Side, army: list[Figure[Any]]) -> set[str]:
    """Put in reserve the figures that begin there, and return their ids."""
    names = {each.figure for each in side.conditions if each.reserve}
    held = [
        each
        for each in army
        if names & {each.id, each.label} or any(group.includes(each) for group in side.reserves)
    ]
    if held and len(held) == len(army) and not battle.is_free:
        raise Refusal(f"{side.army.name} needs a figure that does not begin in reserve")
    for figure in held:
        battle.remove(battle.put(figure), "reserve")
    return {each.id for each in held}


def _put_in_places(battle: AnyBattle, side: Side, army: list[Figure[Any]]) -> None:
    if len(side.places) != len(army):
        places = counted(len(side.places), "place")
        raise Refusal(f"{side.army.name} has {len(army)} figures but {places}")
    held = _hold_in_reserve(battle, side, army)
    for number, (figure, at) in enumerate(zip(army, side.places, strict=True), start=1):
        if figure.id in held:
            continue
        placed = figure.changed(at=at)
        try:
            check_room(battle, placed)
        except Refusal as refusal:
            raise Refusal(f"Place {number} of {side.army.name}: {refusal}") from refusal
        battle.put(placed)


def _put_in_formation(battle: AnyBattle, side: Side, army: list[Figure[Any]]) -> None:
    held = _hold_in_reserve(battle, side, army)
    army = [each for each in army if each.id not in held]
    if battle.is_free:
        if army:
            set_out(battle, army[0].side, army, side.zone)
        return
    bases = [RankedBase(each.id, each.radius, battle.game.rank(each.profile)) for each in army]
    occupied = [each.footprint for each in battle.figures.values()]
    for zone in _formation_zones(battle.game, battle.scenario, side):
        if (places := formation(battle.terrain, zone, side.edge, bases, occupied)) is not None:
            for figure in army:
                battle.put(figure.changed(at=places[figure.id]))
            return
    who = f"The {len(army)} figures" if len(army) > 1 else "The only figure"
    verb = "do" if len(army) > 1 else "does"
    raise Refusal(f"{who} of {side.army.name} {verb} not fit in its deployment zone")


def _formation_zones(game: Ruleset, scenario: Scenario, side: Side) -> Iterator[Zone]:
    """The zones to try. On a table so small that the sides' strips meet, a thinner one is first."""
    table = scenario.map
    across = table.height if side.edge in ("north", "south") else table.width
    depth = max(across - game.zone_depth / 2, across / 2) / 2
    depth = math.floor(depth) if table.grid else depth
    if not side.zone and 0 < depth < game.zone_depth:
        yield Zone(table.strip(side.edge, depth))
    yield zone_of(game, scenario, side)
