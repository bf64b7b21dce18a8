from random import Random

import pytest

from skirmish.coach.practice.lesson import Tutor, lessons
from skirmish.coach.practice.scores import best_scores
from skirmish.engine.prompts import Decision
from skirmish.games import game_named, game_names
from skirmish.storage.saves import library, results
from skirmish.ui.coach.exercise_list import ExerciseListScreen
from skirmish.ui.menus.title import TitleScreen
from tests.coach.helpers import CoachDriver

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda each: each.name)


def begin(window, game="fantasy"):
    window.show(TitleScreen())
    window.click("Learn to play")
    window.click(game_named(game).title)
    return CoachDriver(window)


def follow_step(driver):
    """Do what the step points at, with the mouse."""
    guidance = driver.screen.guidance
    assert guidance, f"No step for {driver.prompt.title}"
    assert driver.window.sees(guidance.text)
    if guidance.move:
        if guidance.step.group:
            xs, ys = zip(*(each.at for each in guidance.figures), strict=True)
            driver.drag((min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1))
        driver.drag(
            guidance.figures[0].id, guidance.enemy.id if guidance.enemy else guidance.step.to
        )
    else:
        assert guidance.step.button in ("", "big", *driver.window.labels)
        if guidance.step.button != "big":
            driver.hint()
        driver.press()


def test_every_game_has_a_lesson():
    assert [each.scenario.rules for each in lessons()] == game_names()


@every_lesson
def test_a_player_who_does_as_told_wins_in_a_few_turns(window, lesson):
    driver, titles = begin(window, lesson.name), set()
    while driver.prompt:
        titles.add(driver.screen.guidance.step.title)
        follow_step(driver)
        assert driver.gestures < 40
    window.settle()
    assert window.sees("You have won your first battle")
    assert titles >= {step.title for step in lesson.steps if not step.always}
    assert lesson.name in best_scores()
    assert library.summaries() == results.result_counts() == []
    window.click("On to a real battle")
    assert window.screen.session.scenario.name != lesson.scenario.name


def test_a_step_waits_while_the_player_moves_another_and_returns_after_an_undo(window):
    driver = begin(window)
    driver.drag("a4", (16, 13))
    assert window.sees("Drag your knight")
    driver.drag("a1", (13, 13))
    assert window.sees("both spearmen")
    driver.press("Undo")
    assert window.sees("Drag your knight")
    driver.press("Redo")
    assert window.sees("both spearmen")


def test_the_archer_is_still_told_to_stay_when_the_spearmen_go_one_by_one(window):
    driver = begin(window)
    for name, to in (("a1", (13, 13)), ("a2", (7, 11)), ("a3", (9, 11))):
        driver.drag(name, to)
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
