"""The habits that a review names, in battles that show them and in battles that do not."""

from dataclasses import replace

import pytest

from skirmish.bots.bot import Mind
from skirmish.coach.practice.drill import drill_named
from skirmish.coach.review.habits import worst_habit
from skirmish.coach.review.turns import turn_summaries
from skirmish.coach.script import ScriptedBot, StandingBot
from skirmish.engine.answers import Die, Done, Move, Order
from skirmish.engine.objectives import Survive
from skirmish.engine.prompts import Moving, Roll
from skirmish.rules.fantasy.profile import FantasyProfile, Options
from skirmish.session.session import Session
from skirmish.ui.coach.review_screen import ReviewScreen
from tests.coach.helpers import play
from tests.ui.battle_table import skirmish

GUARD = FantasyProfile(name="Guard", move=9, morale=6)
ARCHER = replace(GUARD, name="Archer", range=9)
ORC = FantasyProfile(name="Orc", move=12, hit_bonus=2, morale=6)


def fought(scenario, answer, enemy="passive"):
    """A battle in which the first side rolls only ones, and the second only sixes."""
    session = Session.begin(scenario, ("human", enemy), real_dice=(0, 1), autosave=False)

    def give(prompt):
        if isinstance(prompt, Roll):
            return Die(6 if bool(prompt.side) != (prompt.purpose == "initiative") else 1)
        return answer(prompt, Mind(session.match, 0))

    return play(session, give)


def habit_of(session):
    turns = list(turn_summaries(session.record))
    return worst_habit(session.scenario, turns, 0, session.outcome.winner)


def row(profile, count, y, left=14):
    return [(profile, (left + 1.5 * number, y)) for number in range(count)]


def limited(scenario, turns):
    return replace(scenario, turn_limit=turns, options=Options(alternate="side"))


def charging(*orders):
    def answer(prompt, _):
        if not isinstance(prompt, Moving):
            return prompt.proposal()
        moves = (Move((Order(figure, (target,)),)) for figure, target in orders)
        return next(filter(prompt.allows, moves), Done())

    return answer


def test_a_lone_charge_is_piecemeal_and_the_whole_armys_is_not():
    orcs = [(ORC, (17, 20)), (ORC, (18.1, 20)), *row(replace(ORC, name="Bow", range=6), 3, 18)]
    scenario = limited(skirmish(row(GUARD, 4, 27, left=15), orcs), 1)
    habit = habit_of(fought(scenario, charging(("a2", "b1"))))
    assert habit.title == "Attacking piecemeal"
    assert habit.evidence.startswith("In turn 1, Guard 2 fought ahead")
    everyone = charging(("a2", "b1"), ("a3", "b2"), ("a1", "b1"), ("a4", "b2"))
    assert habit_of(fought(scenario, everyone)) is None


@pytest.mark.parametrize(("guards_y", "drill"), [(34, "bodyguard"), (24, None)])
def test_shooters_are_unscreened_only_with_no_fighters_before_them(guards_y, drill):
    south = [*row(ARCHER, 2, 27), *row(GUARD, 3, guards_y, left=13.25)]
    scenario = limited(skirmish(south, row(ORC, 2, 19)), 1)
    habit = habit_of(fought(scenario, charging(), "recruit"))
    assert (habit and habit.drill) == drill


def test_standing_under_fire_is_idle_unless_the_side_wins_by_lasting():
    bows = row(replace(ORC, range=15), 1, 18)
    scenario = limited(skirmish([(GUARD, (8 + 4 * n, 27)) for n in range(5)], bows), 2)
    assert habit_of(fought(scenario, charging())).drill == "reserves"
    waiting = replace(scenario.sides[0], objectives=(Survive(),))
    assert (
        habit_of(fought(replace(scenario, sides=(waiting, scenario.sides[1])), charging())) is None
    )


@pytest.mark.parametrize("name", ["spread-out", "the-shrine"])
def test_a_drills_mistake_is_the_habit_that_it_trains_and_its_best_way_is_not(name):
    drill = drill_named(name)
    player, enemy = drill.scenario.sides
    sides = player, replace(enemy, objectives=(Survive(),) if player.objectives else ())
    mistake, best = (
        habit_of(
            fought(replace(drill.scenario, sides=sides), ScriptedBot(it, StandingBot()).decide)
        )
        for it in (drill.mistake, drill.best)
    )
    assert mistake.drill == name
    assert not best or best.drill != name


def test_the_habits_drill_is_one_click_from_the_review(window):
    session = fought(drill_named("spread-out").scenario, charging())
    review = ReviewScreen(session.record, effort=0.02)
    window.show(review)
    window.settle()
    assert window.sees("Bunching under blasts")
    window.click("Train it: Spread out")
    assert window.screen.drill.name == "spread-out"
    window.click("Leave")
    assert window.screen is review
