import heapq
import math
from itertools import combinations, pairwise
from random import Random

import pytest
import shapely
from pytest import approx

from skirmish.table.bases import Disc, index_of
from skirmish.table.geometry import ahead, inches, within
from skirmish.table.landscape import blob
from skirmish.table.map import Area, Map
from skirmish.table.pathfinder import Pathfinder
from skirmish.table.reach import reach
from skirmish.table.terrain import terrain_of
from skirmish.table.walker import Pace, Walker


def walker(at, others=(), areas=(), pace=None, size=36):
    discs = [
        each if isinstance(each, Disc) else Disc(each, 0.5, f"b{n}")
        for n, each in enumerate(others)
    ]
    terrain = terrain_of(Map("Table", size, size, tuple(areas)))
    return Walker(terrain, index_of(discs), Disc(at, 0.5, "me"), pace or Pace(100))


def route_to(mover, start, goal):
    return Pathfinder(mover).to(start, goal, mover.pace.allowance)


def route_into_contact(mover, start, target, left):
    return Pathfinder(mover).into_contact(start, target, left)


def rectangle(kind, left, top, right, bottom):
    return Area(kind, ((left, top), (right, top), (right, bottom), (left, bottom)))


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
    bases.put("b", (11.001, 10), 0.5)
    assert bases.contacts == {"a": (), "b": ()}


def test_t4_the_shortest_route_round_a_base():
    route = route_to(walker((10, 10), [(12, 10)]), (10, 10), (14, 10))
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
            path = shapely.LineString(route_to(walker(start, posts), start, end).path())
            assert path.intersects(shapely.LineString(posts)) == passes


def test_t4_a_sweep_stops_at_the_first_base():
    assert walker((1, 1), [(6, 1.8), (21, 21)]).until_stopped((11, 1)) == approx((5.4, 1), abs=1e-4)


@pytest.mark.parametrize("degrees", range(0, 360, 23))
def test_t4_a_base_in_contact_can_move_directly_away(degrees):
    start, end = (ahead((18, 18), math.radians(degrees), length) for length in (1, 4))
    assert route_to(walker(start, [(18, 18)]), start, end).cost == approx(3)


def test_t4_nothing_gets_through_a_closed_ring():
    ring = [ahead((18, 18), math.tau * n / 12, 3) for n in range(12)]
    assert route_to(walker((18, 18), ring), (18, 18), (18, 25)) is None


def test_t2_a_route_stays_on_the_table():
    route = route_to(walker((0.5, 10), [(1.2, 12)]), (0.5, 10), (0.5, 14))
    assert min(x for x, _ in route.path()) >= 0.5 - 1e-6


def test_t1_t6_a_route_finds_its_way_out_of_a_concave_rock():
    cup = Area(
        "rock", ((10, 10), (20, 10), (20, 20), (18, 20), (18, 12), (12, 12), (12, 20), (10, 20))
    )
    mover = walker((15, 15), areas=[cup])
    assert mover.fits((15, 15))
    assert not mover.fits((11, 15))
    path = shapely.LineString(route_to(mover, (15, 15), (15, 5)).path())
    assert path.distance(shapely.Polygon(cup.points)) == approx(0.5, abs=0.01)


def test_t5_a_figure_is_in_an_area_when_its_center_is():
    cover = terrain_of(Map("Table", areas=(rectangle("wood", 5, 5, 10.5, 10),))).cover
    assert [cover.contains((x, 7)) for x in (10.4, 10.5, 10.6)] == [True, True, False]


def test_a_route_skirts_slow_ground_when_that_is_cheaper():
    marsh = rectangle("marsh", 12, 9.5, 18, 15)
    route = route_to(walker((10, 10), areas=[marsh], pace=Pace(15, 1)), (10, 10), (20, 10))
    assert route.cost == approx(6 + 2 * math.hypot(2, 0.5), abs=0.03)


def test_a_move_that_cannot_be_finished_does_not_loop_round_a_base():
    row = [(x, 20.5) for x in (12.75, 14.25, 15.75, 17.25, 18.75, 21.75, 23.25, 24.75)]
    others = [(18.35, 22.01), (15.01, 26.66), (18.59, 26.88), (11.3, 20.6), (20.1, 20.9), *row]
    bases = index_of(Disc(at, 0.5, f"b{number}") for number, at in enumerate(others))
    start, terrain = (15.5, 29.75), terrain_of(Map("Table"))
    for goal in [(18.35, 15.02), (18.35, 2)]:
        hasty, best = (
            route_to(Walker(terrain, bases, Disc(start, 0.75), Pace(move)), start, goal)
            for move in (15, 100)
        )
        assert hasty.cost < best.cost + 0.5


def test_a_move_that_cannot_be_finished_still_skirts_slow_ground():
    marsh = rectangle("marsh", 12, 9.5, 18, 15)
    route = route_to(walker((10, 10), areas=[marsh], pace=Pace(9, 1)), (10, 10), (30, 10))
    assert math.dist(route.cut(9).end, (10, 10)) > 8.9


@pytest.mark.parametrize("seed", range(10))
def test_a_route_pays_for_just_the_slow_ground_that_it_crosses(seed):
    random = Random(seed)
    _, discs, _ = crowd(random, 22)
    areas = [Area("marsh", blob(random, (x, random.uniform(4, 14)), 3)) for x in (5, 9, 13)]
    mover = walker((9, 9), discs, areas, Pace(100, 1), size=18)
    routes = [route_into_contact(mover, (9, 9), target, 100) for target in discs]
    assert any(routes)
    # A drawn curve strays by a few thousandths of an inch.
    least, most = (mover.terrain.slow.shape.buffer(way * 0.005) for way in (-1, 1))
    for route in filter(None, routes):
        path = shapely.LineString([*route.path(), route.end])
        toll = route.cost - path.length
        assert path.intersection(least).length - 0.02 < toll < path.intersection(most).length + 0.04


@pytest.mark.parametrize("seed", range(5))
def test_a_sweep_stops_where_shapely_finds_the_first_touch(seed):
    random = Random(seed)
    _, discs, _ = crowd(random, 6)
    rocks = [Area("rock", blob(random, at, 3)) for at in [(3, 9), (9, 3), (15, 9), (9, 15)]]
    mover = walker((9, 9), discs, rocks, size=18)

    def room(end):
        line = shapely.LineString([(9, 9), end])
        gaps = [line.distance(shapely.Point(each.at)) - each.radius for each in discs]
        return min(*gaps, line.distance(mover.terrain.solid.shape)) - 0.5

    for _ in range(100):
        end = (random.uniform(1, 17), random.uniform(1, 17))
        stop = mover.until_stopped(end)
        assert mover.is_open((9, 9), end) == (room(end) > -1e-6)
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
            but = (random.choice(discs).name,)
            across = {each.name for each in discs if abs(each.at[1] - 2) < each.radius + 0.5}
            met = {disc.name for _, disc in bases.swept((-3, 2), (25, 2), 0.5, but)}
            assert met == across - {*but}
            bases.remove(discs.pop().name)


def march(at, goal, areas, turns):
    for _ in range(turns):
        mover = walker(at, areas=areas, pace=Pace(3))
        at = route_to(mover, at, goal).cut(3).end
        assert mover.terrain.has_room(at, 0.5)
    return at


def test_a_lone_rock_is_rounded_from_afar_or_among_many_when_it_comes_near():
    rock = [rectangle("rock", 16, 16, 20, 19)]
    assert march((18.2, 33), (18.2, 3), rock, 2)[0] > 18.5
    rock += [rectangle("rock", x, y, x + 1, y + 1) for x in (2, 6, 30) for y in range(1, 35, 4)]
    assert march((18.2, 33), (18.2, 3), rock, 2) == approx((18.2, 27))
    assert march((18.2, 33), (18.2, 3), rock, 11) == approx((18.2, 3))


def test_a_dead_end_of_small_rocks_is_shunned_from_afar():
    spots = [(x, 10) for x in range(8, 27, 2)] + [(x, y) for x in (8, 26) for y in range(12, 24, 2)]
    rocks = [rectangle("rock", x, y, x + 1.5, y + 1.5) for x, y in spots]
    assert march((18, 33), (18, 3), rocks, 14) == approx((18, 3))


def test_bases_are_found_near_a_point_whatever_has_moved():
    random, bases, discs = Random(0), index_of([]), {}
    for _ in range(400):
        name, at = f"b{random.randrange(30)}", (random.randint(0, 12), random.randint(0, 12))
        if name in discs and random.random() < 0.2:
            bases.remove(name)
            del discs[name]
        else:
            discs[name] = Disc(at, 0.5 + int(name[1:]) % 3, name)
            bases.put(name, at, discs[name].radius)
        near = {each.name for each in discs.values() if math.dist(at, each.at) - each.radius <= 2}
        assert {each.name for each in bases.near(at, 2)} == near


@pytest.mark.parametrize("seed", range(5))
def test_f15_a_flyer_charges_straight_to_the_nearest_free_spot(seed):
    walking, discs, _ = crowd(Random(seed), 45)
    flyer = walker((9, 9), discs, walking.terrain.map.areas, Pace(100, flies=True), size=18)
    for target in discs:
        ring = [ahead(target.at, n * math.tau / 90, target.radius + 0.5) for n in range(90)]
        nearest = min((math.dist((9, 9), at) for at in ring if flyer.fits(at)), default=math.inf)
        route = route_into_contact(flyer, (9, 9), target, 100)
        assert (route.cost if route else math.inf) <= nearest + 1e-6
        assert not route or (flyer.fits(route.end) and len(route.legs) <= 1)


def crowd(random, count):
    """A walker at (9, 9) among bases, a third of them touching another, and a rock."""
    rock = Area("rock", blob(random, (random.uniform(3, 6), random.uniform(3, 15)), 2))
    mover, discs = walker((9, 9), areas=[rock], size=18), [Disc((9, 9), 0.5, "me")]
    while len(discs) <= count:
        radius, beside = random.choice([0.5, 0.5, 1]), random.choice(discs)
        at = (random.uniform(2, 16), random.uniform(2, 16))
        if random.random() < 0.33:
            at = ahead(beside.at, random.uniform(0, math.tau), beside.radius + radius)
        apart = all(math.dist(at, each.at) > radius + each.radius - 1e-9 for each in discs)
        if apart and mover.terrain.has_room(at, radius):
            discs.append(Disc(at, radius, f"b{len(discs)}"))
    return walker((9, 9), discs[1:], [rock], size=18), discs[1:], shapely.Polygon(rock.points)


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
    mover, discs, rock = crowd(random, 22)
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
    mover = walker((9, 9), areas=rock_field(random), size=18)
    spots = [(random.uniform(1, 17), random.uniform(1, 17)) for _ in range(150)]
    ends, rocks = list(filter(mover.fits, spots)), mover.terrain.solid.shape
    known = cheapest_by_brute_force([], rocks, ends)
    for end in ends:
        route = route_to(mover, (9, 9), end)
        assert (route.cost if route else math.inf) <= known.get(end, math.inf) + 0.01
        if route:
            assert_clear(route, [], rocks)


@pytest.mark.parametrize(("gap", "passes"), [(1, True), (0.95, False)])
def test_t4_a_gap_between_rocks_is_found_after_any_number_of_false_leads(gap, passes):
    wall = [rectangle("rock", 0, 4, 33, 5), rectangle("rock", 33 + gap, 4, 36, 5)]
    spots = [(x + y % 2, y) for x in range(3, 33, 6) for y in range(9, 30, 5)]
    rocks = [Area("rock", blob(Random(0), at, 0.7)) for at in spots]
    mover = walker((2, 34), areas=wall + rocks)
    assert mover.terrain.joins((2, 34), (2, 2), 0.5) == passes
    assert bool(route_to(mover, (2, 34), (2, 2))) == passes


@pytest.mark.parametrize("seed", range(20))
def test_one_search_for_several_targets_finds_what_a_search_for_each_does(seed):
    mover, discs, _ = crowd(Random(seed), 45)
    finder = Pathfinder(mover)
    together = [finder.into_contact((9, 9), target, 6) for target in discs]
    apart = [route_into_contact(mover, (9, 9), target, 6) for target in discs]
    assert [each and each.cost for each in together] == approx(
        [each and each.cost for each in apart]
    )


def test_a_trip_that_is_made_again_and_again_minds_whatever_has_changed():
    marsh = [rectangle("marsh", 1, 1, 35, 35)]
    round_a_base = 2 * math.sqrt(8) + 2 * math.asin(1 / 3)
    round_a_giant = 2 * math.sqrt(6.75) + 3 * math.asin(1 / 2)
    for others, areas, toll, cost in 3 * [
        ([(13, 10)], (), 1, round_a_base),
        ([Disc((13, 10), 1, "giant")], (), 1, round_a_giant),
        ([(13, 10)], marsh, 1, 2 * round_a_base),
        ([(13, 10)], marsh, 0, round_a_base),
    ]:
        mover = walker((10, 10), others, areas, Pace(15, toll))
        assert route_to(mover, (10, 10), (16, 10)).cost == approx(cost)


def test_the_reach_overlay_agrees_with_the_routes():
    random = Random(1)
    others = [(12, 10), (12, 11), (9, 13), (7, 8)]
    marsh = rectangle("marsh", 5, 2, 15, 7)
    mover, runner = (walker((10, 10), others, [marsh], Pace(move, 1)) for move in (6, 20))
    lit = shapely.build_area(shapely.MultiLineString([(*ring, ring[0]) for ring in reach(mover)]))
    for _ in range(300):
        spot = (random.uniform(3, 17), random.uniform(3, 17))
        if runner.fits(spot) and abs((cost := route_to(runner, (10, 10), spot).cost) - 6) > 0.4:
            assert lit.contains(shapely.Point(spot)) == (cost < 6)


@pytest.mark.parametrize("seed", range(4))
def test_a_base_has_room_just_where_shapely_finds_it_clear_of_rock(seed):
    random = Random(seed)
    frame = [(2, 2, 12, 4), (2, 8, 12, 10), (2, 2, 4, 10), (10, 2, 12, 10)]
    rocks = [Area("rock", blob(random, (random.uniform(3, 15), 14), size)) for size in (1, 2, 3)]
    solid = terrain_of(Map("Table", areas=(*rocks, *(rectangle("rock", *f) for f in frame)))).solid
    for _ in range(500):
        pick = random.choice([random.uniform, random.randint])
        at, radius = (pick(0, 18), pick(0, 18)), random.choice([0.49, 1.3])
        assert solid.contains(at) == solid.shape.intersects(shapely.Point(at))
        assert solid.is_clear(at, radius) == (solid.shape.distance(shapely.Point(at)) >= radius)


def test_the_parts_of_a_line_in_a_region_are_those_that_shapely_finds():
    random = Random(0)
    frame = [
        rectangle("marsh", *edges)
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


@pytest.mark.parametrize("seed", [3, 5, 6, 7, 9])
def test_the_reach_overlay_leaves_no_dots_in_nooks_that_are_closed_off(seed):
    walking, discs, _ = crowd(Random(seed), 45)
    assert len(reach(walker((9, 9), discs, walking.terrain.map.areas, Pace(6), size=18))) == 1
