from dataclasses import replace

import pytest

from skirmish.analysis.estimates import Estimate
from skirmish.analysis.worker_pool import WorkerPool
from skirmish.coach.hint import Hint
from skirmish.coach.history import past_actions, sequences_of
from skirmish.coach.practice.lesson import lessons
from skirmish.coach.review.alternatives import Alternative, alternative_to
from skirmish.coach.review.findings import DiceSwing
from skirmish.coach.review.review import Review, retry
from skirmish.coach.review.rollouts import Rollouts
from skirmish.coach.sketch import MovePath, Sketch
from skirmish.engine.answers import Aim, Die, Move, Order, Targets
from skirmish.engine.objectives import Escape, Survive
from skirmish.engine.prompts import Roll
from skirmish.session.session import Session
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.commands import SetWounds
from skirmish.ui import navigation
from skirmish.ui.coach.review_screen import ReviewScreen
from skirmish.ui.menus.title import TitleScreen
from tests.coach.helpers import OGRE, WIZARD, CoachDriver, duel, play, reckless_duel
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
    assert (worst.turn, worst.played.description) == (1, "charged Ogre with Wizard")
    assert worst.lowers_chance
    assert findings.chances[1].value > 0.7
    assert findings.chances[session.outcome.turns + 1].value == 0
    assert (findings.task, findings.progress) == ("", 1)


@pytest.mark.parametrize(("face", "heading"), [(1, "Bad dice"), (6, "Good dice")])
def test_sound_play_is_not_blamed_whatever_the_dice_do(face, heading):
    session = Session.begin(
        duel(skill=2), ("general", "passive"), 2, real_dice=(0,), autosave=False
    )
    play(session, lambda roll: Die(face) if isinstance(roll, Roll) else roll.proposal())
    findings = reviewed(session)
    assert findings.proven == []
    assert findings.decisions_summary[0] == "No clear mistake"
    assert findings.dice_summary[0] == f"{heading} where it mattered"


def test_one_sides_luck_is_the_others_misfortune(reckless):
    session, findings = reckless
    assert findings.total_swing.gain
    assert reviewed(session, 1).total_swing.gain == pytest.approx(-findings.total_swing.gain)


def test_a_difference_within_the_noise_is_not_called_a_mistake(reckless):
    noisy = replace(
        reckless[1].proven[0],
        cost=Estimate.around(4, 2, 50),
        wins_lost=Estimate.around(0.1, 0.08, 50),
    )
    assert noisy.cost_text("points") == "Too close to call"
    assert replace(noisy, cost=Estimate.around(7, 2, 50)).cost_text("points") == "Cost 7 ± 4 points"
    assert noisy.cost_text("points", provisional=True) == "Not proven yet"
    assert not replace(
        noisy, cost=Estimate.around(7, 2, 50), wins_lost=Estimate.around(-0.2, 0.08, 50)
    ).is_proven
    assert DiceSwing(-5, 100).tone == "plain"


def test_a_card_comes_before_any_long_rollout_and_does_not_claim_proof():
    first = next(
        it for it in Review(reckless_duel().record, 0).run(WorkerPool(jobs=1)) if it.mistakes
    )
    assert first.mistakes[0].cost.samples == 0
    assert first.mistakes[0].played.description == "charged Ogre with Wizard"
    assert (first.proven, first.decisions_summary[0]) == ([], "No mistake proven yet")


def test_the_better_move_is_for_the_figure_that_was_moved():
    session = Session.begin(load_scenario("first-clash"), ("recruit", "recruit"), 1, autosave=False)
    while session.battle.turn < 2:
        session.play_bot()
    rollouts = Rollouts(session.scenario, 0)
    sequences = [
        played
        for played in sequences_of(rollouts.decisions(past_actions(session.record)), 0)
        if played.later
    ]
    assert len(sequences) > 5
    for played in sequences:
        better = alternative_to(rollouts, played)
        assert [*better.sketch.actors, *better.sketch.idle][0].id == played.sketch.actors[0].id
        assert set(played.later) <= set(better.script)


def test_a_figure_that_should_have_stood_is_retried_without_holding_the_rest(window):
    """The wizard has its shot where it stands, and the far guard's move comes after."""
    south = [(replace(WIZARD, hit_bonus=4), (18, 35.5)), (replace(OGRE, name="Guard"), (2, 2))]
    scenario = skirmish(south, [(replace(OGRE, move=3), at) for at in ((18, 29), (34, 2))])
    session = Session.begin(scenario, seed=2, autosave=False)
    for order in (("a1", ("b1",)), ("b2", ((34, 3),)), ("a2", ((3, 2),))):
        session.answer(Move((Order(*order),)))
    window.show(ReviewScreen(session.record, 0.4))
    window.settle()
    window.click("Retry from here")
    driver = CoachDriver(window)
    assert window.sees("Leave Wizard in place.")
    window.click("Play on")
    assert driver.prompt.movable() == ["a1", "a2"]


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
    better = Alternative((), walk(ahead), Hint(None, "Move there.", walk(ahead)))
    assert replace(worst, played=walk(end), better=better).advice.endswith(ending)


def test_a_mistake_in_a_battle_already_lost_is_not_given_as_the_cause(reckless):
    findings, worst = reckless[1], reckless[1].proven[0]
    late = replace(
        worst, cost=Estimate.around(14, 1, 60), wins_lost=Estimate.around(0, 0, 16), chance=0
    )
    chances = {turn: Estimate(share, 0, 1) for turn, share in enumerate((0.3, 0.4, 0.05, 0), 1)}
    _, words = replace(findings, mistakes=(late,), chances=chances).decisions_summary
    assert words.endswith("lost before it. The chance of winning fell most in turn 2.")
    assert "too late" in late.advice
    assert "too late" not in worst.advice


def test_the_costs_on_the_cards_add_up_to_the_whole(reckless):
    card = replace(reckless[1].proven[0], cost=Estimate.around(5.4, 1, 60), wins_lost=Estimate())
    assert card.cost_text("points") == "Cost 5 ± 2 points"
    assert "about 15 points" in replace(reckless[1], mistakes=(card,) * 3).decisions_summary[1]


def test_a_formation_is_not_said_to_be_a_move(reckless):
    worst = reckless[1].proven[0]
    decision = replace(worst.decision, scripted=worst.decision.scripted._replace(turn=0))
    assert (
        replace(worst, decision=decision, played=Sketch()).description
        == "Kept the proposed formation."
    )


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
    assert findings.decisions >= 2
    assert not findings.task


def test_a_referees_change_is_not_put_down_to_the_dice():
    session = Session.begin(duel(), seed=2, autosave=False)
    session.apply(SetWounds("b1", 1))
    session.answer(session.prompt.proposal())
    findings = reviewed(session)
    assert findings.total_swing == DiceSwing()
    assert findings.decisions == 1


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
    whole = reviewed(session).decisions
    actions = session.record.actions
    actions[1] = replace(actions[1], answers=(Move((Order("nobody", ("b1",)),)),))
    assert reviewed(session).decisions == whole - 1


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
    assert window.sees("Chance fell from")
    window.click("Retry from here")
    driver = CoachDriver(window)
    assert (driver.battle.turn, driver["a1"].at) == (1, (18, 24))
    assert "Play the hint" in window.labels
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
    window.show(ReviewScreen(session.record, 0.2))
    window.settle()
    window.click("Retry from turn 2")
    assert CoachDriver(window).battle.turn == 2


def test_a_battle_that_has_not_begun_has_an_empty_review(window):
    window.show(ReviewScreen(Session.begin(duel(), seed=2, autosave=False).record))
    window.settle()
    assert window.sees("No decisions yet")
