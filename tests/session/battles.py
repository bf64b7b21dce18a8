"""Battles to test with, in every game."""

import json
import zlib
from dataclasses import replace
from functools import cache

import pytest

from skirmish.bots.bot import Mind
from skirmish.engine.prompts import Decision
from skirmish.games import game_named, game_names
from skirmish.session.session import Session
from skirmish.session.thinking import consult
from skirmish.storage import catalog

every_game = pytest.mark.parametrize("game", game_names())


@cache
def scenario_of(game="fantasy"):
    """The game's first scenario made smaller and shorter, to keep the tests quick."""
    scenario = catalog.load_scenario(game_named(game).first_scenario)
    sides = tuple(map(with_fewer_figures, scenario.sides))
    return replace(scenario, sides=sides, turn_limit=scenario.turn_limit or 7)


def with_fewer_figures(side):
    if side.places:
        return side
    entries = tuple(replace(entry, count=min(2, entry.count)) for entry in side.army.entries)
    return replace(side, army=replace(side.army, entries=entries))


def begin(game="fantasy", players=("human", "recruit"), seed=1, **more):
    return Session.begin(scenario_of(game), players, seed, **more)


def act(session, actions=1, like="recruit"):
    """Play some actions. A person answers as that bot would."""
    for _ in range(actions):
        if session.bot_to_play:
            session.play_bot()
        elif isinstance(session.prompt, Decision):
            mind = Mind(session.match, session.seed)
            session.play_reply(consult(like, session.match, mind, session.version))
    return session


def finish(session):
    while session.prompt:
        act(session)
    return session


def until(session, condition):
    while not condition(session):
        assert session.prompt, "the battle ended first"
        act(session)
    return session


def in_turn(session, turn=1):
    """Play to a point in that turn or later at which a person could referee."""
    return until(session, lambda s: s.battle.turn >= turn and s.can_referee and s.person_to_play)


def snapshot(session):
    """All that can be seen of a battle, to compare it with another."""
    prompt = session.prompt
    lines = [(*line[:2], line.event.report(), line.changes) for line in session.battle.journal]
    asked = (type(prompt), prompt.side) if isinstance(prompt, Decision) else prompt
    return session.battle.state(), list(session.match.answers), lines, asked


def lines_of(path):
    entries = [json.loads(line) for line in path.read_bytes().splitlines()]
    return [{key: value for key, value in each.items() if key != "crc"} for each in entries]


def write_lines(path, entries):
    """Write a save with correct checksums, as docs/saves.md tells another program to."""
    texts = [json.dumps(entry).encode()[:-1] for entry in entries]
    path.write_bytes(b"".join(text + b',"crc":"%08x"}\n' % zlib.crc32(text) for text in texts))
    return path
