"""Changing the terrain for an event, and making room for what stood there (H4)."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prizes import prizes_among
from skirmish.engine.scenario_events import ScenarioEvent
from skirmish.geometry.map import Map
from skirmish.geometry.points import Point, ahead
from skirmish.geometry.terrain import terrain_of
from skirmish.tabletop.events import Report, Travel
from skirmish.tabletop.figures import Figure

_STEP = 0.5  # inches between the spots that are tried
_PRIZE_RADIUS = 0.5  # so that a base fits where a prize is put


def change_terrain(battle: AnyBattle, event: ScenarioEvent) -> None:
    """Open an event's doors, and remove and add its areas. Solid ground pushes things aside."""
    kept = [area for area in battle.map.areas if area.name not in event.remove_areas]
    areas = [
        replace(area, open=True) if area.kind == "door" and area.name in event.open_doors else area
        for area in (*kept, *event.areas)
    ]
    changes = [
        *(f"{name} opens" for name in event.open_doors),
        *(f"{name} is gone" for name in event.remove_areas),
        *dict.fromkeys(f"{area.name or f'new {area.kind}'} appears" for area in event.areas),
    ]
    report = Report("The table changes", "; ".join(changes), rule="H4")
    battle.change_map(replace(battle.map, areas=tuple(areas)), report)
    for figure in list(battle.figures.values()):
        if battle.terrain.is_in_solid(figure.footprint):
            _push_aside(battle, figure)
    for key, prize in prizes_among(battle.items).items():
        if prize.is_loose and (at := spot_for_prize(battle.map, prize.at)) != prize.at:
            report = Report(f"{prize.name} is pushed aside", rule="H4")
            battle.log(report, {key: replace(prize, at=at)})


def spot_for_prize(table_map: Map, at: Point) -> Point:
    """The nearest spot to `at` that is on the table and not in solid terrain."""
    terrain = terrain_of(table_map)
    if table_map.holds(at, 0) and not terrain.solid.contains(at):
        return at
    at = table_map.nearest_place(at, _PRIZE_RADIUS)
    spots = chain([at], _spots_around(table_map, at, _PRIZE_RADIUS))
    return next((spot for spot in spots if terrain.has_room(spot, _PRIZE_RADIUS)), at)


def _push_aside(battle: AnyBattle, figure: Figure[Any]) -> None:
    """Move a figure to the nearest free spot. If the table has none, the figure is lost."""
    radius, about = figure.radius, (figure.side, "H4", (figure.id,))
    for at in _spots_around(battle.map, figure.at, radius):
        if battle.terrain.has_room(at, radius) and not battle.bases.under(at, radius, (figure.id,)):
            battle.put(figure.changed(at=at))
            moves = (Travel(figure.id, (figure.at, at)),)
            battle.emit(Report(f"{figure.label} is pushed aside", "", *about, moves=moves))
            return
    battle.remove(figure, "slain")
    battle.emit(Report(f"{figure.label} is lost", "there is no room left", *about))


def _spots_around(table_map: Map, center: Point, radius: float) -> Iterator[Point]:
    """Places on the table for a base, in ever wider rings around a spot."""
    for ring in range(1, math.ceil(math.hypot(table_map.width, table_map.height) / _STEP)):
        count = 8 * min(ring, 8)
        for number in range(count):
            at = ahead(center, math.tau * number / count, ring * _STEP)
            yield table_map.nearest_place(at, radius)
