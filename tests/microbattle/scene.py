"""Small battles with scripted dice. South's units are a1, a2...; north's b1, b2..."""

from dataclasses import replace

from skirmish.engine.answers import Aim, Die, Done, Move, Order, Pick, Targets
from skirmish.engine.match import Match, Position
from skirmish.engine.muster import opening
from skirmish.engine.prompts import Roll
from skirmish.engine.scenario import Army, Entry, Scenario, Side
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.field import compass, square_of
from skirmish.rules.microbattle.profile import Notes, Options, unit_of
from skirmish.table.map import OUTWARD, Area, Map, middle

HIT = PASS = 6
MISS = FAIL = 1
DAMAGED = {"wounds": 1}
# Far from everything, so that one loss is not half of the army.
NORTH_RESERVE = (("infantry", 0, 0), ("infantry", 1, 0))
SOUTH_RESERVE = (("infantry", 0, 9), ("infantry", 1, 9))


def ground(kind, *squares, **traits):
    return Area(kind, squares=squares, **traits)


def facing(way):
    return {"facing": OUTWARD[way]}


def side(name, edge, placed, objectives=()):
    """Each unit is a type's name or a profile, then its column and its row."""
    profiles = [unit_of(kind) if isinstance(kind, str) else kind for kind, _, _ in placed]
    army = Army(name, "microbattle", tuple(map(Entry, profiles)))
    return Side(army, edge, tuple(middle((x, y)) for _, x, y in placed), (), tuple(objectives))


def scenario(south, north, *areas, objectives=((), ()), turn_limit=None, **options):
    sides = (
        side("South", "south", south, objectives[0]),
        side("North", "north", north, objectives[1]),
    )
    table = Map("Field", 8, 10, areas, grid=True)
    return Scenario("microbattle", "Scene", table, sides, Options(**options), turn_limit=turn_limit)


class Scene:
    """Begins at a step of south's half of turn 1. Nobody is lucky unless the scene says so."""

    def __init__(self, south, north, *areas, at="movement", changes=None, lucky=None, **more):
        setting = scenario(south, north, *areas, **more)
        state = opening(GAME, setting)
        units = tuple(replace(each, **(changes or {}).get(each.id, {})) for each in state.figures)
        agenda = GAME.turn[GAME.turn.index(at) :]
        state = replace(state, figures=units, notes=Notes(lucky=lucky), agenda=agenda, turn=1)
        self.match = Match(GAME, setting, None, position=Position(state))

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
        """What the next roll is for, or the topic of the choice, or the kind of prompt."""
        prompt = self.prompt
        return getattr(prompt, "purpose", None) or getattr(prompt, "topic", type(prompt).__name__)

    def square(self, name):
        return square_of(self[name])

    def way(self, name):
        return compass(self[name].facing)

    def targets(self, name):
        return getattr(self.prompt, "targets", {}).get(name, [])

    def answer(self, answer):
        self.match.answer(answer)
        return self

    def roll(self, *faces):
        for face in faces:
            assert isinstance(self.prompt, Roll), f"{self.due} is due, not a roll of {face}"
            self.answer(Die(face))
        return self

    def send(self, name, x, y, **more):
        return self.answer(Move((Order(name, (middle((x, y)),), **more),)))

    def done(self):
        return self.answer(Done())

    def aim(self, **targets):
        return self.answer(Targets(tuple(Aim(*pair) for pair in targets.items())))

    def pick(self, key):
        return self.answer(Pick(key))

    def to_next_turn(self):
        """Nobody moves or attacks until the next roll for initiative."""
        while self.prompt and self.due != "initiative":
            self.done() if self.due == "Orders" else self.aim()
        return self


def melee(attacker="infantry", target="infantry", *areas, north=(), **more):
    """a1 at (4, 5) has been aimed at b1 at (4, 4), and is about to test to hit."""
    units = [(target, 4, 4), *north, *NORTH_RESERVE]
    return Scene([(attacker, 4, 5), *SOUTH_RESERVE], units, *areas, at="combat", **more).aim(
        a1="b1"
    )
