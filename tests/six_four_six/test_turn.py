"""The card, profiles, the turn, moving and winning (S1 to S4, S12, and the table's rules)."""

import math

import pytest

from skirmish.engine.answers import Move, Order
from skirmish.engine.display import Drag
from skirmish.engine.objectives import Escape, Hold, Kill
from skirmish.engine.prompts import Moving, Targeting
from skirmish.errors import Refusal
from skirmish.rules.six_four_six import GAME
from skirmish.rules.six_four_six.profile import Options
from skirmish.storage import catalog
from tests.six_four_six.scene import (
    COLONIST,
    DRONE,
    EGG,
    MARINE,
    NORTH_RESERVE,
    QUEEN,
    SNIPER,
    SOUTH_RESERVE,
    SPITTER,
    Scene,
    area,
    box,
    figure,
)


@pytest.mark.parametrize(("ruler", "short", "long"), [("card", 4, 6), ("letter", 8.5, 11)])
def test_s1_the_card_measures_moves_and_ranges(ruler, short, long):
    scene = Scene([(MARINE, 5, 30), (DRONE, 10, 30)], [NORTH_RESERVE], ruler=ruler)
    scene.move("a1", (5, 1)).move("a2", (10, 1))
    assert (scene["a1"].at[1], scene["a2"].at[1]) == pytest.approx((30 - short, 30 - long))
    for shooter, reach in ((SPITTER, short), (MARINE, long)):
        north = [(DRONE, 15, 19 - reach), (DRONE, 15, 21.01 + reach)]
        scene = Scene([(shooter, 15, 20)], north, at="shooting", ruler=ruler)
        assert scene.prompt.targets == {"a1": ["b1"]}
    template = GAME.template(Options(ruler=ruler))
    assert (template.width, template.height) == (short, long)


def test_s2_the_bundled_armies_use_the_starting_profiles():
    profiles = {
        each.name: (each.move, each.range, each.hit, each.fight, each.save, each.big_gun, each.base)
        for army in catalog.armies(GAME.name)
        for each in army.value.profiles
    }
    assert profiles == {
        "Marine": ("slow", "medium", 4, "experienced", 5, False, 1),
        "Gunner": ("slow", "medium", 4, "normal", 5, True, 1),
        "Sniper": ("slow", "long", 4, "normal", None, False, 1),
        "Colonist": ("slow", "short", 5, "weak", None, False, 1),
        "Drone": ("fast", "none", 4, "normal", None, False, 1),
        "Warrior": ("fast", "none", 4, "strong", 6, False, 1),
        "Spitter": ("slow", "short", 5, "normal", None, False, 1),
        "Queen": ("slow", "none", 4, "strong", 3, False, 2),
    }


def test_s2_a_figure_with_no_move_stays_and_long_range_crosses_the_table():
    scene = Scene([(EGG, 5, 35), (SNIPER, 1, 35)], [NORTH_RESERVE])
    with pytest.raises(Refusal, match="Egg cannot move"):
        scene.move("a1", (5, 33))
    assert scene.done().prompt.targets == {"a2": ["b1"]}


def test_s3_the_sides_roll_off_once_and_then_alternate():
    scene = Scene([SOUTH_RESERVE], [NORTH_RESERVE], at="initiative").roll(3, 3, 2, 5)
    goes = []
    for _ in range(4):
        goes.append((scene.battle.turn, scene.prompt.side))
        scene.done()
    assert goes == [(1, 1), (1, 0), (2, 1), (2, 0)]


def test_s3_a_side_moves_then_shoots_then_all_fights_are_rolled():
    south = [(SPITTER, 10, 20), (DRONE, 20, 20)]
    scene = Scene(south, [(DRONE, 10, 12), (DRONE, 20, 15)])
    scene.move("a1", (10, 16)).move("a2", "b2")
    assert isinstance(scene.prompt, Targeting)
    scene.accept_proposal().roll(1, 2, 2)
    assert [line.phase for line in scene.battle.journal] == [
        *["movement"] * 2,
        "shooting",
        "fighting",
    ]
    # The same fight is rolled again in north's go.
    assert scene.done().waits_for("fight", "b2")


def test_s3_a_figure_moves_once_a_go():
    scene = Scene([(MARINE, 10, 20), SOUTH_RESERVE], [NORTH_RESERVE]).move("a1", (10, 19))
    with pytest.raises(Refusal, match="already moved"):
        scene.move("a1", (10, 18))
    assert scene.done().done().prompt.why_not("a1") == ""


def test_s3_a_card_tells_of_moving_only_in_the_figures_own_go():
    scene = Scene([(MARINE, 10, 20), SOUTH_RESERVE], [NORTH_RESERVE]).move("a1", (10, 19))
    assert GAME.card(scene.battle, scene["a1"]).status == 'Moved 1"'
    scene.done()
    assert GAME.card(scene.battle, scene["a1"]).status == "Waits for its go"
    assert GAME.card(scene.battle, scene["b1"]).status == "Has not moved"


def test_s3_slow_and_high_ground_have_no_effect():
    ground = area("marsh", 0, 10, 20, 30), area("hill", 0, 5, 20, 12)
    scene = Scene([(MARINE, 10, 20)], [(DRONE, 10, 10)], *ground).move("a1", (10, 12))
    assert scene["a1"].at == pytest.approx((10, 16))
    assert scene.accept_proposal().prompt.needs == 4
    assert [GAME.effects(each) for each in (*ground, area("wood", 0, 0, 1, 1))] == [
        [],
        [],
        ["cover"],
    ]


def test_s4_an_engaged_figure_cannot_walk_away_shoot_or_be_shot():
    south = [(MARINE, 10, 20), (SNIPER, 20, 19)]
    scene = Scene(south, [(DRONE, 10, 19), (DRONE, 14, 22)])
    with pytest.raises(Refusal, match="engaged, and cannot walk away"):
        scene.move("a1", (10, 23))
    assert scene.done().prompt.targets == {"a2": ["b2"]}
    with pytest.raises(Refusal, match="Marine is engaged, and cannot shoot"):
        scene.aim(a1="b2")
    with pytest.raises(Refusal, match="Drone 1 is engaged, and cannot be shot"):
        scene.aim(a2="b1")


def test_s12_a_side_wins_by_wiping_out_the_other():
    scene = Scene([(MARINE, 10, 20)], [(DRONE, 10, 15)], at="shooting").accept_proposal().roll(4)
    assert (scene.match.outcome.winner, scene.match.outcome.reason) == (0, "wiped-out")


def test_s12_killing_the_named_figure_wins_at_once():
    goals = [Kill(figure="Queen")], []
    south = [(MARINE, 10, 20), (MARINE, 20, 20)]
    scene = Scene(south, [(QUEEN, 10, 15), (DRONE, 20, 15)], at="shooting", objectives=goals)
    scene.aim(a1="b1", a2="b2").roll(4, 2)
    assert (scene.match.outcome.winner, scene.match.outcome.reason) == (0, "objective")


def test_t8_the_last_figure_getting_away_is_a_win_and_no_wipe_out():
    goals = [Escape(edge="north")], []
    scene = Scene([(COLONIST, 10, 4)], [NORTH_RESERVE], objectives=goals).move("a1", (10, 0))
    assert (scene.match.outcome.winner, scene.battle.losses(0)) == (0, [])


def test_t8_an_area_is_held_only_once_both_sides_have_had_their_go():
    goals = [Hold(points=box(5, 5, 15, 15), turn=1)], []
    for stop, winner in (((20, 5), 0), ((14.5, 6), None)):
        scene = Scene([(DRONE, 8, 12)], [(DRONE, 18, 5)], objectives=goals, turn_limit=1).done()
        assert scene.move("b1", stop).match.outcome.winner == winner


def test_t9_ten_quiet_turns_are_a_stalemate_even_for_figures_that_cannot_fight():
    scene = Scene([(EGG, 10, 10)], [(EGG, 10, 11)]).accept_proposal().accept_proposal()
    assert (scene.match.outcome.reason, scene.match.outcome.turns) == ("stalemate", 10)


CORRIDOR = area("rock", 5, 10, 9.5, 30), area("rock", 10.5, 10, 15, 30)


def test_t4_figures_dragged_together_cannot_pass_through_one_another():
    scene = Scene([(DRONE, 10, 21), (MARINE, 10, 20)], [NORTH_RESERVE], *CORRIDOR)
    scene.answer(Move((Order("a2", ((10, 18),)), Order("a1", ((10, 16),)))))
    assert scene["a1"].at[1] > scene["a2"].at[1] == pytest.approx(18)


def test_t4_a_dragged_file_goes_foremost_first_and_needs_no_cohesion():
    south = [(MARINE, 10, 21), (MARINE, 10, 20), (MARINE, 25, 20)]
    scene = Scene(south, [NORTH_RESERVE], *CORRIDOR)
    scene.answer(scene.prompt.preview(Drag(("a1", "a2", "a3"), (10, 17))).answer)
    assert [scene[name].at[1] for name in ("a1", "a2", "a3")] == pytest.approx([17, 16, 16])


def test_t4_one_of_a_group_that_cannot_charge_keeps_its_move():
    scene = Scene(
        [(DRONE, 10, 20), (DRONE, 10, 21)], [(QUEEN, 10, 8.5), (DRONE, 10, 16)], *CORRIDOR
    )
    scene.answer(Move((Order("a1", ("b2",)), Order("a2", ("b2",)))))
    assert isinstance(scene.prompt, Moving)
    assert scene.prompt.movable() == ["a2"]


@pytest.mark.parametrize("base", [0.5, 1, 2, 3.3])
@pytest.mark.parametrize("angle", [0, 0.7, 2.1, 4])
def test_t3_a_charge_ends_in_contact(base, angle):
    at = (18 + 5 * math.cos(angle), 18 + 5 * math.sin(angle))
    scene = Scene([(DRONE, *at)], [(figure(base=base), 18, 18)]).move("a1", "b1")
    assert scene["a1"].gap(scene["b1"]) == pytest.approx(0, abs=1e-6)


def test_a_preview_says_who_could_be_shot_from_there():
    scene = Scene([(MARINE, 10, 20)], [(DRONE, 10, 11), (DRONE, 10, 10), (DRONE, 20, 5)])
    shots = scene.prompt.preview(Drag(("a1",), (10, 16))).shots
    assert (shots["b1"], shots["b2"]) == ("", "Drone 1 blocks the line")
    assert 'the range is 6"' in shots["b3"]
