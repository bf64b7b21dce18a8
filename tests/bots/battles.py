"""Fantasy battles for bots to play."""

from random import Random

from skirmish.bots.bot import Mind
from skirmish.engine.scenario import Scenario, Side
from skirmish.games import bot_named
from skirmish.geometry.map import Map
from skirmish.geometry.random_terrain import random_map
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.profile import Options
from tests.scenes import staged


def random_scenario(seed, points=100, **options):
    random = Random(seed)
    sides = tuple(Side(GAME.random_army(random, points), edge) for edge in ("south", "north"))
    return Scenario("fantasy", "Test", random_map(random), sides, Options(**options))


def fixed_scenario(south, north, *areas, **settings):
    return staged(GAME, Map("Table", areas=areas), south, north, **settings)


def advice(scene, player):
    return bot_named(GAME, player).advise(scene.prompt, Mind(scene.match, 0))


def follow_advice(scene, player):
    """Have a bot answer a scene's prompt, and return its advice."""
    given = advice(scene, player)
    scene.match.answer(given.answer)
    return given
