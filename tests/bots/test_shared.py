"""The goals, urgency, search and advice that the bots of all games share."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.bots.bot import Mind
from skirmish.bots.goals import Goals
from skirmish.bots.search import best_first, ranked
from skirmish.bots.urgency import Urgency
from skirmish.bots.wounds import WoundChances
from skirmish.engine.match import Match
from skirmish.engine.objectives import Escape, Objective, Progress, Survive
from skirmish.games import bot_named, game_named, game_names
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.dice import SeededDice
from tests.fantasy.scene import PLAIN, Scene
from tests.scenes import played


class LightTheFire(Objective):
    """A kind of objective that no bot knows."""

    def describe(self, turn, noun):
        return "light the fire"

    def progress(self, table, side, turn):
        return Progress("unlit")


def first_scenario(game):
    return load_scenario(game_named(game).first_scenario)


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("level", ["recruit", "veteran"])
def test_bots_fight_on_when_an_objective_is_of_a_kind_that_they_do_not_know(game, level):
    scenario = first_scenario(game).with_side(0, objectives=(LightTheFire(turn=3),))
    assert played(scenario, level, level).outcome.reason in ("army-morale", "wiped-out")


@pytest.mark.parametrize("game", game_names())
def test_advice_lists_exactly_the_enemies_that_its_reason_names(game):
    scenario = first_scenario(game)
    match, named = Match(game_named(game), scenario, SeededDice(1)), 0
    while prompt := match.prompt:
        advice = bot_named(match.game, "veteran").advise(prompt, Mind(match, 0))
        words = advice.reason.translate(str.maketrans(",.:", "   "))
        enemies = prompt.battle.armies[1 - prompt.side].values()
        assert set(advice.enemies) == {each.id for each in enemies if f"{each.label} " in words}
        named += len(advice.enemies)
        match.answer(advice.answer)
    assert named


def urgency_of(urgency, turn, last_attack=0, objectives=((), ())):
    battle = Scene([(PLAIN, 18, 30)], [(PLAIN, 18, 5)], objectives=objectives).battle
    battle.turn, battle.last_attack = turn, last_attack
    return urgency.of(battle, Goals(battle), 0)


def test_urgency_grows_in_quiet_turns_and_in_a_long_battle():
    urgency = Urgency(per_quiet_turn=0.5, late_turn=10)
    assert [urgency_of(urgency, turn) for turn in (1, 2, 3)] == [1, 2.25, 4]
    assert urgency_of(urgency, 13, last_attack=12) == 2
    assert urgency_of(urgency._replace(grace=2), 3) == 1


def test_urgency_depends_on_which_side_can_wait():
    urgency = Urgency(per_quiet_turn=0.5, late_turn=10, waiting=0.1)
    survive, escape = (Survive(turn=5),), (Escape(edge="south"),)
    cases = [(survive, ()), (survive, escape), ((), survive)]
    assert [urgency_of(urgency, 1, objectives=each) for each in cases] == [0.1, 1, 2]


@given(st.lists(st.tuples(st.integers(0, 20), st.none() | st.integers(0, 5)), max_size=12))
def test_the_search_yields_every_legal_candidate_best_first(candidates):
    def evaluate(candidate):
        estimate, shortfall = candidate
        return None if shortfall is None else (estimate - shortfall, candidate)

    found = best_first(ranked((each[0], each) for each in candidates), evaluate)
    exact = [scored[0] for each in candidates if (scored := evaluate(each))]
    assert [score for score, _ in found] == sorted(exact, reverse=True)


@pytest.mark.parametrize(
    ("shortfall", "tried", "best"), [(0, [9], 9), (1, [9], 9), (9, [9, 8, 7], "stand")]
)
def test_the_search_evaluates_no_more_than_it_must(shortfall, tried, best):
    evaluated = []

    def evaluate(number):
        evaluated.append(number)
        return number - shortfall, number

    estimates = ranked((number, number) for number in range(10))
    assert next(best_first(estimates, evaluate, (0.5, "stand"), max_tries=3))[1] == best
    assert evaluated == tried


def test_the_odds_of_several_attacks_add_up():
    wounds, costs = WoundChances(2), (10, 4, 0)
    wounds.add_attack(0.5)
    wounds.add_attack(0.5)
    assert wounds.survival() == 0.75
    assert wounds.expected_cost(costs) == 10 / 4 + 4 / 2
    assert wounds.cost_of_hit(costs) == 6 / 2 + 4 / 4
