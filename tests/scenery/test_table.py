"""Terrain in the window: its labels, and its picture while that is painted in the background."""

import pygame
import pytest

from skirmish.geometry.map import Area
from tests.ui.battle_table import OGRE, SPEAR, TableDriver, skirmish

WOOD = Area("wood", ((14, 16), (22, 16), (22, 20), (14, 20)), name="Crow Wood")
ROCK = Area("rock", ((25, 23), (27, 23), (27, 25), (25, 25)), name="Gray Wether")


@pytest.fixture
def table(window):
    driver = TableDriver(window, skirmish([(SPEAR, (18, 24))], [(OGRE, (3, 3))], [WOOD, ROCK]))
    driver.key("f")
    return driver


def finish_pictures(window):
    window.step(1)
    while window.app.ui.missing_pictures:
        window.settle()


def test_an_area_is_named_only_while_it_is_pointed_at(window, table):
    assert not window.sees("Crow Wood")
    table.point((18, 18))
    assert window.sees("Crow Wood")
    assert window.sees("cover")
    assert not window.sees("Gray Wether")
    table.point((10, 28))
    assert not window.sees("Crow Wood")


def test_the_areas_near_a_held_base_are_named(window, table):
    table.click("a1")
    table.point((18, 21.5))
    assert window.sees("Crow Wood")
    assert not window.sees("Gray Wether")


@pytest.mark.scenery
def test_a_zoom_shows_the_old_picture_stretched_until_the_new_one_is_painted(window, table):
    def wood():
        box = pygame.Rect(0, 0, 60, 40).move_to(center=table.pixel((18, 18)))
        return pygame.surfarray.array3d(window.screenshot().subsurface(box)).astype(int)

    window.app.ui.defers_pictures = True
    table.screen.view.camera.zoom_at(table.pixel((18, 18)), 3)
    window.step()
    stretched = wood()
    finish_pictures(window)
    assert 0 < abs(wood() - stretched).mean() < 25
