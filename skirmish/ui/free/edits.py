"""The changes that a player makes to a free table before it begins."""

from dataclasses import replace

from skirmish.engine.free_table import FREE
from skirmish.engine.scenario import Scenario, Side
from skirmish.geometry.map import Map
from skirmish.storage.formats.scenarios import USUAL_EDGES
from skirmish.tabletop.aids.templates import ObjectiveMarker
from skirmish.tabletop.armies import Army
from skirmish.tabletop.items import Measures
from skirmish.ui.common.plan import versus

NEW_TABLE = "A new table"


def new_table(table_map: Map) -> Scenario:
    return with_sides(Scenario(FREE.name, NEW_TABLE, table_map, (), Measures()), 2)


def no_army(side: int) -> Army:
    return Army(f"Side {side + 1}", FREE.name, ())


def with_sides(scenario: Scenario, count: int) -> Scenario:
    """The table with that many sides. A new one has no army, and the least crowded edge."""
    sides = list(scenario.sides[:count])
    while len(sides) < count:
        edge = min(USUAL_EDGES, key=[each.edge for each in sides].count)
        sides.append(Side(no_army(len(sides)), edge))
    items = tuple(
        replace(each, side=None)
        if isinstance(each, ObjectiveMarker) and (each.side or 0) >= count
        else each
        for each in scenario.items
    )
    return replace(scenario, sides=tuple(sides), items=items)


def with_army(scenario: Scenario, side: int, army: Army) -> Scenario:
    return scenario.with_side(side, army=army, places=(), conditions=())


def with_map(scenario: Scenario, table_map: Map) -> Scenario:
    """The table on another map, without the places, zones and items that lay on the old one."""
    sides = tuple(replace(each, places=(), zone=()) for each in scenario.sides)
    items = tuple(each for each in scenario.items if not hasattr(each, "at"))
    return replace(scenario, map=table_map, sides=sides, items=items)


def named(scenario: Scenario) -> Scenario:
    """The table under the name for its save. A new one is named after its armies."""
    if scenario.name != NEW_TABLE:
        return scenario
    names = [each.army.name for each in scenario.sides if each.army.entries]
    return replace(scenario, name=versus(*names) if len(names) == 2 else FREE.title)
