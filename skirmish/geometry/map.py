"""A map as plain data: the table's size and the areas on it (T1, T6)."""

import math
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, get_args

from skirmish.geometry.picture import Picture
from skirmish.geometry.points import TOLERANCE, Point, Polyline
from skirmish.geometry.terrain_kinds import KINDS, Trait

Edge = Literal["north", "east", "south", "west"]
Square = tuple[int, int]
Mat = Literal["grass", "snow", "desert", "stone", "deck"]

MAX_AREAS = 500
EDGES: tuple[Edge, ...] = get_args(Edge)
MATS: tuple[Mat, ...] = get_args(Mat)
# The direction from the table's middle to each edge, in radians clockwise from east.
OUTWARD: dict[Edge, float] = {
    "east": 0.0,
    "south": math.pi / 2,
    "west": math.pi,
    "north": -math.pi / 2,
}
OPPOSITE: dict[Edge, Edge] = {edge: EDGES[number - 2] for number, edge in enumerate(EDGES)}


@dataclass(frozen=True, slots=True)
class Area:
    """Terrain of one kind: a polygon of `points`, a thick `line`, or `squares` of a grid.

    `region.shape_of` gives the ground that any of them covers. A trait of None follows the kind.
    """

    kind: str
    points: tuple[Point, ...] = ()
    squares: tuple[Square, ...] = ()
    name: str = ""
    cover: bool | None = None
    slow: bool | None = None
    high: bool | None = None
    solid: bool | None = None
    line: Polyline = ()  # a closed loop ends with its first point
    thickness: float = 0  # of the line; the kind's usual one if left out
    open: bool = False  # only a door can be

    def __post_init__(self) -> None:
        if self.line and not self.thickness:
            object.__setattr__(self, "thickness", KINDS[self.kind].thickness)

    @property
    def corners(self) -> Polyline:
        """The points that the area is drawn by: those of its line, or of its polygon."""
        return self.line or self.points

    @property
    def clears_slow(self) -> bool:
        """Whether slow ground under the area counts as open, as it does under a bridge."""
        return KINDS[self.kind].clears_slow and not self.has("slow")

    @property
    def is_barrier(self) -> bool:
        """Whether the area is a wall, a hedge or a door."""
        return bool(self.line) and KINDS[self.kind].is_barrier

    def has(self, trait: Trait) -> bool:
        if self.open:
            return False
        own: bool | None = getattr(self, trait)
        return trait in KINDS[self.kind].traits if own is None else own


@dataclass(frozen=True, slots=True)
class Underlay:
    """A picture under the terrain, such as a photo of a real table. No rule looks at it."""

    picture: Picture
    width: float
    at: Point = (0, 0)  # its top left corner
    scenery: bool = False  # whether areas are painted over it, and not only outlined
    height: float | None = None  # None keeps the picture's proportions

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        x, y = self.at
        height = self.height or self.width * self.picture.height / self.picture.width
        return x, y, x + self.width, y + height


@dataclass(frozen=True, slots=True)
class Map:
    """A table's size in inches, or in squares if it is a grid, and its terrain."""

    name: str
    width: float = 36.0
    height: float = 36.0
    areas: tuple[Area, ...] = ()
    grid: bool = False
    underlay: Underlay | None = None
    mat: Mat | None = None  # the look of the bare table; None is the game's own

    def with_open_doors(self, numbers: Container[int]) -> "Map":
        """The map after some doors are opened. They are given by their places in `areas`."""
        areas = (replace(a, open=True) if n in numbers else a for n, a in enumerate(self.areas))
        return replace(self, areas=tuple(areas))

    def holds(self, at: Point, radius: float) -> bool:
        """Whether a round base there is wholly on the table (T2)."""
        margin = radius - TOLERANCE
        return margin <= at[0] <= self.width - margin and margin <= at[1] <= self.height - margin

    def nearest_place(self, at: Point, radius: float) -> Point:
        """The nearest spot where a round base is on the table and, on a grid, centered."""
        x = min(max(at[0], radius), self.width - radius)
        y = min(max(at[1], radius), self.height - radius)
        return middle((int(x), int(y))) if self.grid else (x, y)

    def depth(self, at: Point, edge: Edge) -> float:
        """How far in from an edge a point is."""
        if edge == "north":
            return at[1]
        if edge == "south":
            return self.height - at[1]
        return at[0] if edge == "west" else self.width - at[0]

    def strip(self, edge: Edge, depth: float) -> tuple[Point, ...]:
        """The corners of the strip along an edge."""
        left = max(0, self.width - depth) if edge == "east" else 0
        right = min(depth, self.width) if edge == "west" else self.width
        top = max(0, self.height - depth) if edge == "south" else 0
        bottom = min(depth, self.height) if edge == "north" else self.height
        return ((left, top), (right, top), (right, bottom), (left, bottom))


def middle(square: Square) -> Point:
    return (square[0] + 0.5, square[1] + 0.5)


def square_at(at: Point) -> Square:
    return (math.floor(at[0]), math.floor(at[1]))


@lru_cache(maxsize=16)  # units on a grid have only four facings
def nearest_edge(facing: float) -> Edge:
    """The edge of the table that a direction points to most nearly."""
    return max(EDGES, key=lambda edge: math.cos(OUTWARD[edge] - facing))
