"""Random tables on each game's themes."""

from random import Random

import pytest
import shapely

from skirmish.games import game_named, game_names
from skirmish.geometry.grid import Grid
from skirmish.geometry.random_tables import THEMES, random_table
from skirmish.geometry.terrain import Terrain
from skirmish.storage.formats.maps import map_data, map_from
from skirmish.storage.where import Where

GAMES = [game_named(name) for name in game_names()]
THEMED = [
    pytest.param(game, each, id=f"{game.name}-{each}") for game in GAMES for each in game.themes
]


def test_every_theme_belongs_to_a_game():
    assert {theme for game in GAMES for theme in game.themes} == set(THEMES)


@pytest.mark.parametrize(("game", "theme"), THEMED)
def test_a_table_of_any_size_is_a_valid_map_and_the_same_for_a_seed(game, theme):
    sizes = [(4, 6), (7, 9), (100, 100)] if game.grid else [(12, 18), (72, 19), (240, 240)]
    for size in [(1, 1), *sizes]:
        table = random_table(Random(1), theme, grid=game.grid, size=size)
        assert map_from(map_data(table), Where("table"), game) == table
    one, other = (random_table(Random(2), theme, grid=game.grid) for _ in range(2))
    assert one == other != random_table(Random(4), theme, grid=game.grid)


@pytest.mark.parametrize(("game", "theme"), THEMED)
@pytest.mark.parametrize("seed", range(3))
def test_a_table_plays_alike_from_both_edges_and_leaves_the_zones_clear(game, theme, seed):
    table = random_table(Random(seed), theme, grid=game.grid)
    assert len(table.areas) >= 5
    if game.grid:
        grid = Grid(table, diagonals=False)
        for squares in (grid.rough, grid.cover, grid.hills, set(grid.sight_blockers)):
            assert squares == {(7 - x, 9 - y) for x, y in squares if 2 <= y < 8}
        return
    terrain = Terrain(table)
    for region in (terrain.cover, terrain.hedges, terrain.slow, terrain.high, terrain.solid):
        turned = shapely.transform(region.shape, lambda points: 36 - points)
        assert (region.shape ^ turned).area < 0.5
        assert not region.shape.intersects(shapely.box(0, 0, 36, 5.99))
    assert terrain.may_connect((18, 3), (18, 33), 1)
