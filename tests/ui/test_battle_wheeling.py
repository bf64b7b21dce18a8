"""A picked group wheels as one."""

import math
from itertools import combinations

import pygame
import pytest

from skirmish.geometry.points import bearing
from tests.ui.battle_table import OGRE, SPEAR, TableDriver, skirmish

LINE = ("a1", "a2", "a3", "a4")
RIGHT_HANDLE = (20.7, 24)


@pytest.fixture
def table(window):
    line = [(SPEAR, (15 + 1.5 * number, 24)) for number in range(4)]
    table = TableDriver(window, skirmish([*line, (SPEAR, (3, 33))], [(OGRE, (3, 3))]))
    table.drag((13, 22), (22, 26))
    return table


def heading(table):
    return math.degrees(bearing(table["a1"].at, table["a4"].at))


def spacing(table):
    return [math.dist(table[one].at, table[other].at) for one, other in combinations(LINE, 2)]


@pytest.mark.parametrize("by_clicks", [False, True])
def test_a_handle_wheels_the_group_about_its_other_flank(table, by_clicks):
    before = spacing(table)
    if by_clicks:
        table.click(RIGHT_HANDLE)
        table.click((19, 20))
    else:
        table.drag(RIGHT_HANDLE, (19, 20))
    assert table["a1"].at == pytest.approx((15, 24))
    assert heading(table) == pytest.approx(-45, abs=1)
    assert spacing(table) == pytest.approx(before)
    table.press("Undo")
    assert heading(table) == 0


def test_a_wheel_stops_where_the_outer_flank_runs_out_of_move(table):
    before = spacing(table)
    table.drag(RIGHT_HANDLE, (11, 22))
    assert math.dist(table["a4"].at, (19.5, 24)) == pytest.approx(6)
    assert spacing(table) == pytest.approx(before)


def test_keys_wheel_a_group_as_it_advances(table):
    table.key("k", "k", "k", "j")
    table.drag("a2", (16.5, 21))
    assert table["a2"].at == pytest.approx((16.5, 21), abs=0.08)
    assert heading(table) == pytest.approx(30)


def test_a_group_wheels_during_deployment(window):
    table = TableDriver(window, "first-clash")
    table.click("a1")
    table.click("a2", mod=pygame.KMOD_SHIFT)
    before = bearing(table["a1"].at, table["a2"].at)
    table.key(*"k" * 6)
    table.click((4, 32))
    turn = bearing(table["a1"].at, table["a2"].at) - before
    assert math.remainder(turn, math.tau) == pytest.approx(math.pi / 2)
