"""Routes, judged by a brute force that shares none of their code."""

import heapq
import math
from itertools import combinations
from random import Random

import pytest
import shapely
from pytest import approx

from skirmish.geometry.map import Area
from skirmish.geometry.points import ahead
from skirmish.geometry.random_terrain import blob
from tests.geometry.scene import crowded_table, make_mover, route_into_contact, route_to


def cheapest_by_brute_force(discs, rock, ends):
    """Dijkstra between the corners of polygons drawn round everything: a little too long."""
    grown = [shapely.Point(each.at).buffer(each.radius + 0.5, quad_segs=4) for each in discs]
    walls = shapely.union_all([*grown, rock.buffer(0.5, quad_segs=3)]).buffer(
        0.035, join_style="mitre"
    )
    walls = walls.difference(shapely.Point(9, 9).buffer(0.1))
    corners = [
        tuple(each) for each in shapely.get_coordinates(walls.buffer(1e-4, join_style="mitre"))
    ]
    points = [(9, 9), *ends, *(each for each in corners if min(each) > 0.5 and max(each) < 17.5)]
    pairs = list(combinations(points, 2))
    shapely.prepare(walls)
    ways = {point: [] for point in points}
    for (a, b), blocked in zip(
        pairs, shapely.intersects(walls, shapely.linestrings(pairs)), strict=True
    ):
        if not blocked:
            ways[a].append(b)
            ways[b].append(a)
    costs, queue = {}, [(0, (9, 9))]
    while queue:
        cost, at = heapq.heappop(queue)
        if at not in costs:
            costs[at] = cost
            for other in ways[at]:
                heapq.heappush(queue, (cost + math.dist(at, other), other))
    return costs


def assert_clear(route, discs, rock):
    path = shapely.LineString([*route.path(), route.end])
    assert path.distance(rock) > 0.49
    assert all(path.distance(shapely.Point(each.at)) > each.radius + 0.49 for each in discs)
    assert shapely.box(0.499, 0.499, 17.501, 17.501).contains(path)


@pytest.mark.parametrize("seed", range(6))
def test_routes_through_a_crowd_are_clear_and_no_longer_than_a_brute_force_finds(seed):
    random = Random(seed)
    mover, discs, rock = crowded_table(random, 22)
    ends = [
        end for _ in range(25) if mover.fits(end := (random.uniform(1, 17), random.uniform(1, 17)))
    ]
    rings = {
        each: [ahead(each.at, n * math.tau / 8, each.radius + 0.56) for n in range(8)]
        for each in discs[:6]
    }
    spots = [spot for ring in rings.values() for spot in ring if mover.fits(spot)]
    known = cheapest_by_brute_force(discs, rock, ends + spots)
    found = [(route_to(mover, (9, 9), end), known.get(end, math.inf)) for end in ends]
    for target, ring in rings.items():
        route = route_into_contact(mover, (9, 9), target, 100)
        assert not route or math.dist(route.end, target.at) == approx(target.radius + 0.5)
        found.append((route, min(known.get(spot, math.inf) for spot in ring)))
    for route, bound in found:
        assert (route.cost if route else math.inf) <= bound + 0.1
        if route:
            assert_clear(route, discs, rock)


def rock_field(random):
    def wavy(at, size):
        return tuple(
            ahead(at, n * math.tau / 32, size + 0.25 * math.sin(n * 0.8)) for n in range(32)
        )

    rocks = []
    while len(rocks) < 8:
        at, size = (random.uniform(1, 17), random.uniform(1, 17)), random.uniform(0.8, 2)
        if math.dist(at, (9, 9)) > size + 1:
            rocks.append(Area("rock", blob(random, at, size) if len(rocks) % 4 else wavy(at, size)))
    return rocks


@pytest.mark.parametrize("seed", range(8))
def test_routes_among_rocks_are_clear_and_no_longer_than_a_brute_force_finds(seed):
    random = Random(seed)
    mover = make_mover((9, 9), areas=rock_field(random), size=18)
    spots = [(random.uniform(1, 17), random.uniform(1, 17)) for _ in range(150)]
    ends, rocks = list(filter(mover.fits, spots)), mover.terrain.solid.shape
    known = cheapest_by_brute_force([], rocks, ends)
    for end in ends:
        route = route_to(mover, (9, 9), end)
        assert (route.cost if route else math.inf) <= known.get(end, math.inf) + 0.01
        if route:
            assert_clear(route, [], rocks)
