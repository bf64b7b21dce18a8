"""Maps near the limits are played with less detail, and ordinary maps with all of it."""

import math
from random import Random

import pytest
import shapely

from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import ahead
from skirmish.geometry.region import shape_of
from skirmish.geometry.routing.mover import Pace
from skirmish.geometry.terrain import terrain_of
from skirmish.storage import catalog
from tests.geometry.scene import make_mover, route_to
from tests.scenes import area


def star(kind, center, radius, notch):
    """An area of 500 corners, every other one `notch` nearer to the center."""
    corners = (ahead(center, n * math.tau / 500, radius - n % 2 * notch) for n in range(500))
    return Area(kind, tuple(corners))


def test_bundled_maps_are_played_as_they_are_drawn():
    for table in (each.value for each in catalog.maps()):
        assert terrain_of(table).map == table
        assert not terrain_of(table).is_intricate


@pytest.mark.parametrize(("notch", "shift"), [(0, 0.02), (0.7, 1.3)])
def test_a_map_with_too_many_corners_is_played_with_simpler_outlines(notch, shift):
    random, hut = Random(1), area("ruin", 1, 1, 1.2, 1.2)
    stars = [star("rock", (random.uniform(9, 90), 9 * n), 4, notch) for n in range(1, 11)]
    *played, same = terrain_of(Map("Stars", 100, 100, (*stars, hut))).map.areas
    assert same == hut
    assert sum(len(each.points) for each in played) <= 3000
    for drawn, simpler in zip(map(shape_of, stars), map(shape_of, played), strict=True):
        assert simpler.is_valid
        assert shapely.hausdorff_distance(drawn, simpler) <= shift


def pebbles():
    return [area("rock", 2 * n, 1, 2 * n + 1, 2) for n in range(101)]


def test_among_many_areas_a_far_route_is_planned_two_moves_ahead_and_round_a_wall():
    wall = area("rock", 60, 195, 103, 196)
    route = route_to(
        make_mover((100, 200), (), [wall, *pebbles()], Pace(6), 240), (100, 200), (100, 9)
    )
    assert route.end == pytest.approx((100, 187.5))
    assert route.cut(6).end[0] > 103


def test_among_many_areas_a_far_route_goes_round_a_yard_that_it_cannot_enter():
    edges = (95, 183, 105, 184), (95, 191, 105, 192), (95, 183, 96, 192), (104, 183, 105, 192)
    areas = [*(area("rock", *each) for each in edges), *pebbles()]
    route = route_to(make_mover((100, 200), (), areas, Pace(6), 240), (100, 200), (100, 9))
    assert route.end == pytest.approx((100, 9))
