"""Which bases are near, which touch, and what a sweep meets."""

import math
from random import Random

import pytest
import shapely
from pytest import approx

from skirmish.geometry.base_index import Disc
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.map import Area
from skirmish.geometry.points import inches, within
from skirmish.geometry.random_terrain import blob
from tests.geometry.walkers import crowd, index_of, mover


def test_t3_a_limit_includes_its_end_and_the_ruler_agrees():
    bases = index_of([Disc((10, 10), 0.5, "small"), Disc((12.5, 10), 1, "large")])
    assert bases.links(["small", "large"], 1) == [("large", "small")]
    for length, shown in [
        (1, '1"'),
        (1 + 1e-9, '1"'),
        (1.001, '1.01"'),
        (0.995, '1"'),
        (-1e-9, '0"'),
    ]:
        assert inches(length) == shown
        assert within(length, 1) == (float(shown[:-1]) <= 1)


def test_t3_contact_follows_the_bases():
    bases = index_of([Disc((10, 10), 0.5, "a"), Disc((11, 10), 0.5, "b")])
    assert bases.contacts == {"a": ("b",), "b": ("a",)}
    bases.put("b", Footprint(Base.round(1), (11.001, 10)))
    assert bases.contacts == {"a": (), "b": ()}


def test_t4_a_sweep_stops_at_the_first_base():
    assert mover((1, 1), [(6, 1.8), (21, 21)]).until_stopped((11, 1)) == approx((5.4, 1), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_a_sweep_stops_where_shapely_finds_the_first_touch(seed):
    random = Random(seed)
    _, discs, _ = crowd(random, 6)
    rocks = [Area("rock", blob(random, at, 3)) for at in [(3, 9), (9, 3), (15, 9), (9, 15)]]
    mover_at = mover((9, 9), discs, rocks, size=18)

    def room(end):
        line = shapely.LineString([(9, 9), end])
        gaps = [line.distance(shapely.Point(each.at)) - each.radius for each in discs]
        return min(*gaps, line.distance(mover_at.terrain.solid.shape)) - 0.5

    for _ in range(100):
        end = (random.uniform(1, 17), random.uniform(1, 17))
        stop = mover_at.until_stopped(end)
        assert mover_at.is_open((9, 9), end) == (room(end) > -1e-6)
        assert stop == approx(end) or room(stop) == approx(0, abs=1e-4)


def test_a_sweep_meets_only_this_tables_bases_whatever_tables_went_before():
    random = Random(0)
    for _ in range(60):
        discs = [
            Disc((3 * n, random.uniform(0, 4)), random.choice((0.5, 1)), f"b{n}")
            for n in random.sample(range(8), 5)
        ]
        bases = index_of(discs)
        for _ in range(2):
            but = (random.choice(discs).figure_id,)
            across = {each.figure_id for each in discs if abs(each.at[1] - 2) < each.radius + 0.5}
            met = {disc.figure_id for _, disc in bases.swept((-3, 2), (25, 2), 0.5, but)}
            assert met == across - {*but}
            bases.remove(discs.pop().figure_id)


def test_bases_are_found_near_a_point_whatever_has_moved():
    random, bases, discs = Random(0), index_of([]), {}
    for _ in range(400):
        name, at = f"b{random.randrange(30)}", (random.randint(0, 12), random.randint(0, 12))
        if name in discs and random.random() < 0.2:
            bases.remove(name)
            del discs[name]
        else:
            discs[name] = Disc(at, 0.5 + int(name[1:]) % 3, name)
            bases.put(name, Footprint(Base.round(2 * discs[name].radius), at))
        near = {
            each.figure_id for each in discs.values() if math.dist(at, each.at) - each.radius <= 2
        }
        assert {each.figure_id for each in bases.near(at, 2)} == near
