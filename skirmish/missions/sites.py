"""Finding the places on a table that a mission can be about, and naming them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import dist, floor, tau
from random import Random

import shapely

from skirmish.engine.game import Game
from skirmish.errors import Refusal
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import Point, Polyline, ahead
from skirmish.geometry.region import corners_of, shape_of
from skirmish.geometry.terrain import terrain_of
from skirmish.missions.content import content_of

ACROSS = {"west": 0.17, "middle": 0.5, "east": 0.83}  # sites, in shares of a table's width

_GRID_LANDMARKS = ("hill", "town", "wood")
_RADIUS = 3.0  # inches, of a site on an open table
_CLEARANCE = 1.0  # inches between the middle of a site and solid terrain
_CORNERS = 12


@dataclass(frozen=True)
class Site:
    name: str  # such as "the bridge"
    at: Point
    outline: Polyline


@lru_cache(maxsize=32)
def site_near(game: Game, table: Map, east: float, south: float, *, drift: float = 0.12) -> Site:
    """A site near a spot that is given in shares of the table's width and height.

    It moves onto a landmark that lies within `drift` of the table's width.
    """
    names = content_of(game).landmarks
    wanted = table.width * east, table.height * south
    for kind in names:
        centers = [_center(area) for area in table.areas if area.kind == kind != "road"]
        if near := [at for at in centers if dist(at, wanted) <= table.width * drift]:
            wanted = min(near, key=lambda at: dist(at, wanted))
            break
    at = _free_spot(table, wanted)
    reach = 0.1 if table.grid else _RADIUS - 0.5
    spot = shapely.Point(at)
    kinds = {area.kind for area in table.areas if shape_of(area).distance(spot) <= reach}
    name = next((name for kind, name in names.items() if kind in kinds), names["open"])
    return Site(name, at, _outline(table, at))


def with_landmarks(random: Random, grid: Map) -> Map:
    """A grid with a landmark on each flank and in the middle, unless a river runs there."""
    if any(area.kind == "river" for area in grid.areas):
        return grid
    middle, flanks = random.sample(_GRID_LANDMARKS, 2)
    kinds = zip((flanks, middle, flanks), ACROSS.values(), strict=True)
    row = int(grid.height / 2)  # which a random grid leaves empty
    added = (Area(kind, squares=((int(grid.width * east), row),)) for kind, east in kinds)
    return replace(grid, areas=(*grid.areas, *added))


def zone_around(table: Map, at: Point, width: float, height: float) -> Polyline:
    """A rectangle around a spot, with sides that are shares of the table's, in whole lengths."""
    (x, y), across, down = at, table.width * width / 2, table.height * height / 2
    top_left = max(0, floor(x - across + 0.5)), max(0, floor(y - down + 0.5))
    right, bottom = floor(x + across + 0.5), floor(y + down + 0.5)
    return _box(top_left, (min(table.width, right), min(table.height, bottom)))


def _box(top_left: Point, bottom_right: Point) -> Polyline:
    """A rectangle's corners, in the order in which a file of squares is read back."""
    return tuple(corners_of(shapely.box(*top_left, *bottom_right).normalize().boundary))


def _center(area: Area) -> Point:
    center = shape_of(area).centroid
    return center.x, center.y


def _free_spot(table: Map, wanted: Point) -> Point:
    """The nearest spot that a base can stand on, and can walk to from the south edge."""
    if table.grid:  # no square of a random grid is solid
        return table.nearest_place(wanted, 0.5)
    terrain, home = terrain_of(table), (table.width / 2, table.height - 2)
    x, y = (round(2 * each) / 2 for each in table.nearest_place(wanted, _RADIUS))
    spots = [(x + east, y + south) for east in range(-6, 7) for south in range(-6, 7)]
    for at in sorted(spots, key=lambda at: dist(at, (x, y))):
        is_free = table.holds(at, _RADIUS) and terrain.has_room(at, _CLEARANCE)
        if is_free and terrain.may_connect(home, at, 0.5):
            return at
    raise Refusal(f"{table.name} has no room for an objective")


def _outline(table: Map, at: Point) -> Polyline:
    if table.grid:
        return _box((at[0] - 0.5, at[1] - 0.5), (at[0] + 0.5, at[1] + 0.5))
    corners = (ahead(at, tau * number / _CORNERS, _RADIUS) for number in range(_CORNERS))
    return tuple((round(x, 1), round(y, 1)) for x, y in corners)
