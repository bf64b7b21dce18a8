"""Random tables that look like places. Each plays the same from the north and the south edge."""

from random import Random

from skirmish.geometry.map import Map
from skirmish.geometry.points import Point
from skirmish.geometry.random_tables import grids, open_tables
from skirmish.geometry.random_tables.themes import THEMES

__all__ = ["THEMES", "random_table"]


def random_table(
    random: Random, theme: str, *, grid: bool = False, size: Point | None = None
) -> Map:
    """A table on one of a game's `themes`. It is bare if there is no room between the armies."""
    width, height = map(float, size or ((8, 10) if grid else (36, 36)))
    title, mats = THEMES[theme]
    bare = Map(title, width, height, grid=grid, mat=random.choice(mats))
    with_terrain = grids.with_terrain if grid else open_tables.with_terrain
    return with_terrain(bare, theme, random)
