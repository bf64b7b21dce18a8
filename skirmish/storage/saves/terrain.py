"""A map that changed during a battle, to and from a line of a save."""

from dataclasses import replace

from skirmish.geometry.map import Map
from skirmish.storage.formats.maps import area_data, area_from
from skirmish.storage.saves.schema import SavedTerrain
from skirmish.storage.where import Where


def saved_terrain(now: Map, start: Map) -> SavedTerrain:
    before = dict(enumerate(start.areas))
    changed = {n: area_data(area) for n, area in enumerate(now.areas) if area != before.get(n)}
    return {"count": len(now.areas), "changed": changed}


def changed_map(saved: SavedTerrain, start: Map) -> Map:
    """The inverse of `saved_terrain`."""
    areas = dict(enumerate(start.areas))
    for number, data in saved["changed"].items():
        areas[number] = area_from(data, start, Where(f"area {number + 1}"))
    if not areas.keys() >= set(range(saved["count"])):
        raise ValueError("an area of its terrain is missing")
    return replace(start, areas=tuple(areas[number] for number in range(saved["count"])))
