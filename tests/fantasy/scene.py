"""Small fantasy battles with scripted dice. South's figures are a1, a2...; north's b1, b2..."""

from functools import partial

from skirmish.engine.answers import Move, Order
from skirmish.engine.prompts import Moving
from skirmish.geometry.map import Map
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.battle import Notes
from skirmish.rules.fantasy.profile import FantasyProfile
from tests import scenes
from tests.scenes import AnyScene, staged
from tests.scenes import area as area
from tests.scenes import box as box


def figure(name="Figure", **values):
    return FantasyProfile(name=name, **values)


PLAIN = figure("Plain")
WALKER = figure("Walker", move=6)
SPEARMAN = figure("Spearman", move=6, long_reach=True, save=6)
ARCHER = figure("Archer", move=6, range=9, dodge=1)
DWARF = figure("Dwarf", move=6, save=4, wounds=2, hit_bonus=2, morale=2)
HORSEBOW = figure(
    "Horsebow", move=15, range=15, hit_bonus=2, save=5, dodge=2, wounds=2, morale=3,
    moving_fire="full", attack_on_the_move=True,
)  # fmt: skip
TROLL = figure(
    "Troll", move=9, range=3, hit_bonus=2, save=4, wounds=4, morale=4, regenerates=True, damage=2
)
WIZARD = figure("Wizard", move=12, range=15, area=3, wounds=3, dodge=4, regenerates=True, morale=2)
GOBLIN = figure("Goblin", move=9, range=3, moving_fire="full", area=1)
SEVEN = (SPEARMAN, ARCHER, DWARF, HORSEBOW, TROLL, WIZARD, GOBLIN)

# Far from everything, so that a side is not wiped out or left with nobody to move.
SOUTH_RESERVE = (figure("Reserve", wounds=9), 35, 35)
NORTH_RESERVE = (figure("Reserve", wounds=9), 35, 1)


side = partial(scenes.side, GAME.name)


class Scene(AnyScene):
    """A fantasy scene, in which south holds the initiative."""

    def __init__(self, south, north, *areas, at="movement", changes=None, **settings):
        scenario = staged(GAME, Map("Table", areas=areas), south, north, **settings)
        notes = Notes() if at == "initiative" else Notes(initiative=0)
        super().__init__(scenario, at, notes, changes)

    def move_group(self, **stops):
        return self.answer(Move(tuple(Order(name, (stop,)) for name, stop in stops.items())))

    def hold(self):
        """Move nothing more on either side."""
        turn = self.battle.turn
        while isinstance(self.prompt, Moving) and self.battle.turn == turn:
            self.done()
        return self

    def quiet_turn(self):
        """Play from one roll for initiative to the next, with nobody moving."""
        return self.roll(6, 1).hold()
