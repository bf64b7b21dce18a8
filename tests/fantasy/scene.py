"""Small fantasy battles with scripted dice. South's figures are a1, a2...; north's b1, b2..."""

from dataclasses import replace

from skirmish.engine.answers import Aim, Die, Done, Move, Order, Targets
from skirmish.engine.match import Match, Position
from skirmish.engine.muster import opening
from skirmish.engine.prompts import Moving, Roll
from skirmish.engine.scenario import Army, Entry, Scenario, Side
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.notes import Notes
from skirmish.rules.fantasy.profile import FantasyProfile, Options
from skirmish.table.map import Area, Map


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


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def area(kind, *edges, **traits):
    return Area(kind, box(*edges), **traits)


def side(name, edge, placed, objectives=()):
    army = Army(name, "fantasy", tuple(Entry(profile) for profile, _, _ in placed))
    return Side(army, edge, tuple((x, y) for _, x, y in placed), objectives=tuple(objectives))


class Scene:
    """Begins in turn 1 at a step, with south holding the initiative."""

    def __init__(
        self, south, north, *areas, at="movement", changes=None, objectives=((), ()),
        turn_limit=None, **options,
    ):  # fmt: skip
        sides = (
            side("South", "south", south, objectives[0]),
            side("North", "north", north, objectives[1]),
        )
        table = Map("Table", areas=areas)
        scenario = Scenario(
            "fantasy", "Scene", table, sides, Options(**options), turn_limit=turn_limit
        )
        state = opening(GAME, scenario)
        figures = tuple(replace(each, **(changes or {}).get(each.id, {})) for each in state.figures)
        notes = Notes() if at == "initiative" else Notes(initiative=0)
        agenda = GAME.turn[GAME.turn.index(at) :]
        state = replace(state, figures=figures, notes=notes, agenda=agenda, turn=1)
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

    @property
    def reports(self):
        return [line.event.report() for line in self.battle.journal]

    def told(self, words):
        return [report for report in self.reports if words in report.title]

    def roll(self, *faces):
        for face in faces:
            assert isinstance(self.prompt, Roll), f"no roll is due for the {face}"
            self.match.answer(Die(face))
        return self

    def move(self, name, *stops, **more):
        self.match.answer(Move((Order(name, stops, **more),)))
        return self

    def move_group(self, **stops):
        self.match.answer(Move(tuple(Order(name, (stop,)) for name, stop in stops.items())))
        return self

    def hold(self):
        """Move nothing more on either side."""
        turn = self.battle.turn
        while isinstance(self.prompt, Moving) and self.battle.turn == turn:
            self.match.answer(Done())
        return self

    def aim(self, *aims, **targets):
        """Declare for the side that is asked. With no targets, it declines."""
        self.match.answer(Targets((*aims, *(Aim(*pair) for pair in targets.items()))))
        return self

    def waits_for(self, purpose, name=None):
        prompt = self.prompt
        return (
            isinstance(prompt, Roll) and prompt.purpose == purpose and name in (None, prompt.figure)
        )

    def quiet_turn(self):
        """From an initiative roll to the next, with nobody moving."""
        return self.roll(6, 1).hold()
