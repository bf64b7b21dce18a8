"""A map of squares: steps, routes and sight (M5, M6, M8)."""

from collections import deque
from collections.abc import Container, Iterable
from functools import lru_cache

import shapely

from skirmish.geometry.map import Area, Map, Square, middle
from skirmish.geometry.points import Polyline
from skirmish.geometry.region import corners_of, shape_of
from skirmish.geometry.terrain import Terrain

Route = tuple[Square, ...]  # from the start to the end, both included

_STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DIAGONAL = ((1, -1), (1, 1), (-1, 1), (-1, -1))


def blocks_sight(area: Area) -> bool:
    return area.kind in ("wood", "town") or area.has("high") or area.has("solid")


def squares_of(table: Map, area: Area) -> list[Square]:
    """The squares of an area. A polygon has those whose middles it holds (T5)."""
    if area.squares:
        return list(area.squares)
    squares = [(x, y) for x in range(int(table.width)) for y in range(int(table.height))]
    inside = shapely.intersects_xy(shape_of(area), [middle(square) for square in squares])
    return [square for square, held in zip(squares, inside, strict=True) if held]


def outlines(squares: Iterable[Square]) -> tuple[Polyline, ...]:
    """The borders of some squares, holes included."""
    merged = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares])
    rings = shapely.get_rings(shapely.get_parts(merged))
    return tuple(tuple(corners_of(ring)) for ring in rings)


@lru_cache(maxsize=4096)
def squares_crossed(east: int, south: int) -> tuple[Square, ...]:
    """The squares, as offsets, that a line between two middles runs through and does not graze."""
    return tuple(
        (x, y)
        for x in range(min(0, east), max(0, east) + 1)
        for y in range(min(0, south), max(0, south) + 1)
        if 2 * abs(east * y - south * x) < abs(east) + abs(south)
        and (x, y) not in ((0, 0), (east, south))
    )


class Grid:
    def __init__(self, table: Map, *, diagonals: bool) -> None:
        self.map, self.diagonals = table, diagonals
        laid = [(area, square) for area in table.areas for square in squares_of(table, area)]
        self.kinds = {square: area.kind for area, square in laid}
        self.rough = {square for area, square in laid if area.has("slow")}
        self.cover = {square for area, square in laid if area.has("cover")}
        self.works = {square for area, square in laid if area.kind == "works"}
        self.hills = {square for area, square in laid if area.has("high")}
        self.screens = {square for area, square in laid if blocks_sight(area)}
        solid = {square for area, square in laid if area.has("solid")}
        every = [(x, y) for x in range(int(table.width)) for y in range(int(table.height))]
        self.squares = {square for square in every if square not in solid}  # to stand on
        steps = _STRAIGHT + _DIAGONAL if diagonals else _STRAIGHT
        self.neighbors = {
            (x, y): [
                (x + east, y + south)
                for east, south in steps
                if (x + east, y + south) in self.squares
            ]
            for x, y in every
        }

    def steps(self, one: Square, other: Square) -> int:
        """The distance between two squares, whatever lies between."""
        across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
        return max(across, down) if self.diagonals else across + down

    def around(self, center: Square, steps: int) -> list[Square]:
        """The other squares within so many steps."""
        x, y = center
        box = [
            (column, row)
            for column in range(max(0, x - steps), min(int(self.map.width), x + steps + 1))
            for row in range(max(0, y - steps), min(int(self.map.height), y + steps + 1))
        ]
        return [
            each for each in box if each in self.squares and 0 < self.steps(center, each) <= steps
        ]

    def routes(self, start: Square, steps: int, taken: Container[Square]) -> dict[Square, Route]:
        """The shortest way to each square in reach, the start included. Rough ground ends one."""
        routes: dict[Square, Route] = {start: (start,)}
        edge = [start]
        for _ in range(steps):
            reached = []
            for square in edge:
                for onward in self.neighbors[square]:
                    if onward not in routes and onward not in taken:
                        routes[onward] = (*routes[square], onward)
                        if onward not in self.rough:
                            reached.append(onward)
            edge = reached
        return routes

    def distances_to(self, goals: Iterable[Square]) -> dict[Square, int]:
        """How far each square is from the nearest goal, going round solid ground."""
        far = dict.fromkeys(goals, 0)
        waiting = deque(far)
        while waiting:
            square = waiting.popleft()
            for onward in self.neighbors[square]:
                if onward not in far:
                    far[onward] = far[square] + 1
                    waiting.append(onward)
        return far

    def obstacle(self, start: Square, end: Square, taken: Container[Square]) -> Square | None:
        """A square that blocks the line between two middles, if there is one."""
        x, y = start
        for east, south in squares_crossed(end[0] - x, end[1] - y):
            square = (x + east, y + south)
            if square in taken or square in self.screens:
                return square
        return None


@lru_cache(maxsize=8)
def grid_of(terrain: Terrain, diagonals: bool) -> Grid:
    return Grid(terrain.map, diagonals=diagonals)
