import math

import pytest

from skirmish.engine.answers import Move, Order
from skirmish.engine.display import Drag
from skirmish.errors import Refusal
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.profile import unit_of
from tests.by_hand import place
from tests.microbattle.scene import DAMAGED, FAIL, NORTH_RESERVE, PASS, Scene, ground

MARSH = ground("marsh", (4, 8))


def alone(kind="infantry", *areas, **more):
    return Scene([(kind, 4, 8)], NORTH_RESERVE, *areas, **more)


@pytest.mark.parametrize(
    ("kind", "most", "rolled"),
    [("infantry", 2, [1, 1, 1, 2, 2, 2]), ("cavalry", 3, [1, 1, 2, 2, 3, 3])],
)
def test_m12_a_unit_moves_up_to_its_roll(kind, most, rolled):
    for face, squares in enumerate(rolled, start=1):
        scene = alone(kind).send("a1", 4, 8 - most).roll(face)
        if squares < most:
            scene.answer(scene.prompt.proposal())
        assert (scene.square("a1"), scene["a1"].spent) == ((4, 8 - squares), squares)


@pytest.mark.parametrize(
    ("kind", "needs"), [("infantry", [1, 4]), ("cavalry", [1, 3, 5])], ids=["D2", "D3"]
)
def test_m12_a_real_die_is_told_what_it_needs_and_spared_if_any_face_will_do(kind, needs):
    rolls = [alone(kind).send("a1", 4, 7 - step).prompt for step in range(len(needs))]
    assert [(roll.needs, roll.lot) for roll in rolls] == [(each, each == 1) for each in needs]


def test_m12_after_a_short_roll_it_may_go_anywhere_that_the_roll_allows():
    scene = Scene([("infantry", 4, 8), ("infantry", 0, 9)], NORTH_RESERVE).send("a1", 4, 6).roll(3)
    with pytest.raises(Refusal, match="at most 1 square"):
        scene.send("a1", 4, 6)
    with pytest.raises(Refusal, match="Finish the move of Infantry 1"):
        scene.send("a2", 0, 8)
    assert scene.send("a1", 5, 8).square("a1") == (5, 8)


def test_m12_staying_put_is_not_moving_but_there_is_no_second_roll():
    scene = alone(changes={"a1": DAMAGED}).send("a1", 4, 6).roll(1).done()
    with pytest.raises(Refusal, match="can only turn"):
        scene.send("a1", 4, 7)
    assert scene.done().due == "rally"


def test_m12_entering_rough_ground_ends_the_move_and_leaving_it_does_not():
    with pytest.raises(Refusal, match="rough ground"):
        alone("cavalry", ground("marsh", (4, 7))).send("a1", 4, 5)
    assert alone("cavalry", MARSH).send("a1", 4, 5).roll(6).square("a1") == (4, 5)


def test_m12_in_a_group_each_rolls_in_its_turn():
    scene = Scene([("infantry", 4, 8), ("infantry", 4, 7)], NORTH_RESERVE)
    scene.answer(scene.prompt.preview(Drag(("a1", "a2"), (4.5, 6.5))).answer)
    assert scene.prompt.figure == "a2"
    scene.roll(1).done().roll(6)  # the one in front stays, and blocks the other
    assert (scene.due, scene.prompt.squares) == ("ShortRoll", 2)
    assert scene.answer(scene.prompt.proposal()).square("a2") == (4, 7)


def test_m12_one_click_settles_every_short_roll_of_a_group():
    scene = Scene([("infantry", column, 8) for column in range(3)], NORTH_RESERVE)
    scene.answer(scene.prompt.preview(Drag(("a1", "a2", "a3"), (0.5, 6.5))).answer)
    assert scene.roll(1).pick("all").roll(6, 1).due == "Movement"
    assert [scene.square(name) for name in ("a1", "a2", "a3")] == [(0, 7), (1, 6), (2, 7)]


@pytest.mark.parametrize("kind", ["armor", "heavy-armor", unit_of("knights", heavy=True)])
def test_m13_a_heavy_unit_tests_to_leave_rough_ground(kind):
    assert alone(kind, MARSH, bogging=True).send("a1", 4, 7).roll(PASS, 1).square("a1") == (4, 7)
    scene = alone(kind, MARSH, bogging=True).send("a1", 4, 7).roll(FAIL)
    assert (scene.square("a1"), scene.prompt.unmoved()) == ((4, 8), [])


def test_m13_not_for_others_or_on_firm_ground_or_unless_chosen():
    for scene in (
        alone("knights", MARSH, bogging=True),
        alone("armor", bogging=True),
        alone("armor", MARSH),
    ):
        assert scene.send("a1", 4, 7).due == "move"


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ((Order("b1", ((0.5, 1.5),)),), "other side"),
        ((Order("a9"),), "no figure"),
        ((Order("a1", ((4.5, 10.5),)),), "cannot stand there"),
        ((Order("a1", ((math.nan, 1),)),), "must be numbers"),
        ((Order("a1", facing=math.inf),), "must be numbers"),
        ((Order("a1"), Order("a1")), "only one order"),
        ((), "Move a unit"),
    ],
)
def test_a_bad_order_is_refused_with_its_reason(orders, reason):
    scene = alone()
    before = scene.battle.state()
    with pytest.raises(Refusal, match=reason):
        scene.answer(Move(orders))
    assert scene.battle.state() == before


def test_the_squares_in_reach_light_up():
    (outline,) = Scene([("infantry", 0, 9)], NORTH_RESERVE).prompt.reach("a1")
    assert {(0, 7), (1, 8), (2, 9), (3, 10), (0, 10)} <= set(outline)


def test_a_drag_snaps_to_a_square_in_reach_and_shows_the_chance_of_getting_there():
    preview = alone().prompt.preview(Drag(("a1",), (4.4, 1.2)))
    assert preview.paths["a1"] == ((4.5, 8.5), (4.5, 7.5), (4.5, 6.5))
    assert preview.label == "2 squares · 50% to get there · no attack"


def test_a_drop_on_an_enemy_closes_with_it_and_shows_the_odds():
    scene = Scene([("cavalry", 4, 8)], [("infantry", 4, 5)])
    preview = scene.prompt.preview(Drag(("a1",), (4.9, 5.1)))
    assert (preview.shots, preview.tip.title) == ({"b1": ""}, "Attack Infantry")
    assert scene.answer(preview.answer).roll(3).square("a1") == (4, 6)


def test_a_nudge_turns_a_block_and_so_does_any_drag_once_it_has_moved():
    scene = alone()
    assert (
        scene.answer(scene.prompt.preview(Drag(("a1",), (4.9, 8.5))).answer).facing_of("a1")
        == "east"
    )
    scene.send("a1", 4, 7).roll(1)
    preview = scene.prompt.preview(Drag(("a1",), (4.2, 9.5)))
    assert (preview.label, scene.answer(preview.answer).facing_of("a1")) == ("Face south", "south")


def test_one_click_turns_everybody_to_the_enemy():
    scene = Scene([("infantry", 4, 4), ("infantry", 6, 4)], [("infantry", 5, 4)])
    scene.answer(scene.prompt.offers()[0].answer)
    assert (scene.facing_of("a1"), scene.facing_of("a2")) == ("east", "west")
    assert [offer.label for offer in scene.prompt.offers()] == ["Add my own modifiers"]


def test_a_referees_change_keeps_who_has_moved():
    scene = Scene([("infantry", 4, 8), ("infantry", 0, 9)], NORTH_RESERVE).send("a1", 4, 7).roll(1)
    scene.match.apply(place("a2", (6.5, 6.5)))
    assert [unit.id for unit in scene.prompt.unmoved()] == ["a2"]


def test_the_card_and_the_threat_tell_what_a_unit_can_do():
    scene = alone("heavy-weapons", ground("works", (4, 8)))
    card = GAME.card(scene.battle, scene["a1"])
    assert card.stats == (("D2", "Move"), ("3", "Range"), ("3+", "Hit"), ("4+", "Defend"))
    assert card.traits == ("Cannot attack after moving", "Long range at 3")
    assert card.situation == "Works, in cover · faces north"
    assert (
        min(y for outline in GAME.threat(scene.battle, scene["a1"]).shot for _, y in outline) == 5
    )
