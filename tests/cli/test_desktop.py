"""The packaged app's start, its file type, and the list of what it holds."""

import configparser
import shutil
import sys
from pathlib import Path

import pygame
import pytest

from skirmish import system
from skirmish.cli.desktop import file_type
from skirmish.cli.desktop.start import main
from skirmish.folders import BUNDLED
from skirmish.ui import launch
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.app import App
from tools.app import contents

REGISTER = file_type.register


@pytest.fixture(autouse=True)
def no_registration(monkeypatch):
    monkeypatch.setattr(file_type, "register", lambda program: None)


@pytest.fixture
def opened(window, monkeypatch):
    """The window that the app opens, which does not run its loop."""
    monkeypatch.setattr(launch, "start", lambda settings: window.app)
    monkeypatch.setattr(App, "run", lambda app: None)
    return window


@pytest.fixture
def boxes(monkeypatch):
    """The text of each message box."""
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, **more: shown.append(text))
    return shown


def test_the_app_opens_the_title_screen(opened):
    assert main([]) == 0
    assert isinstance(opened.screen, TitleScreen)


def test_a_double_clicked_save_opens(opened, tmp_path):
    save = shutil.copy(BUNDLED / "saves/first-clash-example.skirmish", tmp_path / "Zoë 1.skirmish")
    assert main([str(save)]) == 0
    opened.settle()
    opened.click("Skip")  # the moves that were made on another computer
    assert isinstance(opened.app.screens[1], BattleScreen)


def test_a_damaged_save_is_refused_on_the_title_screen(opened, tmp_path):
    (save := tmp_path / "torn.skirmish").write_text("not a battle")
    assert main([str(save)]) == 0
    assert isinstance(opened.screen, TitleScreen)
    assert "torn" in opened.app.toasts.shown[0].text


def test_an_error_before_the_window_opens_is_shown_and_logged(boxes, home, monkeypatch):
    monkeypatch.setattr(launch, "load_settings", lambda: 1 / 0)
    assert main([]) == 1
    assert "ZeroDivisionError" in boxes[0]
    assert "errors.log" in boxes[0]
    assert "Traceback" in (home / "errors.log").read_text("utf-8")


def test_a_command_runs_with_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["army", "border-levy"]) == 0
    sys.stdout.close()
    sys.stderr.close()


@pytest.mark.skipif(not system.LINUX, reason="It writes a Linux desktop's files")
def test_the_desktop_entry_follows_the_app_to_any_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    REGISTER(Path("/games/skirmish-table"))
    REGISTER(Path('/my "$5" 100%/skirmish-table'))
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications/skirmish-table.desktop")
    assert entry["Desktop Entry"]["Exec"] == r'"/my \\"\\$5\\" 100%%/skirmish-table" %f'
    assert "*.skirmish" in (tmp_path / "mime/packages/skirmish-table.xml").read_text()


def test_the_wheel_and_the_app_hold_every_folder_of_data():
    files = (*contents.ROOT.glob("[!.]*/*.toml"), *contents.ROOT.glob("[!.]*/*.skirmish"))
    folders = {file.parent for file in files if file.parent.name not in ("tests", "benchmarks")}
    assert folders <= {Path(source) for source, _ in contents.data_files()}
