from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Roll
from skirmish.errors import Refusal
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.profile import unit_of
from skirmish.text import percent
from tests.microbattle.scene import (
    DAMAGED,
    FAIL,
    HIT,
    MISS,
    NORTH_RESERVE,
    PASS,
    Scene,
    facing,
    ground,
    melee,
)
from tests.scenes import rewind

DRIVEN_BACK = (HIT, PASS, FAIL)


def every_ending(scene):
    """How often b1 ends hit, harmed and moved, over every sequence of the attack's three dice."""
    start, before, endings = len(scene.match.answers), scene["b1"], Counter()
    for dice in product(range(1, 7), repeat=3):
        rewind(scene.match, start)
        for face in dice:
            if isinstance(scene.prompt, Roll) and scene.due in ("hit", "defense", "retreat"):
                scene.roll(face)
        after = scene.battle.figures.get("b1")
        harmed, moved = (
            not after or after.wounds < before.wounds,
            bool(after) and after.at != before.at,
        )
        endings[scene.reports[0].rolls[0].passed, harmed, moved] += Fraction(1, 216)
    return endings


@pytest.mark.parametrize(
    ("kind", "steps", "rough", "attacks"),
    [
        ("early-artillery", 1, False, False),
        ("heavy-weapons", 1, False, False),
        ("infantry", 1, False, True),
        ("riflemen", 2, False, False),
        ("skirmishers", 2, False, True),
        ("cavalry", 3, False, True),
        ("armor", 3, False, True),
        ("infantry", 1, True, False),
        ("cavalry", 1, True, False),
        ("skirmishers", 2, True, True),
        (unit_of("warband", attacks_after_running=True), 2, False, True),
        (unit_of("warband", attacks_after_running=True), 2, True, False),
        (unit_of("warband", attacks_entering_rough=True), 1, True, True),
    ],
)
def test_m14_which_moves_leave_time_to_attack(kind, steps, rough, attacks):
    scene = Scene([(kind, 4, 5 + steps)], [("infantry", 4, 4)], *[ground("marsh", (4, 5))] * rough)
    assert scene.send("a1", 4, 5).roll(6).done().targets("a1") == ["b1"] * attacks


def test_m14_a_unit_that_began_in_rough_ground_attacks_once():
    scene = melee("infantry", "infantry", ground("wood", (4, 5))).roll(MISS)
    assert (scene.due, scene.prompt.side) == ("Movement", 1)


def test_m14_a_refusal_says_why():
    south = [("archers", 4, 6), ("infantry", 4, 5), ("archers", 0, 3)]
    scene = Scene(south, [("rabble", 4, 4), *NORTH_RESERVE], at="combat")
    for aim, reason in [
        ({"a1": "b1"}, "blocked by Infantry"),
        ({"a3": "b2"}, "3 squares away, and the range is 2"),
        ({"a2": "a1"}, "is a friend"),
    ]:
        with pytest.raises(Refusal, match=reason):
            scene.aim(**aim)


def test_m14_an_attacker_whose_target_has_gone_is_asked_again():
    south, north = [("archers", 4, 6), ("archers", 5, 5)], [("rabble", 4, 4), ("rabble", 6, 4)]
    scene = Scene(south, north, at="combat").aim(a1="b1", a2="b1").roll(*DRIVEN_BACK)
    assert scene.prompt.proposal().aims == (Aim("a2", "b2"),)


def test_m14_a_unit_that_was_passed_over_may_still_attack_but_is_not_proposed():
    scene = Scene([("archers", 4, 6), ("archers", 5, 5)], [("rabble", 4, 4)], at="combat")
    scene.aim(a1="b1").roll(MISS)
    assert (scene.targets("a2"), scene.prompt.button().label) == (["b1"], "End combat")
    assert scene.answer(scene.prompt.proposal()).due == "Movement"


@pytest.mark.parametrize(
    ("kind", "steps", "needs"),
    [("infantry", 1, 4), ("archers", 1, 4), ("archers", 2, 5), ("armor", 2, 3), ("armor", 3, 4)],
)
def test_m15_the_last_square_of_a_range_is_long(kind, steps, needs):
    scene = Scene([(kind, 4, 4 + steps)], [("infantry", 4, 4)], at="combat")
    assert scene.aim(a1="b1").prompt.needs == needs


def test_m16_both_tests_use_defense_cover_and_flank():
    scene = melee(
        "infantry", "heavy-infantry", ground("works", (4, 4)), changes={"b1": facing("east")}
    )
    scene.roll(HIT, 3, 3)
    reasons = "needs 3+ (+1 defense, +1 cover, −1 flank or rear)"
    assert [each.detail for each in scene.reports[1:]] == [
        f"{reasons}: unharmed",
        f"{reasons}: held firm",
    ]
    assert scene.reports[1].rolls[0].chance == pytest.approx(2 / 3)


def test_m16_the_second_damage_routs_it_with_no_retreat_test():
    scene = melee(changes={"b1": DAMAGED}).roll(HIT, FAIL)
    assert ("b1" in scene, scene.due) == (False, "advance")


@pytest.mark.parametrize(
    ("attack", "defense", "known"),
    [
        (0, 0, "1/2 1/8 1/8 1/8 1/8"),
        (1, -1, "1/3 2/27 4/27 4/27 8/27"),
        (-1, 2, "2/3 25/108 5/108 5/108 1/108"),
    ],
)
def test_m16_known_outcomes_of_one_attack(attack, defense, known):
    attacker, target = unit_of("infantry", attack=attack), unit_of("infantry", defense=defense)
    endings = every_ending(melee(attacker, target))
    miss, _, retreat, damage, both = chances = [Fraction(each) for each in known.split()]
    order = [(False, False, False), *((True, *each) for each in product((False, True), repeat=2))]
    assert [endings[each] for each in order] == chances
    odds = {"hit": 1 - miss, "damage": damage + both, "retreat": retreat + both}
    assert GAME.odds(attacker, target) == odds


@pytest.mark.parametrize(
    ("attacker", "changes", "behind"),
    [
        (("archers", 4, 6), {}, []),
        (("armor", 6, 4), DAMAGED, []),
        (("knights", 4, 5), {}, [("rabble", 4, 3)]),
    ],
)
def test_the_chances_shown_are_those_of_the_real_attack(attacker, changes, behind):
    north = [("infantry", 4, 4), *behind, *NORTH_RESERVE]
    scene = Scene([attacker], north, ground("town", (4, 4)), at="combat", changes={"b1": changes})
    shown = [row.value for row in scene.prompt.tip(Aim("a1", "b1")).rows if row.value]
    endings = every_ending(scene.aim(a1="b1"))
    real = [sum(share for ending, share in endings.items() if ending[part]) for part in range(3)]
    assert shown == [percent(each) for each in real]


@pytest.mark.parametrize(
    ("attacker", "back"), [((4, 5), (4, 3)), ((5, 6), (4, 3)), ((2, 5), (5, 4)), ((4, 2), (4, 5))]
)
def test_m17_back_is_away_along_the_longer_axis(attacker, back):
    scene = Scene([("riflemen", *attacker)], [("infantry", 4, 4)], at="combat")
    assert scene.aim(a1="b1").roll(*DRIVEN_BACK).square("b1") == back
    assert scene.facing_of("b1") == "south"


def test_m17_on_a_tie_the_owner_picks_a_free_square():
    def shot(*others):
        scene = Scene([("archers", 5, 5)], [("infantry", 4, 4), *others], at="combat")
        return scene.aim(a1="b1").roll(*DRIVEN_BACK)

    scene = shot()
    assert (scene.prompt.side, scene.pick("west").square("b1")) == (1, (3, 4))
    assert shot(("rabble", 3, 4)).square("b1") == (4, 3)


def test_m17_with_no_room_it_stays_unharmed_and_nobody_advances():
    blocked = melee(north=[("rabble", 4, 3)]).roll(*DRIVEN_BACK)
    assert (blocked.square("b1"), blocked["b1"].wounds, blocked.due) == ((4, 4), 2, "Movement")
    cornered = Scene([("infantry", 4, 1)], [("infantry", 4, 0)], at="combat")
    assert cornered.aim(a1="b1").roll(*DRIVEN_BACK).square("b1") == (4, 0)


def test_m18_an_adjacent_attacker_may_advance():
    assert melee().roll(*DRIVEN_BACK).pick("stay").square("a1") == (4, 5)
    scene = melee().roll(*DRIVEN_BACK).pick("advance")
    assert (scene.square("a1"), scene.due) == ((4, 4), "Movement")
    afar = Scene([("archers", 4, 6)], [("infantry", 4, 4)], at="combat")
    assert afar.aim(a1="b1").roll(*DRIVEN_BACK).due == "Movement"


@pytest.mark.parametrize("kind", ["cavalry", "armor"])
def test_m18_cavalry_and_armor_attack_once_more_and_no_third_time(kind):
    scene = melee(kind).roll(*DRIVEN_BACK).pick("advance").aim(a1="b1").roll(*DRIVEN_BACK)
    assert not scene.prompt.attacks_again
    assert (scene.pick("advance").square("a1"), scene.due) == ((4, 3), "Movement")


def test_m18_no_second_attack_from_a_rough_square():
    scene = melee("cavalry", "infantry", ground("marsh", (4, 4))).roll(*DRIVEN_BACK)
    assert scene.pick("advance").due == "Movement"


def test_m13_m18_a_heavy_unit_tests_to_advance_out_of_rough_ground():
    scene = melee("armor", "infantry", ground("marsh", (4, 5)), bogging=True)
    assert scene.roll(*DRIVEN_BACK).pick("advance").roll(FAIL).square("a1") == (4, 5)


def test_m18_a_player_that_is_passive_does_not_advance():
    scene = melee().roll(*DRIVEN_BACK)
    assert scene.answer(scene.prompt.passive_answer()).square("a1") == (4, 5)
