"""Fantasy battles for bots to play."""

from random import Random

from skirmish.bots.bot import Mind
from skirmish.bots.play import play_out
from skirmish.engine.match import Match
from skirmish.engine.scenario import Scenario, Side
from skirmish.games import bot_named
from skirmish.geometry.map import Map
from skirmish.geometry.random_terrain import random_map
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.profile import Options
from skirmish.tabletop.dice import SeededDice
from tests.fantasy.scene import side


def generated(seed, points=100, **options):
    random = Random(seed)
    sides = tuple(Side(GAME.random_army(random, points), edge) for edge in ("south", "north"))
    return Scenario("fantasy", "Test", random_map(random, GAME.kinds), sides, Options(**options))


def placed(south, north, *areas, objectives=((), ()), turn_limit=None):
    sides = (
        side("South", "south", south, objectives[0]),
        side("North", "north", north, objectives[1]),
    )
    table = Map("Table", areas=areas)
    return Scenario("fantasy", "Test", table, sides, Options(), turn_limit=turn_limit)


def fought(scenario, *players, seed=0):
    """The finished match, in which nobody gave an illegal answer."""
    match = Match(GAME, scenario, SeededDice(seed))
    assert play_out(match, [bot_named(GAME, name) for name in players], seed) == []
    assert match.outcome
    return match


def advice(scene, player):
    return bot_named(GAME, player).advise(scene.prompt, Mind(scene.match, 0))


def follow(scene, player):
    """Have a bot answer a scene's prompt."""
    given = advice(scene, player)
    scene.match.answer(given.answer)
    return given
