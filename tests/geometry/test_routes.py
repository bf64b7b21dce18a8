"""The way that a base takes, and what it costs."""

import math
from itertools import pairwise
from random import Random

import pytest
import shapely
from pytest import approx

from skirmish.geometry.base_index import Disc
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import ahead
from skirmish.geometry.random_terrain import blob
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.terrain import terrain_of
from tests.geometry.scene import crowded_table, index_of, make_mover, route_into_contact, route_to
from tests.scenes import area


def test_t4_the_shortest_route_round_a_base():
    route = route_to(make_mover((10, 10), [(12, 10)]), (10, 10), (14, 10))
    assert route.cost == approx(2 * math.sqrt(3) + math.pi / 3)
    assert min(math.dist(point, (12, 10)) for point in route.path()) == approx(1)
    assert sum(math.dist(*pair) for pair in pairwise(route.path())) == approx(route.cost, abs=0.01)


@pytest.mark.parametrize("degrees", range(0, 180, 11))
def test_t4_a_base_fits_a_gap_as_wide_as_itself(degrees):
    angle = math.radians(degrees)
    for swerve in (0, 0.7):
        start, end = (ahead((18, 18), angle + math.pi / 2 + swerve, way * 2.5) for way in (1, -1))
        for apart, passes in [(2, True), (1.99, False)]:
            posts = [ahead((18, 18), angle, way * apart / 2) for way in (1, -1)]
            path = shapely.LineString(route_to(make_mover(start, posts), start, end).path())
            assert path.intersects(shapely.LineString(posts)) == passes


@pytest.mark.parametrize("degrees", range(0, 360, 23))
def test_t4_a_base_in_contact_can_move_directly_away(degrees):
    start, end = (ahead((18, 18), math.radians(degrees), length) for length in (1, 4))
    assert route_to(make_mover(start, [(18, 18)]), start, end).cost == approx(3)


def test_t4_nothing_gets_through_a_closed_ring():
    ring = [ahead((18, 18), math.tau * n / 12, 3) for n in range(12)]
    assert route_to(make_mover((18, 18), ring), (18, 18), (18, 25)) is None


def test_t2_a_route_stays_on_the_table():
    route = route_to(make_mover((0.5, 10), [(1.2, 12)]), (0.5, 10), (0.5, 14))
    assert min(x for x, _ in route.path()) >= 0.5 - 1e-6


def test_t1_t6_a_route_finds_its_way_out_of_a_concave_rock():
    cup = Area(
        "rock", ((10, 10), (20, 10), (20, 20), (18, 20), (18, 12), (12, 12), (12, 20), (10, 20))
    )
    mover = make_mover((15, 15), areas=[cup])
    assert mover.fits((15, 15))
    assert not mover.fits((11, 15))
    path = shapely.LineString(route_to(mover, (15, 15), (15, 5)).path())
    assert path.distance(shapely.Polygon(cup.points)) == approx(0.5, abs=0.01)


def test_a_route_goes_round_slow_ground_when_that_is_cheaper():
    marsh = area("marsh", 12, 9.5, 18, 15)
    route = route_to(make_mover((10, 10), areas=[marsh], pace=Pace(15, 1)), (10, 10), (20, 10))
    assert route.cost == approx(6 + 2 * math.hypot(2, 0.5), abs=0.03)


def test_a_move_that_cannot_be_finished_does_not_loop_round_a_base():
    row = [(x, 20.5) for x in (12.75, 14.25, 15.75, 17.25, 18.75, 21.75, 23.25, 24.75)]
    others = [(18.35, 22.01), (15.01, 26.66), (18.59, 26.88), (11.3, 20.6), (20.1, 20.9), *row]
    bases = index_of(Disc(at, 0.5, f"b{number}") for number, at in enumerate(others))
    start, terrain = (15.5, 29.75), terrain_of(Map("Table"))
    for goal in [(18.35, 15.02), (18.35, 2)]:
        short_move, best = (
            route_to(Mover(terrain, bases, Disc(start, 0.75), Pace(move)), start, goal)
            for move in (15, 100)
        )
        assert short_move.cost < best.cost + 0.5


def test_a_move_that_cannot_be_finished_still_goes_round_slow_ground():
    marsh = area("marsh", 12, 9.5, 18, 15)
    route = route_to(make_mover((10, 10), areas=[marsh], pace=Pace(9, 1)), (10, 10), (30, 10))
    assert math.dist(route.cut(9).end, (10, 10)) > 8.9


@pytest.mark.parametrize("seed", range(10))
def test_a_route_pays_for_just_the_slow_ground_that_it_crosses(seed):
    random = Random(seed)
    _, discs, _ = crowded_table(random, 22)
    areas = [Area("marsh", blob(random, (x, random.uniform(4, 14)), 3)) for x in (5, 9, 13)]
    mover = make_mover((9, 9), discs, areas, Pace(100, 1), size=18)
    routes = [route_into_contact(mover, (9, 9), target, 100) for target in discs]
    assert any(routes)
    # A drawn curve strays by a few thousandths of an inch.
    least, most = (mover.terrain.slow.shape.buffer(way * 0.005) for way in (-1, 1))
    for route in filter(None, routes):
        path = shapely.LineString([*route.path(), route.end])
        slow_cost = route.cost - path.length
        assert (
            path.intersection(least).length - 0.02
            < slow_cost
            < path.intersection(most).length + 0.04
        )


def march(at, goal, areas, turns):
    for _ in range(turns):
        mover = make_mover(at, areas=areas, pace=Pace(3))
        at = route_to(mover, at, goal).cut(3).end
        assert mover.terrain.has_room(at, 0.5)
    return at


def test_a_lone_rock_is_avoided_from_afar_or_among_many_when_it_comes_near():
    rock = [area("rock", 16, 16, 20, 19)]
    assert march((18.2, 33), (18.2, 3), rock, 2)[0] > 18.5
    rock += [area("rock", x, y, x + 1, y + 1) for x in (2, 6, 30) for y in range(1, 35, 4)]
    assert march((18.2, 33), (18.2, 3), rock, 2) == approx((18.2, 27))
    assert march((18.2, 33), (18.2, 3), rock, 11) == approx((18.2, 3))


def test_a_dead_end_of_small_rocks_is_avoided_from_afar():
    spots = [(x, 10) for x in range(8, 27, 2)] + [(x, y) for x in (8, 26) for y in range(12, 24, 2)]
    rocks = [area("rock", x, y, x + 1.5, y + 1.5) for x, y in spots]
    assert march((18, 33), (18, 3), rocks, 14) == approx((18, 3))


@pytest.mark.parametrize("seed", range(5))
def test_f15_a_flyer_charges_straight_to_the_nearest_free_spot(seed):
    on_foot, discs, _ = crowded_table(Random(seed), 45)
    flyer = make_mover((9, 9), discs, on_foot.terrain.map.areas, Pace(100, flies=True), size=18)
    for target in discs:
        ring = [ahead(target.at, n * math.tau / 90, target.radius + 0.5) for n in range(90)]
        nearest = min((math.dist((9, 9), at) for at in ring if flyer.fits(at)), default=math.inf)
        route = route_into_contact(flyer, (9, 9), target, 100)
        assert (route.cost if route else math.inf) <= nearest + 1e-6
        assert not route or (flyer.fits(route.end) and len(route.legs) <= 1)


@pytest.mark.parametrize(("gap", "passes"), [(1, True), (0.95, False)])
def test_t4_a_gap_between_rocks_is_found_however_many_rocks_lie_before_it(gap, passes):
    wall = [area("rock", 0, 4, 33, 5), area("rock", 33 + gap, 4, 36, 5)]
    spots = [(x + y % 2, y) for x in range(3, 33, 6) for y in range(9, 30, 5)]
    rocks = [Area("rock", blob(Random(0), at, 0.7)) for at in spots]
    mover = make_mover((2, 34), areas=wall + rocks)
    assert mover.terrain.may_connect((2, 34), (2, 2), 0.5) == passes
    assert bool(route_to(mover, (2, 34), (2, 2))) == passes


def test_a_base_that_stands_on_a_far_goal_is_not_gone_round():
    mover = make_mover((10, 10), [(12, 10.9), (16.9, 10)], pace=Pace(6))
    assert route_to(mover, (10, 10), (16.9, 10)).cost == approx(6.9, abs=0.01)


def test_a_cached_route_is_not_used_once_anything_has_changed():
    marsh = [area("marsh", 1, 1, 35, 35)]
    round_a_base = 2 * math.sqrt(8) + 2 * math.asin(1 / 3)
    round_a_giant = 2 * math.sqrt(6.75) + 3 * math.asin(1 / 2)
    for others, areas, slow_cost, cost in 3 * [
        ([(13, 10)], (), 1, round_a_base),
        ([Disc((13, 10), 1, "giant")], (), 1, round_a_giant),
        ([(13, 10)], marsh, 1, 2 * round_a_base),
        ([(13, 10)], marsh, 0, round_a_base),
    ]:
        mover = make_mover((10, 10), others, areas, Pace(15, slow_cost))
        assert route_to(mover, (10, 10), (16, 10)).cost == approx(cost)
