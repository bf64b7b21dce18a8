"""Scrolling with a wheel or a trackpad, from the events that pygame-ce delivers."""

from itertools import pairwise

import pygame
import pytest

from skirmish import system
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.scrolling import ScrollPane
from tests.ui.battle_table import TableDriver

FRAME = 1 / 60
NOTCH = 48


class LongScreen(Screen):
    def __init__(self):
        self.pane, self.paints = ScrollPane("Pane"), 0

    def draw(self, ui):
        self.paints += 1
        with self.pane.open(ui, (100, 100, 500, 300)) as column:
            column.take(20_000)


@pytest.fixture
def long(window, monkeypatch):
    monkeypatch.setattr(system, "MAC", False)
    screen = window.show(LongScreen())
    window.move("Pane")
    return screen


def swipe(window, screen, speed, frames):
    """The pane's offset after each frame of a steady movement."""
    offsets = []
    for _ in range(frames):
        window.send_wheel(-speed)
        window.step(FRAME)
        offsets.append(screen.pane.offset)
    return offsets


@pytest.mark.parametrize("speed", [0.0625, 0.125, 0.375, 0.75, 2.5])
def test_a_trackpad_scrolls_all_its_distance_and_evenly(window, long, speed):
    offsets = swipe(window, long, speed, 96)
    steps = [after - before for before, after in pairwise(offsets[48:])]
    assert steps == pytest.approx([speed * NOTCH] * len(steps), rel=0.4)
    window.settle()
    assert long.pane.offset == pytest.approx(96 * speed * NOTCH)
    assert window.app.timeout is None


def test_a_notch_shows_in_its_first_frame_and_is_over_in_a_tenth_of_a_second(window, long):
    window.send_wheel(-1)
    window.step(30)
    assert 0 < long.pane.offset < NOTCH / 2
    window.step(0.1)
    assert long.pane.offset == pytest.approx(NOTCH)


def test_a_flick_is_painted_once(window, long):
    before = long.paints
    for _ in range(6):
        window.send_wheel(-15)
    window.step()
    assert long.paints == before + 1


def test_a_mac_counts_three_lines_to_a_notch(window, long, monkeypatch):
    monkeypatch.setattr(system, "MAC", True)
    window.send_wheel(-3)
    window.settle()
    assert long.pane.offset == pytest.approx(NOTCH)


def test_a_click_or_another_screen_stops_the_movement(window, long):
    offset = swipe(window, long, 5, 1)[-1]
    window.press((900, 600))
    window.move("Pane")
    window.settle()
    assert long.pane.offset == offset
    swipe(window, long, 5, 1)
    other = window.show(LongScreen())
    window.settle()
    assert other.pane.offset == 0


def test_a_zoom_does_not_become_a_pan_when_ctrl_is_let_go(window, long):
    camera = TableDriver(window, "first-clash").screen.view.camera
    before = camera.zoom
    window.move(camera.viewport.center)
    pygame.key.set_mods(pygame.KMOD_CTRL)
    window.send_wheel(2)
    window.step()
    pygame.key.set_mods(0)
    window.settle()
    assert camera.zoom == pytest.approx(before * 1.2**2)
