"""Small 6-4-6 battles with scripted dice. South's figures are a1, a2...; north's b1, b2..."""

from collections import Counter
from fractions import Fraction

from skirmish.engine.answers import Die
from skirmish.engine.prompts import Roll
from skirmish.geometry.map import Map
from skirmish.rules.six_four_six import GAME
from skirmish.rules.six_four_six.battle import Notes
from skirmish.rules.six_four_six.profile import SixFourSixProfile
from tests.scenes import AnyScene, rewind, staged
from tests.scenes import area as area
from tests.scenes import box as box


def figure(name="Figure", **values):
    return SixFourSixProfile(name=name, **values)


MARINE = figure("Marine", range="medium", fight="experienced", save=5)
GUNNER = figure("Gunner", range="medium", big_gun=True, save=5)
SNIPER = figure("Sniper", range="long")
COLONIST = figure("Colonist", range="short", hit=5, fight="weak")
DRONE = figure("Drone", move="fast")
WARRIOR = figure("Warrior", move="fast", fight="strong", save=6)
SPITTER = figure("Spitter", range="short", hit=5)
QUEEN = figure("Queen", fight="strong", save=3, base=2)
EGG = figure("Egg", move="none", fight="none")

# Far from everything, so that a side is not wiped out.
SOUTH_RESERVE = (figure("Reserve"), 35, 35)
NORTH_RESERVE = (figure("Reserve"), 35, 1)


def scenario_of(south, north, *areas, **settings):
    return staged(GAME, Map("Table", areas=areas), south, north, **settings)


class Scene(AnyScene):
    """A 6-4-6 scene, which begins in south's go."""

    def __init__(self, south, north, *areas, at="movement", changes=None, **settings):
        notes = Notes() if at == "initiative" else Notes(first=0)
        super().__init__(scenario_of(south, north, *areas, **settings), at, notes, changes)

    def chances(self, result):
        """Run the real rules over every sequence of dice, taking each proposal.

        `result` reads the scene, and gives None until there is something to count.
        """
        if (found := result(self)) is not None:
            return Counter({found: Fraction(1)})
        rolls = isinstance(self.prompt, Roll)
        answers = [Die(face) for face in range(1, 7)] if rolls else [self.prompt.proposal()]
        total, here = Counter(), len(self.match.answers)
        for answer in answers:
            for found, chance in self.answer(answer).chances(result).items():
                total[found] += chance / len(answers)
            rewind(self.match, here)
        return total

    def survivors(self):
        """The ids of the figures that are left once south's go is over, or None before that."""
        over = self.match.outcome or self.battle.acting == 1
        return frozenset(self.battle.figures) if over else None
