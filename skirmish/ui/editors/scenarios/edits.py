"""The editor's changes to a scenario. Each returns a copy that can be written and read again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from skirmish.engine.game import Game
from skirmish.engine.house_rules.terrain_changes import spot_for_prize
from skirmish.engine.objectives import Objective
from skirmish.engine.prizes import Prize
from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario import Scenario
from skirmish.engine.scenario_events import ScenarioEvent
from skirmish.engine.setup import figures_of, initial_state, plain_scenario
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.geometry import area_edits
from skirmish.geometry.map import OPPOSITE, Edge, Map
from skirmish.geometry.points import Point, Polyline
from skirmish.storage import catalog
from skirmish.storage.formats.scenarios import MAX_OBJECTIVES
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Figure, Profile
from skirmish.ui.common.pruning import fits

USUAL_TURNS = 6


def scenario_on(game: Game, map: Map, name: str = "") -> Scenario:
    """A plain fight between the armies of the game's first scenario."""
    first, second = catalog.load_scenario(game.first_scenario).sides
    return plain_scenario(game, name or map.name, map, first.army, second.army)


def with_edge(scenario: Scenario, number: int, edge: Edge) -> Scenario:
    """The scenario with a side's edge changed. A side that had that edge gets the old one."""
    for other, side in enumerate(scenario.sides):
        if side.edge == edge:
            scenario = scenario.with_side(other, edge=scenario.sides[number].edge)
    return scenario.with_side(number, edge=edge)


def with_army(scenario: Scenario, number: int, army: Army) -> Scenario:
    """The scenario with a side's army changed. Fixed places stay if the bases are the same."""
    side = scenario.sides[number]
    old, new = ([profile.base for profile in each.profiles] for each in (side.army, army))
    return scenario.with_side(number, army=army, places=side.places if old == new else ())


def with_deck(scenario: Scenario, deck: tuple[Army, ...]) -> Scenario:
    for number, army in enumerate(deck[:2]):
        scenario = scenario.with_side(number, army=army, places=())
    return replace(scenario, deck=deck)


def with_map(scenario: Scenario, map: Map) -> Scenario:
    """The scenario on another map, without the zones, places and objectives that do not fit."""

    for number, side in enumerate(scenario.sides):
        scenario = scenario.with_side(
            number,
            zone=side.zone if fits(side.zone, map) else (),
            places=side.places if all(map.holds(at, 0) for at in side.places) else (),
            objectives=tuple(each for each in side.objectives if fits(each.points, map)),
        )
    return replace(scenario, map=map)


def with_objective(scenario: Scenario, number: int, index: int, new: Objective | None) -> Scenario:
    """The scenario with one objective replaced or added, or removed if `new` is None."""
    objectives = list(scenario.sides[number].objectives)
    objectives[index : index + 1] = [new] if new else []
    if len(objectives) > MAX_OBJECTIVES:
        raise Refusal(f"A side has at most {MAX_OBJECTIVES} objectives")
    return scenario.with_side(number, objectives=tuple(objectives))


def removed_parts(before: Scenario, after: Scenario) -> list[str]:
    """The places, zones, objectives, reserves and events that a change has removed, in words."""
    lost = []
    for old, new in zip(before.sides, after.sides, strict=True):
        lost += [f"the places of {old.army.name}"] * bool(old.places and not new.places)
        lost += [f"the zone of {old.army.name}"] * bool(old.zone and not new.zone)
        if len(new.objectives) < len(old.objectives):
            lost += [f"“{before.describe(o)}”" for o in old.objectives if o not in new.objectives]
        lost += _removed_names(old.reserves, new.reserves)
    return lost + _removed_names(before.events, after.events)


def _removed_names(
    before: Sequence[Reserve | ScenarioEvent], after: Sequence[Reserve | ScenarioEvent]
) -> list[str]:
    left = {each.name for each in after}
    return [f"“{it.name}”" for it in before if len(after) < len(before) and it.name not in left]


def with_turn_limit(scenario: Scenario, limit: int | None) -> Scenario:
    """The scenario with a new turn limit. If that is None, objectives keep the old one."""

    def timed(objective: Objective) -> Objective:
        if limit is None and objective.must_have_turn:
            return replace(objective, turn=objective.turn or scenario.turn_limit)
        return objective

    for number, side in enumerate(scenario.sides):
        scenario = scenario.with_side(number, objectives=tuple(map(timed, side.objectives)))
    return replace(scenario, turn_limit=limit)


def sure_figures(scenario: Scenario, number: int) -> dict[str, int]:
    """How many figures of each name a side has, whichever army it is dealt; dearest first."""
    game, armies = game_named(scenario.rules), scenario.deck or [scenario.sides[number].army]

    def count(army: Army, profile: Profile) -> int:
        return sum(each.count for each in army.entries if each.profile.name == profile.name)

    entries = sorted(
        armies[0].entries, key=lambda e: (-game.cost(e.profile, scenario.prices), e.count)
    )
    counts = {e.profile.name: min(count(army, e.profile) for army in armies) for e in entries}
    return {name: each for name, each in counts.items() if each}


def new_objective(scenario: Scenario, number: int, kind: type[Objective]) -> Objective:
    """An objective of that kind for a side, with sensible values for what the kind needs."""
    map, objective = scenario.map, kind()
    if "turn" in kind.keys and not scenario.turn_limit:
        objective = replace(objective, turn=USUAL_TURNS)
    match kind.keys[0]:
        case "points":
            return replace(objective, points=middle_ground(map))
        case "prize":
            usable = (each.name for each in scenario.prizes if each.side in (None, number))
            if not (prize := next(usable, None)):
                raise Refusal("This side may pick up none of the prizes")
            edge = scenario.sides[number].edge if "edge" in kind.keys else None
            return replace(objective, prize=prize, edge=edge)
        case "edge":
            return replace(objective, edge=OPPOSITE[scenario.sides[number].edge])
        case "figure":
            if not (names := sure_figures(scenario, objective.subject_side(number))):
                raise Refusal("The armies are dealt, and no figure is in every one of them")
            return replace(objective, figure=next(iter(names)))
    return objective


def middle_ground(map: Map) -> Polyline:
    """The outline of a small square in the middle of a map, for the player to reshape."""
    reach, (x, y) = 1 if map.grid else 3, (map.width // 2, map.height // 2)
    far = (min(x + reach, map.width), min(y + reach, map.height))
    return area_edits.box((max(0, x - reach), max(0, y - reach)), far)


def new_prize(scenario: Scenario) -> Prize:
    """A prize like the last one and beside it, or else a relic in the middle of the table."""
    map = scenario.map
    if not scenario.prizes:
        at = map.nearest_place((map.width / 2, map.height / 2), 0)
        return Prize("the Relic", spot_for_prize(map, at), "relic")
    last, step = scenario.prizes[-1], 1 if map.grid else 3
    at = map.nearest_place(((last.at[0] + step) % map.width, last.at[1]), 0.5)
    return replace(last, at=at, carrier=None)


def with_prize_renamed(scenario: Scenario, index: int, name: str) -> Scenario:
    """The scenario with a prize renamed. Objectives and events follow, if it had no namesake."""
    prizes = list(scenario.prizes)
    old, prizes[index] = prizes[index].name, replace(prizes[index], name=name)
    scenario = replace(scenario, prizes=tuple(prizes))
    if any(each.name == old for each in prizes):
        return scenario
    for number, side in enumerate(scenario.sides):
        objectives = (replace(it, prize=name) if it.prize == old else it for it in side.objectives)
        scenario = scenario.with_side(number, objectives=tuple(objectives))
    events = (replace(it, prize=name) if it.prize == old else it for it in scenario.events)
    return replace(scenario, events=tuple(events))


def set_up_only(scenario: Scenario) -> Scenario:
    """The scenario without what does not affect its set-up, so most edits need no new one."""
    map = scenario.map
    solid = (replace(area, name="") for area in map.areas if area.has("solid") or area.open)
    map = replace(map, areas=tuple(solid), underlay=None)
    return replace(scenario, name="", briefing="", map=map, events=())


def army_figures(scenario: Scenario, number: int) -> list[Figure[Any]]:
    """All of a side's figures, with those in reserve. They have no places yet."""
    return list(figures_of(game_named(scenario.rules), scenario, number))


def placed_figures(scenario: Scenario) -> list[Figure[Any]]:
    """The figures that have fixed places, even places where they cannot stand."""
    held = scenario.held_in_reserve(0) | scenario.held_in_reserve(1)
    return [
        figure.changed(at=at)
        for number, side in enumerate(scenario.sides)
        for figure, at in zip(army_figures(scenario, number), side.places, strict=False)
        if figure.id not in held
    ]


def places_of(scenario: Scenario, number: int, placed: Iterable[Figure[Any]]) -> tuple[Point, ...]:
    """A side's fixed places, given its figures on the table. Those in reserve need one too."""
    spots, army = {each.id: each.at for each in placed}, army_figures(scenario, number)
    if all(each.id in spots for each in army):
        return tuple(spots[each.id] for each in army)
    usual = scenario.sides[number].places or first_places(scenario, number)
    return tuple(spots.get(each.id, at) for each, at in zip(army, usual, strict=True))


def first_zone(scenario: Scenario, number: int) -> Polyline:
    """A side's new zone: the middle of its strip, or all of it if the army needs that."""
    game, map = game_named(scenario.rules), scenario.map
    strip = map.strip(scenario.sides[number].edge, game.zone_depth)
    (left, top), _, (right, bottom), _ = strip
    east, south = (
        ((right - left) // 6, 0) if right - left == map.width else (0, (bottom - top) // 6)
    )
    middle = area_edits.box((left + east, top + south), (right - east, bottom - south))
    try:
        initial_state(game, scenario.with_side(number, places=(), zone=middle))
    except Refusal:
        return strip
    return middle


def first_places(scenario: Scenario, number: int) -> tuple[Point, ...]:
    """A side's new fixed places, which are where the program would set its figures up."""
    if scenario.deck:
        raise Refusal("Armies that are dealt cannot have fixed places")
    scenario = scenario.with_side(number, reserves=())
    game, map = game_named(scenario.rules), scenario.map
    try:
        figures = initial_state(game, scenario).figures
    except Refusal:
        whole = area_edits.box((0, 0), (map.width, map.height))
        figures = initial_state(game, scenario.with_side(number, zone=whole)).figures
    return tuple(each.at for each in figures if each.side == number)
