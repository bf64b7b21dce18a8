from dataclasses import replace

import pytest

from skirmish.analysis.estimates import Estimate, share_of
from skirmish.analysis.worker_pool import WorkerPool
from skirmish.coach.hint import Hint
from skirmish.coach.history import past_actions, sequences_of
from skirmish.coach.practice.lesson import lessons
from skirmish.coach.review.alternatives import Alternative, alternative_to
from skirmish.coach.review.chances import largest_change, smoothed, turns_to_sample
from skirmish.coach.review.findings import DiceSwing
from skirmish.coach.review.mistake import WINS
from skirmish.coach.review.retry import retry
from skirmish.coach.review.review import Review
from skirmish.coach.review.rollouts import Rollouts
from skirmish.coach.review.turning_point import TurningPoint
from skirmish.coach.sketch import MovePath, Sketch
from skirmish.engine.answers import Aim, Die, Move, Order, Targets
from skirmish.engine.objectives import Escape, Survive
from skirmish.engine.prompts import Roll, Targeting
from skirmish.games import game_named
from skirmish.session.session import Session
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.commands import SetWounds
from skirmish.ui import navigation
from skirmish.ui.coach.review_screen import ReviewScreen
from skirmish.ui.menus.title import TitleScreen
from tests.coach.helpers import OGRE, CoachDriver, duel, play, reckless_duel
from tests.ui.battle_table import skirmish


def reviewed(session, side=0, effort=0.35):
    *_, last = Review(session.record, side, effort).run(WorkerPool(jobs=1))
    return last


@pytest.fixture(scope="module")
def reckless():
    session = reckless_duel()
    return session, reviewed(session)


def test_a_blunder_is_found_and_the_chart_ends_with_the_result(reckless):
    session, findings = reckless
    worst = findings.proven[0]
    assert (worst.turn, worst.description) == (1, "Charged Ogre with Wizard.")
    assert findings.chances[1].value > 0.7
    assert findings.chances[session.outcome.turns + 1].value == 0
    assert (findings.task, findings.progress) == ("", 1)


def test_a_battle_always_gets_the_same_review(reckless):
    assert reviewed(reckless[0]) == reckless[1]


def test_a_battle_that_was_thrown_away_is_put_down_to_decisions(reckless):
    point = reckless[1].turning_point
    assert (point.turn, point.cause) == (1, "decisions")
    assert point.change_text.startswith("Fell from")
    assert "lost Wizard" in point.events


def test_a_battle_that_one_roll_lost_is_put_down_to_the_dice():
    """The champion misses only on a 1, and the peasant hits only on a 6."""
    champion = replace(OGRE, name="Champion", hit_bonus=4, wounds=1)
    scenario = skirmish(
        [(champion, (18, 19))], [(replace(champion, name="Peasant", hit_bonus=0), (18, 18))]
    )
    session = Session.begin(scenario, seed=2, real_dice=(0, 1), autosave=False)
    play(session, lambda it: Die(6 if it.side else 1) if isinstance(it, Roll) else it.proposal())
    point = reviewed(session).turning_point
    assert (session.outcome.winner, point.turn, point.cause) == (1, 1, "dice")


@pytest.mark.parametrize(
    ("after", "ordered", "cause"),
    [(0.1, 0.15, "decisions"), (0.1, 0.35, "both"), (0.1, 0.7, "dice"), (0.55, 0.2, "unclear")],
)
def test_the_cause_follows_the_share_of_the_change_that_the_orders_explain(after, ordered, cause):
    assert TurningPoint(None, *map(Estimate, (0.6, after, ordered)), "").cause == cause


def test_a_long_battles_turning_point_is_narrowed_down_and_leads_toward_the_result():
    chances = {turn: Estimate(it, 0, 1) for turn, it in {1: 0.3, 5: 0.9, 9: 0.4, 13: 0}.items()}
    assert [largest_change(chances, result) for result in (0, 1, None)] == [(5, 9), (1, 5), (1, 5)]
    assert turns_to_sample(range(1, 13), chances, 0, count=3) == [7, 5, 9]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda each: each.name)
def test_proposed_targets_and_formations_are_never_judged(lesson):
    scenario = load_scenario(game_named(lesson.scenario.rules).first_scenario)
    session, targeted = Session.begin(scenario, ("human", "recruit"), 1, autosave=False), set()

    def answer(prompt):
        if isinstance(prompt, Targeting) or not prompt.battle.turn:
            targeted.add((prompt.battle.turn, prompt.battle.phase))
        return session.proposal()

    decisions = Rollouts(scenario, 0).decisions(past_actions(play(session, answer).record))
    judged = {it.first.scripted.when for it in sequences_of(decisions, 0) if not it.is_as_proposed}
    assert len(targeted) > 2
    assert not targeted & judged


def test_a_difference_within_the_noise_is_not_called_a_mistake(reckless):
    noisy = replace(reckless[1].proven[0], cost=Estimate.around(4, 2, 50))
    assert noisy.cost_text("points") == "Too close to call"
    assert noisy.cost_text("points", provisional=True) == "Not proven yet"
    proven = replace(noisy, cost=Estimate.around(7, 2, 50))
    assert proven.cost_text("points") == "Cost about 7 points"
    assert "7 ± 4 points" in proven.margin_text("points")
    lost = replace(noisy, cost=Estimate.around(0.4, 0.1, 50))
    assert lost.cost_text(WINS) == "Cost about 40% chance to win"
    assert "40% ± 20% chance to win" in lost.margin_text(WINS)
    assert DiceSwing(-5, 100).tone == "plain"


def test_a_card_comes_before_the_chart_and_does_not_claim_proof():
    review = Review(reckless_duel().record, 0).run(WorkerPool(jobs=1))
    first = next(each for each in review if each.mistakes)
    assert first.mistakes[0].description == "Charged Ogre with Wizard."
    assert (first.proven, len(first.chances)) == ([], 1)


def test_a_card_shows_the_few_figures_whose_moves_differ_most():
    session = Session.begin(load_scenario("first-clash"), ("recruit", "recruit"), 1, autosave=False)
    while session.battle.turn < 2:
        session.play_bot()
    rollouts = Rollouts(session.scenario, 0)
    sequences = sequences_of(rollouts.decisions(past_actions(session.record)), 0)
    played = next(each for each in sequences if each.first.turn)
    _, own, better, *_ = alternative_to(rollouts, played, "recruit")
    shown = [{each.id for each in (*it.actors, *it.idle)} for it in (own, better)]
    assert shown[0] == shown[1]
    assert len(shown[0]) == 3 < len(played.sketch.moves)


@pytest.mark.parametrize(("face", "heading"), [(1, "Bad dice"), (6, "Good dice")])
def test_sound_play_is_not_blamed_whatever_the_dice_do(face, heading):
    session = Session.begin(
        duel(skill=2), ("general", "passive"), 2, real_dice=(0,), autosave=False
    )
    play(session, lambda roll: Die(face) if isinstance(roll, Roll) else roll.proposal())
    findings = reviewed(session)
    assert findings.proven == []
    assert findings.habit is None
    assert findings.dice_summary[0] == f"{heading} where it mattered"


def test_one_sides_luck_is_the_others_misfortune(reckless):
    session, findings = reckless
    assert findings.total_swing.gain
    assert reviewed(session, 1).total_swing.gain == pytest.approx(-findings.total_swing.gain)


@pytest.mark.parametrize("group", [1, 2])
@pytest.mark.parametrize(
    ("end", "ending"),
    [
        ((18, 22.5), "there."),
        ((18, 18), "Go less far."),
        ((18, 23.5), "Go farther."),
        ((17, 22), "Bear more to the right."),
        ((19, 22), "Bear more to the left."),
    ],
)
def test_advice_for_the_figures_that_moved_says_how_it_differs(reckless, group, end, ending):
    def walk(to):
        return Sketch(
            tuple(MovePath(each, ((18, 24), to)) for each in worst.decision.figures[:group])
        )

    worst, ahead = reckless[1].proven[0], (18, 22)
    other = Alternative((), walk(end), walk(ahead), "a1", Hint(None, "Move there.", walk(ahead)))
    assert replace(worst, alternative=other).advice.endswith(ending)


def test_a_retry_begins_just_before_the_decision_with_other_dice(reckless):
    session, findings = reckless
    done, decision = session.record.done, findings.proven[0].decision
    again = retry(session.record, decision)
    assert tuple(again.battle.figures.values()) == decision.figures
    assert again.person_to_play
    assert again.seed != session.seed
    assert session.record.done == done


@pytest.mark.parametrize("lesson", lessons(), ids=lambda each: each.name)
def test_any_games_battle_is_reviewed_even_half_played(lesson):
    session = Session.begin(lesson.scenario, ("random", "recruit"), 3, autosave=False)
    while session.prompt and session.battle.turn < 3:
        session.play_bot()
    findings = reviewed(session, effort=0.02)
    assert {1, 2} <= findings.chances.keys()
    assert findings.turning_point.turn in (1, 2)
    assert not findings.task


def test_a_referees_change_is_not_put_down_to_the_dice():
    session = Session.begin(duel(), seed=2, autosave=False)
    session.apply(SetWounds("b1", 1))
    session.answer(session.prompt.proposal())
    findings = reviewed(session)
    assert findings.total_swing == DiceSwing()
    assert findings.first_decisions.keys() == {1}


def test_a_blow_that_was_declined_is_not_put_down_to_the_dice():
    """Both always hit, so the dice can change nothing."""
    rider = replace(OGRE, name="Rider", move=12, attack_on_the_move=True)
    scenario = skirmish([(rider, (18, 22))], [(OGRE, (18, 18))])
    session = Session.begin(replace(scenario, turn_limit=1), seed=2, autosave=False)
    session.answer(Move((Order("a1", ("b1", (18, 24)), Aim("a1", "b1"), 1),)))
    session.answer(Targets(()))
    assert [each.wounds for each in session.battle.figures.values()] == [2, 1]
    assert reviewed(session).dice == {1: pytest.approx((0, 0))}


def test_a_move_that_these_rules_refuse_is_passed_over():
    session = reckless_duel()
    actions = session.record.actions
    actions[1] = replace(actions[1], answers=(Move((Order("nobody", ("b1",)),)),))
    assert 1 not in [each.turn for each in reviewed(session).proven]


def test_a_review_stops_when_told_to(reckless):
    seen = []
    seen.extend(Review(reckless[0].record, 0).run(WorkerPool(jobs=1, stop=lambda: len(seen) >= 3)))
    assert len(seen) == 3


def test_the_result_leads_to_the_review_and_one_click_retries(window):
    window.show(TitleScreen())
    navigation.show_battle(window.app, reckless_duel())
    window.settle()
    window.click("Review")
    window.settle()
    review = window.screen
    assert window.sees("Charged Ogre with Wizard.")
    assert window.sees("Turning point · Turn 1")
    window.click("Retry from here")
    driver = CoachDriver(window)
    assert (driver.battle.turn, driver["a1"].at) == (1, (18, 24))
    assert window.sees("A veteran's way")
    window.click("Menu")
    window.click("Leave the battle")
    assert window.screen is review


def test_a_race_lost_by_dawdling_is_retried_from_the_turn_that_lost_it(window):
    scenario = skirmish([(replace(OGRE, move=6), (18, 17))], [(replace(OGRE, move=3), (35, 35))])
    runner, rival = scenario.sides
    runner = replace(runner, objectives=(Escape(edge="north", count=1),))
    scenario = replace(scenario, sides=(runner, replace(rival, objectives=(Survive(),))))
    session = Session.begin(replace(scenario, turn_limit=4), seed=2, autosave=False)
    while session.prompt:
        session.answer(session.prompt.proposal())
    window.show(ReviewScreen(session.record, 0.04))
    window.settle()
    point = window.screen.findings.turning_point
    assert (point.turn <= 2, point.cause) == (True, "decisions")
    assert point.events == "South moved none of 1 figure. Nobody attacked."
    window.click(f"Retry from turn {point.turn}")
    assert CoachDriver(window).battle.turn == point.turn


def test_a_battle_that_has_not_begun_has_an_empty_review(window):
    window.show(ReviewScreen(Session.begin(duel(), seed=2, autosave=False).record))
    window.settle()
    assert window.sees("No decisions yet")


def test_a_proven_mistake_names_its_habit_if_the_record_shows_no_other(reckless):
    habit = reckless[1].habit
    assert (habit.title, habit.drill) == ("Charging too soon", "together")
    assert habit.evidence == "In turn 1, this side charged where a veteran would have waited."


def test_the_turn_that_tipped_the_battle_outranks_the_end_of_a_lost_one():
    chances = {turn: Estimate(it, 0, 1) for turn, it in {1: 0.5, 2: 0.26, 3: 0}.items()}
    assert largest_change(chances, 0) == (1, 2)


def test_a_noisy_turn_is_steadied_and_a_sure_change_is_kept():
    noisy = smoothed({1: share_of(6, 12), 2: share_of(10, 12), 3: share_of(6, 12)}, [0.5] * 3)
    assert noisy[2].value - noisy[1].value < 0.2
    sure = smoothed({1: share_of(40, 40), 2: share_of(0, 40)}, [0.5] * 2)
    assert sure[1].value - sure[2].value > 0.85


@pytest.mark.parametrize(
    ("before", "ordered", "error", "opening"),
    [
        (0.6, 0.1, 0.05, "Decisions."),
        (0.6, 0.1, 0.2, "Probably decisions."),
        (0.6, 0.6, 0.05, "The dice."),
        (0.25, 0.25, 0.05, "The odds were already poor"),
    ],
)
def test_the_cause_claims_no_more_than_the_rollouts_show(before, ordered, error, opening):
    chances = (Estimate.around(each, error) for each in (before, 0.05, ordered))
    assert TurningPoint(None, *chances, "").explanation.startswith(opening)


def test_a_declined_shot_is_proven_and_a_deeper_look_narrows_the_chart(window):
    session = Session.begin(replace(duel(), turn_limit=1), ("human", "passive"), 2, autosave=False)
    play(session, lambda it: Targets(()) if isinstance(it, Targeting) else it.proposal())
    window.show(review := ReviewScreen(session.record, 0.01))
    window.settle()
    before = review.findings.chances
    window.click("Look deeper")
    window.settle()
    assert review.findings.proven[0].description == "Made no attack with Wizard."
    assert sum(it.error for it in review.findings.chances.values()) < sum(
        it.error for it in before.values()
    )
    assert "Look deeper" not in window.labels
