"""Opening a door in the battle window."""

import pygame

from skirmish.geometry.map import Area
from tests.fantasy.scene import NORTH_RESERVE, WALKER
from tests.ui.battle_table import TableDriver, skirmish

AREAS = (Area("wall", line=((0, 18), (36, 18))), Area("door", line=((17, 18), (19, 18))))


def test_a_door_that_a_drag_opens_shows_open_until_the_move_is_undone(window):
    south = [(WALKER, (18, 21)), (WALKER, (25, 21))]
    table = TableDriver(window, skirmish(south, [(NORTH_RESERVE[0], (18, 10))], AREAS))
    table.drag("a1", (18, 19.5), (18, 16))
    assert table.screen.view.map.areas[1].open
    window.key("z", mod=pygame.KMOD_CTRL)
    table.settle()
    assert not table.screen.view.map.areas[1].open
