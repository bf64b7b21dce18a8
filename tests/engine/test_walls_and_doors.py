"""Walls, doors and the other line-drawn terrain, in both games on an open table (T5, T6, T10)."""

from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from skirmish.engine.answers import Aim, Move, Order
from skirmish.engine.display import Drag
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.geometry.grid import Grid
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import ahead
from skirmish.rules.fantasy.attacks import attack_of, victims
from skirmish.rules.fantasy.odds import needed_to_hit
from skirmish.rules.fantasy.sight import in_sight, sight_range
from skirmish.rules.six_four_six.sight import has_cover, why_no_shot
from skirmish.session.replay import Replay
from skirmish.session.session import Session
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.writing import write_save
from skirmish.tabletop.events import map_after
from tests.fantasy import scene as fantasy
from tests.scenes import played, staged
from tests.session.battles import snapshot, until
from tests.six_four_six import scene as six

WALL = Area("wall", line=((0, 18), (36, 18)))
DOOR = Area("door", line=((9, 18), (11, 18)))
HEDGE = replace(WALL, kind="hedge", thickness=0)
ROOM = Area("wall", line=((6, 10), (14, 10), (14, 18), (6, 18), (6, 10)))
WALKERS = {fantasy: fantasy.WALKER, six: six.DRONE}

both_games = pytest.mark.parametrize("game", [fantasy, six], ids=["fantasy", "6-4-6"])


def walking(game, at, *areas):
    south = [(WALKERS[game], *at), game.SOUTH_RESERVE]
    return game.Scene(south, [game.NORTH_RESERVE], *areas)


@both_games
def test_the_thinnest_wall_stops_a_base_from_every_angle(game):
    scene, random = walking(game, (10, 18.6), replace(WALL, thickness=0.05)), Random(0)
    lines = []
    for _ in range(200):
        spot = ahead((10, 18.6), random.uniform(-3.1, 0), random.uniform(0.1, 3))
        if (preview := scene.prompt.preview(Drag(("a1",), spot))).answer:
            lines += [y for _, y in preview.paths["a1"]]
    assert min(lines) == approx(18.525, abs=1e-4)


def test_a_thin_wall_stops_sight_shots_and_blasts():
    wall = replace(WALL, thickness=0.05)
    north = [(fantasy.PLAIN, 10, 18.525), (fantasy.PLAIN, 10, 17.475), (fantasy.PLAIN, 11, 18.6)]
    scene = fantasy.Scene([(fantasy.WIZARD, 10, 26)], north, wall)
    assert not in_sight(scene.battle.terrain, scene["a1"], scene["b2"])
    attack = attack_of(scene.battle, Aim("a1", "b1", (10, 18.025)), melee=False)
    assert [each.id for each in victims(scene.battle, attack)] == ["b1", "b3"]
    scene = six.Scene([(six.SNIPER, 10, 26)], [(six.DRONE, 10, 17)], wall)
    assert why_no_shot(scene.battle, scene["a1"], scene["b1"]) == "Solid terrain blocks the line"


@both_games
def test_a_loop_of_wall_is_a_room(game):
    scene = walking(game, (8, 16), ROOM)
    with pytest.raises(Refusal, match="no way through"):
        scene.move("a1", (8, 20))
    assert scene.move("a1", (11, 13))["a1"].at == (11, 13)


@pytest.mark.parametrize("kind", ["road", "ford", "bridge"])
def test_a_way_over_a_river_is_open_ground_whichever_is_listed_first(kind):
    river, way = Area("river", line=WALL.line), Area(kind, line=((10, 16), (10, 20)))
    for areas, end in (((river,), 17), ((river, way), 14.5), ((way, river), 14.5)):
        assert walking(fantasy, (10, 20.5), *areas).move("a1", (10, 5))["a1"].at == approx(
            (10, end)
        )
    areas = (Area(kind, squares=((1, 0),)), Area("river", squares=((0, 0), (1, 0))))
    assert Grid(Map("", 2, 2, areas, grid=True), diagonals=False).rough == {(0, 0)}


@both_games
@pytest.mark.parametrize("drop", [(10, 18.6), (10, 18.1), (10, 17.9), (10, 16), (10, 3)])
def test_a_figure_dropped_on_a_door_or_beyond_it_stops_there_and_opens_it(game, drop):
    scene = walking(game, (10, 21), WALL, DOOR)
    preview = scene.prompt.preview(Drag(("a1",), drop))
    assert preview.tip.title == "Opens the door"
    scene.answer(preview.answer)
    assert scene["a1"].at == approx((10, 18.7), abs=0.03)
    assert scene.reports[-1].title == f"{scene['a1'].label} opens the door"
    assert scene.battle.terrain.has_room((10, 18), 1)
    assert not scene.battle.terrain.has_room((10.1, 18), 1)


@both_games
def test_a_figure_that_starts_against_a_door_spends_its_move_to_open_it(game):
    scene = walking(game, (10, 18.7), WALL, DOOR).move("a1", (10, 15))
    assert scene["a1"].at == (10, 18.7)
    assert "moved" in scene["a1"].marks
    assert scene.battle.map.areas[1].open


@both_games
def test_a_door_stays_shut_for_a_figure_that_stops_short_or_goes_round_it(game):
    short = replace(WALL, line=((8.8, 18), (11.2, 18)))
    for wall, to in ((WALL, (10, 19)), (short, (10, 17))):
        scene = walking(game, (10, 19.2), wall, DOOR)
        assert scene.prompt.preview(Drag(("a1",), to)).tip is None
        assert scene.move("a1", to)["a1"].at == to
        assert not scene.battle.map.areas[1].open


def behind_two_doors(game):
    """A scenario in which south must open two doors, neither straight ahead, to reach north."""
    doors = DOOR, Area("door", line=((25, 24), (27, 24)))
    table = Map("Rooms", areas=(ROOM, replace(WALL, line=((0, 24), (36, 24))), *doors))
    waiting = fantasy.figure(move=3) if game is fantasy else six.EGG
    south = [(WALKERS[game], x, 30) for x in (17, 18, 19)]
    return staged(game_named(game.GAME.name), table, south, [(waiting, 8, 12)])


@both_games
@pytest.mark.parametrize("player", ["recruit", "veteran"])
def test_bots_get_through_doors(game, player):
    battle = played(behind_two_doors(game), player, player).battle
    assert all(door.open for door in battle.map.areas[2:])
    assert battle.outcome.winner is not None


@both_games
def test_an_opened_door_is_undone_saved_resumed_and_replayed(game, tmp_path):
    table, south = Map("", areas=(WALL, DOOR)), [(WALKERS[game], 10, 21), game.SOUTH_RESERVE]
    scenario = staged(game.GAME, table, south, [game.NORTH_RESERVE])
    session = Session.begin(scenario, ("human", "recruit"), 1)
    until(session, lambda s: s.battle.phase == "movement" and s.prompt.side == 0)
    session.answer(Move((Order("a1", ((10, 18),)),)))
    session.undo()
    assert not session.battle.map.areas[1].open
    session.redo()
    for turn in (1, 2):  # the door was opened after the last checkpoint, and then before it
        until(session, lambda s, turn=turn: s.battle.turn == turn)
        write_save(session.record, tmp_path / "door.skirmish")
        record = read_save(tmp_path / "door.skirmish").record
        resumed = Session.from_record(record, False)
        assert resumed.battle.map.areas[1].open
        assert snapshot(resumed)[1:] == snapshot(session)[1:]
    replay = Replay(record)
    line = next(step.line for step in replay.steps if "opens the door" in step.text)
    maps = [map_after(replay.lines[:count], table) for count in (line, line + 1)]
    assert [each.areas[1].open for each in maps] == [False, True]
    assert session.as_scenario("Later").map.areas[1].open


@pytest.mark.parametrize(
    ("shooter", "target", "seen", "fantasy_cover", "six_cover"),
    [
        (24, 17, True, True, True),  # the target is behind it
        (24, 18, True, True, True),  # the target is in it
        (19, 12, True, False, False),  # the shooter is behind it
        (18, 12, True, False, False),
        (24, 19, True, False, False),  # the target is in front of it
        (22, 15, False, False, True),  # it lies midway
    ],
)
def test_a_hedge_shelters_those_behind_it(shooter, target, seen, fantasy_cover, six_cover):
    scene = fantasy.Scene([(fantasy.ARCHER, 10, shooter)], [(fantasy.PLAIN, 10, target)], HEDGE)
    terrain, archer, enemy = scene.battle.terrain, scene["a1"], scene["b1"]
    assert in_sight(terrain, archer, enemy) == in_sight(terrain, enemy, archer) == seen
    assert (sight_range(terrain, archer, (10, 0)) >= shooter - target) == seen
    assert ("cover" in str(needed_to_hit(scene.battle, archer, enemy, False))) == fantasy_cover
    assert has_cover(terrain, archer.at, enemy.at) == six_cover


def test_a_figure_that_charges_through_a_hedge_is_the_one_without_cover():
    scene = fantasy.Scene([(fantasy.WALKER, 10, 21)], [(fantasy.WALKER, 10, 17.2)], HEDGE)
    scene.move("a1", "b1")
    ours = needed_to_hit(scene.battle, scene["a1"], scene["b1"], True).number
    assert ours == needed_to_hit(scene.battle, scene["b1"], scene["a1"], True).number + 1
