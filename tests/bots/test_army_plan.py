"""The plan for a whole army, and the cheap tricks that it is meant to beat."""

import pytest

from benchmarks.league import longbow_table, wins
from benchmarks.tricks import TRICKS
from skirmish.bots.bot import Passive
from skirmish.bots.fantasy.spot_score import SpotScorer
from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.play import take_turn
from skirmish.bots.search import best_by_halving
from skirmish.engine.match import Match
from skirmish.games import bot_named, game_named
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.dice import SeededDice
from tests.fantasy.scene import Scene, area, figure

SWORD = figure("Sword", move=6, hit_bonus=2)
RIDER = figure("Rider", move=15, hit_bonus=2)
ENEMIES = [(SWORD, x, 2) for x in (15, 18, 21)]


def play_until(match, turn):
    """A veteran plays the first side against a passive enemy, until a turn begins."""
    bots = bot_named(match.game, "veteran"), Passive()
    while match.battle.turn < turn:
        take_turn(match, match.prompt, bots[match.prompt.side], 0)
    return list(match.battle.armies[0].values())


def rolling(scene):
    match = scene.match
    return Match(match.game, match.scenario, SeededDice(0), position=match.position())


def test_an_army_lines_the_front_of_a_hill_and_leaves_it_if_the_enemy_does_not_come():
    match = rolling(
        Scene([(SWORD, x, 30) for x in (15, 18, 21)], ENEMIES, area("hill", 14, 26, 22, 29))
    )
    assert [round(each.at[1]) for each in play_until(match, 2)] == [26] * 3
    assert all(each.at[1] < 22 for each in play_until(match, 3))


def test_a_rider_does_not_outrun_the_foot():
    army = [(SWORD, 12, 33), (SWORD, 15, 33), (SWORD, 21, 33), (RIDER, 18, 33)]
    *foot, rider = play_until(rolling(Scene(army, ENEMIES)), 2)
    assert 0 <= min(each.at[1] for each in foot) - rider.at[1] < 4


def test_longbows_wait_behind_their_stakes_but_not_for_ever():
    match = Match(game_named("microbattle"), load_scenario("crow-field"), SeededDice(0))
    assert min(each.at[1] for each in play_until(match, 2)) > 7
    assert min(each.at[1] for each in play_until(match, 5)) < 7


@pytest.mark.parametrize("blast", [0, 3])
def test_touching_a_friend_is_worse_only_against_a_blast(blast):
    steady, mage = figure("Steady", move=6, morale=6), figure("Mage", range=15, area=blast)
    scene = Scene([(steady, 18, 22), (steady, 20, 20)], [(mage, 18, 10)])
    scorer = SpotScorer(scene.battle, scene["a1"], Weights())
    assert (scorer.score((19, 20), 2).crowding > scorer.score((16, 20), 2).crowding) == bool(blast)


def test_halving_spends_its_trials_on_the_better_candidates():
    tried = []

    def trial(candidate, number):
        tried.append((candidate, number))
        return candidate

    assert best_by_halving([1, 4, 2, 3], trial, [0, 0, 0, 1.5]) == 3
    assert sorted(tried) == [(1, 0), (2, 0), (3, 0), (3, 1), (4, 0), (4, 1)]


def test_standing_still_with_longbows_does_not_beat_a_veteran():
    assert wins(longbow_table, TRICKS["stand"], "veteran", range(8)) <= 4


def test_an_escort_does_not_block_the_way_of_those_that_must_escape():
    scenario = load_scenario("last-shuttle")
    assert wins(lambda number: (scenario, 1), TRICKS["stand"], "veteran", range(2)) == 0
