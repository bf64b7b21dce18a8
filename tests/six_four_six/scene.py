"""Small 6-4-6 battles with scripted dice. South's figures are a1, a2...; north's b1, b2..."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from skirmish.engine.answers import Aim, Die, Done, Move, Order, Pick, Targets
from skirmish.engine.match import Match, Position
from skirmish.engine.muster import opening
from skirmish.engine.prompts import Roll
from skirmish.engine.scenario import Army, Entry, Scenario, Side
from skirmish.rules.six_four_six import GAME
from skirmish.rules.six_four_six.notes import Notes
from skirmish.rules.six_four_six.profile import Options, TrooperProfile
from skirmish.table.map import Area, Map


def figure(name="Figure", **values):
    return TrooperProfile(name=name, **values)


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


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def area(kind, *edges):
    return Area(kind, box(*edges))


def scenario_of(south, north, *areas, objectives=((), ()), turn_limit=None, **options):
    sides = tuple(
        Side(
            Army(edge.title(), GAME.name, tuple(Entry(profile) for profile, _, _ in placed)),
            edge,
            tuple((x, y) for _, x, y in placed),
            objectives=tuple(goals),
        )
        for edge, placed, goals in zip(("south", "north"), (south, north), objectives, strict=True)
    )
    table = Map("Table", areas=areas)
    return Scenario(GAME.name, "Scene", table, sides, Options(**options), turn_limit=turn_limit)


class Scene:
    """Begins in turn 1 at a step of south's go."""

    def __init__(self, south, north, *areas, at="movement", **settings):
        scenario = scenario_of(south, north, *areas, **settings)
        notes = Notes() if at == "initiative" else Notes(first=0)
        agenda = GAME.turn[GAME.turn.index(at) :]
        state = replace(opening(GAME, scenario), notes=notes, agenda=agenda, turn=1)
        self.match = Match(GAME, scenario, None, position=Position(state))

    def __getitem__(self, name):
        return self.battle.figures[name]

    def __contains__(self, name):
        return name in self.battle.figures

    @property
    def battle(self):
        return self.match.battle

    @property
    def prompt(self):
        return self.match.prompt

    def told(self, words=""):
        reports = [line.event.report() for line in self.battle.journal]
        return [report for report in reports if words in report.title]

    def say(self, answer):
        self.match.answer(answer)
        return self

    def roll(self, *faces):
        for face in faces:
            assert isinstance(self.prompt, Roll), f"no roll is due for the {face}"
            self.say(Die(face))
        return self

    def move(self, name, *stops):
        return self.say(Move((Order(name, stops),)))

    def done(self):
        return self.say(Done())

    def aim(self, **targets):
        return self.say(Targets(tuple(Aim(*pair) for pair in targets.items())))

    def pick(self, key):
        return self.say(Pick(key))

    def agree(self):
        return self.say(self.prompt.proposal())

    def waits_for(self, purpose, name):
        prompt = self.prompt
        return isinstance(prompt, Roll) and (prompt.purpose, prompt.figure) == (purpose, name)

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
            for found, chance in self.say(answer).chances(result).items():
                total[found] += chance / len(answers)
            self.match.rewind(here)
        return total

    def survivors(self):
        """A `result` for `chances`: who is left when south's go is over."""
        over = self.match.outcome or self.battle.acting == 1
        return frozenset(self.battle.figures) if over else None
