from dataclasses import replace
from fractions import Fraction
from itertools import groupby, product

import pytest

from skirmish.engine.answers import Done, Move, Order
from skirmish.engine.match import Match
from skirmish.engine.objectives import Escape, Hold, Kill
from skirmish.engine.scenario import Side
from skirmish.errors import Refusal
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.battlefield import square_of
from skirmish.rules.microbattle.profile import unit_of
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.commands import Remove
from tests.microbattle.scene import (
    DAMAGED,
    FAIL,
    HIT,
    MISS,
    NORTH_RESERVE,
    PASS,
    SOUTH_RESERVE,
    Scene,
    ground,
    scenario,
)

APART = ([("infantry", 4, 8)], [("infantry", 4, 1)])
CENTER = ((4, 4), (5, 4), (5, 5), (4, 5))


def riflemen_against_damaged(units, **more):
    """Three riflemen, each facing one of the first three of north's damaged units."""
    north = [("infantry", column, 4) for column in range(units)]
    south = [("riflemen", column, 6) for column in range(3)]
    changes = {f"b{number + 1}": DAMAGED for number in range(units)}
    return Scene(south, north, at="combat", changes=changes, rally=False, **more)


def rout(scene, number):
    return scene.aim(**{f"a{number}": f"b{number}"}).roll(HIT, FAIL)


def test_m9_the_higher_roll_goes_first_and_ties_are_rolled_again():
    scene = Scene(*APART, at="initiative").roll(3, 3)
    assert scene.due == "initiative"
    assert scene.roll(2, 5).prompt.side == 1
    assert scene.done().prompt.side == 0
    assert (scene.done().due, scene.battle.turn) == ("initiative", 2)


@pytest.mark.parametrize(
    "options", [{"first_general": "very good"}, {"second_general": "very bad"}]
)
def test_m9_a_better_general_goes_first_21_times_in_31(options):
    scenes = [
        Scene(*APART, at="initiative", **options).roll(*dice)
        for dice in product(range(1, 7), repeat=2)
    ]
    firsts = [scene.prompt.side for scene in scenes if scene.due == "Movement"]
    assert Fraction(firsts.count(0), len(firsts)) == Fraction(21, 31)


def test_m10_a_half_is_activation_movement_combat_rally_and_morale():
    south, north = [("infantry", 4, 6), ("infantry", 0, 9)], [("infantry", 4, 4), *NORTH_RESERVE]
    scene = Scene(south, north, at="initiative", changes={"a2": DAMAGED}, activation=True)
    scene.roll(6, 1, PASS, PASS).send("a1", 4, 5).roll(1).done().aim(a1="b1").roll(MISS, PASS)
    phases = [phase for phase, _ in groupby(line.phase for line in scene.battle.journal)]
    assert phases == ["initiative", "activation", "movement", "combat", "rally"]
    assert (scene.due, scene.prompt.side) == ("activation", 1)


@pytest.mark.parametrize(
    ("quality", "changes", "kind", "needs"),
    [
        ("average", {}, "hill", 3),
        ("veteran", {}, "hill", 2),
        ("elite", DAMAGED, "hill", 4),
        ("poor", {}, "hill", 4),
        ("poor", DAMAGED, "hill", 6),
        ("average", DAMAGED, "works", 4),
        ("elite", {}, "works", 2),
    ],
)
def test_m11_what_helps_a_unit_to_activate(quality, changes, kind, needs):
    south = [(unit_of("infantry", quality=quality), 4, 8)]
    scene = Scene(
        south,
        APART[1],
        ground(kind, (4, 8)),
        at="activation",
        changes={"a1": changes},
        activation=True,
    )
    assert (scene.due, scene.prompt.needs) == ("activation", needs)


def test_m11_a_unit_that_fails_cannot_move_turn_attack_or_rally():
    south = [("archers", 4, 3), ("infantry", 0, 9)]
    scene = Scene(south, APART[1], at="activation", changes={"a1": DAMAGED}, activation=True)
    assert scene.roll(FAIL, PASS).prompt.movable() == ["a2"]
    for square in ((4, 4), (4, 3)):
        with pytest.raises(Refusal, match="failed to activate"):
            scene.send("a1", *square, facing=0)
    assert (scene.done().due, scene.prompt.side) == ("activation", 1)
    assert not scene.roll(FAIL).roll(6, 1)["a1"].marks


def test_m11_is_off_unless_chosen():
    assert Scene(*APART, at="activation").due == "Movement"


@pytest.mark.parametrize(
    ("activation", "trait"), [(True, "Elite"), (False, "Elite (no effect: activation is off)")]
)
def test_m11_the_card_says_whether_quality_counts(activation, trait):
    scene = Scene([(unit_of("infantry", quality="elite"), 4, 8)], APART[1], activation=activation)
    assert trait in GAME.card(scene.battle, scene["a1"]).traits


@pytest.mark.parametrize(("face", "wounds"), [(3, 1), (4, 2)])
def test_m19_a_resting_unit_tests_to_remove_its_damage(face, wounds):
    scene = Scene(*APART, changes={"a1": DAMAGED}).done()
    assert scene.due == "rally"
    assert scene.roll(face)["a1"].wounds == wounds


def test_m19_one_unit_a_turn():
    scene = Scene(SOUTH_RESERVE, APART[1], changes={"a1": DAMAGED, "a2": DAMAGED}).done()
    scene.pick("a2").roll(PASS)
    assert (scene["a1"].wounds, scene["a2"].wounds, scene.due) == (1, 2, "Movement")


def test_m19_not_after_moving_or_attacking_or_beside_an_enemy_or_when_switched_off():
    hurt = {"changes": {"a1": DAMAGED}}
    assert Scene(*APART, **hurt).send("a1", 4, 7).roll(1).done().due == "Movement"
    assert Scene(*APART, rally=False, **hurt).done().due == "Movement"
    assert Scene([("infantry", 4, 2)], APART[1], **hurt).done().aim().due == "Movement"
    archers = [("archers", 4, 3)]
    assert Scene(archers, APART[1], **hurt).done().aim(a1="b1").roll(MISS).due == "Movement"
    assert Scene(archers, APART[1], **hurt).done().aim().due == "rally"


@pytest.mark.parametrize(("units", "losses"), [(4, 2), (5, 3), (6, 3)])
def test_m20_an_army_tests_the_moment_it_has_lost_half(units, losses):
    scene = riflemen_against_damaged(units)
    assert GAME.standing(scene.battle, 1).note == f"tests morale at {losses} lost"
    for number in range(1, losses + 1):
        assert scene.due == "DeclareAttacks"
        rout(scene, number)
    assert (scene.due, scene.prompt.side, scene.battle.phase) == ("morale", 1, "morale")
    outcome = scene.roll(3).match.outcome
    assert (outcome.winner, outcome.reason) == (0, "army-morale")


def test_m20_luck_for_morale_waits_for_the_player_and_is_proposed():
    scene = rout(riflemen_against_damaged(2, lucky=1), 1).pick("stand").roll(FAIL)
    assert not scene.prompt.timed
    assert scene.answer(scene.prompt.proposal()).roll(PASS).match.outcome is None


@pytest.mark.parametrize(
    ("options", "due"), [({}, "morale"), ({"repeat_morale": False}, "Movement")]
)
def test_m20_it_tests_after_each_later_half_with_a_loss_or_only_once(options, due):
    scene = riflemen_against_damaged(6, **options)
    for number in (1, 2, 3):
        rout(scene, number)
    assert scene.roll(PASS).due == "Movement"
    scene.to_next_turn().roll(6, 1).to_next_turn().roll(6, 1).done()
    assert scene.aim(a3="b4").roll(HIT, FAIL).due == due


def test_m20_a_second_loss_in_the_same_half_brings_no_second_test():
    scene = rout(rout(riflemen_against_damaged(4), 1), 2).roll(PASS)
    assert rout(scene, 3).due == "Movement"


def test_m20_a_side_with_no_units_loses():
    outcome = rout(rout(riflemen_against_damaged(2), 1).roll(PASS), 2).match.outcome
    assert (outcome.winner, outcome.reason) == (0, "wiped-out")


def test_m20_a_referees_removals_count_at_the_morale_step():
    scene = Scene(APART[0], NORTH_RESERVE)
    scene.match.apply(Remove(("b1",)))
    assert scene.done().due == "morale"


def test_t7_armies_deploy_in_their_two_home_rows_with_guns_behind():
    army = Army(
        "Corps", "microbattle", (Entry(unit_of("early-artillery")), Entry(unit_of("infantry"), 3))
    )
    match = Match(
        GAME, replace(scenario(*APART), sides=(Side(army, "south"), Side(army, "north"))), None
    )
    assert {square_of(unit)[1] for unit in match.battle.armies[0].values()} <= {8, 9}
    with pytest.raises(Refusal, match="deployment zone"):
        match.answer(Move((Order("a1", ((0.5, 7.5),)),)))
    match.answer(Move((Order("a1", ((0.2, 9.9),)),)))
    match.answer(Done())
    assert (match.battle.figures["a1"].at, match.prompt.side) == ((0.5, 9.5), 1)


def test_t7_an_army_too_large_for_its_rows_is_refused():
    horde = Side(Army("Horde", "microbattle", (Entry(unit_of("rabble"), 17),)), "south")
    setting = scenario(*APART)
    with pytest.raises(Refusal, match="do not fit"):
        Match(GAME, replace(setting, sides=(horde, setting.sides[1])), None)


def test_t8_ground_is_held_at_the_end_of_the_turn():
    hold = Hold(name="the farm", points=CENTER, turn=1)
    scene = Scene([("infantry", 4, 5)], NORTH_RESERVE, objectives=([hold], []))
    assert scene.send("a1", 4, 4).roll(1).done().match.outcome is None
    assert (scene.done().match.outcome.winner, scene.match.outcome.reason) == (0, "objective")


def test_t8_the_last_unit_to_escape_wins_and_is_no_loss():
    escape = Escape(edge="north")
    scene = Scene([("cavalry", 6, 1)], NORTH_RESERVE, objectives=([escape], []))
    scene.send("a1", 6, 0).roll(1).done()
    assert (scene.match.outcome.winner, scene.battle.losses(0)) == (0, [])


def test_t8_a_kill_is_checked_before_morale_but_ground_is_not_won_early():
    hold = Hold(points=((0, 6), (1, 6), (1, 7), (0, 7)), turn=1)
    assert rout(riflemen_against_damaged(2, objectives=([hold], [])), 1).due == "morale"
    north = [(unit_of("knights", "King"), 4, 4), ("infantry", 0, 0)]
    goals = ([Kill(figure="King")], [])
    scene = Scene(
        [("infantry", 4, 5)], north, at="combat", changes={"b1": DAMAGED}, objectives=goals
    )
    assert rout(scene, 1).match.outcome.reason == "objective"


def test_t8_a_turn_limit_with_no_winner_is_a_draw():
    outcome = Scene(*APART, turn_limit=1).done().done().match.outcome
    assert (outcome.winner, outcome.reason) == (None, "turn-limit")


def test_t9_ten_quiet_turns_are_a_stalemate_unless_people_play_on():
    scene = Scene(*APART).done().done()
    for _ in range(9):
        scene.roll(6, 1).done().done()
    assert (scene.due, scene.battle.turn) == ("stalemate", 10)
    assert scene.pick("draw").pick("draw").match.outcome.reason == "stalemate"
