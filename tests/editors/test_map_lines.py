"""Drawing walls, doors, roads and rivers, and choosing a mat, through real window events."""

import pygame
import pytest
from pytest import approx

from skirmish.geometry.map import Area
from skirmish.storage import catalog
from tests.editors.editor_driver import SHIFT, EditorDriver, new_map, new_scenario, photo
from tests.storage.test_uvtt import tower

ROOM = ((10, 10), (20, 10), (20, 20), (10, 20), (10, 10))


@pytest.fixture
def driver(window):
    return new_map(window)


@pytest.fixture
def walled(driver):
    driver.press("Wall")
    driver.click(*ROOM, mod=SHIFT)
    return driver


def test_a_line_ends_on_its_last_point_or_closes_on_its_first(walled, window):
    walled.press("Hedge")
    walled.click((20.1, 20.1))
    walled.click((30, 20), (30, 5), mod=SHIFT)
    window.key("backspace")
    walled.click((30, 30), (30, 30), mod=SHIFT)
    hedge = Area("hedge", line=((20, 20), (30, 20), (30, 30)))
    assert walled.areas == (Area("wall", line=ROOM), hedge)


def test_a_box_of_wall_is_a_room(driver):
    driver.press("Wall")
    driver.box((10, 10), (20, 20))
    assert driver.areas == (Area("wall", line=ROOM),)


def test_a_drag_draws_a_river_that_runs_off_the_table(driver, window):
    driver.press("River")
    driver.drag((-0.3, 18), (5, 18), (10, 18), (18, 22), (36.3, 22))
    assert [x for x, _ in driver.areas[0].line] == approx([-1, 10, 18, 37], abs=0.1)
    driver.write("Thickness", "99")
    assert window.sees("The thickness can be")
    driver.write("Thickness", "4.5")
    driver.press("Smooth")
    assert (driver.areas[0].thickness, len(driver.areas[0].line)) == (4.5, 6)


def test_a_door_goes_into_the_nearest_wall_and_is_saved(walled, window):
    walled.press("Door")
    walled.click((15, 15))
    assert window.sees("A door goes in a wall")
    walled.click((15, 10.3), (20, 20), mod=SHIFT)
    walled.drag((10, 12), (11, 15), mod=SHIFT)
    walled.press("Open at the start", "Mat", "Snow")
    assert [door.line for door in walled.areas[1::2]] == [
        ((14, 10), (16, 10)),
        ((10, 12), (10, 15)),
    ]
    assert walled.areas[2].line in (((20, 18), (20, 20)), ((20, 20), (18, 20)))
    assert (walled.areas[3].open, walled.map.mat) == (True, "snow")
    walled.save()
    assert catalog.load_map("new-map") == walled.map


def test_a_room_is_reshaped_and_moved_and_stays_closed(walled):
    walled.press("Select")
    walled.drag((10, 10), (8, 8), mod=SHIFT)
    walled.drag((20, 15), (24, 15), mod=SHIFT)
    walled.click((20, 20), button=pygame.BUTTON_RIGHT)
    walled.drag((11, 8.5), (12, 8.5), mod=SHIFT)
    assert walled.areas[0].line == ((9, 8), (21, 10), (25, 15), (11, 20), (9, 8))


def test_a_bridge_that_is_painted_on_a_grid_leaves_the_river_under_it(window):
    driver = new_map(window, "microbattle")
    driver.press("River")
    driver.drag((0.5, 4.5), (2.5, 4.5))
    driver.press("Bridge")
    driver.click((1.5, 4.5))
    assert [(area.kind, len(area.squares)) for area in driver.areas] == [
        ("river", 3),
        ("bridge", 1),
    ]


def test_a_picture_is_stretched_by_its_edge_or_to_the_table(driver, window, tmp_path):
    window.drop(photo(tmp_path / "table.png"))
    window.settle()
    driver.drag((18, 9), (20, 4))
    assert driver.map.underlay.bounds == approx((0, 4, 36, 27), abs=0.1)
    driver.press("Rotate")
    window.settle()
    assert driver.map.underlay.bounds == approx((6.5, -2.5, 29.5, 33.5), abs=0.1)
    driver.press("Stretch")
    driver.save()
    assert catalog.load_map("new-map").underlay.bounds == (0, 0, 36, 36)


def test_a_dropped_universal_vtt_map_opens_at_the_scale_that_is_typed(driver, window, tmp_path):
    path = tower(tmp_path)
    before = path.read_bytes()
    window.drop(path)
    window.settle()
    assert window.sees('the table will be 8" by 6"')
    driver.answer("2")
    window.settle()
    imported = EditorDriver(window)
    assert (imported.map.width, len(imported.areas)) == (16, 4)
    imported.save()
    assert catalog.load_map("tower") == imported.map
    assert path.read_bytes() == before


def test_a_universal_vtt_map_that_is_dropped_on_a_scenario_becomes_its_map(window, tmp_path):
    driver = new_scenario(window)
    window.drop(tower(tmp_path))
    window.settle()
    driver.answer("4")
    window.settle()
    assert (driver.map.width, driver.map.underlay.bounds) == (32, (0, 0, 32, 24))


def test_a_house_is_stamped_as_a_small_rectangle(driver):
    driver.press("House")
    driver.click((18, 18), mod=SHIFT)
    assert driver.areas == (Area("house", ((16, 16.6), (20, 16.6), (20, 19.4), (16, 19.4))),)
