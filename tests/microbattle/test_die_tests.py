from fractions import Fraction

import pytest

from skirmish.bots.bot import RandomPlayer
from skirmish.bots.play import play_out
from skirmish.engine.answers import Die, Move, Order, Pick
from skirmish.engine.match import Match
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.odds import to_pass
from skirmish.rules.microbattle.profile import unit_of
from skirmish.tabletop.dice import SeededDice
from tests.microbattle.scene import (
    FAIL,
    HIT,
    MISS,
    NORTH_RESERVE,
    PASS,
    Scene,
    ground,
    melee,
    scenario,
)

DUEL = ([("infantry", 4, 5)], [("infantry", 4, 4), *NORTH_RESERVE])


@pytest.mark.parametrize(("attack", "needs"), [(-2, 6), (-1, 5), (0, 4), (1, 3), (2, 2)])
def test_m1_a_test_passes_on_four_with_its_modifiers(attack, needs):
    attacker = unit_of("infantry", attack=attack)
    assert melee(attacker).prompt.needs == needs
    assert melee(attacker).roll(needs).due == "defense"
    assert melee(attacker).roll(needs - 1).due != "defense"


def test_m1_modifiers_add_up_to_at_most_two():
    scene = melee("infantry", unit_of("infantry", defense=2), ground("town", (4, 4))).roll(HIT)
    assert scene.prompt.needs == 2
    detail = scene.roll(FAIL).reports[1].detail
    assert detail == "needs 2+ (+2 defense, +1 cover, at most 2 counts): failed"


@pytest.mark.parametrize(
    ("modifier", "plain", "lucky"),
    [
        (-2, "1/6", "11/36"),
        (-1, "1/3", "5/9"),
        (0, "1/2", "3/4"),
        (1, "2/3", "8/9"),
        (2, "5/6", "35/36"),
    ],
)
def test_m1_m3_known_chances_match_the_real_rolls(modifier, plain, lucky):
    def hits(first, second):
        scene = melee(unit_of("infantry", attack=modifier), lucky=0).roll(first)
        return (scene.pick("spend").roll(second) if scene.due == "luck" else scene).due == "defense"

    faces = range(1, 7)
    assert Fraction(sum(hits(one, two) for one in faces for two in faces), 36) == Fraction(lucky)
    assert to_pass((modifier, "")).chance == Fraction(plain)


def test_m2_nobody_is_asked_until_a_player_switches_judging_on():
    assert Scene(*DUEL, at="combat").aim(a1="b1").due == "hit"
    scene = Scene(*DUEL, at="combat").pick("judge")
    assert scene.due == "DeclareAttacks"
    assert scene.aim(a1="b1").due == "judgment"
    assert scene.pick("judge").due == "hit"
    assert scene.roll(HIT).due == "defense"


def test_m2_a_judgment_changes_the_roll_and_is_logged_and_flagged():
    scene = Scene(*DUEL).pick("judge").done().aim(a1="b1")
    flagged = [
        each.answer.key for each in scene.prompt.offers() if scene.prompt.is_judgment(each.answer)
    ]
    assert flagged == ["+1", "-1", "+2", "-2"]
    scene.pick("+1").roll(3)
    assert scene.reports[-1].detail == "needs 3+ (+1 player's judgment): a hit"
    assert (scene.due, scene.prompt.side) == ("judgment", 0)  # the enemy's test, too
    assert scene.pick("-2").prompt.needs == 6


def test_m2_a_judgment_stays_within_the_limit():
    scene = Scene([("warband", 4, 5)], DUEL[1], at="combat").pick("judge").aim(a1="b1")
    labels = [offer.label for offer in scene.prompt.offers()]
    assert labels[1:-1] == ["+1, needs 2+", "-1, needs 4+", "-2, needs 5+"]
    assert scene.pick("+1").prompt.needs == 2


def test_m2_the_option_covers_tests_that_come_before_any_decision():
    match = Match(GAME, scenario(*DUEL, activation=True, judge="second side"), SeededDice(1))
    assert (match.prompt.topic, match.prompt.side) == ("judgment", 1)


@pytest.mark.parametrize("judge", ["nobody", "first side"])
def test_m2_the_computer_never_judges(judge):
    for seed in range(5):
        match = Match(GAME, scenario(*DUEL, judge=judge), SeededDice(seed))
        play_out(match, [RandomPlayer()] * 2, seed)
        assert Pick("judge") not in match.answers
        assert not any("judgment" in line.event.report().detail for line in match.battle.journal)


@pytest.mark.parametrize("lot", [1, 2])
def test_m3_the_lucky_side_is_drawn_by_lot_and_wears_a_badge(lot):
    match = Match(GAME, scenario(*DUEL), None)
    assert match.prompt.lot
    match.answer(Die(lot))
    badges = [GAME.standing(match.battle, side).badge for side in (0, 1)]
    assert badges == (["Lucky", ""] if lot == 1 else ["", "Lucky"])


def test_m3_luck_can_be_switched_off():
    match = Match(GAME, scenario(*DUEL, luck=False), None)
    assert (match.prompt.purpose, match.battle.notes.lucky) == ("initiative", None)


def test_m3_spending_luck_passes_it_on_and_the_second_roll_stands():
    scene = melee(lucky=0).roll(MISS)
    assert scene.prompt.timed
    assert scene.reports[-1].rolls[0].passed is False  # seen before the choice
    scene.pick("spend").roll(MISS)
    assert (scene.battle.notes.lucky, scene.due) == (1, "Movement")


def test_m3_luck_that_is_not_spent_is_kept():
    scene = melee(lucky=0).roll(MISS)
    assert scene.answer(scene.prompt.proposal()).battle.notes.lucky == 0


def test_m3_luck_is_only_for_a_sides_own_failures():
    assert melee(lucky=1).roll(MISS).due == "Movement"
    assert melee(lucky=0).roll(HIT, FAIL).due == "retreat"
    assert melee(lucky=1).roll(HIT, PASS, FAIL).due == "luck"


def test_m3_luck_is_not_offered_on_a_retreat_with_nowhere_to_go():
    scene = melee(north=[("infantry", 4, 3)], lucky=1).roll(HIT, PASS, FAIL)
    assert scene.reports_titled("could not retreat")
    assert (scene.due, scene.battle.notes.lucky) == ("Movement", 1)


def test_m3_luck_is_not_offered_to_a_bogged_unit_with_nowhere_to_go():
    south, marsh = [("infantry", 0, 8), ("armor", 0, 9)], ground("marsh", (0, 9), (0, 7))
    scene = Scene(south, [("infantry", 1, 9)], marsh, lucky=0, bogging=True)
    scene.answer(Move((Order("a1", ((2.5, 8.5),)), Order("a2", ((0.5, 8.5),)))))
    assert scene.roll(1).done().due == "leave-rough"  # a1 fell short, and stayed in the way
    assert scene.roll(FAIL).due == "Movement"


def test_m3_luck_can_change_hands_within_one_attack():
    scene = melee(lucky=0).roll(MISS).pick("spend").roll(HIT, FAIL).pick("spend").roll(PASS)
    assert (scene["b1"].wounds, scene.battle.notes.lucky) == (2, 0)


def test_m3_initiative_and_movement_rolls_are_not_tests():
    scene = Scene([("infantry", 4, 8)], DUEL[1], at="initiative", lucky=0)
    assert scene.roll(2, 1).send("a1", 4, 6).roll(1).due == "ShortRoll"
    assert Scene(*DUEL, at="initiative", lucky=0).roll(1, 6).due == "Movement"
