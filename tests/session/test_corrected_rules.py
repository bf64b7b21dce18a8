"""A save that earlier rules wrote keeps all its actions, whatever the present rules make of it."""

from dataclasses import replace

import pytest

from skirmish.rules.fantasy.orders import Movement
from skirmish.session.session import Session
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from tests.session.battles import act, begin, finish, in_turn, snapshot, until


@pytest.fixture
def shorten_moves(monkeypatch):
    pace = Movement.pace

    def shorter(self, figure):
        usual = pace(self, figure)
        return replace(usual, allowance=usual.allowance * 0.999)

    return lambda: monkeypatch.setattr(Movement, "pace", shorter)


def stored(path):
    return [action.time for action in read_save(path).record.actions]


@pytest.mark.parametrize("players", [("human", "recruit"), ("human", "human")])
def test_undoing_to_the_start_keeps_the_ending_to_redo(shorten_moves, players):
    played = finish(begin(players=players))
    before = stored(played.path)
    shorten_moves()
    session = Session.open(played.path)
    while session.undo():
        assert session.person_to_play
    assert "earlier rules" in session.take_notices()[0]
    assert stored(played.path) == before
    session = Session.open(played.path)
    while session.redo():
        pass
    assert snapshot(session) == snapshot(played)
    assert [each.outcome for each in library.summaries()] == [played.outcome]


def after_a_full_move(session):
    """Whether the last action was a move that shorter moves do not allow."""
    last = session.record.played[-1]
    moved = [each for line in last.lines for each in line.changes.values() if each]
    return not last.checkpoint and any(each.spent > each.profile.move - 1e-4 for each in moved)


def test_a_save_that_must_resume_earlier_goes_on_in_a_copy(shorten_moves):
    played = until(in_turn(begin()), after_a_full_move)
    before = played.path.read_bytes()
    shorten_moves()
    session = Session.open(played.path)
    assert "resumes a little earlier" in session.take_notices()[0]
    assert snapshot(Session.open(act(session, 3).path)) == snapshot(session)
    assert played.path.read_bytes() == before


def test_a_save_that_must_resume_earlier_keeps_what_was_undone(shorten_moves):
    played = finish(begin(players=("human", "human")))
    ending = snapshot(played)
    while not after_a_full_move(played):
        played.undo()
    shorten_moves()
    session = Session.open(played.path)
    while session.redo():
        pass
    assert snapshot(session) == ending


def test_the_computer_never_plays_over_undone_actions_of_an_opened_save():
    played = act(begin(players=("human", "human")), 12)
    played.undo()
    before = stored(played.path)
    act(Session.open(played.path, ("random", "random")))
    assert stored(played.path) == before
