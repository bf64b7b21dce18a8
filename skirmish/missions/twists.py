"""Choosing a twist that suits a table, and adding it to a scenario."""

from dataclasses import replace
from random import Random

from skirmish.engine.game import Game
from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario import Scenario
from skirmish.engine.scenario_events import ScenarioEvent
from skirmish.engine.weather import Weather, WeatherKind
from skirmish.geometry.map import Edge, Map
from skirmish.missions.content import LateArrival, Twist, TwistEvent, all_twists, content_of
from skirmish.missions.kinds import MissionKind, share_of_figures
from skirmish.tabletop.armies import Army

_MIN_FIGURES = 4  # of a player's army, for some to be held in reserve


def random_twist(random: Random, table: Map, kind: MissionKind, army: Army) -> Twist:
    def fits(twist: Twist) -> bool:
        if twist.late and (kind.has_reserves or army.size < _MIN_FIGURES):
            return False
        removes = twist.change.removes if twist.change else ""
        return table.mat in twist.mats and removes in ("", *(area.kind for area in table.areas))

    return random.choice([each for each in all_twists() if fits(each)])


def first_weather(game: Game, twist: Twist) -> tuple[Weather, ...]:
    return _weather(game, twist, twist.weather)


def with_twist(game: Game, scenario: Scenario, twist: Twist, flank: Edge) -> Scenario:
    """The scenario with a twist's event and reserves."""
    if twist.change:
        scenario = _with_change(game, scenario, twist, twist.change)
    return _with_reserve(scenario, twist.late, flank) if twist.late else scenario


def _weather(game: Game, twist: Twist, kinds: tuple[WeatherKind, ...]) -> tuple[Weather, ...]:
    return tuple(replace(game.weather[each], name=twist.weather_name) for each in kinds)


def _with_change(game: Game, scenario: Scenario, twist: Twist, change: TwistEvent) -> Scenario:
    event = ScenarioEvent("turn", change.name, change.turn, message=change.message)
    if change.weather is not None:
        event = replace(event, weather=_weather(game, twist, change.weather))
    if change.removes:
        name, areas = content_of(game).landmarks[change.removes], list(scenario.map.areas)
        first = [area.kind for area in areas].index(change.removes)
        areas[first] = replace(areas[first], name=name)
        scenario = replace(scenario, map=replace(scenario.map, areas=tuple(areas)))
        event = replace(event, remove_areas=(name,))
    return replace(scenario, events=(*scenario.events, event))


def _with_reserve(scenario: Scenario, late: LateArrival, flank: Edge) -> Scenario:
    carriers = {prize.carrier for prize in scenario.prizes}
    labels = share_of_figures(scenario.sides[late.side].army, 1 / 3)
    if not (figures := tuple(each for each in reversed(labels) if each not in carriers)):
        return scenario
    reserve = Reserve(late.name, figures, late.turn, late.roll, flank if late.on_flank else None)
    return scenario.with_side(late.side, reserves=(reserve,))
