"""A seat is a person here, a bot, or a guest at another computer."""

import pytest

from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.tabletop.seats import Seat
from tests.session.battles import begin


def test_neither_a_bot_nor_a_person_here_answers_for_a_guest():
    session = begin()
    session.set_seats([Seat("guest"), Seat()])
    assert session.prompt.side == 0
    assert not session.bot_to_play
    assert not session.person_to_play


def test_an_actor_can_answer_only_for_its_own_side():
    session = begin(players=("human", "human"))
    with pytest.raises(Refusal, match="It is the turn of"):
        session.answer(session.prompt.proposal(), actor=1)
    session.answer(session.prompt.proposal(), actor=0)
    assert session.prompt.side == 1


def test_a_guests_side_goes_to_a_person_here_when_the_save_is_opened():
    session = begin()
    session.set_seats([Seat(), Seat("guest", real_dice=True)])
    assert Session.open(session.path).seats == (Seat(), Seat(real_dice=True))
