"""The window on a Mac's kind of surface, and on dense displays."""

import importlib
import inspect
import os
import pkgutil
import time

import pygame
import pytest

from skirmish import system, ui
from skirmish.storage.settings import Settings, load_settings
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.waiting import next_events
from tests.ui.battle_table import SPEAR, TableDriver, skirmish
from tests.ui.driver import Driver
from tests.ui.tour import tour

DUEL = [(SPEAR, (18, 30))], [(SPEAR, (18, 6))]


def screen_types():
    """Every class of screen that is not abstract."""
    for module in pkgutil.walk_packages(ui.__path__, "skirmish.ui."):
        for _, kind in inspect.getmembers(importlib.import_module(module.name), inspect.isclass):
            if issubclass(kind, Screen) and not inspect.isabstract(kind):
                yield kind


def drawn(window, *, alpha):
    """Another size comes first, so that no picture made for the other surface is used again."""
    target = window.app.target
    target.alpha = alpha
    for target.density in (0.99, 1):
        window.app.draw()
    return pygame.image.tobytes(window.app.surface, "RGB")  # SDL shows the colors unblended


def test_every_screen_draws_the_same_on_a_surface_with_alpha(window, tmp_path):
    seen, different = set(), []
    for _ in tour(window, tmp_path):
        seen.update(type(window.screen).__mro__)
        if drawn(window, alpha=True) != drawn(window, alpha=False):
            different.append(type(window.screen).__name__)
    assert not different
    assert set(screen_types()) - seen == set(), "Add the new screen to tests/ui/tour.py"


@pytest.mark.parametrize("density", [1, 1.25, 1.5, 2])
def test_a_dense_display_shows_the_same_layout_in_more_pixels(window, density):
    window.show(TitleScreen())
    # The footer's buttons follow the widths of their words, which each system rounds its own way.
    (x, y), settings = window.find("Scenarios"), window.find("Settings")
    window.move_to_display(density)
    assert window.app.scale == density
    assert window.find("Scenarios") == pytest.approx((x * density, y * density), abs=2)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        window.post(kind, pos=settings, button=1)  # in points, as SDL gives them
    assert isinstance(window.screen, SettingsDialog)


def test_a_base_lands_under_the_pointer_as_the_window_moves_between_displays(window):
    table = TableDriver(window, skirmish(*DUEL))
    for density, spot in ((2, (20, 26)), (1.5, (15, 27)), (1, (18, 25))):
        window.move_to_display(density)
        table.drag("a1", spot)
        assert table["a1"].at == pytest.approx(spot, abs=0.05)
        table.press("Undo")


def test_the_table_keeps_up_with_a_middle_drag_on_a_dense_display(window):
    camera = TableDriver(window, skirmish(*DUEL)).screen.view.camera
    window.move_to_display(2)
    window.key(*"+++++")
    held = camera.point((1200, 700))
    window.post(pygame.MOUSEMOTION, pos=(620, 360), rel=(20, 10), buttons=(0, 1, 0))
    assert camera.point((1240, 720)) == pytest.approx(held, abs=0.02)


def test_a_click_may_wander_as_far_on_a_dense_display(window):
    table = TableDriver(window, skirmish(*DUEL))
    window.move_to_display(2)
    x, y = table.pixel("a1")
    window.drag((x, y), (x + 10, y))
    assert table["a1"].at == (18, 30)
    assert list(table.screen.tool.selected()) == ["a1"]


def test_the_scale_setting_and_the_remembered_size_are_in_points(window):
    window.show(SettingsDialog())
    window.move_to_display(2)
    window.click("150%")
    window.resize((1920, 1080))
    assert window.app.scale == 3
    window.click("200%")
    window.resize((1920, 1080))
    assert window.sees("room for 150%")
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.app.run()
    assert load_settings().window == (1920, 1080)


def test_the_first_window_fits_a_windows_laptop_scaled_to_150(window, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr(system, "desktop_units_per_point", lambda: 1.5)
    with Driver(Settings().window) as laptop:
        assert laptop.app.target.size == (1280, 648)


def test_sdl_is_asked_for_true_pixels_an_input_methods_list_and_ctrl_click(window):
    assert [os.environ[name] for name in system.SDL_HINTS] == ["1"] * 3


def test_frames_are_not_timed_by_the_coarse_clock_of_windows(window, monkeypatch):
    window.show(TitleScreen())
    pygame.event.post(pygame.Event(pygame.QUIT))
    with monkeypatch.context() as patch:
        patch.delattr(time, "monotonic")
        window.app.run()
        pygame.event.clear()
        assert next_events(time.perf_counter(), 0) == []
