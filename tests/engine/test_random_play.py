"""Every game must survive random players, on random tables, with random options.

Set SKIRMISH_BATTLES to play more than the quick sample.
"""

import math
import os
from collections import Counter
from itertools import pairwise
from random import Random
from typing import get_args, get_type_hints

import pytest
import shapely

from skirmish.bots.bot import RandomPlayer
from skirmish.bots.play import take_turn
from skirmish.engine.match import Match
from skirmish.engine.prompts import Moving, Targeting
from skirmish.engine.scenario import Scenario, Side
from skirmish.games import game_named, game_names
from skirmish.geometry.random_terrain import random_map
from skirmish.tabletop.dice import SeededDice

BATTLES = int(os.environ.get("SKIRMISH_BATTLES", "12"))
PATH_TOLERANCE = 0.02  # a path is drawn to within a hundredth of an inch


def random_scenario(game, random):
    kinds = get_type_hints(game.options_type)
    options = {key: random.choice(get_args(kind) or (False, True)) for key, kind in kinds.items()}
    army = game.random_army(random)
    sides = Side(army, "south"), Side(game.random_rival(random, army), "north")
    table = random_map(random, grid=game.grid)
    return Scenario(game.name, "Random", table, sides, game.options_type(**options))


def play(game, seed):
    match = Match(game, random_scenario(game, Random(seed)), SeededDice(seed))
    while prompt := match.prompt:
        prompt.check(prompt.proposal())
        assert prompt.button().label
        named = prompt.movable() if isinstance(prompt, Moving) else []
        if isinstance(prompt, Targeting):
            named = [
                *prompt.targets,
                *(each for found in prompt.targets.values() for each in found),
            ]
        assert set(named) <= set(match.battle.figures)
        assert take_turn(match, prompt, RandomPlayer(), seed) == ""
    return match.battle


def ground(table, trait):
    return shapely.union_all(
        [shapely.Polygon(each.points) for each in table.areas if each.has(trait)]
    )


def check_places(battle, figures, changed, solid):
    for one in changed:
        (x, y), radius = one.at, one.radius - 1e-6
        assert radius <= x <= battle.map.width - radius
        assert radius <= y <= battle.map.height - radius
        assert 0 < one.wounds <= one.max_wounds
        assert not solid.distance(shapely.Point(x, y)) < radius
        assert all(one.gap(other) > -1e-6 for other in figures.values() if other.id != one.id)


def check_fantasy_moves(line, before, spent, slow, solid):
    """Measure each path again with shapely, apart from the rules' own geometry."""
    moves = line.event.report().moves
    group = line.changes  # a member of a group may stay where it is
    for name, points in ((move.figure, move.path) for move in moves):
        figure, path = before[name], shapely.LineString(points)
        profile = figure.profile
        assert math.dist(points[0], figure.at) < 1e-6
        assert math.dist(points[-1], line.changes[name].at) < 1e-6
        slowed = profile.move > 3 and not (profile.flight or profile.skirmisher)
        in_slow = sum(shapely.LineString(leg).intersection(slow).length for leg in pairwise(points))
        spent[line.turn, line.phase, name] += path.length + slowed * in_slow
        # A figure that falls back passes through friends, and may go on until it just clears one.
        friends = [each for each in before.values() if each.side == figure.side and each.id != name]
        passed = {each.id for each in friends} if line.phase == "morale" else set()
        end = line.changes[name]
        cleared = any(end.gap(before[each]) < PATH_TOLERANCE for each in passed)
        assert cleared or spent[line.turn, line.phase, name] <= profile.move + PATH_TOLERANCE
        if not profile.flight:
            assert not solid.distance(path) < figure.radius - PATH_TOLERANCE
            for other in before.values():
                room = figure.radius + other.radius - PATH_TOLERANCE
                assert (
                    other.id in {*group, *passed} or path.distance(shapely.Point(other.at)) > room
                )


@pytest.mark.parametrize("seed", range(BATTLES))
@pytest.mark.parametrize("name", game_names())
def test_a_random_battle_ends_and_keeps_to_the_table(name, seed):
    battle = play(game_named(name), seed)
    assert battle.outcome.text
    assert battle.outcome.turns <= 60
    # A drawn curve strays a little, and along a border that could pass for a long way inside.
    slow, solid = ground(battle.map, "slow").buffer(-0.004), ground(battle.map, "solid")
    figures, spent = {}, Counter()
    for line in battle.journal:
        assert line.event.report().title
        if name == "fantasy" and line.turn:
            check_fantasy_moves(line, figures, spent, slow, solid)
        before, figures = (
            figures,
            {key: each for key, each in {**figures, **line.changes}.items() if each},
        )
        moved = [each for key, each in figures.items() if each is not before.get(key)]
        check_places(battle, figures, moved, solid)
    gone = {each.figure.id for each in battle.departures}
    assert set(figures) == set(battle.figures) == set(battle.journal[0].changes) - gone
