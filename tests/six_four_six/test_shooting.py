"""Open lines, cover, big guns and saves (S5 to S7)."""

from fractions import Fraction

import pytest

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Moving, Targeting
from skirmish.errors import Refusal
from skirmish.rules.six_four_six import GAME
from skirmish.tabletop.commands import Remove
from skirmish.text import percent
from tests.six_four_six.scene import (
    DRONE,
    GUNNER,
    MARINE,
    NORTH_RESERVE,
    QUEEN,
    SNIPER,
    WARRIOR,
    Scene,
    area,
    figure,
)


def shooting(south, north, *areas):
    return Scene(south, [*north, NORTH_RESERVE], *areas, at="shooting")


@pytest.mark.parametrize(("die", "out"), [(3, False), (4, True)])
def test_s5_a_shot_hits_on_the_figures_number(die, out):
    scene = shooting([(MARINE, 10, 20)], [(DRONE, 10, 15)]).accept_proposal().roll(die)
    assert ("b1" not in scene) == out
    (roll,) = scene.reports_titled("shoots")[0].rolls
    assert (roll.purpose, roll.needs, roll.passed, roll.chance) == ("hit", 4, out, 0.5)


def test_s5_range_is_between_base_edges():
    assert shooting([(MARINE, 10, 20)], [(QUEEN, 10, 12.5)]).prompt.targets == {"a1": ["b1"]}


@pytest.mark.parametrize(("aside", "open_line"), [(0, False), (0.49, False), (0.5, True)])
@pytest.mark.parametrize("friend", [True, False])
def test_s5_any_base_on_the_line_between_centers_blocks_it(aside, open_line, friend):
    between = [(DRONE, 10 + aside, 15)]
    south, north = [(SNIPER, 10, 20)], [(DRONE, 10, 10)]
    scene = shooting(south + between * friend, north + between * (not friend))
    assert ("b1" in scene.prompt.targets["a1"]) == open_line


def test_s5_solid_ground_blocks_the_line():
    scene = shooting([(SNIPER, 10, 20)], [(DRONE, 10, 10)], area("rock", 9, 14, 11, 15))
    with pytest.raises(Refusal, match="Solid terrain blocks the line"):
        scene.aim(a1="b1")


@pytest.mark.parametrize(
    ("spans", "needs"),
    [
        ([], 4),
        ([(8, 12)], 5),  # round the target
        ([(14, 16)], 5),  # between them
        ([(15, 22)], 4),  # round the shooter
        ([(8, 22)], 5),  # round both
        ([(17, 22), (14, 18)], 5),  # the shooter's own, and another that overlaps it
        ([(17, 22), (14, 21)], 4),  # two that the shooter is in
        ([(8, 12), (14, 16)], 5),  # it counts once
    ],
)
def test_s5_cover_takes_one_off_the_roll(spans, needs):
    ruins = [area("ruin", 8, top, 12, bottom) for top, bottom in spans]
    scene = shooting([(SNIPER, 10, 20)], [(DRONE, 10, 10)], *ruins).aim(a1="b1")
    assert scene.prompt.needs == needs
    assert ("−1 cover" in scene.roll(1).reports_titled("shoots")[0].detail) == (needs == 5)


def test_s5_a_shot_that_would_need_seven_is_not_offered():
    south = [(figure(range="medium", hit=6), 10, 20)]
    scene = shooting(south, [(DRONE, 10, 15), (DRONE, 14, 20)], area("ruin", 8, 14, 12, 16))
    assert scene.prompt.targets == {"a1": ["b2"]}
    assert "would need 7" in scene.prompt.why_not("a1", "b1")


def test_s5_a_figure_whose_target_has_fallen_keeps_its_shot_and_a_kill_opens_lines():
    south = [(MARINE, 10, 20), (MARINE, 10, 21.5), (MARINE, 14, 17)]
    scene = shooting(south, [(DRONE, 10, 17), (DRONE, 10, 15)])
    assert scene.prompt.targets == {"a1": ["b1"], "a3": ["b1", "b2"]}
    assert scene.aim(a3="b1", a1="b1").roll(6).waits_for("hit", "a1")
    assert "b2" not in scene.roll(6)


def test_s5_a_side_may_hold_its_fire():
    scene = shooting([(MARINE, 10, 20)], [(DRONE, 10, 15)])
    assert scene.answer(scene.prompt.offers()[0].answer).prompt.side == 1


def test_the_proposed_target_is_the_likeliest_kill():
    north = [(WARRIOR, 10, 18), (DRONE, 13, 20), (DRONE, 5, 20)]
    scene = shooting([(MARINE, 10, 20)], north, area("ruin", 12, 19, 14, 21))
    assert scene.prompt.proposal().aims == (Aim("a1", "b3"),)


def test_s6_a_big_gun_sees_its_first_shot_before_it_aims_the_second():
    scene = shooting([(GUNNER, 10, 20)], [(DRONE, 10, 15), (DRONE, 14, 20)])
    assert isinstance(scene.aim(a1="b1").roll(1).prompt, Targeting)
    scene.aim(a1="b2").roll(4)
    assert ("b1" in scene, "b2" in scene) == (True, False)
    assert isinstance(scene.prompt, Moving)


def test_s6_a_second_shot_with_one_target_is_not_asked_about():
    scene = shooting([(GUNNER, 10, 20)], [(DRONE, 10, 15)]).accept_proposal().roll(1, 2)
    assert [each.rule for each in scene.reports_titled("shoots")] == ["S5", "S6"]
    assert isinstance(scene.prompt, Moving)


def test_s6_the_second_shot_outlasts_a_referees_change():
    scene = (
        shooting([(GUNNER, 10, 20)], [(DRONE, 10, 15), (DRONE, 14, 20)]).accept_proposal().roll(1)
    )
    scene.match.apply(Remove(("b1",), loss=False))
    assert isinstance(scene.accept_proposal().roll(1).prompt, Moving)


@pytest.mark.parametrize(("die", "out"), [(2, True), (3, False)])
def test_s7_a_hit_figure_is_out_unless_it_saves(die, out):
    scene = shooting([(MARINE, 10, 20)], [(QUEEN, 10, 15)]).accept_proposal().roll(4)
    assert scene.waits_for("save", "b1")
    assert ("b1" not in scene.roll(die)) == out


def kill_chance(scene):
    return sum(
        chance for left, chance in scene.chances(Scene.survivors).items() if "b1" not in left
    )


@pytest.mark.parametrize(("areas", "chance"), [([], "3/4"), ([area("ruin", 8, 14, 12, 16)], "5/9")])
def test_known_chances_of_a_big_gun(areas, chance):
    assert kill_chance(shooting([(GUNNER, 10, 20)], [(DRONE, 10, 15)], *areas)) == Fraction(chance)


@pytest.mark.parametrize("shooter", [MARINE, GUNNER, DRONE])
@pytest.mark.parametrize("target", [DRONE, QUEEN])
def test_the_odds_shown_for_a_shot_are_those_of_the_real_one(shooter, target):
    scene = shooting([(shooter, 10, 20)], [(target, 10, 15)])
    real = kill_chance(scene)
    assert GAME.odds(shooter, target)["kill"] == real
    if shooter.shots:
        assert scene.prompt.tip(Aim("a1", "b1")).rows[-1].value == f"{percent(real)} out"
