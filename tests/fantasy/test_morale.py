import math

import pytest
from pytest import approx

from skirmish.errors import Refusal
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


def test_f31_a_routing_figure_neither_moves_nor_attacks_nor_pins():
    scene = Scene([(WALKER, 10, 20), SOUTH_RESERVE], [(WALKER, 10, 19)], changes={"a1": ROUTING})
    with pytest.raises(Refusal, match="routing"):
        scene.move("a1", (10, 25))
    assert scene.move("a2", (34, 34)).prompt.movable() == ["b1"]
    assert scene.hold().prompt.targets == {"b1": ["a1"]}


@pytest.mark.parametrize(("die", "y", "marks"), [(5, 20, set()), (4, 26, {"routing"})])
def test_f31_a_routing_figure_rallies_or_runs_a_full_move(die, y, marks):
    scene = Scene([(WALKER, 10, 20)], [ENEMY], at="morale", changes={"a1": ROUTING}).roll(die)
    assert (scene["a1"].at[1], scene["a1"].marks) == (approx(y), marks)


def test_f31_at_its_own_edge_it_is_lost_and_marks_nobody():
    scene = shaken(1, (PLAIN, 11.5, 35), at=(10, 29.5))
    assert [(loss.figure.id, loss.fate) for loss in scene.battle.losses(0)] == [("a1", "fled")]
    assert scene["a2"].marks == set()


def after_a_loss(*survivors):
    """A scene in which south has just lost a 4-point figure."""
    south = [(SPEARMAN, 10, 20), *((each, 20 + 4 * n, 30) for n, each in enumerate(survivors))]
    return Scene(south, [(SLAYER, 10, 19)], at="melee").aim().aim(b1="a1").roll(6, 1)


def test_f32_no_test_at_exactly_half():
    assert after_a_loss(SPEARMAN).waits_for("initiative")


@pytest.mark.parametrize(("lot", "die", "holds"), [(1, 5, True), (1, 4, False), (2, 4, True)])
def test_f32_a_figure_drawn_by_lot_adds_its_morale(lot, die, holds):
    outcome = after_a_loss(PLAIN, figure(morale=1)).roll(lot, die).match.outcome
    assert outcome is None if holds else (outcome.winner, outcome.reason) == (1, "army-morale")


def test_f32_no_test_in_a_turn_without_a_loss():
    assert after_a_loss(PLAIN).roll(1, 6).quiet_turn().waits_for("initiative")


def test_f32_nobody_left_fails_and_both_failing_is_a_draw():
    assert after_a_loss().match.outcome.winner == 1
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
