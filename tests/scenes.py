"""Small battles of any game, with scripted dice. South's figures are a1, a2...; north's b1, b2...

Each game's `scene.py` adds its own figures, and the notes that a scene begins with.
"""

from dataclasses import replace

from skirmish.bots.bot import Mind
from skirmish.bots.play import play_out
from skirmish.engine.answers import Aim, Die, Done, Move, Order, Pick, Targets
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Roll
from skirmish.engine.scenario import Scenario, Side
from skirmish.engine.setup import initial_state
from skirmish.games import bot_named, game_named
from skirmish.geometry.map import Area
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.dice import SeededDice


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def area(kind, *edges, **traits):
    return Area(kind, box(*edges), **traits)


def side(rules, name, edge, placed, objectives=()):
    """A side with fixed places. Each of `placed` is a profile, then its x and y."""
    army = Army(name, rules, tuple(Entry(profile) for profile, _, _ in placed))
    return Side(army, edge, tuple((x, y) for _, x, y in placed), objectives=tuple(objectives))


def staged(game, table, south, north, objectives=((), ()), turn_limit=None, **options):
    """A scenario in which two sides begin in fixed places."""
    sides = (
        side(game.name, "South", "south", south, objectives[0]),
        side(game.name, "North", "north", north, objectives[1]),
    )
    options = game.options_type(**options)
    return Scenario(game.name, "Scene", table, sides, options, turn_limit=turn_limit)


def played(scenario, *players, seed=0):
    """The finished match of two bots, neither of which gave an illegal answer."""
    game = game_named(scenario.rules)
    match = Match(game, scenario, SeededDice(seed))
    assert play_out(match, [bot_named(game, name) for name in players], seed) == []
    return match


class AnyScene:
    """A battle that begins in turn 1 at the step `at`, and whose every die the test gives.

    `changes` gives some figures other values, by their ids.
    """

    def __init__(self, scenario, at, notes, changes=None):
        game = game_named(scenario.rules)
        state = initial_state(game, scenario)
        figures = tuple(replace(each, **(changes or {}).get(each.id, {})) for each in state.figures)
        agenda = game.turn[game.turn.index(at) :]
        state = replace(state, figures=figures, notes=notes, agenda=agenda, turn=1)
        self.match = Match(game, scenario, None, position=Position(state))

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

    @property
    def due(self):
        """The purpose of the next roll, or the topic of the choice, or the prompt's class."""
        prompt = self.prompt
        return getattr(prompt, "purpose", None) or getattr(prompt, "topic", type(prompt).__name__)

    def reports_titled(self, words=""):
        return [report for report in self.reports if words in report.title]

    def waits_for(self, purpose, name=None):
        roll = self.prompt
        return isinstance(roll, Roll) and roll.purpose == purpose and name in (None, roll.figure)

    def choice_of(self, player):
        """The answer that a bot of that name would give now."""
        return bot_named(self.match.game, player).decide(self.prompt, Mind(self.match, 0))

    def answer(self, answer):
        self.match.answer(answer)
        return self

    def roll(self, *faces):
        for face in faces:
            assert isinstance(self.prompt, Roll), f"{self.due} is due, not a roll of {face}"
            self.answer(Die(face))
        return self

    def move(self, name, *stops, **more):
        return self.answer(Move((Order(name, stops, **more),)))

    def done(self):
        return self.answer(Done())

    def aim(self, *aims, **targets):
        """Declare attacks for the side that is asked. With no targets, it makes none."""
        return self.answer(Targets((*aims, *(Aim(*pair) for pair in targets.items()))))

    def pick(self, key):
        return self.answer(Pick(key))

    def accept_proposal(self):
        return self.answer(self.prompt.proposal())


def rewind(match, answers):
    """Take a match back to when only that many answers had been given."""
    checkpoints = [each for each in match.checkpoints if each.answers <= answers]
    match.restore(checkpoints, match.answers[:answers], match.battle.journal)
    match.roll_dice()
