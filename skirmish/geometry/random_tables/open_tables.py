"""What each theme lays on an open table."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from skirmish.geometry.line_edits import smoothed
from skirmish.geometry.map import Area, Map
from skirmish.geometry.random_tables import features
from skirmish.geometry.random_tables.builder import ZONE_DEPTH, TableBuilder

_MIN_WIDTH, _MIN_HEIGHT = 12, 2 * ZONE_DEPTH + 6
_OVERRUN = 1  # inches by which a road or a river runs off the table, so that its end is hidden


def with_terrain(table: Map, theme: str, random: Random) -> Map:
    if table.width < _MIN_WIDTH or table.height < _MIN_HEIGHT:
        return table
    builder = TableBuilder(table, random)
    _THEMES[theme](builder)
    return replace(table, areas=tuple(builder.areas))


def _road_down(builder: TableBuilder, thickness: float = 2.5) -> Area:
    """Add a winding road from the north edge to the south."""
    (x, y), uniform = builder.middle, builder.random.uniform
    start, bend = x * uniform(0.5, 1.5), x * uniform(0.8, 1.2)
    line = builder.through_middle((start, -_OVERRUN), (start, y * 0.25), (bend, y * 0.7))
    builder.add(road := Area("road", line=line, thickness=thickness))
    return road


def _road_across(builder: TableBuilder, thickness: float = 2.5) -> Area:
    """Add a winding road from the west edge to the east."""
    (x, y), uniform = builder.middle, builder.random.uniform
    start, bend = y * uniform(0.7, 1.3), y * uniform(0.88, 1.12)
    line = builder.through_middle((-_OVERRUN, start), (x * 0.25, start), (x * 0.7, bend))
    builder.add(road := Area("road", line=line, thickness=thickness))
    return road


def _village(builder: TableBuilder) -> None:
    street, lane = _road_across(builder), _road_down(builder, 2)
    builder.line_road(3, features.house, street)
    builder.line_road(1, features.house, lane)
    builder.scatter(1, features.hedged_field)
    builder.scatter(1, features.copse)
    builder.scatter(2, features.field)


def _river(builder: TableBuilder) -> None:
    """A river between the armies. Its bridge and its ford are twins, and play alike."""
    (x, y), uniform = builder.middle, builder.random.uniform
    at, level = round(x * uniform(0.45, 0.6), 1), round(y + uniform(-1, 1) * min(2.5, y - 8), 1)
    source = (-_OVERRUN, level + uniform(-1, 1) * min(4, y - 8))
    river = builder.through_middle(source, (at - x / 4, level), (at + x / 4, level))
    north, south = level - 2.3, level + 2.3
    start, end = at + uniform(-3, 3), at + uniform(-3, 3)
    to_north = smoothed(
        ((start, -_OVERRUN), (start, north * 0.3), (at, north * 0.7), (at, north)), 2
    )
    depth = 2 * y - south
    bends = ((at, south), (at, south + depth * 0.3), (end, south + depth * 0.7))
    to_south = smoothed((*bends, (end, 2 * y + _OVERRUN)), 2)
    roads = [Area("road", line=line, thickness=2.2) for line in (to_north, to_south)]
    bridge = Area("bridge", line=((at, north), (at, south)))
    ford = replace(builder.twin(bridge), kind="ford")
    builder.add(Area("river", line=river), *roads, *map(builder.twin, roads), bridge, ford)
    builder.line_road(1, features.house, builder.random.choice(roads))
    builder.scatter(1, features.wood)
    builder.scatter(1, features.hill)
    builder.scatter(1, features.copse)
    builder.scatter(1, features.field)


def _farmland(builder: TableBuilder) -> None:
    _road_down(builder, 2)
    builder.scatter(1, features.farm)
    builder.scatter(3, features.hedged_field, 0.12)
    builder.scatter(1, features.copse)
    builder.scatter(2, features.field, 0.12)


def _ruins(builder: TableBuilder) -> None:
    """A roofless hall in the middle, with a door in each long wall and both ends fallen."""
    x, y = builder.random.uniform(3.6, 5), builder.random.uniform(2.6, 3.2)
    wall = Area("wall", line=((-x, 1.3 - y), (-x, -y), (x - 2, -y)))
    door = Area("door", line=((-2.2, -y), (features.DOOR_WIDTH - 2.2, -y)))
    builder.put_in_middle([wall, door], [features.block("ruin", x - 2, 1.2)])
    builder.scatter(2, features.ruin)
    builder.scatter(2, features.broken_wall)
    builder.scatter(1, features.copse)
    builder.scatter(1, features.rock)


def _wilds(builder: TableBuilder) -> None:
    _road_down(builder, 1.6)
    builder.scatter(1, features.hill)
    builder.scatter(2, features.wood)
    builder.scatter(1, features.marsh)
    builder.scatter(2, features.rock, math.pi)


def _colony(builder: TableBuilder) -> None:
    x, y = builder.middle
    down, across = ((x, -_OVERRUN), (x, 2 * y + _OVERRUN)), ((-_OVERRUN, y), (2 * x + _OVERRUN, y))
    builder.add(*(Area("road", line=line) for line in (down, across)))
    builder.scatter(1, features.room, 0)
    builder.scatter(2, features.house, 0)
    builder.scatter(3, features.crates, 0)


def _outpost(builder: TableBuilder) -> None:
    street = _road_across(builder)
    builder.scatter(1, features.room)
    builder.line_road(1, features.house, street)
    builder.scatter(2, features.crates)
    builder.scatter(1, features.wood)
    builder.scatter(1, features.rock, math.pi)


_THEMES: dict[str, Callable[[TableBuilder], None]] = {
    "village": _village,
    "river": _river,
    "farmland": _farmland,
    "ruins": _ruins,
    "wilds": _wilds,
    "colony": _colony,
    "outpost": _outpost,
}
