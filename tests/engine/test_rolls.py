"""The number that a roll needs, which every game works out and words in the same way."""

from fractions import Fraction

import pytest

from skirmish.rules.common.rolls import needed
from tests.fantasy.scene import NORTH_RESERVE, Scene, figure


@pytest.mark.parametrize(
    ("roll", "number", "words"),
    [
        (needed(4, (0, "cover")), 4, "4+"),
        (needed(6, (2, "hit bonus"), (-1, "cover")), 5, "5+ (+2 hit bonus, −1 cover)"),
        (needed(5, (7, "morale")), -2, "1+ (+7 morale)"),
        (needed(4, (-2, "a"), limit=2).plus(-1, "b"), 6, "6+ (−2 a, −1 b, at most 2 counts)"),
    ],
)
def test_modifiers_are_added_to_the_die(roll, number, words):
    assert (roll.number, str(roll)) == (number, words)
    assert roll.chance == Fraction(sum(face >= number for face in range(1, 7)), 6)


def test_a_bonus_has_the_same_sign_on_the_card_and_in_the_log():
    shaken = {"a1": {"marks": frozenset({"shaken"})}}
    scene = Scene([(figure(morale=2), 10, 20)], [NORTH_RESERVE], at="morale", changes=shaken)
    assert ("+2", "Morale") in scene.match.game.card(scene.battle, scene["a1"]).stats
    assert scene.roll(3).reports_titled("tests morale")[0].detail == "needs 3+ (+2 morale): stands"
