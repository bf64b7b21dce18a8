"""The loop, the window and its settings."""

import os
import subprocess
import sys

import pygame
import pytest

from skirmish.errors import Refusal
from skirmish.storage.settings import Settings, load_settings
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.display import LAYOUT, scale_for
from skirmish.ui.toolkit.screen import Screen


class Blank(Screen):
    def __init__(self, action=None, frames=0):
        self.action, self.frames = action, frames
        self.events, self.times, self.closed = [], [], False

    def draw(self, ui):
        button(ui, (100, 300, 200, 40), "Go", self.action, autofocus=True)

    def handle(self, event):
        self.events.append(event)
        return False

    def update(self, seconds):
        self.times.append(seconds)
        return 0 if len(self.times) <= self.frames else None

    def close(self):
        self.closed = True


def test_escape_leads_back_and_holding_it_leads_back_once(window):
    _, middle, top = (window.show(Blank()) for _ in range(3))
    for _ in range(3):
        window.post(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)
    assert window.screen is middle
    assert top.closed


def test_a_held_arrow_repeats_and_a_held_digit_does_not(window):
    screen = window.show(Blank())
    for key in (pygame.K_6, pygame.K_6, pygame.K_LEFT, pygame.K_LEFT):
        window.post(pygame.KEYDOWN, key=key, mod=0)
    keys = [each.key for each in screen.events if each.type == pygame.KEYDOWN]
    assert keys == [pygame.K_6, pygame.K_LEFT, pygame.K_LEFT]


def test_closing_the_window_closes_every_screen(window):
    screens = [window.show(Blank()) for _ in range(2)]
    window.post(pygame.QUIT)
    assert all(each.closed for each in screens)


def test_the_loop_draws_while_asked_and_then_sleeps_until_woken(window):
    app, screen = window.app, Blank(frames=3)
    app.push(screen)
    pygame.time.set_timer(pygame.QUIT, 400, loops=1)
    app.run()
    assert len(screen.times) <= 6
    assert app.timeout is None


def test_background_work_comes_back_in_the_loop(window):
    window.show(Blank())
    window.app.run_in_background(lambda: 6 * 7, lambda answer: window.app.toast(f"It is {answer}"))
    window.settle()
    assert window.sees("It is 42")


def refuse():
    raise Refusal("Not <b>now</b>")


def test_a_refusal_is_shown_as_it_is_and_goes_away(window):
    window.show(Blank(refuse))
    window.click("Go")
    assert window.sees("Not <b>now</b>")
    window.step(window.app.timeout)
    assert not window.sees("Not")
    assert window.app.timeout is None


def test_a_refusal_in_the_background_is_shown_too(window):
    window.show(Blank())
    window.app.run_in_background(refuse, print)
    window.settle()
    assert window.sees("Not <b>now</b>")


def test_a_burst_of_movement_reaches_the_screen_as_one(window):
    screen = window.show(Blank())
    for x in range(1, 51):
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(x, 0), rel=(1, 0), buttons=()))
    window.step()
    moves = [(e.pos, e.rel) for e in screen.events if e.type == pygame.MOUSEMOTION]
    assert moves == [((50, 0), (50, 0))]


def test_a_double_click_does_not_press_on_the_next_screen(window):
    pressed = []
    window.show(Blank(lambda: window.app.push(Blank(lambda: pressed.append(True)))))
    window.double_click("Go")
    assert len(window.app.screens) == 2
    assert not pressed


def test_letting_go_away_from_a_button_does_not_press_it(window):
    window.show(Blank(refuse))
    window.drag("Go", (700, 600))
    assert not window.sees("Not")


@pytest.mark.parametrize("scale", ["auto", "100%", "200%", "300%"])
@pytest.mark.parametrize("size", [(960, 540), (1366, 690), (1920, 1080), (1000, 2000)])
def test_the_layout_always_has_its_room(size, scale):
    times = scale_for(size, Settings(scale=scale))
    assert size[0] / times >= LAYOUT[0]
    assert size[1] / times >= LAYOUT[1]


def test_twice_the_scale_doubles_a_control(window):
    window.show(Blank(refuse))
    window.app.push(SettingsDialog())
    window.resize((2560, 1440))
    window.click("200%")
    window.click("Done")
    assert window.find("Go") == (400, 640)


def test_settings_are_remembered(window):
    window.show(Blank())
    window.show(SettingsDialog())
    window.click("Mute")
    window.click("Fast")
    window.key("f11")
    settings = load_settings()
    assert (settings.mute, settings.pace, settings.full_screen) == (True, 0.5, True)


def test_the_size_of_the_window_is_remembered(window):
    window.show(Blank())
    window.resize((1500, 800))
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.app.run()
    assert load_settings().window == (1500, 800)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"[]", b'{"window": [0, -4]}'])
def test_damaged_settings_give_the_usual_ones(home, content):
    home.mkdir()
    (home / "settings.json").write_bytes(content)
    assert load_settings() == Settings()


def test_settings_that_cannot_be_written_still_apply(window, home):
    home.write_text("a file where the folder should be")
    window.show(Blank())
    window.show(SettingsDialog())
    window.click("Mute")
    assert window.app.settings.mute
    assert window.sees("will not be remembered")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
@pytest.mark.parametrize("sign", ["", "XDG_RUNTIME_DIR", "DISPLAY"])
def test_without_a_display_it_says_what_works(tmp_path, sign):
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in signs}
    if sign:
        environment[sign] = str(tmp_path)
    command = [sys.executable, "-m", "skirmish"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert "simulate" in line
    assert "render" in line
