"""What lies in a part of the table."""

import math
from random import Random

import pytest
import shapely
from pytest import approx

from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import between
from skirmish.geometry.random_terrain import blob
from skirmish.geometry.terrain import terrain_of
from tests.scenes import area


def test_t5_a_figure_is_in_an_area_when_its_center_is():
    cover = terrain_of(Map("Table", areas=(area("wood", 5, 5, 10.5, 10),))).cover
    assert [cover.contains((x, 7)) for x in (10.4, 10.5, 10.6)] == [True, True, False]


@pytest.mark.parametrize("seed", range(4))
def test_a_base_has_room_just_where_shapely_finds_it_clear_of_rock(seed):
    random = Random(seed)
    frame = [(2, 2, 12, 4), (2, 8, 12, 10), (2, 2, 4, 10), (10, 2, 12, 10)]
    rocks = [Area("rock", blob(random, (random.uniform(3, 15), 14), size)) for size in (1, 2, 3)]
    solid = terrain_of(Map("Table", areas=(*rocks, *(area("rock", *f) for f in frame)))).solid
    for _ in range(500):
        pick = random.choice([random.uniform, random.randint])
        at, radius = (pick(0, 18), pick(0, 18)), random.choice([0.49, 1.3])
        assert solid.contains(at) == solid.shape.intersects(shapely.Point(at))
        assert solid.is_clear(at, radius) == (solid.shape.distance(shapely.Point(at)) >= radius)


@pytest.mark.parametrize("seed", range(4))
def test_a_line_that_enters_an_area_exactly_at_a_corner_is_found_to_cross_it(seed):
    random = Random(seed)
    for corners in (area("marsh", 5.1, 5.3, 9.7, 8.9).points, blob(random, (7, 7), 3)):
        slow = terrain_of(Map("Table", areas=(Area("marsh", corners),))).slow
        for corner in corners * 20:
            inside = (random.uniform(6.5, 7.5), random.uniform(6.5, 7.5))
            share = random.uniform(1.1, 5)
            spans = slow.spans(between(inside, corner, share), inside)
            assert (spans[0][0], spans[-1][1]) == approx((1 - 1 / share, 1))


def test_the_parts_of_a_line_in_a_region_are_those_that_shapely_finds():
    random = Random(0)
    frame = [
        area("marsh", *edges)
        for edges in [(2, 2, 12, 4), (2, 8, 12, 10), (2, 2, 4, 10), (10, 2, 12, 10)]
    ]
    slow = terrain_of(Map("Table", areas=(*frame, Area("wood", blob(random, (13, 13), 4))))).slow
    for _ in range(600):
        # Whole numbers run along sides and through corners.
        pick = random.choice([random.uniform, random.randint])
        start, end = (pick(0, 18), pick(0, 18)), (pick(0, 18), pick(0, 18))
        inside = sum(leave - enter for enter, leave in slow.spans(start, end)) * math.dist(
            start, end
        )
        assert inside == approx(
            slow.shape.intersection(shapely.LineString([start, end])).length, abs=1e-6
        )
