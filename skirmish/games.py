"""Finds the games and their players. A game is found by its folder, so nothing lists them."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from skirmish import rules
from skirmish.bots.bot import Bot, Passive, RandomPlayer
from skirmish.engine.free_table import FREE
from skirmish.engine.game import Game
from skirmish.engine.ruleset import Ruleset
from skirmish.errors import Refusal

MAIN_GAME = "fantasy"


def game_names() -> list[str]:
    """The name of every game, with the main one first."""
    return _games_in(*rules.__path__)


@cache
def _games_in(*paths: str) -> list[str]:
    folders = [module.name for module in pkgutil.iter_modules(paths)]
    names = [folder.replace("_", "-") for folder in folders if folder != "common"]
    return sorted(names, key=lambda name: name != MAIN_GAME)


def ruleset_names() -> list[str]:
    """Every name that the `rules` of a file may have."""
    return [*game_names(), FREE.name]


def ruleset_named(name: str) -> Ruleset:
    return FREE if name == FREE.name else game_named(name)


def game_named(name: str) -> Game:
    if name == FREE.name:
        raise Refusal("This needs one of the games, and the free table has no rules")
    if name not in game_names():
        raise Refusal(f"There is no game {name!r}; the games are {', '.join(game_names())}")
    game: Game = import_module(package_of("rules", name)).GAME
    return game


def bots_for(game: Ruleset) -> Mapping[str, type[Bot]]:
    """The bundled computer players of a game, weakest first."""
    if game.is_free:
        return {}
    module = package_of("bots", game.name)
    own = import_module(module).BOTS if find_spec(module) else {}
    return {"passive": Passive, "random": RandomPlayer, **own}


def bot_or_best(game: Ruleset, name: str) -> str:
    """A bundled bot's name if the game has that bot, or else the name of its strongest."""
    bots = list(bots_for(game))
    return name if name in bots else bots[-1]


def bot_named(game: Ruleset, name: str) -> Bot:
    """A bundled bot, or a player's own as `module:Class`, which imports that module."""
    bots = bots_for(game)
    if name in bots:
        return bots[name]()
    if ":" not in name:
        raise Refusal(f"There is no bot {name!r}; try {', '.join(bots)} or module:Class")
    try:
        bot = pkgutil.resolve_name(name)()
    except Exception as error:  # a player's own code can raise anything
        raise Refusal(f"Cannot load the bot {name!r}: {error}") from error
    if not isinstance(bot, Bot):
        raise Refusal(f"{name!r} is not a subclass of skirmish.bots.bot.Bot")
    return bot


def package_of(layer: str, game: str) -> str:
    """The name of a game's package under `rules` or `bots`."""
    return f"skirmish.{layer}.{game.replace('-', '_')}"
