"""Drawing maps through real window events."""

from dataclasses import replace

import pygame
import pytest
import shapely
from pytest import approx

from skirmish.games import game_names
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area
from skirmish.storage import catalog
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.menus.title import TitleScreen
from tests.editors.editor_driver import (
    CTRL,
    SHIFT,
    EditorDriver,
    enter,
    is_red,
    new_map,
    photo,
    ring,
)

SQUARE = ((10, 10), (20, 10), (20, 20), (10, 20))


@pytest.fixture
def driver(window):
    return new_map(window)


@pytest.fixture
def boxed(driver):
    driver.box((10, 10), (20, 20))
    return driver


@pytest.fixture
def grid(window):
    return new_map(window, "microbattle")


def test_a_quick_tap_of_ctrl_s_saves_from_a_field_and_altgr_does_not(boxed, window):
    boxed.write("Area's name", "Copse")
    window.post(pygame.KEYDOWN, key=pygame.K_s, mod=CTRL | pygame.KMOD_ALT, unicode="ś")
    window.post(pygame.KEYUP, key=pygame.K_s, mod=0)
    assert not window.sees("Name the map")
    window.post(pygame.KEYDOWN, key=pygame.K_s, mod=CTRL, unicode="")
    assert window.sees("Name the map")


def test_a_scenario_from_an_unnamed_map_asks_for_its_name(boxed, window):
    boxed.press("Make a scenario", "Save")
    assert window.sees("Name the scenario")


def test_corners_make_an_outline_and_a_crossing_costs_none_of_them(driver, window):
    driver.press("Marsh", "Corners")
    driver.click((10, 10), (20, 10), (20, 20), (15, 5), mod=SHIFT)
    assert window.sees("would cross itself")
    driver.click((5, 30), mod=SHIFT)
    window.key("backspace")
    driver.click((10, 20), (10, 10), mod=SHIFT)
    assert driver.areas == (Area("marsh", SQUARE),)


def test_an_outline_that_cannot_close_stays_to_be_put_right(driver, window):
    driver.press("Corners")
    driver.click((10, 10), (20, 10), (10, 20), (20, 20), mod=SHIFT)
    window.key("return")
    assert window.sees("The outline crosses itself")
    assert not driver.areas
    driver.undo()
    window.key("return")
    assert driver.areas[0].points == ((10, 10), (20, 10), (10, 20))


def test_a_freehand_loop_is_followed_and_a_figure_of_eight_is_joined(driver, window):
    driver.press("Freehand")
    driver.drag(*ring(10, 10, 5))
    assert shapely.Polygon(driver.areas[0].points).area == approx(78, rel=0.05)
    driver.drag((20, 20), (30, 30), (30, 20), (20, 30))
    assert window.sees("its loops are joined")
    assert all(area_edits.covers(driver.areas[1], at) for at in ((21, 25), (29, 25)))
    driver.drag((5, 30), (15, 30))
    assert window.sees("encloses nothing")
    assert len(driver.areas) == 2


def test_a_stamp_is_sized_and_turned_by_dragging(driver):
    driver.press("Ruin", "Strip")
    driver.drag((18, 18), (18, 24), mod=SHIFT)
    assert area_edits.bounds_of(driver.areas[0]) == approx((17, 12, 19, 24), abs=0.05)
    for name in area_edits.STAMPS:
        driver.press(name)
        driver.click((9, 9))
    assert [area.kind for area in driver.areas] == ["ruin"] * (1 + len(area_edits.STAMPS))


@pytest.mark.parametrize(
    ("start", "aside", "end", "bounds"),
    [
        ((15, 15), (0, 0), (18, 11), (13, 6, 23, 16)),
        ((20, 20), (13, 13), (25, 22), (10, 10, 25, 25)),
        ((10, 15), (-13, 0), (4, 15), (4, 10, 20, 20)),
        ((20, 10), (0, 0), (24, 7), (10, 7, 24, 20)),
        ((15, 10), (0, -35), (25, 5), (7.93, 7.93, 22.07, 22.07)),
    ],
    ids=["move", "scale", "stretch", "reshape", "turn"],
)
def test_each_handle_does_its_job_as_one_thing_to_undo(boxed, start, aside, end, bounds):
    boxed.drag(boxed.beside(start, *aside), (3, 3), boxed.beside(end, *aside), mod=SHIFT)
    assert area_edits.bounds_of(boxed.areas[0]) == approx(bounds)
    boxed.undo()
    assert boxed.areas[0].points == SQUARE


def test_corners_are_added_and_removed_but_never_crossed(boxed, window):
    boxed.drag((13, 20), (13, 25), mod=SHIFT)
    assert boxed.areas[0].points == (*SQUARE[:3], (13, 25), SQUARE[3])
    boxed.click((13, 25), button=pygame.BUTTON_RIGHT)
    boxed.drag((10, 10), (25, 15))
    assert window.sees("The outline crosses itself")
    assert boxed.areas[0].points == SQUARE
    boxed.click((10, 10), (20, 20), button=pygame.BUTTON_RIGHT)
    assert window.sees("at least 3 corners")
    assert len(boxed.areas[0].points) == 3


def test_an_area_is_named_and_given_its_kind_and_properties(boxed):
    boxed.write("Area's name", "Zoë's  <b>fort</b>")
    boxed.press("Kind", "Ruin")
    boxed.press("Slow", "Cover", "Solid", "Solid", "Twin")
    boxed.save()
    fort = Area("ruin", SQUARE, name="Zoë's <b>fort</b>", cover=False, slow=True)
    twin = replace(fort, points=((26, 26), (16, 26), (16, 16), (26, 16)))
    assert catalog.load_map("new-map").areas == (fort, twin)


def test_the_keys_alone_draw_and_change_an_area(driver, window):
    window.key("4", "b", "up", "return", *["right"] * 8, *["down"] * 4, "return", "v")
    assert (driver.areas[0].kind, area_edits.bounds_of(driver.areas[0])) == (
        "hill",
        (18, 17.5, 22, 19.5),
    )
    window.key("left", "left", *["r"] * 6)
    assert area_edits.bounds_of(driver.areas[0]) == approx((18, 16.5, 20, 20.5), abs=0.03)
    window.key("d", mod=CTRL)
    window.key("n", "delete")
    assert area_edits.bounds_of(*driver.areas) == approx((17, 15.5, 19, 19.5), abs=0.03)


def test_dragging_bare_ground_pans_a_close_view(boxed, window):
    window.key(*"++++++")
    camera = boxed.editor.view.camera
    x, y = boxed.pixel((22, 22))
    window.drag((x, y), (x - 20, y), (x - 40, y - 30))
    assert camera.pixel((22, 22)) == approx((x - 40, y - 30), abs=2)
    assert boxed.areas[0].points == SQUARE


def test_a_second_click_picks_the_area_underneath(boxed, window):
    boxed.press("Hill")
    boxed.box((5, 5), (25, 25))
    boxed.click((30, 30), (15, 15), (15, 15))
    window.key("delete")
    assert boxed.areas == (Area("wood", SQUARE),)


def test_squares_are_painted_erased_and_moved(grid):
    grid.drag((1.5, 3.5), (4.5, 3.5))
    grid.click((1.5, 4.5))
    assert grid.areas == (Area("wood", squares=((1, 3), (2, 3), (3, 3), (4, 3), (1, 4))),)
    grid.press("Town")
    grid.click((4.5, 3.5))
    grid.press("Hill")
    grid.click((1.5, 3.5))
    grid.click((2.5, 3.5), button=pygame.BUTTON_RIGHT)
    grid.press("Select")
    grid.drag((4.5, 3.5), (9, 5.5))
    assert [(area.kind, area.squares) for area in grid.areas] == [
        ("wood", ((1, 3), (3, 3), (1, 4))),
        ("town", ((7, 5),)),
        ("hill", ((1, 3),)),
    ]


@pytest.mark.parametrize("game", game_names())
def test_a_seed_gives_the_same_fair_terrain_each_time(window, game):
    driver = new_map(window, game)
    driver.write("Seed", "42")
    first = driver.areas
    driver.press("Random terrain")
    driver.write("Seed", "42")
    assert driver.areas == first
    driver.press("Theme", "Wilds")
    assert {"wood", "hill", "marsh"} & {area.kind for area in driver.areas}


def test_the_size_is_checked_and_says_what_it_would_cut_off(boxed, window):
    boxed.press("Size")
    boxed.write("Width", "300")
    assert window.sees('over the limit of 240"')
    boxed.write("Width", "8")
    assert window.sees("1 area would be cut off")
    boxed.write("Width", "127 cm")
    boxed.press("Resize")
    assert (boxed.map.width, boxed.map.height, len(boxed.areas)) == (50, 36, 1)


def test_a_picture_is_scaled_by_two_points_and_goes_into_battles_and_saves(
    driver, window, tmp_path
):
    window.drop(photo(tmp_path / "table.png"))
    window.settle()
    assert driver.map.underlay.bounds == (0, 9, 36, 27)
    driver.click((0.2, 18), (18.2, 18))
    driver.answer("far")
    assert window.sees("should be a length")
    driver.answer("9")
    driver.drag((5, 18), (15, 18))
    assert driver.map.underlay.bounds == approx((10.1, 13.5, 28.1, 22.5), abs=0.15)
    assert [is_red(driver.color((x, 18))) for x in (9, 11, 18, 20)] == [False, True, True, False]
    driver.press("Rotate")
    window.settle()
    assert driver.map.underlay.bounds == approx((14.6, 9, 23.6, 27), abs=0.15)
    assert [is_red(driver.color((19, y))) for y in (12, 24)] == [True, False]
    driver.undo()
    driver.save()
    (tmp_path / "table.png").unlink()
    assert catalog.load_map("new-map") == driver.map
    driver.press("Play", "Begin the battle")
    assert isinstance(window.screen, BattleScreen)
    assert is_red(EditorDriver(window).color((12, 18)))
    window.settle()
    window.click("Ready")
    assert read_save(library.summaries()[0].path).record.scenario.map == driver.map


def test_a_file_that_is_no_picture_is_refused(driver, window, tmp_path):
    (tmp_path / "table.jpg").write_text("not really")
    window.drop(tmp_path / "table.jpg")
    window.settle()
    assert window.sees("table.jpg")
    assert "Lay a picture under it…" in window.labels


def test_unsaved_work_outlives_the_window(boxed, window):
    window.app.quit()
    window.show(TitleScreen())
    window.click("Maps")
    window.click("Edit")
    assert EditorDriver(window).areas == (Area("wood", SQUARE),)


def test_a_bundled_map_is_saved_as_a_copy(window):
    bundled = catalog.load_map("marsh-road")
    driver = enter(window, "Maps", "fantasy", bundled.name, "Edit")
    window.key("n", "delete")
    driver.press("Save")
    assert catalog.load_map("marsh-road") == bundled
    assert catalog.load_map("marsh-road-2").areas == bundled.areas[1:]


def test_a_dropped_map_keeps_its_comments(window, home, tmp_path):
    (tmp_path / "ford.toml").write_text(
        '# From the club\nname = "Ford"\n\n[[areas]]\nkind = "marsh"  # wet\n'
        "points = [[10, 10], [20, 10], [20, 20]]\n"
    )
    window.show(TitleScreen())
    window.drop(tmp_path / "ford.toml")
    driver = EditorDriver(window)
    driver.drag((18, 12), (19, 12), mod=SHIFT)
    driver.press("Save")
    text = (home / "maps" / "ford.toml").read_text("utf-8")
    assert text.startswith("# From the club\n")
    assert 'kind = "marsh"  # wet\npoints = [[11, 10], [21, 10], [21, 20]]' in text
