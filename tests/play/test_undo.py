"""Undo, redo and trying again."""

import pickle
from random import Random

import pytest

from skirmish.bots.bot import Bot
from skirmish.engine.answers import Die, Move, Order, Pick, Refusal
from skirmish.engine.prompts import Roll
from skirmish.play.sitting import Sitting
from skirmish.play.thinking import think
from tests.play.battles import act, begin, every_game, finish, in_turn, story, until

PEOPLE = ("human", "human")


@every_game
@pytest.mark.parametrize("players", [("recruit", "random"), ("human", "recruit")])
def test_a_battle_undone_and_redone_at_random_ends_as_an_unbroken_one(game, players):
    unbroken, sitting = finish(begin(game, players, autosave=False)), begin(game, players)
    random = Random(7)
    while sitting.prompt:
        if random.random() < 0.05:
            for _ in range(random.randint(1, 4)):
                random.choice([sitting.undo, sitting.redo])()
        act(sitting)
    assert story(sitting) == story(unbroken)
    assert story(Sitting.open(sitting.path)) == story(unbroken)
    assert not sitting.notices


@every_game
def test_after_a_reload_each_undo_and_redo_gives_back_the_very_same_battle(game):
    sitting = begin(game, PEOPLE)
    stories = [story(sitting)]
    for _ in range(30):
        stories.append(story(act(sitting)))
    sitting = Sitting.open(sitting.path)
    while sitting.undo():
        assert story(sitting) == stories[sitting.record.done - 1]
    assert story(sitting) == stories[0]
    sitting = Sitting.open(sitting.path)
    while sitting.redo():
        assert story(sitting) == stories[sitting.record.done - 1]
    assert story(sitting) == stories[-1]


def test_one_undo_takes_back_a_whole_group():
    sitting = begin(players=PEOPLE)
    before = story(sitting)
    army = sitting.battle.armies[0].values()
    sitting.answer(Move(tuple(Order(one.id, ((one.at[0] + 0.25, one.at[1]),)) for one in army)))
    assert story(sitting) != before
    sitting.undo()
    assert story(sitting) == before
    assert not sitting.can_undo


@every_game
def test_against_the_computer_undo_goes_back_to_the_persons_last_decision(game):
    sitting = in_turn(begin(game))
    while not sitting.bot_to_play:
        if not sitting.prompt.fleeting:
            before = story(sitting)
        act(sitting)
    until(sitting, lambda s: not s.bot_to_play)
    after = story(sitting)
    sitting.undo()
    assert story(sitting) == before
    sitting.redo()
    assert story(sitting) == after


def test_a_new_action_ends_redo_but_an_illegal_one_does_not():
    sitting = act(begin(players=PEOPLE), 5)
    sitting.undo()
    with pytest.raises(Refusal):
        sitting.answer(Pick("nonsense"))
    assert sitting.can_redo
    assert not act(sitting, like="passive").can_redo


@every_game
def test_trying_again_keeps_the_past_and_the_original_and_rolls_fresh_dice(game):
    original = in_turn(begin(game), 2)
    before, saved = story(original), original.path.read_bytes()
    branch = original.try_again(seed=99)
    assert story(branch) == before
    assert story(finish(branch))[1] != story(finish(begin(game, autosave=False)))[1]
    assert original.path.read_bytes() == saved
    branch = Sitting.open(branch.path)
    while branch.undo():
        pass
    rolled = original.record.dice_rolled()
    assert story(until(branch, lambda s: s.record.done == original.record.done)) == before
    assert rolled == branch.record.dice_rolled() > 0


@every_game
def test_real_dice_are_asked_for_saved_and_undone_one_by_one(game):
    sitting = until(begin(game, real_dice=(0, 1)), lambda s: isinstance(s.prompt, Roll))
    first = story(sitting)
    with pytest.raises(Refusal, match="1 to 6"):
        sitting.answer(Die(7))
    sitting.answer(Die(6))
    assert isinstance(sitting.prompt, Roll)
    assert sitting.person_to_play
    resumed = Sitting.open(sitting.path)
    assert story(resumed) == story(sitting)
    resumed.undo()
    assert story(resumed) == first


def test_putting_real_dice_away_rolls_on_and_undo_then_skips_them():
    sitting = until(begin(real_dice=(0, 1)), lambda s: isinstance(s.prompt, Roll))
    sitting.answer(Die(6))
    sitting.set_real_dice(())
    assert sitting.battle.phase == "movement"
    assert story(Sitting.open(sitting.path)) == story(sitting)
    sitting.undo()
    assert sitting.battle.phase == "deployment"


@every_game
def test_a_bot_that_thinks_elsewhere_answers_as_it_would_here(game):
    here = act(begin(game, ("random", "recruit"), autosave=False), 30)
    away = begin(game, ("random", "recruit"), autosave=False)
    for _ in range(30):
        assert away.give(think(pickle.loads(pickle.dumps(away.question()))))
    assert story(away) == story(here)


def test_a_reply_that_comes_after_an_undo_is_dropped():
    sitting = until(begin(), lambda s: s.bot_to_play)
    reply = think(sitting.question())
    sitting.undo()
    before = story(sitting)
    assert not sitting.give(reply)
    assert story(sitting) == before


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
    sitting = act(begin(players=(f"{__name__}:{bot}", "human")))
    assert sitting.prompt.side == 1
    assert complaint in sitting.take_notices()[0]
    assert story(Sitting.open(sitting.path)) == story(sitting)


def test_a_side_can_change_hands():
    sitting = begin()
    sitting.set_players(("random", "human"))
    assert Sitting.open(sitting.path).bot_to_play
    with pytest.raises(Refusal, match="no bot 'nobody'"):
        sitting.set_players(("nobody", "human"))
