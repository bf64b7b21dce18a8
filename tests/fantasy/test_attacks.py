import pytest

from skirmish.engine.answers import Aim, Pick
from skirmish.engine.display import Drag
from skirmish.errors import Refusal
from tests.fantasy.scene import (
    ARCHER,
    DWARF,
    GOBLIN,
    HORSEBOW,
    NORTH_RESERVE,
    PLAIN,
    SOUTH_RESERVE,
    SPEARMAN,
    TROLL,
    WALKER,
    WIZARD,
    Scene,
    area,
    figure,
)  # fmt: skip

HEALER = figure("Healer", heals=True, range=9, long_reach=True, damage=2, area=3)
WOOD = area("wood", 5, 5, 15, 15)


def shot_at(y, *areas, shooter=(ARCHER, 10, 20), target=PLAIN):
    """The first side's targets as the shooting begins."""
    prompt = Scene([shooter], [(target, 10, y)], *areas, at="shooting").prompt
    return getattr(prompt, "targets", {}).get("a1", [])


def test_f16_the_initiative_declares_first_and_casualties_wait_for_every_roll():
    scene = Scene(
        [(ARCHER, 10, 20), SOUTH_RESERVE], [(ARCHER, 10, 15), NORTH_RESERVE], at="shooting"
    )
    assert scene.prompt.side == 0
    assert scene.aim(a1="b1").prompt.declared == (Aim("a1", "b1"),)
    assert "b1" in scene.aim(b1="a1").roll(6, 2)
    assert set(scene.roll(6, 2).battle.figures) == {"a2", "b2"}


def test_f16_one_attack_a_turn():
    scene = Scene([(ARCHER, 10, 20)], [(PLAIN, 10, 15), (PLAIN, 12, 15)], at="shooting")
    with pytest.raises(Refusal, match="only one target"):
        scene.aim(Aim("a1", "b1"), Aim("a1", "b2"))


def test_f16_hit_bonus_and_damage_apply_to_shots():
    scene = Scene([(TROLL, 10, 20)], [(figure(wounds=3), 10, 17)], at="shooting")
    assert scene.aim(a1="b1").roll(4)["b1"].wounds == 1


@pytest.mark.parametrize(
    ("areas", "why"),
    [
        ([], "needs 5+ (+2 hit bonus, −1 dodge)"),
        ([area("ruin", 5, 5, 15, 19.5)], "needs 6+ (+2 hit bonus, −1 dodge, −1 cover)"),
        ([area("ruin", 5, 5, 15, 25)], "needs 5+ (+2 hit bonus, −1 dodge)"),
        ([area("hill", 5, 5, 15, 19.5)], "needs 6+ (+2 hit bonus, −1 dodge, −1 height)"),
        ([area("hill", 5, 5, 15, 25)], "needs 5+ (+2 hit bonus, −1 dodge)"),
        ([area("hill", 5, 19.5, 15, 25)], "needs 5+ (+2 hit bonus, −1 dodge)"),
        (
            [
                area("hill", 5, 5, 15, 19.5),
                area("ruin", 5, 5, 15, 19),
                area("wood", 5, 5, 15, 19.2),
            ],
            "needs 7+ (+2 hit bonus, −1 dodge, −1 cover, −1 height)",
        ),
    ],
)
def test_f17_the_number_needed_in_melee_lists_its_modifiers(areas, why):
    scene = Scene([(DWARF, 10, 20)], [(ARCHER, 10, 19)], *areas, at="melee").aim(a1="b1").aim()
    assert scene.roll(1).reports[0].detail == f"{why}: rolled 1, a miss"


def test_f17_a_shot_counts_cover_but_not_height():
    areas = area("hill", 5, 5, 15, 16), WOOD
    scene = Scene([(ARCHER, 10, 20)], [(PLAIN, 10, 14.5)], *areas, at="shooting")
    assert scene.aim(a1="b1").prompt.needs == 7


@pytest.mark.parametrize(("second", "wounds"), [(3, 1), (2, 2)])
def test_f18_a_six_rolls_on_when_eight_is_needed(second, wounds):
    target = figure(dodge=2, wounds=2)
    scene = Scene([(ARCHER, 10, 20)], [(target, 10, 15)], at="shooting")
    assert scene.aim(a1="b1").roll(6, second)["b1"].wounds == wounds


def test_f18_two_sixes_count_as_ten_when_twelve_is_needed():
    areas = area("hill", 5, 5, 15, 19.5), area("ruin", 5, 5, 15, 19.5)
    scene = Scene([(PLAIN, 10, 20)], [(WIZARD, 10, 19)], *areas, at="melee").aim(a1="b1").aim()
    assert scene.roll(6, 6, 2).reports[0].detail.endswith("5 + 5 + 2 = 12, a hit")


def test_a_natural_one_is_not_special():
    scene = Scene([(figure(hit_bonus=5), 10, 20)], [(PLAIN, 10, 19)], at="melee")
    assert "b1" not in scene.aim(a1="b1").aim().roll(1)


@pytest.mark.parametrize(("save", "lives"), [(4, True), (3, False)])
def test_f19_one_save_against_all_the_damage(save, lives):
    scene = Scene([(TROLL, 10, 20)], [(DWARF, 10, 19)], at="melee").aim(a1="b1").aim()
    assert ("b1" in scene.roll(4, save)) == lives


def test_f20_range_is_between_base_edges():
    assert shot_at(9.5, target=figure(base=2)) == ["b1"]
    assert shot_at(9.49, target=figure(base=2)) == []


@pytest.mark.parametrize(
    ("moving_fire", "inches", "shoots"),
    [(None, 0.1, False), ("half", 3, True), ("half", 3.1, False), ("full", 6, True)],
)
def test_f20_moving_fire_covers_a_share_of_the_move(moving_fire, inches, shoots):
    scene = Scene([(figure(move=6, range=15, moving_fire=moving_fire), 10, 20)], [(PLAIN, 10, 10)])
    assert scene.move("a1", (10 + inches, 20)).hold().waits_for("initiative") != shoots


def test_f20_figures_do_not_block_sight_and_a_melee_may_be_shot_into():
    scene = Scene([(ARCHER, 10, 20), (ARCHER, 10, 16)], [(PLAIN, 10, 15)], at="shooting")
    assert scene.prompt.targets == {"a1": ["b1"]}
    with pytest.raises(Refusal, match="engaged"):
        scene.aim(a2="b1")


@pytest.mark.parametrize(
    ("kind", "seen"), [("ruin", []), ("rock", []), ("marsh", ["b1"]), ("hill", ["b1"])]
)
def test_f21_nobody_shoots_across_cover_or_rock(kind, seen):
    assert shot_at(12, area(kind, 5, 16, 15, 16.2)) == seen


def test_f22_a_free_figure_may_shoot_any_of_its_chargers_and_gives_up_its_blow():
    scene = Scene([(WALKER, 10, 20), (WALKER, 14, 16)], [(ARCHER, 10, 16)], WOOD).move("a1", "b1")
    tip = scene.prompt.preview(Drag(("a2",), scene["b1"].at)).tip
    assert tip.rows[-1].text.startswith("Or it shoots first")
    assert scene.move("a2", "b1").prompt.targets == {"b1": ["a1", "a2"]}
    assert scene.aim(b1="a2").roll(1).aim().waits_for("initiative")


def test_f22_a_figure_that_was_already_engaged_may_not_shoot_a_charger():
    scene = Scene([(WALKER, 10, 17), (WALKER, 14, 16)], [(ARCHER, 10, 16)])
    tip = scene.prompt.preview(Drag(("a2",), scene["b1"].at)).tip
    assert not any("shoots" in row.text for row in tip.rows)
    assert scene.move("a2", "b1").battle.phase == "melee"


def test_f22_not_after_moving_and_not_in_a_later_turn():
    scene = Scene([(WALKER, 10, 20)], [(ARCHER, 10, 16)], at="initiative").roll(1, 6)
    assert scene.move("b1", (10, 15.5)).move("a1", "b1").battle.phase == "melee"
    scene = Scene([(WALKER, 10, 20)], [(ARCHER, 10, 16)]).move("a1", "b1").aim().aim().aim()
    assert scene.roll(6, 1).battle.phase == "melee"


def test_f23_long_reach_strikes_first_at_a_new_foe():
    scene = Scene([(WALKER, 10, 20), SOUTH_RESERVE], [(SPEARMAN, 10, 16)]).move("a1", "b1").hold()
    assert scene.battle.phase == "long-reach"
    assert "a1" not in scene.aim(b1="a1").roll(6)
    assert not scene.reports_titled("Walker strikes")


def test_f23_not_at_an_old_foe_or_at_long_reach():
    old = Scene([(WALKER, 10, 17)], [(SPEARMAN, 10, 16)], at="initiative").roll(6, 1)
    assert old.battle.phase == "melee"
    assert (
        Scene([(SPEARMAN, 10, 20)], [(SPEARMAN, 10, 16)]).move("a1", "b1").battle.phase == "melee"
    )


def test_f23_the_second_rank_strikes_in_the_melee():
    south = [(PLAIN, 10, 17), (SPEARMAN, 10, 18), (SPEARMAN, 10, 19), (PLAIN, 11, 17)]
    scene = Scene(south, [(PLAIN, 10, 16)], at="long-reach")
    assert (scene.battle.phase, scene.prompt.targets) == ("melee", {"a1": ["b1"], "a2": ["b1"]})


def test_f24_both_sides_strike_at_the_same_moment():
    scene = Scene([(PLAIN, 10, 17)], [(PLAIN, 10, 16)], at="melee").aim(a1="b1").aim(b1="a1")
    assert scene.roll(6, 6).battle.figures == {}


def blast_scene(**options):
    south = [(WIZARD, 10, 25), (PLAIN, 8.5, 15)]
    return Scene(
        south, [(PLAIN, 10, 15), (DWARF, 12.4, 15), (PLAIN, 10, 13)], at="shooting", **options
    )


def test_f25_each_figure_under_the_disc_gets_its_own_roll_and_save():
    scene = blast_scene().aim(Aim("a1", "b1", (10.5, 15))).roll(1, 6, 1)
    rolls = [(roll.purpose, roll.target or roll.figure) for roll in scene.reports[0].rolls]
    assert rolls == [("hit", "b1"), ("hit", "b2"), ("save", "b2")]
    assert scene["b2"].wounds == 1


@pytest.mark.parametrize(("harm", "under"), [(True, ("b1", "a2")), (False, ("b1",))])
def test_f25_option_to_spare_friends(harm, under):
    assert blast_scene(blasts_harm_friends=harm).prompt.blast(Aim("a1", "b1")).under == under


def test_f25_the_disc_is_centered_on_the_targets_base_and_a_shot_keeps_it():
    with pytest.raises(Refusal, match="centered on the base"):
        blast_scene().aim(Aim("a1", "b1", (10.6, 15)))
    with pytest.raises(Refusal, match="Only a blow"):
        blast_scene().aim(Aim("a1", "b1", blast=False))


@pytest.mark.parametrize(("blast", "hit"), [(True, ["b1", "a2"]), (False, ["b1"])])
def test_f25_a_blow_may_leave_its_area_out_and_never_harms_the_attacker(blast, hit):
    scene = Scene([(WIZARD, 10, 17), (PLAIN, 10, 15)], [(PLAIN, 10, 16)], at="melee")
    scene.aim(Aim("a1", "b1", blast=blast)).aim().roll(*[1] * len(hit))
    assert [roll.target for roll in scene.reports[0].rolls] == hit


@pytest.mark.parametrize(("kind", "under"), [("rock", ("b1",)), ("ruin", ("b1", "b2"))])
def test_f25_solid_ground_shelters_a_figure_on_its_far_side(kind, under):
    wall = area(kind, 10.6, 14, 10.9, 16)
    scene = Scene([(WIZARD, 10, 25)], [(PLAIN, 10, 15), (PLAIN, 11.5, 15)], wall, at="shooting")
    assert scene.prompt.blast(Aim("a1", "b1")).under == under
    scene.aim(a1="b1").roll(*[1] * len(under))
    assert tuple(roll.target for roll in scene.reports[0].rolls) == under


def test_f25_the_proposal_does_not_spare_a_friend_that_is_sheltered():
    south = [(WIZARD, 10, 25), (PLAIN, 11.2, 15)]
    wall = area("rock", 10.55, 14, 10.65, 16)
    (aim,) = Scene(south, [(PLAIN, 10, 15)], wall, at="shooting").prompt.proposal().aims
    assert aim.center == (10, 15)


def test_a_blasts_tip_names_each_victim():
    scene = blast_scene()
    rows = scene.prompt.tip(Aim("a1", "b1")).rows
    assert [row.text.split(":")[0] for row in rows[:2]] == [scene["b1"].label, scene["a2"].label]


def test_the_proposed_blast_keeps_clear_of_friends():
    prompt = Scene(
        [(GOBLIN, 10, 19), (PLAIN, 9, 16)], [(PLAIN, 10, 16), (PLAIN, 11, 16)], at="shooting"
    ).prompt
    assert set(prompt.blast(prompt.proposal().aims[0]).under) == {"b1", "b2"}


def test_the_proposed_target_is_the_one_with_the_best_expected_damage():
    scene = Scene(
        [(ARCHER, 10, 20)], [(DWARF, 10, 17), (PLAIN, 10, 12), (HORSEBOW, 14, 18)], at="shooting"
    )
    assert scene.prompt.proposal().aims == (Aim("a1", "b2"),)


def troll_strikes(*north):
    return Scene([(TROLL, 10, 17)], [*north, NORTH_RESERVE], at="melee").aim(a1="b1").aim()


def test_f26_all_the_damage_goes_on_a_target_with_several_wounds():
    scene = troll_strikes((figure(wounds=3), 10, 16), (PLAIN, 11, 16)).roll(4)
    assert (scene["b1"].wounds, "b2" in scene) == (1, True)


def test_f26_a_spare_wound_spreads_and_each_victim_saves():
    scene = troll_strikes((SPEARMAN, 10, 16), (SPEARMAN, 10, 15)).roll(4, 6, 1)
    assert ("b1" in scene, "b2" in scene) == (True, False)


def test_f26_the_attacker_picks_among_those_that_the_roll_would_hit():
    scene = troll_strikes(
        (PLAIN, 10, 16), (PLAIN, 11, 16), (PLAIN, 10, 18), (ARCHER, 9, 16), (DWARF, 10, 15)
    )
    assert {offer.figure for offer in scene.roll(4).prompt.offers()} == {"b2", "b3"}
    scene.match.answer(Pick("b3"))
    assert ("b2" in scene, "b3" in scene) == (True, False)


@pytest.mark.parametrize(("second", "lives"), [(3, False), (2, True)])
def test_f26_a_six_is_rolled_on_for_a_harder_neighbor(second, lives):
    scene = troll_strikes((PLAIN, 10, 16), (figure(dodge=4), 11, 16)).roll(6, second)
    assert ("b1" in scene, "b2" in scene) == (False, lives)


def test_f26_shots_do_not_spread():
    scene = Scene([(TROLL, 10, 19)], [(PLAIN, 10, 16), (PLAIN, 11, 16)], at="shooting")
    assert "b2" in scene.aim(a1="b1").roll(6)


def healing(*north):
    south = [(HEALER, 10, 20), (TROLL, 11, 20), (TROLL, 10, 21.5)]
    hurt = {"a2": {"wounds": 1}, "a3": {"wounds": 1}}
    return Scene(south, [*north, NORTH_RESERVE], at="melee", changes=hurt)


def test_f27_a_healer_restores_one_wound_to_a_friend_that_it_touches():
    with pytest.raises(Refusal, match="touches"):
        healing().aim(a1="a3")
    assert healing().aim(a1="a2")["a2"].wounds == 2


def test_f27_healing_comes_after_the_blows():
    assert "a2" not in healing((PLAIN, 12, 20)).aim(a1="a2").aim(b1="a2").roll(6, 1)


@pytest.mark.parametrize(("blow", "wounds"), [(1, 2), (6, 1)])
def test_f27_an_engaged_healer_must_survive(blow, wounds):
    assert healing((PLAIN, 9, 20)).aim(a1="a2").aim(b1="a1").roll(blow)["a2"].wounds == wounds


PRIEST = figure("Priest", move=6, range=6, heals=True)


def ranged_healing(*areas, healer=PRIEST, north=NORTH_RESERVE, at="shooting"):
    """Wounded friends stand at gaps of 6" and 6.1", and an unhurt one nearer."""
    south = [(healer, 10, 20), (DWARF, 17, 20), (DWARF, 10, 27.1), (DWARF, 7, 20)]
    hurt = {"a2": {"wounds": 1}, "a3": {"wounds": 1}}
    return Scene(south, [north], *areas, at=at, changes=hurt)


def test_f27_a_healer_with_a_range_heals_at_that_range_in_place_of_its_attack():
    scene = ranged_healing()
    assert scene.prompt.targets == {"a1": ["a2"]}
    assert scene.prompt.why_not("a1", "a3") == 'Out of range: 6.1" of 6"'
    assert "only a wounded friend" in scene.prompt.why_not("a1", "a4")
    assert "after the shots" in scene.prompt.tip(Aim("a1", "a2")).rows[0].text
    assert scene.aim(a1="a2")["a2"].wounds == 2
    (healed,) = [line for line in scene.battle.journal if "heals" in line.event.report().title]
    assert healed.phase == "shooting"
    assert "attacked" in healed.changes["a1"].marks


def test_f27_healing_at_range_needs_sight_and_a_healer_that_is_free_and_has_not_moved():
    assert ranged_healing(area("ruin", 13, 15, 14, 25)).waits_for("initiative")
    assert ranged_healing(north=(PLAIN, 10, 19)).battle.phase == "melee"
    assert ranged_healing(at="movement").move("a1", (11, 20)).hold().waits_for("initiative")


def test_f27_healing_at_range_comes_after_the_shots_and_the_healer_must_survive():
    scene = ranged_healing(north=(ARCHER, 10, 12)).aim(a1="a2").aim(b1="a1").roll(6)
    assert scene["a2"].wounds == 1


def test_f27_a_healer_with_an_area_heals_with_no_blast():
    scene = ranged_healing(healer=figure(range=6, heals=True, area=3))
    assert scene.prompt.blast(Aim("a1", "a2")) is None
    assert scene.accept_proposal()["a2"].wounds == 2
