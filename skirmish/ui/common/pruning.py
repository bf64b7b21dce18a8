"""Keeping a scenario valid after its map, its armies or another of its parts has changed."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

from skirmish.engine.house_rules.terrain_changes import spot_for_prize
from skirmish.engine.prizes import Prize
from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario import Scenario
from skirmish.engine.scenario_events import ScenarioEvent
from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Polyline
from skirmish.storage.formats.objectives import check_objective
from skirmish.storage.formats.prizes import check_carriers
from skirmish.storage.formats.reserves import known_names
from skirmish.storage.formats.scenario_events import check_trigger
from skirmish.storage.where import Where

USUAL_ARRIVAL = 3  # the turn of a reserve that has no other way to arrive


def without_impossible_parts(scenario: Scenario) -> Scenario:
    """The scenario without what its file's reader would refuse. A covered prize is moved aside."""
    for number in range(len(scenario.sides)):
        scenario = _with_possible_reserves(scenario, number)
    scenario = replace(scenario, prizes=tuple(_prizes(scenario)))
    for number, side in enumerate(scenario.sides):
        check = partial(check_objective, scenario, number)
        kept = (each for each in side.objectives if _passes(partial(check, each)))
        scenario = scenario.with_side(number, objectives=tuple(kept))
    scenario = replace(scenario, events=tuple(_events(scenario)))
    for number, side in enumerate(scenario.sides):
        reserves = tuple(_able_to_arrive(scenario, each) for each in side.reserves)
        scenario = scenario.with_side(
            number, reserves=reserves, score=side.score * scenario.is_scored
        )
    return scenario if scenario.is_scored else replace(scenario, score_to_win=None)


def fits(outline: Polyline, table_map: Map) -> bool:
    """Whether an outline may stay on a map. An empty one may."""
    if table_map.grid:
        return all(table_map.holds(corner, 0) for corner in outline)
    return not outline or bool(area_edits.on_table(Area("", outline), table_map))


def _passes(check: Callable[[Where], None]) -> bool:
    try:
        check(Where(""))
    except Refusal:
        return False
    return True


def _with_possible_reserves(scenario: Scenario, number: int) -> Scenario:
    side, known = scenario.sides[number], known_names(scenario, number)
    reserves = [
        replace(each, figures=figures, zone=each.zone if fits(each.zone, scenario.map) else ())
        for each in side.reserves
        if (figures := _among(each.figures, known)) or not each.figures
    ]
    changed = scenario.with_side(number, reserves=tuple(reserves))
    if scenario.deck or len(changed.held_in_reserve(number)) == side.army.size:
        return scenario.with_side(number, reserves=())
    return changed


def _able_to_arrive(scenario: Scenario, reserve: Reserve) -> Reserve:
    if reserve.first_turn or any(reserve.name in event.reserves for event in scenario.events):
        return reserve
    return replace(reserve, turn=min(USUAL_ARRIVAL, scenario.turn_limit or USUAL_ARRIVAL))


def _prizes(scenario: Scenario) -> Iterator[Prize]:
    kept: tuple[Prize, ...] = ()
    for prize in scenario.prizes:
        may_start = _passes(partial(check_carriers, replace(scenario, prizes=(*kept, prize))))
        carrier, at = prize.carrier if may_start else None, spot_for_prize(scenario.map, prize.at)
        kept += (replace(prize, at=at, carrier=carrier),)
    return iter(kept)


def _events(scenario: Scenario) -> Iterator[ScenarioEvent]:
    table_map = scenario.map
    events = [
        replace(
            each, areas=tuple(it for it in each.areas if area_edits.on_table(it, table_map) == it)
        )
        for each in scenario.events
        if fits(each.zone, table_map) and _passes(partial(check_trigger, scenario, each))
    ]
    areas = [*table_map.areas, *(area for event in events for area in event.areas)]
    reserves = {each.name for side in scenario.sides for each in side.reserves}
    for event in events:
        yield replace(
            event,
            name=event.name or ("" if event.message else "An event"),
            reserves=_among(event.reserves, reserves),
            open_doors=_among(event.open_doors, {it.name for it in areas if it.kind == "door"}),
            remove_areas=_among(event.remove_areas, {it.name for it in areas}),
        )


def _among(names: tuple[str, ...], known: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name in known)
