from random import Random

import pytest

from skirmish.coach.practice.lesson import Tutor, lessons
from skirmish.coach.practice.scores import best_scores
from skirmish.engine.prompts import Decision
from skirmish.games import game_named, game_names
from skirmish.storage.saves import library, results
from skirmish.ui.coach.exercise_list import ExerciseListScreen
from skirmish.ui.menus.title import TitleScreen
from tests.coach.hands import Hand

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda each: each.name)


def begin(window, game="fantasy"):
    window.show(TitleScreen())
    window.click("Learn to play")
    window.click(game_named(game).title)
    return Hand(window)


def obey(hand):
    """Do what the step points at, with the mouse."""
    guidance = hand.screen.guidance
    assert guidance, f"No step for {hand.prompt.title}"
    assert hand.window.sees(guidance.text)
    if guidance.move:
        if guidance.step.group:
            xs, ys = zip(*(each.at for each in guidance.figures), strict=True)
            hand.drag((min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1))
        hand.drag(guidance.figures[0].id, guidance.enemy.id if guidance.enemy else guidance.step.to)
    else:
        assert guidance.step.button in ("", "big", *hand.window.labels)
        if guidance.step.button != "big":
            hand.hint()
        hand.press()


def test_every_game_has_a_lesson():
    assert [each.scenario.rules for each in lessons()] == game_names()


@every_lesson
def test_a_player_who_does_as_told_wins_in_a_few_turns(window, lesson):
    hand, titles = begin(window, lesson.name), set()
    while hand.prompt:
        titles.add(hand.screen.guidance.step.title)
        obey(hand)
        assert hand.gestures < 40
    window.settle()
    assert window.sees("You have won your first battle")
    assert titles >= {step.title for step in lesson.steps if not step.always}
    assert lesson.name in best_scores()
    assert library.summaries() == results.result_counts() == []
    window.click("On to a real battle")
    assert window.screen.session.scenario.name != lesson.scenario.name


def test_a_step_waits_while_the_player_moves_another_and_returns_after_an_undo(window):
    hand = begin(window)
    hand.drag("a4", (16, 13))
    assert window.sees("Drag your knight")
    hand.drag("a1", (13, 13))
    assert window.sees("both spearmen")
    hand.press("Undo")
    assert window.sees("Drag your knight")
    hand.press("Redo")
    assert window.sees("both spearmen")


def test_the_archer_is_still_told_to_stay_when_the_spearmen_go_one_by_one(window):
    hand = begin(window)
    for name, to in (("a1", (13, 13)), ("a2", (7, 11)), ("a3", (9, 11))):
        hand.drag(name, to)
    assert window.sees("Leave the archer")


@every_lesson
def test_steps_only_offer_legal_moves_however_the_player_plays(lesson):
    offered = 0
    for seed in range(4):
        random, session = Random(seed), lesson.begin()
        tutor = Tutor(lesson, session)
        while isinstance(prompt := session.prompt, Decision):
            if session.bot_to_play:
                session.play_bot()
                continue
            if (guidance := tutor.guidance()) and guidance.move:
                prompt.check(guidance.move.answer)
                offered += 1
            if random.random() > 0.1 or not session.undo():
                tutor.answer(prompt.random_answer(random))
        assert 0 < tutor.progress <= 1
    assert offered >= 4


def test_a_lesson_can_be_left_at_once(window):
    begin(window)
    window.click("Leave lesson")
    assert isinstance(window.screen, ExerciseListScreen)
    assert best_scores() == {}
