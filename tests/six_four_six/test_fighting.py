"""Fights, gangs, brawls and running (S8 to S11)."""

import math
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from skirmish.engine.display import Drag
from skirmish.engine.objectives import Escape
from skirmish.engine.prompts import Choice, Moving, Roll
from skirmish.errors import Refusal
from skirmish.rules.six_four_six import GAME
from skirmish.rules.six_four_six.gangs import brawls, splits
from skirmish.rules.six_four_six.odds import FightRoll, fight_chances
from skirmish.rules.six_four_six.pairing import SplitBrawls
from skirmish.text import percent
from tests.six_four_six.scene import (
    COLONIST,
    DRONE,
    EGG,
    MARINE,
    NORTH_RESERVE,
    QUEEN,
    SOUTH_RESERVE,
    WARRIOR,
    Scene,
    area,
    figure,
)

AROUND = [(10, 11), (11, 10), (9, 10), (10, 9)]


def fighting(south, north, *areas, **settings):
    south, north = [*south, SOUTH_RESERVE], [*north, NORTH_RESERVE]
    return Scene(south, north, *areas, at="fighting", **settings)


def gang_fight(gang, lone, **settings):
    """A fight of south's gang, which stands round a lone figure of north's."""
    south = [(each, *at) for each, at in zip(gang, AROUND, strict=False)]
    return fighting(south, [(lone, 10, 10)], **settings)


def first_result(scene):
    """Whether south won, tied or lost the first fight, or None before it is rolled."""
    for report in scene.reports_titled():
        return "tie" if report.title.endswith("tie") else ("win", "lose")[report.side]
    return None


@pytest.mark.parametrize(
    ("gang", "lone", "known"),
    [
        (["normal"], "normal", "5/12 1/6 5/12"),
        (["weak"], "normal", "5/18 5/36 7/12"),
        (["strong"], "normal", "125/216 1/6 55/216"),
        (["experienced"], "normal", "13/24 1/6 7/24"),
        (["strong"], "experienced", "187/432 5/24 155/432"),
        (["normal"] * 3, "normal", "13/18 1/9 1/6"),
        (["normal"] * 4, "normal", "13/18 1/9 1/6"),
        (["weak"] * 3, "strong", "91/216 35/216 5/12"),
        (["none"] * 3, "weak", "0 0 1"),
        (["none"], "none", "0 1 0"),
    ],
)
def test_known_fights_by_the_odds_and_over_every_sequence_of_dice(gang, lone, known):
    known = tuple(map(Fraction, known.split()))
    assert fight_chances(FightRoll(gang[0], min(2, len(gang) - 1)), FightRoll(lone)) == known
    real = gang_fight([figure(fight=each) for each in gang], figure(fight=lone)).chances(
        first_result
    )
    assert (real["win"], real["tie"], real["lose"]) == known


def test_the_odds_shown_before_a_charge_are_those_of_the_real_fight():
    scene = Scene([(DRONE, 10, 11), (DRONE, 14, 10)], [(figure(save=5), 10, 10), NORTH_RESERVE])
    tip = scene.prompt.preview(Drag(("a2",), (10, 10))).tip
    real = scene.move("a2", "b1").chances(Scene.survivors)
    out = [
        sum(each for left, each in real.items() if name not in left) for name in ("b1", "a1", "a2")
    ]
    assert [row.value for row in tip.rows[3:]] == [f"{percent(each)} out" for each in out]
    assert "+1 helper" in tip.rows[0].text
    assert GAME.odds(DRONE, MARINE)["fight_kill"] == Fraction(7, 24) * Fraction(2, 3)


@pytest.mark.parametrize(
    ("fighter", "dice", "expected"),
    [
        (DRONE, (4, 3), "win"),
        (DRONE, (3, 3), "tie"),
        (COLONIST, (4, 3), "tie"),
        (COLONIST, (1, 1), "lose"),
        (WARRIOR, (5, 1, 4), "win"),
        (WARRIOR, (1, 5, 4), "win"),
        (WARRIOR, (3, 3, 4), "lose"),
    ],
)
def test_s8_the_higher_total_wins(fighter, dice, expected):
    assert first_result(gang_fight([fighter], DRONE).roll(*dice)) == expected


def test_s8_on_a_tie_nothing_happens():
    scene = gang_fight([DRONE], DRONE).roll(2, 2)
    assert scene["a1"].touches(scene["b1"])
    assert scene.battle.acting == 1


def test_s8_an_experienced_fighter_must_keep_its_second_roll():
    assert first_result(gang_fight([MARINE], DRONE).roll(5).pick("again").roll(2, 3)) == "lose"
    assert first_result(gang_fight([MARINE], DRONE).roll(2).pick("keep").roll(1)) == "win"


def test_s8_a_die_that_cannot_do_worse_is_rolled_again_without_asking():
    assert gang_fight([DRONE] * 3, MARINE).roll(2).waits_for("fight", "b1")
    assert (
        gang_fight([DRONE] * 3, MARINE).roll(3).prompt.title
        == "Marine rolled a 3, fighting Drone 3's gang"
    )


def test_s8_an_experienced_fighter_decides_before_the_enemys_die_is_seen():
    assert gang_fight([DRONE], MARINE).waits_for("fight", "b1")
    scene = gang_fight([MARINE], MARINE).roll(6, 3)
    assert (scene.prompt.side, scene.reports_titled()) == (1, [])
    assert [offer.note for offer in scene.prompt.offers()] == [
        "win 29%, lose 54%",
        "win 17%, lose 75%",
    ]


def test_s8_nobody_is_asked_about_a_one_or_a_six():
    assert gang_fight([MARINE], DRONE).roll(1).waits_for("fight", "a1")
    assert gang_fight([MARINE], DRONE).roll(6).waits_for("fight", "b1")


def test_s8_a_figure_that_cannot_fight_loses_with_no_roll():
    assert "b1" not in gang_fight([COLONIST], EGG).pick("hit")


def test_s7_saves_work_in_a_fight():
    scene = gang_fight([DRONE], figure(save=5)).roll(6, 1).pick("hit").roll(5)
    assert scene["a1"].touches(scene["b1"])


def test_s9_the_best_fighter_leads_a_small_gang_and_each_helper_adds_one():
    scene = gang_fight([DRONE, WARRIOR, COLONIST], DRONE)
    assert scene.waits_for("fight", "a2")
    assert (
        "4 (better of 4 and 2), +2 helpers = 6"
        in scene.roll(4, 2, 6).reports_titled("tie")[0].detail
    )


def test_s9_the_owner_of_a_large_gang_picks_its_leader_and_counted_helpers():
    scene = gang_fight([DRONE, WARRIOR, COLONIST, DRONE], DRONE)
    assert scene.prompt.proposal().key == "a2"
    scene.pick("a3").pick("a1").pick("a4").roll(1, 6)
    assert "1, −1 weak, +2 helpers = 2" in scene.reports_titled("beats")[0].detail
    assert list(scene.battle.armies[0]) == ["a2", "a5"]


def line(*sides):
    """A brawl of drones in a row, each touching the next. `sides` has "a" or "b" for each."""
    placed = [(side, (DRONE, 5 + number, 10)) for number, side in enumerate(sides)]
    return fighting(*([each for side, each in placed if side == own] for own in "ab"))


def fights(scene):
    while scene.battle.acting == 0:
        scene.roll(3) if isinstance(scene.prompt, Roll) else scene.accept_proposal()
        if isinstance(scene.prompt, Choice) and scene.prompt.topic == "hit-or-run":
            break
    return {frozenset(each.figures) for each in scene.reports_titled() if each.rule in ("S8", "S9")}


def test_s9_a_brawl_with_one_way_to_split_asks_nothing():
    scene = line(*"abab")
    assert isinstance(scene.prompt, Roll)
    assert fights(scene) == {frozenset(("a1", "b1")), frozenset(("a2", "b2"))}


@pytest.mark.parametrize(("target", "other"), [("b1", "b2"), ("b2", "b1")])
def test_s9_the_side_whose_turn_it_is_splits_a_brawl(target, other):
    scene = line(*"ababa")
    assert (type(scene.prompt), scene.prompt.side) == (SplitBrawls, 0)
    mate, loner = ("a1", "a3") if target == "b1" else ("a3", "a1")
    scene.aim(a1="b1", a2=target, a3="b2")
    assert fights(scene) == {frozenset((mate, "a2", target)), frozenset((loner, other))}


@pytest.mark.parametrize("host", ["a1", "a2"])
def test_s9_it_also_says_which_fight_a_spare_enemy_joins(host):
    scene = line(*"babab").aim(a1="b1", a2="b3").pick(host)
    assert any({host, "b2"} < fight for fight in fights(scene))


def test_s9_a_split_must_leave_nobody_out():
    with pytest.raises(Refusal, match="Drone 2 is engaged, and must fight"):
        line(*"ababa").aim(a1="b1", a3="b2")
    with pytest.raises(Refusal, match="Drone 1 would be left out"):
        line(*"babab").aim(a1="b2", a2="b2")


@pytest.mark.parametrize("seed", range(12))
def test_s9_any_split_puts_every_engaged_figure_in_exactly_one_fight(seed):
    random, armies = Random(seed), ([], [])
    for row, column in product(range(2 + seed), repeat=2):
        at = (5 + column + row % 2 / 2, 5 + row * math.sqrt(0.75))
        armies[random.random() < 0.5].append((DRONE, *at))
    battle = fighting(*armies).battle
    for brawl in brawls(battle):
        for split in splits(battle, brawl):
            assert sorted(each.id for ours, theirs in split for each in ours + theirs) == sorted(
                brawl
            )
            for ours, theirs in split:
                assert 1 in (len(ours), len(theirs))
                assert all(one.touches(other) for one, other in product(ours, theirs))


def test_s10_a_lone_winner_hits_the_leader_and_the_counted_helpers():
    scene = gang_fight([DRONE] * 4, DRONE).roll(1, 6)
    assert (len(scene.battle.losses(0)), len(scene.battle.foes(scene["b1"]))) == (3, 1)


def test_s10_a_winning_gang_hits_once():
    scene = gang_fight([DRONE] * 3, figure(save=4)).roll(6, 1).pick("hit").roll(4)
    assert ("b1" in scene, scene.battle.acting) == (True, 1)


def test_s10_by_option_it_hits_one_of_its_choice():
    scene = gang_fight([WARRIOR, DRONE], DRONE, lone_winner_hits="one").roll(1, 1, 6).pick("hit")
    assert (scene.prompt.side, scene.prompt.proposal().key) == (1, "a2")
    assert set(scene.prompt.about) == {"a1", "a2"}
    assert list(scene.pick("a1").roll(1).battle.armies[0]) == ["a2", "a3"]


@pytest.mark.parametrize(("die", "length"), [(1, 4), (3, 4), (4, 6), (6, 6)])
def test_s11_a_winner_may_run_in_place_of_hitting_whatever_its_speed(die, length):
    scene = gang_fight([figure(move="none")], DRONE).roll(6, 1).pick("a1")
    assert scene.waits_for("run", "a1")
    scene.roll(die).move("a1", (10, 30))
    assert (scene["a1"].at, "b1" in scene) == (pytest.approx((10, 11 + length)), True)


def test_s11_every_fight_is_rolled_before_anyone_runs_and_all_the_winners_run():
    south = [(DRONE, 10, 11), (DRONE, 11, 10), (DRONE, 20, 11)]
    scene = fighting(south, [(DRONE, 10, 10), (DRONE, 20, 10)]).roll(6, 1, 6, 1)
    scene.pick("a1").pick("hit").roll(1).accept_proposal().roll(6).accept_proposal()
    assert list(scene.battle.armies[1]) == ["b1", "b3"]
    assert not scene.battle.foes(scene["b1"])


def test_s11_a_run_must_end_out_of_contact():
    scene = fighting([(DRONE, 10, 11)], [(DRONE, 10, 10), (DRONE, 10, 15)])
    scene.roll(6, 1).pick("a1").roll(1)
    with pytest.raises(Refusal, match="out of contact"):
        scene.move("a1", "b2")
    with pytest.raises(Refusal, match="must run"):
        scene.done()
    assert not scene.battle.foes(scene.move("a1", (14, 11))["a1"])


def about_to_run(*areas):
    """a1 at (10, 11) has beaten b1 at (10, 10), and has rolled a run of 4 inches."""
    return fighting([(DRONE, 10, 11)], [(DRONE, 10, 10)], *areas).roll(6, 1).pick("a1").roll(1)


@pytest.mark.parametrize("stops", [[(10, 11.05)], [(10, 14.9)], [(10, 13.1), (10, 11.1)]])
def test_s11_a_runner_goes_the_whole_distance(stops):
    with pytest.raises(Refusal, match='must run 4"'):
        about_to_run().move("a1", *stops)


def test_s11_a_runner_cannot_stop_at_a_wall_while_another_way_is_open():
    scene = about_to_run(area("rock", 0, 11.7, 20, 13))
    assert all(math.dist(end, (10, 11)) == pytest.approx(4) for end in scene.prompt.ends)
    with pytest.raises(Refusal, match='must run 4"'):
        scene.move("a1", (10, 11.2))


@pytest.mark.parametrize("player", ["recruit", "veteran", "general"])
def test_s11_a_runner_in_a_dead_end_goes_as_far_as_it_can(player):
    walls = (5, 5, 9.5, 15), (10.5, 5, 15, 15), (9, 13, 11, 15)
    scene = about_to_run(*(area("rock", *edges) for edges in walls))
    with pytest.raises(Refusal, match=r'must run 1\.5"'):
        scene.move("a1", (10, 12))
    assert scene.answer(scene.choice_of(player))["a1"].at == pytest.approx((10, 12.5), abs=0.01)


@pytest.mark.parametrize(("pointer", "end"), [((11, 11), (14, 11)), ((10, 12), (10, 15))])
def test_s11_a_short_drag_runs_the_whole_distance_that_way(pointer, end):
    scene = about_to_run()
    scene.answer(scene.prompt.preview(Drag(("a1",), pointer)).answer)
    assert scene["a1"].at == pytest.approx(end)


def test_s11_a_drag_into_a_wall_runs_the_nearest_open_way():
    scene = about_to_run(area("rock", 0, 11.7, 20, 20))
    scene.answer(scene.prompt.preview(Drag(("a1",), (11, 13))).answer)
    assert scene["a1"].at == pytest.approx((14, 11), abs=0.25)


def test_s11_a_figure_with_no_route_cannot_run():
    alley = area("rock", 5, 5, 9.5, 15), area("rock", 10.5, 5, 15, 15)
    free = fighting([(DRONE, 10, 11)], [(DRONE, 10, 10)], *alley).roll(6, 1)
    assert free.prompt.topic == "hit-or-run"
    shut_in = fighting([(DRONE, 10, 11), (DRONE, 10, 12)], [(DRONE, 10, 10)], *alley).roll(6, 1)
    assert "b1" not in shut_in
    assert isinstance(shut_in.prompt, Moving)


def test_s11_a_run_can_reach_the_way_out():
    goals = [Escape(edge="north")], []
    scene = fighting([(COLONIST, 10, 3)], [(QUEEN, 10, 4.5)], objectives=goals)
    scene.roll(6, 1, 1).pick("a1").roll(1).move("a1", (10, 0))
    assert scene.match.outcome.winner == 0
