"""Which bases are near, which touch, and what a sweep meets."""

import math
from random import Random

import pytest
import shapely
from pytest import approx

from skirmish.geometry.base_index import BaseIndex, Disc
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.map import Area
from skirmish.geometry.points import ahead, inches, within
from skirmish.geometry.random_terrain import blob
from tests.geometry.scene import crowded_table, index_of, make_mover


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
    assert make_mover((1, 1), [(6, 1.8), (21, 21)]).until_stopped((11, 1)) == approx(
        (5.4, 1), abs=1e-4
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_sweep_stops_where_shapely_finds_the_first_touch(seed):
    random = Random(seed)
    _, discs, _ = crowded_table(random, 6)
    rocks = [Area("rock", blob(random, at, 3)) for at in [(3, 9), (9, 3), (15, 9), (9, 15)]]
    mover = make_mover((9, 9), discs, rocks, size=18)

    def room(end):
        line = shapely.LineString([(9, 9), end])
        gaps = [line.distance(shapely.Point(each.at)) - each.radius for each in discs]
        return min(*gaps, line.distance(mover.terrain.solid.shape)) - 0.5

    for _ in range(100):
        end = (random.uniform(1, 17), random.uniform(1, 17))
        stop = mover.until_stopped(end)
        assert mover.is_open((9, 9), end) == (room(end) > -1e-6)
        assert stop == approx(end) or room(stop) == approx(0, abs=1e-4)


def test_results_do_not_depend_on_the_order_in_which_bases_were_added():
    random = Random(0)
    discs = [Disc((x, y), 0.5, f"b{x}{y}") for x in range(5) for y in range(5)]
    ids = [disc.figure_id for disc in discs]

    def results(bases):
        swept = bases.swept((-3, 1.5), (9, 1.5), 0.5)
        return bases.contacts, bases.near((2, 2), 1.5), bases.links(ids, 1), swept

    for _ in range(5):
        assert results(index_of(random.sample(discs, len(discs)))) == results(index_of(discs))


def random_footprint(random):
    base = random.choice([Base.round(1), Base(3, 1.5), Base(2, 1, "rectangle")])
    at = (random.uniform(0, 10), random.uniform(0, 10))
    return Footprint(base, at, random.choice([0, random.uniform(0, math.tau)]))


@pytest.mark.parametrize("seed", range(4))
def test_t2_t3_overlaps_and_links_of_any_shapes_agree_with_shapely(seed):
    random, bases, placed = Random(seed), BaseIndex(), {}
    for _ in range(60):
        figure_id, new = f"b{random.randrange(8)}", random_footprint(random)
        new = new._replace(base=placed.pop(figure_id, new).base)
        gaps = {other: new.gap(footprint) for other, footprint in placed.items()}
        overlapped = {disc.figure_id for disc in bases.overlapping(new, [figure_id])}
        assert overlapped == {other for other, gap in gaps.items() if gap <= 0}
        bases.put(figure_id, new)
        placed[figure_id] = new
        links = {frozenset(pair) for pair in bases.links(placed, 1) if figure_id in pair}
        assert links == {frozenset((figure_id, other)) for other, gap in gaps.items() if gap <= 1}


@pytest.mark.parametrize("seed", range(4))
def test_t3_bases_of_any_shapes_touch_exactly_when_they_have_no_gap(seed):
    random = Random(seed)
    for _ in range(25):
        one, other = random_footprint(random), random_footprint(random)
        direction = random.uniform(0, math.tau)
        other = other._replace(at=ahead(one.at, direction, 6))
        while (gap := one.gap(other)) > 1e-9:
            other = other._replace(at=ahead(other.at, direction, -gap))
        for shift, touches, overlaps in [(0, 1, 0), (1e-4, 0, 0), (-1e-4, 1, 1)]:
            bases, shifted = BaseIndex(), other._replace(at=ahead(other.at, direction, shift))
            bases.put("one", one)
            assert len(bases.overlapping(shifted)) == overlaps
            bases.put("other", shifted)
            assert len(bases.contacts["one"]) == len(bases.contacts["other"]) == touches


def test_a_point_and_a_sweep_meet_an_oblong_base_at_its_true_edge():
    bases = BaseIndex()
    bases.put("cart", Footprint(Base(4, 2, "rectangle"), (10, 10)))
    assert [len(bases.near((10, 12), reach)) for reach in (0.99, 1)] == [0, 1]
    assert bases.swept((10, 15), (10, 5), 0.5)[0][0] == approx(0.35)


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
