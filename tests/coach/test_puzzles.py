"""Keeping a mistake as a puzzle, and trying it again."""

import pytest

from skirmish.bots.bot import Mind
from skirmish.coach.history import past_actions, past_decisions, sequences_of
from skirmish.coach.practice.lesson import lessons
from skirmish.coach.practice.puzzle import folder, keep_puzzle, puzzle_paths, read_puzzle, score_of
from skirmish.coach.practice.scores import best_scores
from skirmish.engine.answers import Move
from skirmish.errors import Refusal
from skirmish.games import bot_named
from skirmish.session.session import Session
from skirmish.storage.saves import library
from skirmish.ui.coach.exercise_list import ExerciseListScreen
from skirmish.ui.coach.review_screen import ReviewScreen
from tests.coach.helpers import CoachDriver, reckless_duel


def decisions_of(record):
    return past_decisions(record.scenario, past_actions(record))


@pytest.fixture
def puzzle():
    record = reckless_duel().record
    return read_puzzle(keep_puzzle(record, decisions_of(record)[0]))


def attempt(puzzle, decide):
    session = puzzle.begin()
    turn = session.battle.turn
    while session.prompt and session.battle.turn == turn:
        if session.bot_to_play:
            session.play_bot()
        else:
            session.answer(decide(session.prompt, Mind(session.match, 0)))
    return session.record


def test_the_old_mistake_scores_nothing_and_the_veterans_way_full_marks(puzzle):
    charge = puzzle.record.actions[puzzle.record.done].answers[0]
    again = attempt(puzzle, lambda it, _: charge if it.allows(charge) else it.proposal())
    assert score_of(puzzle, again).points == 0
    veteran = bot_named(puzzle.begin().game, "veteran")
    assert score_of(puzzle, attempt(puzzle, veteran.decide)).points == pytest.approx(100, abs=15)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda each: each.name)
def test_either_side_of_any_game_makes_a_puzzle_that_holds_its_whole_phase(lesson):
    session = Session.begin(lesson.scenario, ("recruit", "recruit"), 3, autosave=False)
    while session.prompt and session.battle.turn < 4:
        session.play_bot()
    sequences = sequences_of(decisions_of(session.record), 1)
    played = next(
        it for it in sequences if it.first.turn and isinstance(it.first.scripted.answer, Move)
    )
    puzzle = read_puzzle(keep_puzzle(session.record, played.first))
    begun = puzzle.begin()
    assert (begun.players, begun.prompt.side) == (("recruit", "human"), 1)
    assert tuple(begun.battle.figures.values()) == played.first.figures
    assert score_of(puzzle, session.record, rolls=3).attempt.value == 0


def test_a_puzzle_is_kept_from_the_review_played_scored_and_deleted(window):
    record = reckless_duel().record
    window.show(ReviewScreen(record, 0.35))
    window.settle()
    window.click("Keep as a puzzle")
    window.click("Play the puzzle")
    assert window.sees("You went wrong here")
    window.show(ExerciseListScreen())
    window.settle()
    assert window.sees("Your moves of")
    window.click(f"{record.scenario.name}, turn 1")
    CoachDriver(window).press()
    window.settle()
    assert window.sees("Your new orders")
    (score,) = best_scores().values()
    assert score > 35
    window.click("Close")
    assert window.sees(f"Best {score}")
    window.click("Delete the puzzle")
    window.click("Delete")
    assert puzzle_paths() == library.summaries() == []
    (deleted,) = (folder() / "deleted").iterdir()
    assert read_puzzle(deleted).title == f"{record.scenario.name}, turn 1"


def test_a_file_that_is_no_puzzle_is_named_in_the_list_and_spoils_no_other(window, puzzle):
    (folder() / "torn.skirmish").write_bytes(b"\xff{")
    reckless_duel().export(folder() / "whole.skirmish")
    with pytest.raises(Refusal, match="a saved battle, not a puzzle"):
        read_puzzle(folder() / "whole.skirmish")
    window.show(ExerciseListScreen())
    window.settle()
    assert window.sees("torn.skirmish")
    assert puzzle.title in window.labels
