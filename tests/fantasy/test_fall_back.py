"""The moves that a failed morale test forces (F30)."""

import math
from random import Random

import pytest
from pytest import approx

from tests.fantasy.scene import PLAIN, SOUTH_RESERVE, SPEARMAN, WALKER, Scene, area, figure

RECOIL, RETREAT, ROUT = 4, 3, 2  # the face that gives each result
ENEMY = (PLAIN, 10, 10)
RIDER = figure("Rider", move=15)
FLYER = figure("Flyer", move=6, flight=True)
SHAKEN = {"marks": frozenset({"shaken"})}


def after_failing(die, *friends, north=(ENEMY,), areas=(), at=(10, 20), profile=WALKER):
    south = [(profile, *at), *friends, SOUTH_RESERVE]
    return Scene(south, north, *areas, at="morale", changes={"a1": SHAKEN}).roll(die)


def end_of_fall_back(*arguments, **settings):
    return after_failing(*arguments, **settings)["a1"].at


def detail(scene):
    (report,) = [each for each in scene.reports if each.rule == "F30"]
    return report.detail


def test_away_from_the_nearest_enemy_but_a_rout_toward_home():
    assert end_of_fall_back(RECOIL, north=[(PLAIN, 7, 20), ENEMY]) == approx((13, 20))
    assert end_of_fall_back(RECOIL, north=[(PLAIN, 7, 16), (PLAIN, 13, 16)]) == approx((10, 23))
    assert end_of_fall_back(ROUT, north=[(PLAIN, 7, 20)]) == approx((10, 26))


def test_the_rearmost_moves_first():
    both = {"a1": SHAKEN, "a2": SHAKEN}
    scene = Scene([(WALKER, 10, 20), (WALKER, 10, 23)], [ENEMY], at="morale", changes=both).roll(4)
    assert scene["a1"].at == (10, 20)
    assert (*scene.roll(4)["a1"].at, *scene["a2"].at) == approx((10, 23, 10, 26))


def test_slow_ground_applies():
    assert end_of_fall_back(RETREAT, areas=[area("marsh", 5, 22, 15, 30)]) == approx((10, 24))


@pytest.mark.parametrize(("die", "y"), [(RECOIL, 23), (RETREAT, 26), (ROUT, 26)])
def test_it_passes_through_the_rear_rank(die, y):
    ranks = [(SPEARMAN, x, y) for x in (17, 18, 19) for y in (20, 21) if (x, y) != (18, 20)]
    at = end_of_fall_back(die, *ranks, north=[(PLAIN, 18, 19)], at=(18, 20), profile=SPEARMAN)
    assert at == approx((18, y))


@pytest.mark.parametrize("profile", [WALKER, FLYER])
def test_it_goes_on_just_far_enough_to_clear_its_friends(profile):
    scene = after_failing(RECOIL, (PLAIN, 10, 23.5), (PLAIN, 10, 25), profile=profile)
    assert (scene["a1"].at, detail(scene)) == (approx((10, 26)), '6", to get clear of its friends')


@pytest.mark.parametrize(
    "behind",
    [{"areas": [area("rock", 5, 24.6, 15, 26)]}, {"north": [(PLAIN, 10, 19), (PLAIN, 10, 26)]}],
)
def test_it_stops_before_friends_that_it_cannot_clear(behind):
    assert end_of_fall_back(RECOIL, (PLAIN, 10, 23.5), **behind) == approx((10, 22.5))


def test_it_stops_before_a_friend_at_the_edge_but_a_routing_figure_leaves_through_it():
    assert end_of_fall_back(RETREAT, (PLAIN, 10, 35.5), at=(10, 32)) == approx((10, 34.5))
    assert "a1" not in after_failing(ROUT, (PLAIN, 10, 35.5), at=(10, 32))
    assert "a1" not in after_failing(ROUT, (PLAIN, 10, 35.5), at=(10, 29))


def test_a_rider_touched_from_behind_does_not_retreat_toward_the_enemys_edge():
    x, y = end_of_fall_back(RETREAT, north=[(PLAIN, 18, 21)], at=(18, 20), profile=RIDER)
    assert (abs(x - 18), y) == approx((15, 20))


@pytest.mark.parametrize(("x", "enemy_x", "to"), [(10, 10, 16), (26, 26, 20), (10, 10.6, 4)])
def test_it_turns_as_little_as_it_must_and_on_a_tie_toward_the_middle(x, enemy_x, to):
    assert end_of_fall_back(RETREAT, north=[(PLAIN, enemy_x, 22)], at=(x, 20)) == approx((to, 20))


def test_the_northern_side_gains_no_ground_southward():
    scene = Scene([(PLAIN, 10, 19)], [(WALKER, 10, 20)], at="morale", changes={"b1": SHAKEN})
    assert scene.roll(RETREAT)["b1"].at == approx((16, 20))


@pytest.mark.parametrize("die", [RETREAT, ROUT])
def test_it_stops_an_inch_short_of_an_enemy_that_was_farther_off(die):
    scene = after_failing(die, north=[(PLAIN, 10, 19), (PLAIN, 10, 25)])
    assert scene["a1"].at == approx((10, 23))
    assert detail(scene) == '3", stopping 1" short of an enemy'


@pytest.mark.parametrize(("enemy_y", "y"), [(23, 26), (26.5, 24.5)])
def test_a_flyer_passes_over_an_enemy_but_lands_an_inch_from_it(enemy_y, y):
    assert end_of_fall_back(ROUT, north=[(PLAIN, 10, enemy_y)], profile=FLYER) == approx((10, y))


def test_a_flyer_swerves_to_land_off_a_rock():
    x, _ = end_of_fall_back(RETREAT, areas=[area("rock", 9, 24, 20, 28)], profile=FLYER)
    assert x == approx(8.5, abs=0.01)


@pytest.mark.parametrize(
    ("y", "x", "said"), [(33, 12.5, '3.54", to the'), (35.5, 10, "already at")]
)
def test_it_stops_at_the_tables_edge_without_sliding(y, x, said):
    scene = after_failing(RETREAT, north=[(PLAIN, 8, y - 2)], at=(10, y))
    assert scene["a1"].at == approx((x, 35.5))
    assert detail(scene).startswith(said)


@pytest.mark.parametrize(("x", "way"), [(10, 1), (26, -1)])
def test_a_routing_figure_swerves_round_a_close_enemy_toward_the_middle(x, way):
    at = end_of_fall_back(ROUT, north=[(PLAIN, x, 22)], at=(x, 20))
    assert at == approx((x + 3 * way, 20 + 3 * math.sqrt(3)), abs=0.001)


def test_it_never_swerves_toward_the_enemys_edge():
    _, y = end_of_fall_back(RETREAT, north=[(PLAIN, 9, 20)], areas=[area("rock", 13, 20, 14, 23)])
    assert y > 23


def test_it_never_ends_in_a_new_contact():
    scene = after_failing(RECOIL, north=[(PLAIN, 10, 19), (PLAIN, 11, 21.5)], profile=PLAIN)
    assert scene.battle.foes(scene["a1"]) == []
    assert math.dist(scene["a1"].at, (10, 20)) == approx(1.5)


def test_a_rock_turns_it_by_exactly_the_least_angle():
    swerve = math.atan2(1, 3) + math.asin(0.5 / math.hypot(1, 3))
    expected = (10 - 6 * math.sin(swerve), 20 + 6 * math.cos(swerve))
    assert end_of_fall_back(RETREAT, areas=[area("rock", 9, 23, 20, 24)]) == approx(
        expected, abs=0.001
    )


def test_it_finds_a_gap_between_rocks_that_is_barely_wide_enough():
    rocks = area("rock", 0, 24, 10.5, 24.01), area("rock", 11.55, 24, 20, 24.01)
    assert end_of_fall_back(RETREAT, areas=rocks) == approx((11.48, 25.81), abs=0.02)


def dead_end(south, west, east):
    return [
        area("rock", 5, south, 15, 23),
        area("rock", 5, 15, west, 23),
        area("rock", east, 15, 15, 23),
    ]


def test_with_no_clear_direction_it_goes_as_far_as_it_can():
    assert end_of_fall_back(RETREAT, areas=dead_end(22, 8, 12)) == approx((10, 21.5), abs=1e-4)


def test_with_no_room_straight_back_it_takes_the_direction_that_goes_farthest():
    assert end_of_fall_back(RETREAT, areas=dead_end(20.5, 7, 12)) == approx((7.5, 20), abs=1e-3)


def test_the_log_says_so_when_it_cannot_go_at_all():
    assert (
        detail(after_failing(RETREAT, areas=dead_end(20.5, 9.5, 10.5))) == "hemmed in, so it stays"
    )


@pytest.mark.parametrize("seed", range(60))
def test_in_any_crowd_it_ends_on_free_ground_no_nearer_the_enemys_edge(seed):
    random = Random(seed)
    left, top = random.choice([(0.5, 28.5), (14, 14)])
    spots = random.sample([(left + x, top + y) for x in range(8) for y in range(8)], 30)
    start = min(spots, key=lambda spot: math.dist(spot, (left + 3, top + 3)))
    spots.remove(start)
    enemies = random.randint(1, 8)
    scene = after_failing(
        random.choice([RECOIL, RETREAT, ROUT]),
        *((PLAIN, *spot) for spot in spots[enemies:]),
        north=[(PLAIN, *spot) for spot in spots[:enemies]],
        areas=[area("rock", left + 8, top, left + 9, top + 7), area("marsh", 0, top + 4, 17, 36)],
        at=start,
        profile=random.choice([PLAIN, WALKER, RIDER, FLYER]),
    )
    if "a1" not in scene:
        assert "routing" in scene.battle.losses(0)[0].figure.marks
        return
    moved = scene["a1"]
    assert moved.at[1] >= start[1] - 1e-6
    assert scene.battle.terrain.has_room(moved.at, moved.radius)
    for other in scene.battle.figures.values():
        before = moved.changed(at=start).gap(other)
        least = 0 if other.side == 0 or before == 0 else 1 if before > 1 else 0.01
        assert other is moved or moved.gap(other) >= least - 1e-6
