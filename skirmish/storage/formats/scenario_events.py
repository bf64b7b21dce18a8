"""A scenario's events (H4), to and from the tables of a file."""

from dataclasses import replace
from typing import Annotated, Any

from annotated_types import Ge, MaxLen

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.engine.scenario_events import TRIGGERS, ScenarioEvent, When
from skirmish.geometry.map import MAX_AREAS, Map
from skirmish.storage.formats.maps import area_data, area_from, why_unsuited
from skirmish.storage.formats.prizes import SideNumber
from skirmish.storage.formats.shapes import Points, zone_data, zone_from
from skirmish.storage.formats.weather import WeatherList, weather_data, weather_from
from skirmish.storage.validation import FileModel, TomlTable
from skirmish.storage.where import Where, one_of

MAX_EVENTS = 50
MAX_MESSAGE = 1000  # characters
_TRIGGER_KEYS = {key for trigger in TRIGGERS.values() for key in trigger.keys}


class EventFile(FileModel):
    """The keys of an event. Of those that say when, each trigger takes only its own."""

    name: str = ""
    when: When
    turn: Annotated[int, Ge(1)] | None = None
    side: SideNumber | None = None
    figure: str | None = None
    count: Annotated[int, Ge(1)] = 1
    prize: str | None = None
    score: Annotated[int, Ge(1)] | None = None
    zone: Points = ()
    message: Annotated[str, MaxLen(MAX_MESSAGE)] = ""
    reserves: tuple[str, ...] = ()
    weather: WeatherList | None = None
    open_doors: tuple[str, ...] = ()
    remove_areas: tuple[str, ...] = ()
    areas: Annotated[tuple[TomlTable, ...], MaxLen(MAX_AREAS)] = ()


def event_from(file: EventFile, game: Ruleset, table_map: Map, where: Where) -> ScenarioEvent:
    trigger = TRIGGERS[file.when]
    if others := file.model_fields_set & (_TRIGGER_KEYS - set(trigger.keys)):
        keys = ", ".join(trigger.keys)
        raise where.refusal(f"{file.when!r} takes no {min(others)!r}, only {keys}")
    if trigger.needs and not getattr(file, trigger.needs):
        raise where.refusal(f"{file.when!r} needs {trigger.needs!r}")
    areas = tuple(
        area_from(each, table_map, where.item("area", number, each))
        for number, each in enumerate(file.areas, start=1)
    )
    if problem := why_unsuited(replace(table_map, areas=areas), game):
        raise where.refusal(problem)
    return file.to_dataclass(
        ScenarioEvent,
        side=file.side and file.side - 1,
        zone=zone_from(file.zone, table_map, where.at("zone")),
        message=file.message.strip(),
        weather=file.weather and weather_from(file.weather, game, where),
        areas=areas,
    )


def event_data(event: ScenarioEvent, game: Ruleset, table_map: Map) -> dict[str, Any]:
    """The inverse of `event_from`."""
    return EventFile.data_of(
        event,
        side=None if event.side is None else event.side + 1,
        zone=zone_data(event.zone, table_map),
        weather=event.weather and weather_data(event.weather, game),
        areas=tuple(map(area_data, event.areas)),
    )


def check_events(scenario: Scenario, where: Where) -> None:
    """Refuse an event that names something unknown, could never happen or would do nothing."""
    areas = [*scenario.map.areas, *(area for event in scenario.events for area in event.areas)]
    if len(areas) > MAX_AREAS:
        raise where.refusal(f"the map and the events have over {MAX_AREAS} areas between them")
    reserves = [each.name for side in scenario.sides for each in side.reserves]
    doors = [area.name for area in areas if area.name and area.kind == "door"]
    named_areas = [area.name for area in areas if area.name]
    for number, event in enumerate(scenario.events, start=1):
        place = where.item("event", number, {"name": event.name})
        check_trigger(scenario, event, place)
        for name in event.reserves:
            one_of(name, reserves, "reserve", place.at("reserves"))
        for name in event.open_doors:
            one_of(name, doors, "door", place.at("open_doors"))
        for name in event.remove_areas:
            one_of(name, named_areas, "area", place.at("remove_areas"))
        changes_battle = event.reserves or event.changes_terrain or event.weather is not None
        if not (event.name or event.message or changes_battle):
            raise place.refusal("does nothing; give it a 'message', or something to change")


def check_trigger(scenario: Scenario, event: ScenarioEvent, where: Where) -> None:
    """Refuse an event that nothing in its scenario could set off."""
    if event.turn and (limit := scenario.turn_limit) and event.turn > limit:
        raise where.refusal(f"turn {event.turn} comes after the turn limit of {limit}")
    if event.when == "score" and not scenario.is_scored:
        raise where.refusal("waits for a score, but no objective has a 'score'")
    if event.when == "pick-up" and not scenario.prizes:
        raise where.refusal("waits for a prize, but the scenario has no [[prizes]]")
    if event.prize:
        one_of(event.prize, [each.name for each in scenario.prizes], "prize", where)
    if event.figure:
        sides = scenario.sides if event.side is None else [scenario.sides[event.side]]
        armies = scenario.deck or [side.army for side in sides]
        names = {entry.profile.name: None for army in armies for entry in army.entries}
        one_of(event.figure, names, "figure", where)
