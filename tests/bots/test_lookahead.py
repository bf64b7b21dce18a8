"""Rollouts, and the chance of winning."""

from skirmish.bots.bot import Mind, Passive
from skirmish.bots.lookahead import Lookahead, after_turn, chance_of_winning
from skirmish.engine.answers import Done, Move, Order
from skirmish.games import bot_named
from skirmish.rules.fantasy import GAME
from tests.fantasy.scene import PLAIN, TROLL, Scene, figure

KILLER = figure("Killer", move=6, hit_bonus=5)


def lookahead(scene):
    bots = Passive(), Passive()
    return Lookahead(scene.prompt, Mind(scene.match, 0), bots, lambda *_: 0.5, after_turn(1))


def test_rollouts_find_the_winning_answer_and_leave_the_battle_alone():
    scene = Scene([(KILLER, 18, 22)], [(PLAIN, 18, 18)])
    before = scene.battle.state()
    answers = [Done(), Move((Order("a1", ((18, 25),)),)), Move((Order("a1", ("b1",)),))]
    assert lookahead(scene).best(answers, rollouts=30) == 2
    assert scene.battle.state() == before


def test_the_first_answer_stands_unless_another_is_clearly_better():
    scene = Scene([(KILLER, 18, 22)], [(PLAIN, 18, 18)])
    answers = [Done(), Move((Order("a1", ("b1",)),))]
    assert lookahead(scene).best(answers, rollouts=20, trust=0.6) == 0
    assert lookahead(scene).best(answers[1:], rollouts=20) == 0


def test_rollouts_of_one_number_share_their_luck():
    scene = Scene([(figure(move=6, hit_bonus=2), 18, 22)], [(figure(hit_bonus=2), 18, 18)])
    ahead, charge = lookahead(scene), Move((Order("a1", ("b1",)),))
    results = [ahead.rollout(charge, number) for number in range(12)]
    assert results == [ahead.rollout(charge, number) for number in range(12)]
    assert set(results) == {0, 0.5, 1}


def test_the_chance_of_winning_favors_the_stronger_side():
    match = Scene([(TROLL, 18, 22)], [(PLAIN, 18, 18)]).match
    veteran = bot_named(GAME, "veteran")
    south, north = (
        chance_of_winning(GAME, match.scenario, match.position(), side, veteran, rollouts=8)
        for side in (0, 1)
    )
    assert south > 0.85
    assert south + north == 1


def test_an_imagined_match_rolls_its_own_dice_and_leaves_the_battle_alone():
    scene = Scene([(KILLER, 18, 19)], [(PLAIN, 18, 18)], at="melee")
    before, imagined = scene.battle.state(), Mind(scene.match, 0).imagine()
    while imagined.prompt:
        imagined.answer(imagined.prompt.proposal())
    assert "b1" not in imagined.battle.figures
    assert scene.battle.state() == before
