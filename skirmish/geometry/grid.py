"""A map of squares: steps, routes and sight (M5, M6, M8)."""

from collections import deque
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import product

import shapely

from skirmish.geometry.map import Area, Map, Square, middle
from skirmish.geometry.points import Polyline
from skirmish.geometry.region import corners_of, shape_of, shape_of_squares
from skirmish.geometry.terrain import Terrain
from skirmish.geometry.terrain_kinds import KINDS

SquareRoute = tuple[Square, ...]  # from the start to the end, both included

_STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DIAGONAL = ((1, -1), (1, 1), (-1, 1), (-1, -1))


def blocks_sight(area: Area) -> bool:
    return KINDS[area.kind].blocks_sight or area.has("high") or area.has("solid")


def _all_squares(map: Map) -> list[Square]:
    return list(product(range(int(map.width)), range(int(map.height))))


def squares_of(map: Map, area: Area) -> list[Square]:
    """The squares of an area. A polygon has those whose middles it holds (T5)."""
    if area.squares:
        return list(area.squares)
    squares = _all_squares(map)
    inside = shapely.intersects_xy(shape_of(area), [middle(square) for square in squares])
    return [square for square, held in zip(squares, inside, strict=True) if held]


def outlines(squares: Iterable[Square]) -> tuple[Polyline, ...]:
    """The borders of some squares, holes included."""
    rings = shapely.get_rings(shapely.get_parts(shape_of_squares(squares)))
    return tuple(tuple(corners_of(ring)) for ring in rings)


@lru_cache(maxsize=4096)
def squares_crossed(east: int, south: int) -> tuple[Square, ...]:
    """The offsets of the squares that a line between two squares' middles runs through."""
    return tuple(
        (x, y)
        for x in range(min(0, east), max(0, east) + 1)
        for y in range(min(0, south), max(0, south) + 1)
        if 2 * abs(east * y - south * x) < abs(east) + abs(south)
        and (x, y) not in ((0, 0), (east, south))
    )


class Grid:
    """The terrain of each square of a map, and the steps between squares."""

    def __init__(self, map: Map, *, diagonals: bool) -> None:
        self.map, self.diagonals = map, diagonals
        laid = [(area, square) for area in map.areas for square in squares_of(map, area)]
        self.kinds = {square: area.kind for area, square in laid}
        self.rough = {square for area, square in laid if area.has("slow")}
        self.rough -= {square for area, square in laid if area.clears_slow}
        self.cover = {square for area, square in laid if area.has("cover")}
        self.works = {square for area, square in laid if area.kind == "works"}
        self.hills = {square for area, square in laid if area.has("high")}
        self.sight_blockers = {square: area.kind for area, square in laid if blocks_sight(area)}
        solid = {square for area, square in laid if area.has("solid")}
        self.squares = {at for at in _all_squares(map) if at not in solid}  # to stand on
        steps = _STRAIGHT + _DIAGONAL if diagonals else _STRAIGHT
        self.neighbors = {
            (x, y): [at for east, south in steps if (at := (x + east, y + south)) in self.squares]
            for x, y in _all_squares(map)
        }

    def steps(self, one: Square, other: Square) -> int:
        """The distance between two squares, whatever lies between."""
        across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
        return max(across, down) if self.diagonals else across + down

    def around(self, center: Square, steps: int) -> list[Square]:
        """The other squares within so many steps."""
        x, y = center
        box = product(range(x - steps, x + steps + 1), range(y - steps, y + steps + 1))
        return [at for at in box if at in self.squares and 0 < self.steps(center, at) <= steps]

    def routes(
        self, start: Square, steps: int, taken: Container[Square]
    ) -> dict[Square, SquareRoute]:
        """The shortest route to each square in reach. A route ends where it enters rough ground."""
        routes: dict[Square, SquareRoute] = {start: (start,)}
        frontier = [start]
        for _ in range(steps):
            reached = []
            for square in frontier:
                for onward in self.neighbors[square]:
                    if onward not in routes and onward not in taken:
                        routes[onward] = (*routes[square], onward)
                        if onward not in self.rough:
                            reached.append(onward)
            frontier = reached
        return routes

    def distances_to(self, goals: Iterable[Square]) -> dict[Square, int]:
        """The steps from each square to the nearest goal, going round solid ground."""
        distances = dict.fromkeys(goals, 0)
        waiting = deque(distances)
        while waiting:
            square = waiting.popleft()
            for onward in self.neighbors[square]:
                if onward not in distances:
                    distances[onward] = distances[square] + 1
                    waiting.append(onward)
        return distances

    def obstacle(self, start: Square, end: Square, taken: Container[Square]) -> Square | None:
        """A square that blocks the line between two middles, if there is one."""
        x, y = start
        for east, south in squares_crossed(end[0] - x, end[1] - y):
            square = (x + east, y + south)
            if square in taken or square in self.sight_blockers:
                return square
        return None


@lru_cache(maxsize=8)
def grid_of(terrain: Terrain, diagonals: bool) -> Grid:
    return Grid(terrain.map, diagonals=diagonals)
