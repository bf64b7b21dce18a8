"""The panels that float over the table."""

from dataclasses import replace
from itertools import combinations

import pygame
import pytest
from pygame.surfarray import array3d

from skirmish.engine.battle import Battle
from skirmish.engine.objectives import Kill
from skirmish.games import game_named, game_names
from skirmish.storage.settings import load_settings
from skirmish.ui.battle.panels import top_bar
from tests.ui.battle_table import OGRE, SPEAR, TableDriver, skirmish
from tests.ui.driver import Driver

CHAMPION = replace(SPEAR, name="Champion", hit_bonus=5, long_reach=True)
VICTIM = replace(SPEAR, name="Victim")


def about_to_kill(window, **more):
    north = [(VICTIM, (18, 19)), (OGRE, (3, 3)), (VICTIM, (30, 3))]
    scenario = skirmish([(CHAMPION, (18, 22))], north)
    hunter = replace(scenario.sides[0], objectives=(Kill(figure="Victim"),))
    table = TableDriver(window, replace(scenario, sides=(hunter, scenario.sides[1])), **more)
    table.drag("a1", "b1")
    return table


def test_the_bar_and_the_objective_change_as_the_figure_falls(window):
    table = about_to_kill(window, animation="normal")
    window.key("b", "space")
    playback, seen = table.screen.playback, set()
    while playback.animation:
        fallen = "b1" not in playback.figures
        assert window.sees("1 left") == fallen
        assert (table.screen.sides[1].status.left < 1) == fallen
        seen.add(fallen)
        window.step(0.2)
    assert seen == {False, True}


def test_the_card_explains_a_figure_and_tells_its_fate(window):
    table = about_to_kill(window)
    table.point("a1")
    assert window.sees("Long reach")
    table.key("space", "u")
    window.move("Champion")
    assert window.sees("Long reach: Strikes first")
    assert not window.sees("Slain")
    table.screen.controller.toggle_referee(window.app)
    table.click("b3")
    table.press("Remove")
    table.press("As a loss")
    window.move("Victim")
    assert window.sees("Slain in turn 1")
    assert not window.sees("unhurt")
    assert window.sees("0/1")


def test_the_threat_of_a_crowd_grows_until_it_is_whole(window):
    crowd = [(SPEAR, (1 + 1.1 * x, 1 + 1.1 * y)) for x in range(15) for y in range(3)]
    table = TableDriver(window, skirmish([(SPEAR, (3, 33))], [*crowd, (SPEAR, (30, 20))]))
    table.picture()
    window.step(1)
    last = window.find(table.pixel((30, 24)))
    bare = window.screenshot().get_at(last)
    window.key("t")
    window.settle()
    assert window.screenshot().get_at(last) != bare
    assert window.app.timeout is None


def test_a_late_press_to_skip_does_not_give_up_the_next_move(window):
    apart = skirmish([(SPEAR, (18, 30))], [(SPEAR, (18, 3))])
    table = TableDriver(window, apart, ("human", "human"), animation="normal")
    window.key("space", "space")
    while not table.screen.controller.is_current:
        window.step(0.05)
    moment = table.session.version
    window.key("space")
    assert table.session.version == moment
    window.step(1.1)
    window.key("space")
    assert table.session.version != moment


@pytest.mark.parametrize("by_mouse", [False, True])
def test_presses_that_follow_a_skip_spend_no_decision_until_the_player_pauses(window, by_mouse):
    apart = skirmish([(SPEAR, (18, 30))], [(SPEAR, (18, 3))])
    table = TableDriver(window, apart, ("human", "human"), animation="normal")
    window.key("space", "space")
    moment, button = table.session.version, window.find("Skip")
    for _ in range(3):
        window.click(button) if by_mouse else window.key("space")
        window.step(0.6)
    assert table.session.version == moment
    window.step(0.5)
    window.key("space")
    assert table.reports[-1].title.endswith("all hold")


def test_figures_without_a_sprite_are_told_apart(window):
    kinds = [replace(OGRE, name=name) for name in ("Mud troll", "Swamp spider", "Mud troll")]
    table = TableDriver(
        window, skirmish([(SPEAR, (3, 33))], zip(kinds, ((9, 9), (18, 9), (27, 9)), strict=True))
    )
    camera = table.screen.view.camera
    camera.following = False
    camera.jump_to(camera.framing([(18, 9)], 1, max_scale=30))  # whole pixels between them
    window.step(1)
    window.settle()
    box, screenshot = pygame.Rect(0, 0, 12, 12), window.screenshot()
    mud, swamp, more_mud = (
        array3d(screenshot.subsurface(box.move_to(center=table.pixel(name)))).astype(int)
        for name in ("b1", "b2", "b3")
    )
    assert abs(mud - more_mud).mean() < 1 < abs(mud - swamp).mean()


def test_a_neighbor_does_not_cover_a_figures_wounds(window):
    hero, friend = (replace(SPEAR, wounds=3), (18, 25)), (SPEAR, (18, 24))
    first, second = (
        TableDriver(window, skirmish([(OGRE, (3, 3))], north)).picture()
        for north in ([hero, friend], [friend, hero])
    )
    assert first == second


@pytest.mark.parametrize(("name", "key"), [("Log", "l"), ("Roster", "u"), ("Briefing", "b")])
def test_a_side_panel_is_one_click_or_key_off_and_is_remembered(window, name, key):
    table = TableDriver(window, "first-clash")
    table.press("Ready")
    assert f"{name} panel" not in window.labels
    table.press(name)
    assert load_settings().panels == (name.lower(),)
    table = TableDriver(window, "first-clash")
    table.press("Ready")
    assert f"{name} panel" in window.labels
    table.key(key)
    assert f"{name} panel" not in window.labels
    assert load_settings().panels == ()


def test_a_new_battle_shows_its_briefing_until_play_begins(window):
    table = TableDriver(window, "troll-bridge")
    assert window.sees("Hold the toll yard")
    table.press("Ready")
    assert not window.sees("Hold the toll yard")


def test_help_shows_until_it_has_been_used_or_hidden(window):
    scenario = skirmish([(SPEAR, (18, 24)), (SPEAR, (24, 24))], [(OGRE, (18, 9))])
    table = TableDriver(window, scenario)
    assert window.sees("Drag a base")
    table.drag("a1", (18, 22))
    table = TableDriver(window, scenario)
    assert not window.sees("Drag a base")
    assert window.sees("Drop on an enemy")
    table.press("Hide this help")
    assert not window.sees("Drop on an enemy")
    assert "Drag a box" in load_settings().used_gestures


def test_the_card_keeps_off_the_figure_that_it_is_about(window):
    table = TableDriver(window, skirmish([(SPEAR, (18, 24))], [(OGRE, (18, 9))]))
    table.key(*"+++++")
    table.screen.view.camera.pan(pygame.Vector2(1050, 200) - table.pixel("b1"))
    window.step()
    beside = pygame.Rect(930, 120, 30, 30)
    before = array3d(window.screenshot().subsurface(beside))
    table.point("b1")
    assert window.sees("Wounds")
    assert (array3d(window.screenshot().subsurface(beside)) == before).all()


def test_the_panels_look_the_same_in_every_frame_of_a_drag(window):
    table = TableDriver(window, "first-clash")
    table.press("Ready")
    table.key("l")
    x, y = table["a1"].at
    window.press(table.pixel("a1"))

    def drag_on(inches):
        window.move(table.pixel((x, y - inches)), held=True)
        log = window.app.ui.controls.named(("Log panel", 0)).rect.inflate(-20, -20)
        return array3d(window.screenshot().subsurface(log)).tobytes(), window.labels

    assert drag_on(1) == drag_on(1.5)
    window.key("l")
    assert "Log panel" not in window.labels


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440)])
@pytest.mark.parametrize("game", game_names())
def test_no_panel_overlaps_another_and_the_turn_is_never_cut(game, size):
    with Driver(size, scale="200%", panels=("briefing", "log", "roster")) as window:
        table = TableDriver(window, game_named(game).first_scenario)
        table.press("Ready")
        table.click(table.screen.tool.selectable()[0])
        table.screen.refresh(Battle(*_at_turn(table.battle, 1000)))
        window.step()
        assert "Turn 1000" in window.app.ui.drawn_text
        covered = table.screen.pointer.covered
        assert all(map(window.app.surface.get_rect().contains, covered))
        assert not any(one.colliderect(other) for one, other in combinations(covered, 2))


def _at_turn(battle, turn):
    return battle.game, battle.scenario, replace(battle.state(), turn=turn)


@pytest.mark.parametrize(("count", "all_fit"), [(11, True), (30, False)])
def test_the_top_bar_shows_a_warband_of_named_figures(window, monkeypatch, count, all_fit):
    named = [(replace(SPEAR, name=f"Hero {n}"), (2 + n * 1.1, 22)) for n in range(count)]
    drawn = set()
    monkeypatch.setattr(top_bar, "draw_portrait", lambda ui, box, it, colors: drawn.add(it.name))
    TableDriver(window, skirmish(named, [(OGRE, (18, 8))]))
    left_out = count - len(drawn - {"Ogre"})
    assert (left_out == 0) == all_fit
    assert window.sees(f"+{left_out}") != all_fit


def test_the_top_bar_shows_the_turn_limit(window):
    TableDriver(window, replace(skirmish([(SPEAR, (18, 22))], [(OGRE, (18, 8))]), turn_limit=7))
    assert "of 7" in window.app.ui.drawn_text
