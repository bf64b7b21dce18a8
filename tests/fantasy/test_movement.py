import math

import pytest
from pytest import approx

from skirmish.engine.answers import Aim, Done, Move, Order
from skirmish.engine.display import Drag
from skirmish.errors import Refusal
from tests.fantasy.scene import (
    ARCHER,
    DWARF,
    GOBLIN,
    HORSEBOW,
    NORTH_RESERVE,
    PLAIN,
    SOUTH_RESERVE,
    SPEARMAN,
    WALKER,
    Scene,
    area,
    figure,
)  # fmt: skip

PAIRS = [(WALKER, 10, 30), (WALKER, 20, 30)], [(WALKER, 10, 5), (WALKER, 20, 5)]
RIDER = figure("Rider", move=12, attack_on_the_move=True)
MARSH = area("marsh", 0, 0, 30, 20)


def alone(profile, x, y, *areas):
    return Scene([(profile, x, y), SOUTH_RESERVE], [NORTH_RESERVE], *areas)


def test_f9_the_sides_take_turns_and_a_figure_moves_once():
    scene = Scene(*PAIRS).move("a1", (10, 29))
    with pytest.raises(Refusal, match="other side"):
        scene.move("a2", (20, 29))
    scene.move("b1", (10, 6))
    with pytest.raises(Refusal, match="has moved"):
        scene.move("a1", (10, 28))


def test_f9_when_one_side_holds_the_other_finishes():
    scene = Scene(*PAIRS)
    scene.match.answer(Done())
    assert scene.move("b1", (10, 6)).move("b2", (20, 6)).waits_for("initiative")


def test_f9_option_to_alternate_by_whole_side():
    scene = Scene(*PAIRS, alternate="side").move("a1", (10, 29)).move("a2", (20, 29))
    assert scene.move("b1", (10, 6)).prompt.side == 1


def test_a_move_halts_at_its_allowance():
    assert alone(WALKER, 10, 30).move("a1", (10, 2))["a1"].at == approx((10, 24))


def test_a_move_follows_its_waypoints():
    assert alone(WALKER, 10, 30).move("a1", (14, 30), (14, 2))["a1"].at == approx((14, 28))


@pytest.mark.parametrize("spot", [(math.nan, 3), (math.inf, 3)])
def test_a_stop_must_be_a_place(spot):
    with pytest.raises(Refusal, match="not a place"):
        alone(WALKER, 10, 30).move("a1", spot)


def test_f10_a_group_is_a_chain_before_and_after():
    south = [(WALKER, 10, 30), (WALKER, 12, 30), (WALKER, 14, 30), (WALKER, 16.01, 30)]
    scene = Scene(south, [NORTH_RESERVE])
    with pytest.raises(Refusal, match='Walker 4 is more than 1"'):
        scene.move_group(a1=(10, 27), a2=(12, 27), a3=(14, 27), a4=(16, 27))
    with pytest.raises(Refusal, match='Walker 3 would be more than 1"'):
        scene.move_group(a1=(10, 27), a2=(12, 27), a3=(14.01, 27))
    scene.move_group(a1=(10, 27), a2=(12, 27), a3=(14, 27))
    assert scene["a3"].at == approx((14, 27))
    assert scene.prompt.side == 1


def test_f10_members_pass_through_one_another_each_at_its_own_pace():
    scene = Scene([(PLAIN, 10, 29), (WALKER, 10, 30)], [NORTH_RESERVE])
    scene.move_group(a1=(10, 0), a2=(10, 0))
    assert (*scene["a1"].at, *scene["a2"].at) == approx((10, 26, 10, 24))


def test_f10_members_never_end_on_one_spot():
    scene = Scene([(WALKER, 10, 30), (WALKER, 11, 30)], [NORTH_RESERVE])
    assert scene.move_group(a1=(10, 27), a2=(10, 27))["a1"].gap(scene["a2"]) == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("profile", "start", "inches"),
    [
        (WALKER, 22, 4),
        (figure(move=9), 15, 4.5),
        (PLAIN, 15, 3),
        (figure(move=6, skirmisher=True), 15, 6),
        (figure(move=6, flight=True), 15, 6),
    ],
)
def test_f11_slow_ground(profile, start, inches):
    assert alone(profile, 10, start, MARSH).move("a1", (10, 1))["a1"].at == approx(
        (10, start - inches)
    )


def test_t6_overlapping_slow_areas_count_once_and_a_kind_can_be_overridden():
    twice = alone(WALKER, 10, 15, MARSH, area("wood", 5, 5, 15, 18))
    assert twice.move("a1", (10, 6))["a1"].at == approx((10, 12))
    dry = alone(WALKER, 10, 15, area("marsh", 0, 0, 30, 20, slow=False))
    assert dry.move("a1", (10, 6))["a1"].at == approx((10, 9))


def test_f12_a_charge_ends_in_contact_by_the_direct_route():
    scene = Scene([(WALKER, 10, 20)], [(PLAIN, 10, 13), NORTH_RESERVE]).move("a1", "b1")
    assert (*scene["a1"].at, scene["a1"].spent) == approx((10, 14, 6))


def test_f12_no_charge_beyond_the_move_or_by_a_detour():
    scene = Scene([(WALKER, 10, 20)], [(PLAIN, 10, 12.99), (PLAIN, 13, 20)])
    with pytest.raises(Refusal, match=r'6\.01" away'):
        scene.move("a1", "b1")
    with pytest.raises(Refusal, match="most direct route"):
        scene.move("a1", (11, 22), "b2")


def test_f12_a_charge_pays_for_slow_ground():
    scene = Scene([(WALKER, 10, 15)], [(PLAIN, 10, 10.9), (PLAIN, 14, 15)], MARSH)
    with pytest.raises(Refusal, match="cannot get to"):
        scene.move("a1", "b1")
    assert scene.move("a1", "b2")["a1"].spent == approx(6)


def test_f12_a_move_that_is_no_charge_ends_clear_of_the_enemy():
    scene = Scene([(WALKER, 10, 20)], [(PLAIN, 10, 16), NORTH_RESERVE]).move("a1", (10, 17))
    assert 0.01 < scene["a1"].gap(scene["b1"]) < 0.1


def test_f12_a_charger_goes_round_only_as_far_as_it_must():
    scene = Scene([(WALKER, 10.1, 20), (PLAIN, 10, 17)], [(PLAIN, 10, 16), NORTH_RESERVE])
    assert scene.move("a1", "b1")["a1"].at == approx((10 + math.sqrt(3) / 2, 16.5))


def test_f12_no_charge_on_a_figure_that_is_surrounded():
    ring = [
        (PLAIN, 10 + math.cos(n * math.tau / 6), 16 + math.sin(n * math.tau / 6)) for n in range(6)
    ]
    with pytest.raises(Refusal, match="free spot"):
        Scene([(WALKER, 10, 20), *ring], [(PLAIN, 10, 16)]).move("a1", "b1")


def test_f12_a_groups_nearest_charger_is_placed_first():
    scene = Scene([(WALKER, 10, 21), (WALKER, 10, 20)], [(PLAIN, 10, 16), NORTH_RESERVE])
    scene.move_group(a1="b1", a2="b1")
    assert scene["a2"].at == approx((10, 17))
    assert scene["a1"].touches(scene["b1"])


@pytest.mark.parametrize("base", [0.6, 1, 2.5])
def test_after_any_charge_the_gap_is_zero(base):
    for degrees in range(0, 360, 17):
        x, y = 18 + 5 * math.cos(math.radians(degrees)), 18 + 5 * math.sin(math.radians(degrees))
        scene = Scene([(figure(move=6, base=base), x, y)], [(figure(base=2), 18, 18)]).move(
            "a1", "b1"
        )
        assert scene["a1"].gap(scene["b1"]) == approx(0, abs=1e-9)
        assert scene.prompt.targets == {"a1": ["b1"]}


def test_f13_an_engaged_figure_stays_put_unless_it_attacks_on_the_move():
    scene = Scene([(WALKER, 10, 20), (RIDER, 11, 19)], [(PLAIN, 10, 19)])
    with pytest.raises(Refusal, match="engaged"):
        scene.move("a1", (10, 25))
    assert scene.move("a2", (15, 19))["a2"].at == approx((15, 19))


def test_t3_brushing_past_engages_nobody():
    scene = Scene([(WALKER, 10, 20)], [(WALKER, 11, 18)]).move("a1", (10, 15))
    assert scene.prompt.movable() == ["b1"]


def strike_on_the_move(victim, rider=RIDER):
    scene = Scene([(rider, 10, 20), SOUTH_RESERVE], [(victim, 10, 16), NORTH_RESERVE])
    return scene.move("a1", "b1", (15, 17), attack=Aim("a1", "b1"), attack_after=1)


def test_f14_a_blow_on_the_move_is_resolved_at_once_and_is_the_only_attack():
    scene = strike_on_the_move(DWARF).aim().roll(6, 1)
    assert scene["b1"].wounds == 1
    assert scene["a1"].at == approx((15, 17))
    scene.move("b1", "a1").hold()
    assert scene.prompt.targets == {"b1": ["a1"]}


def test_f14_the_victim_may_strike_back_at_the_same_moment():
    scene = strike_on_the_move(PLAIN).aim(b1="a1").roll(6, 6)
    assert "a1" not in scene
    assert "b1" not in scene


def test_f14_a_victim_with_long_reach_strikes_back_first():
    scene = strike_on_the_move(SPEARMAN).aim(b1="a1")
    assert scene.waits_for("hit", "b1")
    assert "a1" not in scene.roll(6)
    assert not scene.reports_titled("Rider strikes")


def test_f14_a_shot_from_any_point_of_the_route():
    scene = Scene([(HORSEBOW, 10, 30), SOUTH_RESERVE], [(PLAIN, 10, 8), NORTH_RESERVE])
    with pytest.raises(Refusal, match="Out of range"):
        scene.move("a1", (10, 24), (10, 30), attack=Aim("a1", "b1"))
    scene.move("a1", (10, 24), (10, 30), attack=Aim("a1", "b1"), attack_after=1).roll(4)
    assert "b1" not in scene
    assert scene["a1"].at == approx((10, 30))


def test_f14_a_shot_needs_moving_fire_for_the_whole_move():
    bow = figure(move=12, range=9, moving_fire="half", attack_on_the_move=True)
    scene = Scene([(bow, 10, 20)], [(PLAIN, 10, 15)])
    with pytest.raises(Refusal, match='moving over 6"'):
        scene.move("a1", (10, 26.1), attack=Aim("a1", "b1"))
    assert scene.move("a1", (10, 26), attack=Aim("a1", "b1")).waits_for("hit")


def test_f14_no_shot_while_touching_an_enemy_and_no_attack_without_the_upgrade():
    scene = Scene([(HORSEBOW, 10, 20), (ARCHER, 14, 20)], [(PLAIN, 10, 19), (PLAIN, 12, 15)])
    with pytest.raises(Refusal, match="touching an enemy"):
        scene.move("a1", (10, 25), attack=Aim("a1", "b2"))
    with pytest.raises(Refusal, match="cannot attack on the move"):
        scene.move("a2", (14, 21), attack=Aim("a2", "b2"))


def test_f14_a_blast_on_the_move_is_placed_by_its_owner():
    bomber = figure(move=9, range=3, area=2, moving_fire="full", attack_on_the_move=True)
    scene = Scene([(bomber, 10, 20)], [(PLAIN, 10, 17), (PLAIN, 11.8, 17)])
    scene.move("a1", (10, 25), attack=Aim("a1", "b1")).aim(Aim("a1", "b1", (10.5, 17))).roll(1, 6)
    assert "b2" not in scene


def test_f14_a_member_of_a_group_may_attack_on_the_way():
    scene = Scene([(HORSEBOW, 10, 30), (WALKER, 11.5, 30)], [(PLAIN, 10, 12), NORTH_RESERVE])
    shot = Order("a1", ((10, 25), (10, 27)), Aim("a1", "b1"), attack_after=1)
    scene.match.answer(Move((shot, Order("a2", ((11.5, 27),)))))
    assert "b1" not in scene.roll(6)
    assert (*scene["a1"].at, *scene["a2"].at) == approx((10, 27, 11.5, 27))


def test_f15_a_flyer_passes_over_everything_and_lands_on_free_ground():
    flyer = figure(move=9, flight=True)
    scene = Scene([(flyer, 10, 20)], [(PLAIN, 10, 18)], area("rock", 5, 13, 15, 16))
    assert scene.move("a1", (10, 11))["a1"].at == approx((10, 11))
    scene = Scene([(flyer, 10, 20)], [NORTH_RESERVE], area("rock", 5, 5, 15, 13))
    assert scene.move("a1", (10, 1))["a1"].at[1] == approx(13.5, abs=0.06)


def test_dropping_on_an_enemy_charges_and_gives_both_sides_chances():
    preview = Scene([(DWARF, 10, 20)], [(SPEARMAN, 10, 15)]).prompt.preview(
        Drag(("a1",), (10.2, 15))
    )
    assert (preview.answer.orders[0].stops, preview.label) == (("b1",), '4" of 6"')
    assert [row.value for row in preview.tip.rows] == ["42% slain", "8% wound", ""]


def test_a_drag_says_what_could_be_shot_from_there():
    scene = Scene([(GOBLIN, 10, 20)], [(PLAIN, 10, 12), (PLAIN, 20, 16)])
    shots = scene.prompt.preview(Drag(("a1",), (10, 16))).shots
    assert shots == {"b1": "", "b2": 'Out of range: 9" of 3"'}


@pytest.mark.parametrize("way", [1, -1])
def test_a_long_drag_sets_off_round_the_nearer_end_of_a_line(way):
    # Both ends are beyond the move, and the pointer leans toward the farther one.
    friends = [(PLAIN, 18 + way * step * 1.25, 26) for step in range(-6, 11)]
    scene = Scene([(WALKER, 18, 28), *friends], [NORTH_RESERVE])
    preview = scene.prompt.preview(Drag(("a1",), (18 + way, 19)))
    assert preview.label == '6" of 6"'
    assert (scene.answer(preview.answer)["a1"].at[0] - 18) * way < -5


def test_a_drop_in_a_rock_is_refused():
    preview = alone(WALKER, 10, 20, area("rock", 5, 13, 15, 17)).prompt.preview(
        Drag(("a1",), (10, 16))
    )
    assert (preview.answer, preview.problem) == (None, "No base can stand in solid terrain")


def line(profile, y, count=5):
    return [(profile, 10 + 1.5 * number, y) for number in range(count)]


FIVE = ("a3", "a1", "a2", "a4", "a5")


def test_a_dragged_group_keeps_its_shape_at_the_pace_of_its_slowest():
    scene = Scene([*line(WALKER, 30, 4), (GOBLIN, 16, 30)], [NORTH_RESERVE])
    scene.match.answer(scene.prompt.preview(Drag(FIVE, (13, 5))).answer)
    assert [scene[name].at[1] for name in FIVE] == approx([24] * 5)


def test_a_dragged_group_flows_round_an_obstacle():
    scene = Scene(line(WALKER, 30), [NORTH_RESERVE], area("rock", 12.6, 27, 13.4, 28))
    scene.match.answer(scene.prompt.preview(Drag(FIVE, (13, 25))).answer)
    assert [scene[name].at[1] for name in FIVE] == approx([25] * 5)


def test_a_dragged_group_charges_into_a_line():
    scene = Scene(line(WALKER, 20), line(PLAIN, 15))
    scene.match.answer(scene.prompt.preview(Drag(FIVE, (13, 15))).answer)
    assert scene.prompt.targets == {f"a{number}": [f"b{number}"] for number in range(1, 6)}


def test_f10_a_member_that_stands_still_is_in_the_step_of_its_group():
    scene = Scene([(WALKER, 10, 21), (WALKER, 10, 20)], [NORTH_RESERVE])
    scene.match.answer(Move((Order("a2"), Order("a1", ((10, 19),)))))
    paths = {move.figure: move.path for move in scene.reports_titled("A group of 2")[0].moves}
    assert paths == {"a1": ((10, 21), (10, 19)), "a2": ((10, 20), (10, 20))}


@pytest.mark.parametrize("order", [1, -1])
def test_f10_f14_one_that_attacks_before_moving_goes_with_its_group(order):
    scene = Scene([(HORSEBOW, 10, 20), (WALKER, 10, 21)], [(PLAIN, 10, 10)])
    orders = Order("a1", ((10, 19),), Aim("a1", "b1")), Order("a2", ((10, 20),))
    scene.match.answer(Move(orders[::order]))
    shot, march = scene.roll(1).reports[:2]
    assert shot.title == "Horsebow shoots Plain"
    assert {move.figure: move.path[-1] for move in march.moves} == {"a1": (10, 19), "a2": (10, 20)}


def test_f14_f22_a_rider_with_no_move_left_to_get_clear_has_charged():
    scene = Scene([(RIDER, 10, 22.99)], [(ARCHER, 10, 10)])
    scene.move("a1", "b1", (10, 30), attack=Aim("a1", "b1"), attack_after=1).aim().roll(1)
    assert scene["a1"].touches(scene["b1"])
    assert (scene.battle.phase, scene.prompt.targets) == ("shooting", {"b1": ["a1"]})


def test_the_button_holds_all_until_one_of_the_side_has_moved():
    scene = Scene(*PAIRS)
    assert scene.prompt.button().label == "Hold all"
    assert scene.move("a1", (10, 27)).prompt.button().label == "Hold all"
    assert scene.move("b1", (10, 8)).prompt.button().label == "Hold the rest"
