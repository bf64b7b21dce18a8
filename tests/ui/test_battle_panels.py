"""The panels that float over the table."""

from dataclasses import replace

import pygame
import pytest
from pygame.surfarray import array3d

from skirmish.engine.objectives import Kill
from tests.ui.battle_table import OGRE, SPEAR, TableDriver, skirmish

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
