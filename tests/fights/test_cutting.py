"""The journal is cut into fights that tell the truth, in every game and in old saves."""

from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import median

import pytest

from skirmish.engine.objectives import Kill
from skirmish.session.session import Session
from skirmish.storage.catalog import load_scenario
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.record import apply_changes
from skirmish.tabletop.events import JournalLine, Report, Travel
from skirmish.ui.battle.animation.animations import (
    MAX_FIGHT_SECONDS,
    MAX_MOVE_SECONDS,
    animations_of,
)
from skirmish.ui.battle.fights.grouping import MAX_FIGHTS
from skirmish.ui.battle.fights.paused import fight_at, fight_for
from skirmish.ui.battle.fights.stakes import stakes_of
from skirmish.ui.battle.fights.tally import tally_of
from tests.fantasy import scene as fantasy
from tests.fantasy.scene import ARCHER, DWARF, NORTH_RESERVE, PLAIN, SOUTH_RESERVE, TROLL, WIZARD
from tests.microbattle import scene as micro
from tests.six_four_six import scene as squad

OLD_SAVES = sorted((Path(__file__).parents[1] / "released").glob("*/home/saves/*.skirmish"))


def fights(scene, start=0, **more):
    journal = scene.battle.journal
    found = animations_of(journal, start, len(journal), **more)
    return [each for each in found if each.fight]


def told(fight):
    """Each attempt's figures, dice and result."""
    return [
        (
            *(figure.id for figure in each.figures),
            [face for roll, _ in each.throws for face in roll.dice],
            each.result().words if each.finished else None,
        )
        for each in fight.attempts
    ]


def melee(south, north):
    scene = fantasy.Scene([*south, SOUTH_RESERVE], [*north, NORTH_RESERVE], at="melee")
    return scene.accept_proposal().accept_proposal()


def test_each_knot_is_shown_with_its_own_blows_and_casualties():
    scene = melee([(PLAIN, 5, 11), (DWARF, 25, 11)], [(PLAIN, 5, 10), (PLAIN, 25, 10)])
    west, east = fights(scene.roll(6, 1, 6, 6, 5))
    assert told(west.fight) == [("a1", "b1", [6], "Slain"), ("b1", "a1", [6], "Slain")]
    assert told(east.fight) == [("a2", "b2", [1], "Not hit"), ("b2", "a2", [6, 5], "Saved")]
    assert (sorted(west.departures), east.departures) == (["a1", "b1"], [])
    assert (west.fight.title, east.fight.title) == ("Fight 1 of 2", "Fight 2 of 2")
    assert west.logged == 1  # the next line is a blow of the other knot


def test_a_shooter_that_is_slain_stands_until_it_has_shot_back():
    scene = fantasy.Scene(
        [(ARCHER, 10, 20), SOUTH_RESERVE], [(ARCHER, 10, 14), NORTH_RESERVE], at="shooting"
    )
    ours, theirs = fights(scene.aim(a1="b1").aim(b1="a1").roll(6, 6, 1))
    assert told(ours.fight) == [("a1", "b1", [6, 6], "Slain")]
    assert ours.fight.attempts[0].throws[0].roll.note == "5+6"
    assert (ours.departures, theirs.departures) == ([], ["b1"])


def test_a_blast_is_one_fight_with_a_result_for_each_victim():
    north = [(PLAIN, 10, 15), (DWARF, 11, 15), NORTH_RESERVE]
    scene = fantasy.Scene([(WIZARD, 10, 25)], north, at="shooting").aim(a1="b1")
    (blast,) = fights(scene.roll(1, 6, 1))
    assert told(blast.fight) == [
        ("a1", "b1", [1], "Not hit"),
        ("a1", "b2", [6, 1], "Loses 1 wound"),
    ]


def test_a_morale_test_is_shown_with_the_move_that_it_forces():
    scene = melee([(PLAIN, 10, 17)], [(DWARF, 10, 16)]).roll(6, 1, 1).roll(4)
    test = fights(scene)[1]
    assert told(test.fight) == [("b1", [4], "Recoils")]
    assert list(test.moves) == ["b1"]


def test_a_microbattle_attack_is_one_card_even_after_a_pause_for_luck():
    scene = micro.melee(lucky=1).roll(micro.HIT, micro.FAIL)
    assert told(fight_for(scene.prompt, scene.battle)) == [("a1", "b1", [6, 1], "Harmed")]
    shown = len(scene.battle.journal)
    (rest,) = fights(scene.pick("spend").roll(micro.FAIL, micro.FAIL), shown)
    assert told(rest.fight) == [("a1", "b1", [6, 1, 1, 1], "Took damage, retreated")]
    assert (rest.fight.new_attacks, list(rest.moves)) == ([], ["b1"])
    shown = len(scene.battle.journal)
    assert fights(scene.pick("advance"), shown) == []


def test_a_won_fight_stays_on_screen_for_hit_or_run_and_its_hit_follows():
    south = [(squad.WARRIOR, 10, 17), (squad.DRONE, 11, 16)]
    scene = squad.Scene(south, [(squad.GUNNER, 10, 16), squad.NORTH_RESERVE], at="fighting")
    while not scene.waits_for("fight"):
        scene.accept_proposal()
    fight = fight_for(scene.roll(2, 4, 4).prompt, scene.battle)
    assert told(fight) == [("a1", "b1", [2, 4, 4], "Wins the fight")]
    assert [roll.note for roll, _ in fight.attempts[0].throws] == ["4+1 = 5", ""]
    (whole,) = fights(scene.pick("hit").roll(1))
    assert told(whole.fight)[1] == ("a1", "b1", [1], "Out")
    assert [each.follows for each in whole.fight.attempts] == [False, True]


def test_dice_that_the_journal_does_not_have_yet_are_shown_for_a_choice():
    marine = squad.Scene([(squad.MARINE, 10, 17)], [(squad.DRONE, 10, 16)], at="fighting").roll(3)
    assert told(fight_for(marine.prompt, marine.battle)) == [("a1", "b1", [3], None)]
    north = [(PLAIN, 10, 16), (PLAIN, 11, 16), (PLAIN, 9, 16)]
    troll = fantasy.Scene([(TROLL, 10, 17)], north, at="melee").aim(a1="b1").aim()
    assert told(fight_for(troll.prompt, troll.battle)) == [("a1", "b1", [], None)]
    assert troll.roll(4).due == "spread"
    assert told(fight_for(troll.prompt, troll.battle)) == [("a1", "b1", [4], None)]


@pytest.mark.parametrize("die", [1, 6])
@pytest.mark.parametrize(("wounds", "decisive"), [(2, True), (3, False)])
def test_what_is_at_stake_does_not_depend_on_the_dice(die, wounds, decisive):
    north = [(fantasy.figure("King", wounds=wounds), 10, 16), NORTH_RESERVE]
    goal = ((Kill(figure="King"),), ())
    scene = fantasy.Scene([(TROLL, 10, 17)], north, at="melee", objectives=goal)
    before = dict(scene.battle.figures)
    attempt = fights(scene.aim(a1="b1").aim().roll(die))[0].fight.attempts[0]
    stakes = stakes_of(scene.match.game, scene.match.scenario, attempt, before)
    assert stakes == ("If King falls, the battle is over." if decisive else "")


def test_a_huge_melee_takes_seconds_unless_it_is_stepped_through():
    spots = [(2 + 3 * x, 3 + 4 * y) for x in range(10) for y in range(6)]
    scene = melee([(PLAIN, x, y + 1) for x, y in spots], [(PLAIN, x, y) for x, y in spots])
    scene.roll(*[1] * 120)
    assert len(fights(scene)) == MAX_FIGHTS
    assert sum(len(each.fight.attempts) for each in fights(scene)) == 120
    assert sum(each.seconds for each in fights(scene)) <= MAX_FIGHT_SECONDS + 1e-6
    assert len(fights(scene, every_fight=True)) >= 30


def test_a_long_run_of_moves_is_shown_in_order_within_two_seconds():
    move = Report("", moves=(Travel("a1", ((0, 0), (1, 1))),))
    animations = list(animations_of([JournalLine(1, "movement", move, {})] * 10, 0, 10))
    assert len(animations) == 10
    assert sum(each.seconds for each in animations) == pytest.approx(MAX_MOVE_SECONDS)


def test_the_tally_counts_each_sides_losses_and_a_quiet_turn_has_none():
    scene = fantasy.Scene(
        [(PLAIN, 5, 11), (PLAIN, 25, 11), SOUTH_RESERVE],
        [(PLAIN, 5, 10), (TROLL, 25, 10), NORTH_RESERVE],
        at="initiative",
    )
    scene.quiet_turn().aim().aim()
    assert tally_of(scene.battle, scene.battle.journal, 1) is None
    scene.quiet_turn().accept_proposal().aim().roll(6, 6, 1).roll(6, 1)
    tally = tally_of(scene.battle, scene.battle.journal, 2)
    assert [each.words for each in tally.sides] == ["No losses", "1 slain, 1 wounded"]


@pytest.mark.parametrize(("morale", "words"), [(0, "1 routing"), (5, "1 retreated")])
def test_the_tally_counts_a_figure_that_fails_its_morale_test(morale, words):
    victim = replace(PLAIN, wounds=2, morale=morale)
    scene = fantasy.Scene([(PLAIN, 25, 21), SOUTH_RESERVE], [(victim, 25, 20)], at="initiative")
    scene.quiet_turn().aim().aim()
    scene.quiet_turn().accept_proposal().aim().roll(6).roll(1)
    assert tally_of(scene.battle, scene.battle.journal, 2).sides[1].words == f"1 wounded, {words}"
    said = any("cannot pass" in line.event.report().detail for line in scene.battle.journal)
    assert said == (morale == 0)


def played(name, players=("recruit", "random"), seed=3):
    session = Session.begin(load_scenario(name), players, seed, autosave=False)
    while session.prompt:
        session.play_bot()
    return session.record


def test_a_usual_turns_fights_take_about_six_seconds():
    seconds = Counter()
    for name, seed in product(("first-clash", "bug-hunt", "pitched-battle"), (0, 1)):
        journal = played(name, ("recruit", "recruit"), seed).lines()
        for each in animations_of(journal, 0, len(journal)):
            if each.fight and each.fight.figures:
                seconds[name, seed, each.lines[0].turn] += each.seconds
    assert 4 < median(seconds.values()) < 8


@pytest.mark.parametrize(
    "source", ["first-clash", "bug-hunt", "crow-field", *OLD_SAVES], ids=lambda it: Path(it).stem
)
def test_every_line_and_die_is_shown_once_and_nobody_fights_after_falling(source):
    record = played(source) if isinstance(source, str) else read_save(source).record
    journal, figures, lines, rolls = record.lines(), {}, [], []
    for each in animations_of(journal, 0, len(journal)):
        lines += each.lines
        rolls += each.rolls
        for attempt in each.fight.attempts if each.fight else ():
            assert {figure.id for figure in attempt.figures} <= figures.keys()
            assert attempt.result().words
            assert fight_at(journal, attempt.lines[0])
            rolls += [roll for roll, line in attempt.throws if line >= each.fight.first_new_line]
        assert {id(line) for line in journal[: each.logged]} <= set(map(id, lines))
        apply_changes(figures, each.changes)
    assert sorted(map(id, lines)) == sorted(map(id, journal))
    all_rolls = [roll for line in journal for roll in line.event.report().rolls]
    assert sorted(rolls, key=repr) == sorted(all_rolls, key=repr)
    assert figures == record.figures()
