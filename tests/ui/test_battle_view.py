"""The view follows the action among the panels, and never moves under the player's hand."""

import math
from dataclasses import replace

import pygame
import pytest

from skirmish.engine.answers import Move, Order
from skirmish.engine.objectives import Hold
from skirmish.engine.prompts import Targeting
from skirmish.games import game_named, game_names
from skirmish.geometry.map import EDGES, OPPOSITE
from skirmish.ui.board.camera import Framing
from tests.by_hand import place
from tests.ui.battle_table import OGRE, SPEAR, TableDriver, skirmish
from tests.ui.driver import Driver

CLOSE = [(SPEAR, (18, 20)), (SPEAR, (20, 20))], [(OGRE, (18, 14))]


def in_view(table, *names):
    return all(table.screen.pointer.is_on_table(table.pixel(name)) for name in names)


def rest(window, seconds=2):
    for _ in range(10):
        window.step(seconds / 10)


def walk_off(table):
    """Move a figure far out of the view, without the mouse."""
    table.session.apply(place("a1", (2, 34)))
    table.screen.controller.skip()


@pytest.mark.parametrize("take_over", [(), ("+",), ("f", "+", "+", "+", "+", "+")])
def test_the_view_follows_until_the_player_moves_it_and_z_gives_it_back(window, take_over):
    table = TableDriver(window, skirmish(*CLOSE))
    table.key(*take_over)
    walk_off(table)
    rest(window)
    assert in_view(table, "a1") != bool(take_over)
    table.key("z")
    assert in_view(table, "a1", "a2", "b1")


def test_the_view_glides_and_then_lets_the_window_sleep(window):
    table = TableDriver(window, skirmish(*CLOSE), animation="normal")
    camera, scales = table.screen.view.camera, []
    walk_off(table)
    for _ in range(20):
        window.step(0.05)
        scales.append(camera.scale)
    assert scales == sorted(scales, reverse=True)
    assert len(set(scales)) > 8
    rest(window)
    window.settle()
    assert window.app.timeout is None


def test_a_move_within_the_view_leaves_the_view_alone(window):
    table = TableDriver(window, skirmish(*CLOSE))
    before = table.screen.view.camera.view
    table.screen.controller.answer(Move((Order("a1", ((18, 17),)),)))
    rest(window)
    assert table.screen.view.camera.view == before


@pytest.mark.parametrize("picked_up", [False, True])
def test_the_view_waits_while_the_player_reaches_for_a_base_or_holds_it(window, picked_up):
    table = TableDriver(window, skirmish([(SPEAR, (9, 20)), (SPEAR, (29, 20))], CLOSE[1]))
    camera = table.screen.view.camera
    before = camera.view
    rest(window)
    table.click("a2") if picked_up else table.point("a2")
    table.key("l")
    rest(window)
    assert camera.view == before
    assert not in_view(table, "a1")
    if picked_up:
        table.key("escape")
    window.move("Log panel")
    rest(window)
    assert in_view(table, "a1", "a2")


def test_a_base_in_a_melee_is_forty_pixels_across_and_the_rest_is_pointed_to():
    south = [(SPEAR, (3, 33)), (SPEAR, (4, 33)), (SPEAR, (33, 3))]
    north = [(SPEAR, (3, 32)), (SPEAR, (4, 32)), (SPEAR, (33, 2))]
    with Driver((1440, 900)) as window:
        table = TableDriver(window, skirmish(south, north))
        while table.battle.phase != "melee":
            table.press()
        rest(window)
        assert table.screen.view.camera.scale >= 40
        assert in_view(table, "a1", "a2", "b1", "b2")
        assert not in_view(table, "a3")
        table.press("Out of view")
        assert in_view(table, "a3", "b3")


def test_a_marker_keeps_clear_of_the_help_and_of_a_large_figure(window):
    giant = replace(OGRE, base=3)
    table = TableDriver(window, skirmish([(SPEAR, (18, 24)), (giant, (18, 17))], [(OGRE, (18, 2))]))
    camera, controls = table.screen.view.camera, window.app.ui.controls
    camera.following = False
    for y in (20, 21, 22):
        camera.jump_to(Framing(2.2, (18, y)))
        rest(window, 0.5)
        marker = controls.named(("Out of view", 0)).rect
        assert not marker.colliderect(controls.named(("Notice", 0)).rect)
        assert math.dist(marker.center, table.pixel("a2")) > 1.5 * camera.scale


def test_an_objective_that_is_partly_in_view_has_no_marker(window):
    field = Hold(points=((16, 18), (20, 18), (20, 36), (16, 36)))
    table = TableDriver(window, skirmish(*CLOSE).with_side(0, objectives=(field,)))
    camera = table.screen.view.camera
    camera.following = False
    camera.jump_to(Framing(2.6, (18, 17)))
    rest(window, 0.5)
    assert not table.screen.pointer.is_on_table(table.pixel((18, 27)))
    assert "Out of view" not in window.labels


def test_a_shot_across_the_whole_table_starts_and_ends_in_view(window):
    archer = replace(SPEAR, range=36)
    table = TableDriver(window, skirmish([(archer, (18, 35))], [(archer, (18, 1))]))
    while not isinstance(table.prompt, Targeting):
        table.press()
    rest(window)
    assert in_view(table, "a1", "b1")


@pytest.mark.parametrize("game", game_names())
def test_everything_that_can_act_is_in_view_with_every_panel_open(window, game):
    table = TableDriver(window, game_named(game).first_scenario, ("human", "recruit"))
    table.press()
    table.key("l", "u", "b")
    for _ in range(4):
        rest(window)
        assert in_view(table, *table.screen.tool.selectable())
        table.press()


@pytest.mark.parametrize("edge", EDGES)
def test_the_view_starts_from_the_players_edge_and_turns_to_the_enemys(window, edge):
    scenario = skirmish(*CLOSE).with_side(0, edge=edge).with_side(1, edge=OPPOSITE[edge])
    table = TableDriver(window, scenario)
    map, camera = table.battle.map, table.screen.view.camera

    def depth_gained_upward():
        return map.depth(camera.point((640, 300)), edge) - map.depth(camera.point((640, 400)), edge)

    assert depth_gained_upward() == pytest.approx(100 / camera.scale)
    table.key("n", "return")
    start = table["a1"].at
    table.key("up", "up", "return")
    assert map.depth(table["a1"].at, edge) == pytest.approx(map.depth(start, edge) + 1)
    table.key("v")
    assert depth_gained_upward() == pytest.approx(-100 / camera.scale)
    table.drag("a2", (23, 21))
    assert table["a2"].at == pytest.approx((23, 21), abs=0.08)


def test_shift_v_turns_the_table_by_a_quarter(window):
    table = TableDriver(window, skirmish(*CLOSE))
    table.key("v", mod=pygame.KMOD_SHIFT)
    assert table.pixel("a1")[0] == pytest.approx(table.pixel("a2")[0])


def test_the_rulers_reading_is_in_view_at_any_zoom_and_pan(window):
    table = TableDriver(window, skirmish([(SPEAR, (3, 30))], [(SPEAR, (33, 30))]))
    table.key("r")
    table.drag("a1", "b1")
    for pixels in ((0, 0), (9000, 0), (0, 9000), (-9000, 0), (0, -9000)):
        table.key(*"+++")
        table.screen.view.camera.pan(pixels)
        window.step()
        assert window.sees('29"')


def test_a_base_that_is_dropped_on_a_panel_goes_back(window):
    table = TableDriver(window, skirmish(*CLOSE))
    window.press(table.pixel("a1"))
    window.move("Ruler", held=True)
    assert window.sees("Let go here to put it back")
    window.release("Ruler")
    assert window.sees("dropped on a panel")
    assert table["a1"].at == (18, 20)
    assert not table.screen.tool.selected()
    assert not table.screen.table.ruler
