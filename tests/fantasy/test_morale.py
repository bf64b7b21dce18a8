import math
from random import Random

import pytest
from pytest import approx

from skirmish.engine.answers import Refusal
from tests.fantasy.scene import (
    ARCHER,
    DWARF,
    NORTH_RESERVE,
    PLAIN,
    SOUTH_RESERVE,
    SPEARMAN,
    TROLL,
    WALKER,
    Scene,
    area,
    figure,
)  # fmt: skip

SLAYER = figure("Slayer", hit_bonus=5, damage=3)
SHAKEN = {"marks": frozenset({"shaken"})}
ROUTING = {"marks": frozenset({"routing"})}
ENEMY = (PLAIN, 10, 10)


def after_death(fallen, friend, gap=2):
    south = [(fallen, 10, 20), (friend, 11 + gap, 20), SOUTH_RESERVE]
    scene = Scene(south, [(SLAYER, 10, 19)], at="melee").aim().aim(b1="a1").roll(6, 1)
    return scene["a2"].marks


@pytest.mark.parametrize(
    ("fallen", "friend", "marks"),
    [
        (DWARF, TROLL, {"shaken"}),
        (SPEARMAN, DWARF, set()),
        (DWARF, SPEARMAN, {"shaken", "dismayed"}),
        (DWARF, ARCHER, {"shaken"}),
    ],
)
def test_f28_a_death_marks_friends_by_their_cost(fallen, friend, marks):
    assert after_death(fallen, friend) == marks


def test_f28_only_within_two_inches():
    assert after_death(DWARF, SPEARMAN, gap=2.01) == set()


def test_f28_a_wound_marks_and_healing_leaves_the_mark():
    south = [(DWARF, 10, 20), (figure(heals=True), 10, 21)]
    scene = Scene(south, [(PLAIN, 10, 19)], at="melee").aim(a2="a1").aim(b1="a1").roll(6, 1)
    assert scene["a1"].wounds == 2
    assert scene.waits_for("morale", "a1")


@pytest.mark.parametrize(
    ("profile", "change", "needs"),
    [
        (PLAIN, SHAKEN, 5),
        (DWARF, {**SHAKEN, "wounds": 1}, 5),
        (TROLL, {**SHAKEN, "wounds": 2}, 2),
        (TROLL, {"marks": frozenset({"shaken", "dismayed"}), "wounds": 1}, 4),
    ],
)
def test_f29_modifiers(profile, change, needs):
    assert (
        Scene([(profile, 10, 20)], [ENEMY], at="morale", changes={"a1": change}).prompt.needs
        == needs
    )


def shaken(die, *others, north=(ENEMY,), areas=(), at=(10, 20)):
    south = [(WALKER, *at), *others, SOUTH_RESERVE]
    return Scene(south, north, *areas, at="morale", changes={"a1": SHAKEN}).roll(die)


@pytest.mark.parametrize(
    ("die", "y", "facing", "marks"),
    [(5, 20, -90, set()), (4, 23, -90, set()), (3, 26, -90, set()), (2, 26, 90, {"routing"})],
)
def test_f29_results(die, y, facing, marks):
    scene = shaken(die)
    assert (*scene["a1"].at, math.degrees(scene["a1"].facing)) == approx((10, y, facing))
    assert scene["a1"].marks == marks
    assert scene.waits_for("initiative")


def test_f30_away_from_the_nearest_enemy_but_a_rout_toward_home():
    assert shaken(4, north=[(PLAIN, 7, 20), ENEMY])["a1"].at == approx((13, 20))
    assert shaken(4, north=[(PLAIN, 7, 16), (PLAIN, 13, 16)])["a1"].at == approx((10, 23))
    assert shaken(1, north=[(PLAIN, 7, 20)])["a1"].at == approx((10, 26))


def test_f30_the_rearmost_moves_first():
    both = {"a1": SHAKEN, "a2": SHAKEN}
    scene = Scene([(WALKER, 10, 20), (WALKER, 10, 21)], [ENEMY], at="morale", changes=both).roll(4)
    assert scene["a1"].at == (10, 20)
    assert (*scene.roll(4)["a1"].at, *scene["a2"].at) == approx((10, 23, 10, 24))


def test_f30_slow_ground_applies():
    assert shaken(3, areas=[area("marsh", 5, 22, 15, 30)])["a1"].at == approx((10, 24))


def test_f30_a_blocked_figure_takes_the_nearest_clear_direction():
    x, y = shaken(3, (PLAIN, 10, 22))["a1"].at
    assert (abs(x - 10), y) == approx((3, 20 + 3 * math.sqrt(3)))


def test_f30_with_no_clear_direction_it_goes_as_far_as_it_can():
    walls = [area("rock", 5, 22, 15, 23), area("rock", 7, 15, 8, 23), area("rock", 12, 15, 13, 23)]
    assert shaken(3, areas=walls)["a1"].at == approx((10, 21.5), abs=1e-4)


def test_f30_the_log_says_so_when_it_cannot_go_at_all():
    walls = [
        area("rock", 5, 20.5, 15, 23),
        area("rock", 7, 15, 9.5, 23),
        area("rock", 10.5, 15, 13, 23),
    ]
    (line,) = shaken(3, areas=walls).told("retreats")
    assert line.detail == "hemmed in, so it stays"


def test_f30_never_into_a_new_contact():
    scene = shaken(4, north=[(PLAIN, 10, 19), (PLAIN, 10, 24)])
    assert scene.battle.foes(scene["a1"]) == []
    assert math.dist(scene["a1"].at, (10, 20)) == approx(3)


def test_f30_only_a_router_leaves_the_table():
    scene = shaken(3, at=(10, 34))
    assert scene["a1"].at[1] <= 35.5 + 1e-6


def test_f31_a_router_neither_moves_nor_attacks_nor_pins():
    scene = Scene([(WALKER, 10, 20), SOUTH_RESERVE], [(WALKER, 10, 19)], changes={"a1": ROUTING})
    with pytest.raises(Refusal, match="routing"):
        scene.move("a1", (10, 25))
    assert scene.move("a2", (34, 34)).prompt.movable() == ["b1"]
    assert scene.hold().prompt.targets == {"b1": ["a1"]}


@pytest.mark.parametrize(("die", "y", "marks"), [(5, 20, set()), (4, 26, {"routing"})])
def test_f31_a_router_rallies_or_runs_a_full_move(die, y, marks):
    scene = Scene([(WALKER, 10, 20)], [ENEMY], at="morale", changes={"a1": ROUTING}).roll(die)
    assert (scene["a1"].at[1], scene["a1"].marks) == (approx(y), marks)


def test_f31_at_its_own_edge_it_is_lost_and_marks_nobody():
    scene = shaken(1, (PLAIN, 11.5, 35), at=(10, 29.5))
    assert [(loss.figure.id, loss.fate) for loss in scene.battle.losses(0)] == [("a1", "fled")]
    assert scene["a2"].marks == set()


def losing(*survivors):
    """South loses a 4-point figure."""
    south = [(SPEARMAN, 10, 20), *((each, 20 + 4 * n, 30) for n, each in enumerate(survivors))]
    return Scene(south, [(SLAYER, 10, 19)], at="melee").aim().aim(b1="a1").roll(6, 1)


def test_f32_no_test_at_exactly_half():
    assert losing(SPEARMAN).waits_for("initiative")


@pytest.mark.parametrize(("lot", "die", "holds"), [(1, 5, True), (1, 4, False), (2, 4, True)])
def test_f32_a_figure_drawn_by_lot_adds_its_morale(lot, die, holds):
    outcome = losing(PLAIN, figure(morale=1)).roll(lot, die).match.outcome
    assert outcome is None if holds else (outcome.winner, outcome.reason) == (1, "army-morale")


def test_f32_no_test_in_a_turn_without_a_loss():
    assert losing(PLAIN).roll(1, 6).quiet_turn().waits_for("initiative")


def test_f32_nobody_left_fails_and_both_failing_is_a_draw():
    assert losing().match.outcome.winner == 1
    scene = Scene([(PLAIN, 10, 17)], [(PLAIN, 10, 16)], at="melee").aim(a1="b1").aim(b1="a1")
    assert (scene.roll(6, 6).match.outcome.winner, scene.match.outcome.reason) == (
        None,
        "army-morale",
    )


def test_f32_a_side_with_somebody_left_beats_one_with_nobody_and_takes_no_test():
    south = [(SPEARMAN, 10, 17), (PLAIN, 30, 30)]
    scene = Scene(south, [(PLAIN, 10, 16)], at="melee").aim(a1="b1").aim(b1="a1").roll(6, 6, 1)
    assert (scene.match.outcome.winner, scene.match.outcome.text) == (0, "North had nobody left")


@pytest.mark.parametrize(("die", "wounds"), [(6, 3), (5, 2)])
def test_f33_a_wounded_regenerator_regains_a_wound_on_a_six(die, wounds):
    south = [(TROLL, 10, 20), (TROLL, 20, 20), (DWARF, 30, 20)]
    hurt = {"a1": {"wounds": 2}, "a3": {"wounds": 1}}
    scene = Scene(south, [NORTH_RESERVE], at="regeneration", changes=hurt).roll(die)
    assert scene["a1"].wounds == wounds
    assert scene.waits_for("initiative")


@pytest.mark.parametrize("lean", [-0.01, 0.01])
def test_f30_a_table_edge_turns_it_by_exactly_the_least_angle(lean):
    enemy = (PLAIN, 10 - lean, 31)
    scene = Scene([(WALKER, 10, 33)], [enemy], at="morale", changes={"a1": SHAKEN}).roll(3)
    aside = math.copysign(math.sqrt(6**2 - 2.5**2), lean)
    assert scene["a1"].at == approx((10 + aside, 35.5), abs=0.001)


def test_f30_a_rock_turns_it_by_exactly_the_least_angle():
    rock = area("rock", 9, 23, 20, 24)
    scene = Scene([(WALKER, 10, 20)], [ENEMY], rock, at="morale", changes={"a1": SHAKEN}).roll(3)
    swerve = math.atan2(1, 3) + math.asin(0.5 / math.hypot(1, 3))
    end = (10 - 6 * math.sin(swerve), 20 + 6 * math.cos(swerve))
    assert scene["a1"].at == approx(end, abs=0.001)


def test_f30_a_swerve_into_slow_ground_may_stop_short_of_what_blocked_it():
    south = [(WALKER, 10, 20), (figure("Giant", base=6), 10, 28)]
    bog = area("marsh", 0, 20, 9.9, 30)
    scene = Scene(south, [ENEMY], bog, at="morale", changes={"a1": SHAKEN}).roll(3)
    assert scene["a1"].gap(scene["a2"]) == approx(0, abs=0.01)
    assert 9.8 < scene["a1"].at[0] < 9.9


def test_f30_it_finds_a_gap_between_rocks_that_is_barely_wide_enough():
    rocks = area("rock", 0, 24, 10.5, 24.01), area("rock", 11.55, 24, 20, 24.01)
    scene = Scene([(WALKER, 10, 20)], [ENEMY], *rocks, at="morale", changes={"a1": SHAKEN}).roll(3)
    assert scene["a1"].at == approx((11.48, 25.81), abs=0.02)


@pytest.mark.parametrize("seed", range(12))
def test_f30_a_routing_flyer_swerves_no_more_than_it_must_to_land(seed):
    random = Random(seed)
    friends = [(x + random.uniform(0, 0.9), 35.5 - random.random()) for x in range(5, 15, 2)]
    south = [(figure(move=9, flight=True), 10, 31), *((PLAIN, *at) for at in friends)]
    scene = Scene(south, [ENEMY], at="morale", changes={"a1": ROUTING}).roll(1)
    (flight,) = [move for line in scene.battle.journal for move in line.event.report().moves]
    along_the_edge = [(2.5 + step / 100, 35.5) for step in range(1500)]
    free = [at for at in along_the_edge if all(math.dist(at, other) >= 1 for other in friends)]
    assert abs(flight.path[-1][0] - 10) == approx(min(abs(x - 10) for x, _ in free), abs=0.02)
