from fractions import Fraction

import icepool
import pytest

from skirmish.engine.answers import Aim
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.odds import hit_chance
from skirmish.text import percent
from tests.fantasy.scene import DWARF, PLAIN, SEVEN, SPEARMAN, WIZARD, Scene, area, figure


def chance(begin, happened, purposes=("hit", "save"), dice=()):
    """The chance that something `happened`, by running the rules over every sequence of dice."""
    scene = begin().roll(*dice)
    if not any(scene.waits_for(purpose) for purpose in purposes):
        return Fraction(happened(scene))
    return sum(chance(begin, happened, purposes, (*dice, face)) for face in range(1, 7)) / 6


KNOWN = {2: "5/6", 4: "1/2", 6: "1/6", 7: "5/36", 8: "1/9", 9: "1/12", 10: "1/18", 11: "1/36"}


@pytest.mark.parametrize(("needed", "known"), [*KNOWN.items(), (12, "5/216")])
def test_known_chances_to_hit(needed, known):
    rolled_on = icepool.d6
    for _ in range(3):
        rolled_on = icepool.d6.map({6: 5 + rolled_on})
    assert hit_chance(needed) == Fraction(known) == rolled_on.probability(">=", needed)


@pytest.mark.parametrize(
    ("attacker", "known"),
    [(PLAIN, "5/36 5/36 1/12 2/27 1/12 1/18 1/6"), (DWARF, "5/12 1/3 1/4 1/9 1/4 1/9 1/2")],
)
def test_known_chances_to_wound_are_those_of_the_real_attack(attacker, known):
    for target, value in zip(SEVEN, known.split(), strict=True):

        def begin(target=target):
            return Scene([(attacker, 10, 20)], [(target, 10, 19)], at="melee").aim(a1="b1").aim()

        real = chance(begin, lambda scene: scene.reports[0].strikes[0].wounds > 0)
        assert GAME.odds(attacker, target)["wound"] == real == Fraction(value)


def test_the_tip_shows_the_chance_of_the_real_attack_in_terrain():
    def scene():
        areas = area("hill", 5, 5, 15, 19.5), area("ruin", 5, 5, 15, 19.5)
        return Scene([(figure(hit_bonus=3), 10, 20)], [(WIZARD, 10, 19)], *areas, at="melee")

    real = chance(lambda: scene().aim(a1="b1").aim(), lambda done: done["b1"].wounds < 3)
    assert real == Fraction(1, 12)
    assert scene().prompt.tip(Aim("a1", "b1")).rows[0].value == f"{percent(real)} wound"


def test_two_spearmen_both_die():
    def begin():
        return (
            Scene([(SPEARMAN, 10, 20)], [(SPEARMAN, 10, 19)], at="melee").aim(a1="b1").aim(b1="a1")
        )

    assert chance(begin, lambda scene: not scene.battle.figures) == Fraction(25, 1296)


def test_a_wounded_dwarf_stands():
    def begin():
        hurt = {"a1": {"wounds": 1, "marks": frozenset({"shaken"})}}
        return Scene([(DWARF, 10, 20)], [(PLAIN, 10, 10)], at="morale", changes=hurt)

    assert chance(begin, lambda scene: scene["a1"].at == (10, 20), ["morale"]) == Fraction(1, 3)
