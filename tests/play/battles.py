"""Battles to test with, in every game."""

import json
import zlib
from dataclasses import replace
from functools import cache

import pytest

from skirmish.bots.bot import Mind
from skirmish.engine.prompts import Decision
from skirmish.files import catalog
from skirmish.games import game_named, game_names
from skirmish.play.sitting import Sitting
from skirmish.play.thinking import consult

every_game = pytest.mark.parametrize("game", game_names())


@cache
def scenario_of(game="fantasy"):
    """The game's first scenario made smaller and shorter, to keep the tests quick."""
    scenario = catalog.load_scenario(game_named(game).first_scenario)
    sides = tuple(map(thinned, scenario.sides))
    return replace(scenario, sides=sides, turn_limit=scenario.turn_limit or 7)


def thinned(side):
    if side.places:
        return side
    entries = tuple(replace(entry, count=min(2, entry.count)) for entry in side.army.entries)
    return replace(side, army=replace(side.army, entries=entries))


def begin(game="fantasy", players=("human", "recruit"), seed=1, **more):
    return Sitting.begin(scenario_of(game), players, seed, **more)


def act(sitting, actions=1, like="recruit"):
    """Play some actions. A person answers as that bot would."""
    for _ in range(actions):
        if sitting.bot_to_play:
            sitting.play_bot()
        elif isinstance(sitting.prompt, Decision):
            mind = Mind(sitting.match, sitting.seed)
            sitting.give(consult(like, sitting.match, mind, sitting.moment))
    return sitting


def finish(sitting):
    while sitting.prompt:
        act(sitting)
    return sitting


def until(sitting, condition):
    while not condition(sitting):
        assert sitting.prompt, "the battle ended first"
        act(sitting)
    return sitting


def in_turn(sitting, turn=1):
    """Play to a moment of that turn or later at which a person could referee."""
    return until(sitting, lambda s: s.battle.turn >= turn and s.can_referee and s.person_to_play)


def story(sitting):
    """All that can be seen of a battle, to compare it with another."""
    prompt = sitting.prompt
    lines = [(*line[:2], line.event.report(), line.changes) for line in sitting.battle.journal]
    asked = (type(prompt), prompt.side) if isinstance(prompt, Decision) else prompt
    return sitting.battle.state(), list(sitting.match.answers), lines, asked


def entries_of(path):
    entries = [json.loads(line) for line in path.read_bytes().splitlines()]
    return [{key: value for key, value in each.items() if key != "crc"} for each in entries]


def write_entries(path, entries):
    """Write a save with sound checksums, as docs/saves.md tells another program to."""
    texts = [json.dumps(entry).encode()[:-1] for entry in entries]
    path.write_bytes(b"".join(text + b',"crc":"%08x"}\n' % zlib.crc32(text) for text in texts))
    return path
