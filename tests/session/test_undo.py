"""Undo, redo and trying again."""

import pickle
from random import Random

import pytest

from skirmish.bots.bot import Bot
from skirmish.engine.answers import Die, Move, Order, Pick
from skirmish.engine.prompts import Roll
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.session.thinking import think
from tests.session.battles import act, begin, every_game, finish, in_turn, snapshot, until

PEOPLE = ("human", "human")


@every_game
@pytest.mark.parametrize("players", [("recruit", "random"), ("human", "recruit")])
def test_a_battle_undone_and_redone_at_random_ends_as_an_unbroken_one(game, players):
    unbroken, session = finish(begin(game, players, autosave=False)), begin(game, players)
    random = Random(7)
    while session.prompt:
        if random.random() < 0.05:
            for _ in range(random.randint(1, 4)):
                random.choice([session.undo, session.redo])()
        act(session)
    assert snapshot(session) == snapshot(unbroken)
    assert snapshot(Session.open(session.path)) == snapshot(unbroken)
    assert not session.notices


@every_game
def test_after_a_reload_each_undo_and_redo_gives_back_the_very_same_battle(game):
    session = begin(game, PEOPLE)
    stories = [snapshot(session)]
    for _ in range(30):
        stories.append(snapshot(act(session)))
    session = Session.open(session.path)
    while session.undo():
        assert snapshot(session) == stories[session.record.done - 1]
    assert snapshot(session) == stories[0]
    session = Session.open(session.path)
    while session.redo():
        assert snapshot(session) == stories[session.record.done - 1]
    assert snapshot(session) == stories[-1]


def test_one_undo_takes_back_a_whole_group():
    session = begin(players=PEOPLE)
    before = snapshot(session)
    army = session.battle.armies[0].values()
    session.answer(Move(tuple(Order(one.id, ((one.at[0] + 0.25, one.at[1]),)) for one in army)))
    assert snapshot(session) != before
    session.undo()
    assert snapshot(session) == before
    assert not session.can_undo


@every_game
def test_against_the_computer_undo_goes_back_to_the_persons_last_decision(game):
    session = in_turn(begin(game))
    while not session.bot_to_play:
        if not session.prompt.timed:
            before = snapshot(session)
        act(session)
    until(session, lambda s: not s.bot_to_play)
    after = snapshot(session)
    session.undo()
    assert snapshot(session) == before
    session.redo()
    assert snapshot(session) == after


def test_a_new_action_ends_redo_but_an_illegal_one_does_not():
    session = act(begin(players=PEOPLE), 5)
    session.undo()
    with pytest.raises(Refusal):
        session.answer(Pick("nonsense"))
    assert session.can_redo
    assert not act(session, like="passive").can_redo


@every_game
def test_trying_again_keeps_the_past_and_the_original_and_rolls_fresh_dice(game):
    original = in_turn(begin(game), 2)
    before, saved = snapshot(original), original.path.read_bytes()
    branch = original.try_again(seed=99)
    assert snapshot(branch) == before
    assert snapshot(finish(branch))[1] != snapshot(finish(begin(game, autosave=False)))[1]
    assert original.path.read_bytes() == saved
    branch = Session.open(branch.path)
    while branch.undo():
        pass
    rolled = original.record.dice_rolled()
    assert snapshot(until(branch, lambda s: s.record.done == original.record.done)) == before
    assert rolled == branch.record.dice_rolled() > 0


@every_game
def test_real_dice_are_asked_for_saved_and_undone_one_by_one(game):
    session = until(begin(game, real_dice=(0, 1)), lambda s: isinstance(s.prompt, Roll))
    first = snapshot(session)
    with pytest.raises(Refusal, match="1 to 6"):
        session.answer(Die(7))
    session.answer(Die(6))
    assert isinstance(session.prompt, Roll)
    assert session.person_to_play
    resumed = Session.open(session.path)
    assert snapshot(resumed) == snapshot(session)
    resumed.undo()
    assert snapshot(resumed) == first


def test_putting_real_dice_away_rolls_on_and_undo_then_skips_them():
    session = until(begin(real_dice=(0, 1)), lambda s: isinstance(s.prompt, Roll))
    session.answer(Die(6))
    session.set_real_dice(())
    assert session.battle.phase == "movement"
    assert snapshot(Session.open(session.path)) == snapshot(session)
    session.undo()
    assert session.battle.phase == "deployment"


@every_game
def test_a_bot_that_thinks_elsewhere_answers_as_it_would_here(game):
    here = act(begin(game, ("random", "recruit"), autosave=False), 30)
    away = begin(game, ("random", "recruit"), autosave=False)
    for _ in range(30):
        assert away.play_reply(think(pickle.loads(pickle.dumps(away.bot_request()))))
    assert snapshot(away) == snapshot(here)


def test_a_reply_that_comes_after_an_undo_is_dropped():
    session = until(begin(), lambda s: s.bot_to_play)
    reply = think(session.bot_request())
    session.undo()
    before = snapshot(session)
    assert not session.play_reply(reply)
    assert snapshot(session) == before


class Cheat(Bot):
    def decide(self, prompt, mind):
        return Pick("everything")


class Crash(Bot):
    def decide(self, prompt, mind):
        return 1 / 0


class Mute(Bot):
    def decide(self, prompt, mind):
        pass


class Lost(Bot):
    def decide(self, prompt, mind):
        return Move((Order("a1", ((float("nan"), 30),)),))


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [("Cheat", "illegal"), ("Crash", "ZeroDivision"), ("Mute", "illegal"), ("Lost", "illegal")],
)
def test_a_faulty_bot_is_reported_and_the_proposal_played(bot, complaint):
    session = act(begin(players=(f"{__name__}:{bot}", "human")))
    assert session.prompt.side == 1
    assert complaint in session.take_notices()[0]
    assert snapshot(Session.open(session.path)) == snapshot(session)


def test_a_side_can_change_hands():
    session = begin()
    session.set_players(("random", "human"))
    assert Session.open(session.path).bot_to_play
    with pytest.raises(Refusal, match="no bot 'nobody'"):
        session.set_players(("nobody", "human"))
