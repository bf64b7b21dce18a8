"""Targets, choices, real dice and the referee."""

import math

import pygame
import pytest

from skirmish.engine.prompts import Roll, Targeting
from tests.ui.battle_table import BOW, OGRE, SPEAR, WIZARD, TableDriver, skirmish

ENEMIES = [(OGRE, (14, 18)), (OGRE, (22, 18)), (SPEAR, (3, 3))]


def attacks(table, side="a"):
    strikes = (strike for report in table.reports for strike in report.strikes)
    return {each.figure: each for each in strikes if each.figure.startswith(side)}


def shooting(window, *shooters):
    table = TableDriver(
        window, skirmish([(each, (17 + 2 * n, 24)) for n, each in enumerate(shooters)], ENEMIES)
    )
    table.press("Hold all")
    assert isinstance(table.prompt, Targeting)
    return table


def test_one_click_rolls_for_the_proposed_targets(window):
    table = shooting(window, BOW, BOW)
    proposed = {aim.figure: aim.target for aim in table.prompt.proposal().aims}
    table.press()
    assert {name: strike.target for name, strike in attacks(table).items()} == proposed


def test_targets_change_by_a_drag_or_two_clicks(window):
    table = shooting(window, BOW, BOW)
    table.drag("a1", "b2")
    table.click("a2")
    table.point("b1")
    assert window.sees("Shoot Ogre 1")
    table.click("b1")
    table.press()
    assert {name: each.target for name, each in attacks(table).items()} == {"a1": "b2", "a2": "b1"}


def test_a_target_out_of_range_is_refused_with_the_reason(window):
    table = shooting(window, BOW, BOW)
    table.drag("a1", "b3")
    assert window.sees(table.prompt.why_not("a1", "b3")[:20])


def test_figures_decline_by_a_right_click_or_a_drop_on_open_ground(window):
    table = shooting(window, BOW, BOW, BOW)
    table.right_click("a1")
    table.drag("a2", (19, 30))
    assert window.sees("1 of 3 figures will attack")
    table.press()
    assert list(attacks(table)) == ["a3"]


def test_a_blast_is_centered_where_it_is_dropped(window):
    table = shooting(window, WIZARD)
    table.drag("a1", (22.7, 18))
    table.press()
    assert attacks(table)["a1"].center == pytest.approx((22.7, 18), abs=0.08)


def test_a_blow_may_leave_out_its_blast(window):
    table = TableDriver(window, skirmish([(WIZARD, (18, 19.5))], [(OGRE, (18, 18))]))
    while table.battle.phase != "melee":
        table.press()
    table.drag("a1", "b1")
    table.press("Leave out the blast")
    table.press()
    assert attacks(table)["a1"].diameter == 0


def test_a_stalemate_is_a_choice_of_buttons(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 30))], [(SPEAR, (18, 3))]))
    while "Play on" not in window.labels:
        table.press()
    table.press("Play on")
    assert table.battle.turn == 11


def until_timed(window):
    table, tried = TableDriver(window, "pitched-battle", ("human", "recruit"), seed=2), set()
    while not table.prompt.timed:
        if not table.advance(tried):
            table.press()
    return table


def test_a_timed_offer_expires_unless_the_pointer_is_on_it(window):
    table = until_timed(window)
    prompt = table.prompt
    window.move("Roll again")
    window.step(10)
    assert table.prompt is prompt
    table.point((0.1, 0.1))
    window.step(1)
    assert table.prompt is prompt
    window.step(2)
    assert table.prompt is not prompt
    assert table.battle.notes.lucky == 0
    table.settle()


def test_with_real_dice_an_offer_waits_and_a_typed_die_does_not_take_it(window):
    table = until_timed(window)
    table.session.set_real_dice({0, 1})
    table.settle()
    moment = table.session.version
    table.key("1")
    window.step(10)
    assert table.prompt.timed
    assert table.session.version == moment


def test_real_dice_are_clicked_or_typed(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 30))], ENEMIES), real_dice=(0, 1))
    assert isinstance(table.prompt, Roll)
    table.key("7")
    assert window.sees("1 to 6")
    table.press("Die 5")
    table.key("2")
    assert [face for roll in table.reports[-1].rolls for face in roll.dice] == [5, 2]


def test_real_dice_typed_in_a_rush_all_count_and_one_too_many_presses_nothing(window):
    table = TableDriver(
        window, "pitched-battle", ("human", "human"), animation="slow", real_dice={0, 1}
    )
    table.press("Ready")
    table.press("Ready")
    table.key("6", "1")
    table.drag((0.6, 7.6), (7.4, 9.4))
    table.drag((3.5, 8.5), (3.5, 6.5))
    window.key(*"454545")
    table.settle()
    rolls = [roll.dice for report in table.reports for roll in report.rolls]
    assert rolls[2:] == [(4,), (5,)] * 3
    moment = table.session.version
    table.key("1")
    assert table.session.version == moment


def test_no_tip_hides_the_big_button(window):
    table = TableDriver(window, "pitched-battle", ("human", "human"), real_dice={0, 1})
    for label in ("Ready", "Ready", "Die 6", "Die 2"):
        table.press(label)
    window.move("Add my own modifiers")
    big = window.app.ui.controls.named(("Hold all", 0)).rect
    assert window.sees("Asks before each test")
    with_tip = pygame.image.tobytes(window.screenshot().subsurface(big), "RGB")
    window.move((0, 0))
    assert pygame.image.tobytes(window.screenshot().subsurface(big), "RGB") == with_tip


def test_a_die_left_to_the_program_is_the_same_after_an_undo(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 30))], ENEMIES), real_dice=(0, 1))
    faces = set()
    for _ in range(5):
        table.press("Roll it for me")
        faces.add(table.session.match.answers[-1])
        table.press("Undo")
    assert len(faces) == 1


@pytest.fixture
def refereed(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 30))], ENEMIES))
    table.press("Menu")
    table.press("Referee")
    return table


def test_the_referee_moves_turns_wounds_marks_and_removes_any_figure(refereed, window):
    table = refereed
    table.drag("b1", (8, 8))
    table.right_click((2, 8))
    table.press("Wound")
    table.press("Markers")
    table.press("Set: Routing")
    ogre = table["b1"]
    assert ogre.at == pytest.approx((8, 8), abs=0.08)
    assert (round(math.cos(ogre.facing)), ogre.wounds, ogre.marks) == (-1, 3, {"routing"})
    table.press("Remove")
    table.press("As a loss")
    table.key("l")
    assert window.sees("The referee removes Ogre 1")
    table.press("Back to play")
    table.drag("a1", (18, 27))
    assert table.battle.turn == 2


def test_the_referee_adds_a_figure_where_it_fits_and_rolls_loose_dice(refereed, window):
    table = refereed
    table.press("Add")
    table.press("Spear")
    table.click("b1")
    assert table["a2"].gap(table["b1"]) == pytest.approx(0, abs=1e-6)
    table.key("escape")
    table.press("Dice")
    table.press("Roll")
    assert len(table.reports[-1].rolls[0].dice) == 2


def test_resting_on_another_target_says_that_it_takes_a_click(window):
    table = shooting(window, BOW)
    (aim,) = table.prompt.proposal().aims
    other = "b2" if aim.target == "b1" else "b1"
    table.point((18, 30))
    (x, y), (to_x, to_y) = table.pixel("a1"), table.pixel(aim.target)
    arrow = pygame.Rect(0, 0, 12, 12).move_to(center=((x + to_x) / 2, (y + to_y) / 2))
    drawn = pygame.image.tobytes(window.screenshot().subsurface(arrow), "RGB")
    table.point(other)
    assert window.sees("Click to make this the target")
    assert pygame.image.tobytes(window.screenshot().subsurface(arrow), "RGB") == drawn
    table.click(other)
    assert not window.sees("Click to make")
    table.press()
    assert attacks(table)["a1"].target == other


def test_the_second_of_two_people_to_choose_targets_is_told_that_both_roll(window):
    table = TableDriver(
        window, skirmish([(OGRE, (18, 20))], [(OGRE, (18, 18))]), ("human", "human")
    )
    assert not window.sees("both sides")
    table.press("Fight")
    assert window.sees("then both sides roll")
    table.press("Fight")
    assert attacks(table, "a")
    assert attacks(table, "b")


def test_bystanders_fade_in_a_melee_and_pointing_shows_one_fight_alone(window):
    south = [(SPEAR, (17, 20)), (SPEAR, (18, 20)), (SPEAR, (17, 21)), (SPEAR, (30, 30))]
    table = TableDriver(window, skirmish(south, [(SPEAR, (17, 19)), (SPEAR, (18, 19))]))
    while table.battle.phase != "melee":
        table.press()
    assert set(table.screen.tool.faded()) == {"a3"}
    table.point("a1")
    assert set(table.screen.tool.faded()) == {"a2", "a3", "b2"}
