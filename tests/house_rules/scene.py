"""Small battles of each game with house rules. South's figures are a1, a2...; north's b1, b2..."""

from dataclasses import replace

from skirmish.games import game_named
from skirmish.geometry.map import Map
from tests.fantasy.scene import WALKER
from tests.microbattle import scene as microbattle
from tests.scenes import AnyScene, staged
from tests.six_four_six.scene import DRONE

GAMES = ("fantasy", "six-four-six", "microbattle")
_USUAL = {"fantasy": WALKER, "six-four-six": DRONE, "microbattle": "infantry"}
_FIRST = {"fantasy": {"initiative": 0}, "six-four-six": {"first": 0}, "microbattle": {}}


def spot(rules, column, row):
    """A place on a table of 8 by 10 squares. On an open table, a square is 3" wide."""
    scale = 1 if rules == "microbattle" else 3
    return ((column + 0.5) * scale, (row + 0.5) * scale)


def outline(rules, left, top, right, bottom):
    scale = 1 if rules == "microbattle" else 3
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return tuple((x * scale, y * scale) for x, y in corners)


def scenario(rules, south, north, objectives=((), ()), profile=None, **more):
    """A scenario whose figures, all alike, begin in the given squares."""
    profile = profile or _USUAL[rules]
    if rules == "microbattle":
        sides = [[(profile, *at) for at in each] for each in (south, north)]
        return replace(microbattle.scenario(*sides, objectives=objectives), **more)
    sides = [[(profile, *spot(rules, *at)) for at in each] for each in (south, north)]
    return replace(staged(game_named(rules), Map("Table", 24, 30), *sides, objectives), **more)


class Scene(AnyScene):
    def __init__(self, scenario, at="movement"):
        super().__init__(
            scenario, at, game_named(scenario.rules).notes_type(**_FIRST[scenario.rules])
        )

    def send(self, name, column, row):
        """Move a figure to a square, on the best roll if its game has one."""
        self.move(name, spot(self.battle.scenario.rules, column, row))
        return self.roll(6) if self.waits_for("move") else self

    def play_to_turn(self, turn):
        """Play on with nobody moving by choice, until that turn's first decision or the end."""
        while self.prompt and (self.battle.turn < turn or self.due == "initiative"):
            if hasattr(self.prompt, "faces"):
                self.roll(1 if self.prompt.side else self.prompt.faces)
            else:
                self.answer(self.prompt.passive_answer())
        return self
