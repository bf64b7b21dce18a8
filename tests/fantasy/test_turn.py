import pytest

from skirmish.engine.answers import Done, Pick
from skirmish.engine.objectives import Escape, Hold, Kill, Protect, Survive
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
    box,
    figure,
)  # fmt: skip

APART = [(WALKER, 10, 30)], [(WALKER, 10, 5)]
HILL = box(8, 28, 12, 32)


def test_f7_the_phases_come_in_order():
    scene = Scene(
        [(ARCHER, 5, 20), (SPEARMAN, 10, 20), (DWARF, 20, 20)],
        [(TROLL, 10, 15), (figure(wounds=8, hit_bonus=5, damage=2), 20, 19)],
        at="initiative",
    )
    scene.roll(1, 6).move("b1", "a2").hold()
    scene.aim(a1="b1").roll(6, 1)
    scene.aim(a2="b1").roll(1)
    scene.aim(b1="a2", b2="a3").aim().roll(6, 1, 6, 1)
    scene.roll(6).roll(1, 6).roll(1)
    assert list(dict.fromkeys(line.phase for line in scene.battle.journal)) == [
        "initiative", "movement", "shooting", "long-reach", "melee", "morale", "army-morale",
        "regeneration",
    ]  # fmt: skip


def test_f8_the_higher_roll_moves_first():
    assert Scene(*APART, at="initiative").roll(2, 5).prompt.side == 1


def test_f8_a_first_tie_is_rolled_again_and_a_later_one_changes_sides():
    scene = Scene(*APART, at="initiative").roll(3, 3)
    assert scene.waits_for("initiative")
    assert scene.roll(4, 3).prompt.side == 0
    assert scene.hold().roll(2, 2).prompt.side == 1
    assert scene.hold().roll(2, 2).prompt.side == 0


def test_t8_a_turn_limit_with_no_winner_is_a_draw():
    outcome = Scene(*APART, turn_limit=2).hold().quiet_turn().match.outcome
    assert (outcome.winner, outcome.reason, outcome.turns) == (None, "turn-limit", 2)


def test_t8_hold_an_area_at_the_end_of_its_turn():
    scene = Scene(*APART, objectives=([Hold(name="the hill", points=HILL, turn=2)], []))
    assert scene.hold().match.outcome is None
    outcome = scene.quiet_turn().match.outcome
    assert (outcome.winner, outcome.reason) == (0, "objective")
    assert "hold the hill" in outcome.text


def test_t8_an_area_whose_turn_has_passed_is_no_longer_said_to_be_held():
    hold = Hold(name="the hill", points=HILL, turn=1)
    battle = Scene(*APART, objectives=([hold], [])).battle
    assert battle.progress(0, hold).text == "held"
    battle.turn = 2
    assert battle.progress(0, hold) == ("too late", None)


@pytest.mark.parametrize(("marks", "won"), [((), False), (("routing",), True)])
def test_t8_an_enemy_contests_an_area_unless_it_routs(marks, won):
    scene = Scene(
        [(WALKER, 9, 29)], [(WALKER, 11, 31)], at="objectives",
        changes={"b1": {"marks": frozenset(marks)}},
        objectives=([Hold(points=HILL, turn=1)], []),
    )  # fmt: skip
    assert bool(scene.match.outcome) == won


def test_t8_figures_that_leave_by_their_edge_are_no_loss():
    escape = Escape(edge="west", count=2)
    scene = Scene([(WALKER, 3, 20), (WALKER, 9, 20)], [NORTH_RESERVE], objectives=([escape], []))
    scene.move("a1", (-5, 20)).match.answer(Done())
    scene.move("a2", (-5, 20))
    assert "a1" not in scene
    assert scene.battle.losses(0) == []
    scene.roll(6, 1).move("a2", (-5, 20)).hold()
    # The side has nobody left, but objectives come before army morale.
    assert (scene.match.outcome.winner, scene.match.outcome.reason) == (0, "objective")


@pytest.mark.parametrize(
    "objectives",
    [
        ([Kill(figure="Plain")], []),
        ([], [Protect(figure="Plain", turn=5)]),
    ],
)
def test_t8_a_named_figures_death_decides(objectives):
    scene = Scene(
        [(DWARF, 9, 9)], [(PLAIN, 9, 8), NORTH_RESERVE], at="melee", objectives=objectives
    )
    assert scene.aim(a1="b1").aim().roll(6).match.outcome.winner == 0


@pytest.mark.parametrize("goal", [Survive(turn=2), Protect(figure="Walker", turn=2)])
def test_t8_lasting_wins(goal):
    scene = Scene(*APART, objectives=([], [goal])).hold()
    assert scene.match.outcome is None
    assert scene.quiet_turn().match.outcome.winner == 1


def test_t8_two_wins_at_once_are_a_draw():
    both = [Survive(turn=1)]
    outcome = Scene(*APART, objectives=(both, both)).hold().match.outcome
    assert (outcome.winner, outcome.reason) == (None, "objective")


def at_stalemate():
    scene = Scene(*APART).hold()
    for _ in range(9):
        scene.quiet_turn()
    return scene


def test_t9_ten_turns_with_no_attack_are_a_stalemate():
    scene = at_stalemate()
    scene.match.answer(Pick("draw"))
    scene.match.answer(Pick("draw"))
    outcome = scene.match.outcome
    assert (outcome.winner, outcome.reason, outcome.turns) == (None, "stalemate", 10)
    with pytest.raises(Refusal, match="over"):
        scene.match.answer(Done())


def test_t9_people_may_play_on():
    scene = at_stalemate()
    scene.match.answer(Pick("play-on"))
    assert scene.quiet_turn().waits_for("initiative")


def test_t9_turn_sixty_is_the_last():
    scene = Scene([(ARCHER, 9, 9), SOUTH_RESERVE], [(PLAIN, 9, 3)]).hold().aim(a1="b1").roll(1)
    for _ in range(59):
        scene.quiet_turn().aim(a1="b1").roll(1)
    assert (scene.prompt.title, scene.battle.turn) == ("Stalemate", 60)
