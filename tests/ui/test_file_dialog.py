"""Choosing a file to open, or a place to save one."""

import ctypes
import os
import stat
from pathlib import Path

import pygame
import pytest
from PIL import Image

from skirmish import system
from skirmish.storage.images import pictures
from skirmish.ui.toolkit.file_dialog import FileDialog
from tests.links import link


@pytest.fixture
def got(title):
    return []


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "armies").mkdir()
    for name in ("armies/Elves.TOML", "armies/notes.txt", "armies/.hidden.toml"):
        (tmp_path / name).touch()
    return tmp_path


def test_finding_a_file_by_pointer(window, got, folder):
    window.show(FileDialog("Open", [".toml"], got.append, folder=folder))
    window.double_click("armies")
    assert not {"notes.txt", ".hidden.toml"} & set(window.labels)
    window.click("Elves.TOML")
    window.click("Open")
    assert got == [folder / "armies" / "Elves.TOML"]


def test_finding_a_file_by_keyboard(window, got, folder):
    window.show(FileDialog("Open", [".toml"], got.append, folder=folder))
    window.key("down", "return", "down", "return")
    assert got == [folder / "armies" / "Elves.TOML"]


def test_a_typed_file_that_is_not_there(window, got, folder):
    window.show(FileDialog("Open", [".toml"], got.append, folder=folder))
    window.click("File name")
    window.type("orcs.toml")
    window.key("return")
    assert window.sees("There is no file")
    assert got == []


def test_saving_adds_the_suffix_and_asks_before_replacing(window, got, folder):
    (folder / "orcs.toml").touch()
    window.show(FileDialog("Save", [".toml"], got.append, save_as="orcs", folder=folder))
    window.key("return")
    assert got == []
    window.click("Replace")
    assert got == [folder / "orcs.toml"]
    assert len(window.app.screens) == 1


def pixels_of(window, color):
    return pygame.mask.from_threshold(window.screenshot(), color, (9, 9, 9)).count()


def test_pictures_have_thumbnails_and_the_picked_one_is_shown_large(window, tmp_path):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "IMG_1.png")
    (tmp_path / "IMG_2.png").write_text("torn")
    Image.new("RGB", (40, 30), "blue").save(tmp_path / "IMG_3.JPG")
    window.show(FileDialog("Open a picture", pictures.SUFFIXES, print, folder=tmp_path))
    window.settle()
    assert 1000 < pixels_of(window, "red") == pixels_of(window, "blue")
    window.click("IMG_1.png")
    assert pixels_of(window, "red") > 5 * pixels_of(window, "blue")


def test_only_the_pictures_in_view_are_read(window, tmp_path, monkeypatch):
    for number in range(100):
        Image.new("RGB", (4, 3), "red").save(tmp_path / f"{number:02}.png")
    read, real = [], pictures.read_picture
    monkeypatch.setattr(
        pictures, "read_picture", lambda path, limits: read.append(path) or real(path, limits)
    )
    window.show(FileDialog("Open a picture", pictures.SUFFIXES, print, folder=tmp_path))
    window.settle()
    assert 5 < len(read) < 15


def test_a_looping_link_is_left_out(window, got, folder):
    link(folder / "loop.toml", folder / "loop.toml")
    window.show(FileDialog("Save", [".toml"], got.append, save_as="loop.toml", folder=folder))
    assert "armies" in window.labels
    assert "loop.toml" not in window.labels
    window.key("return")
    assert window.sees("is not a file")
    assert got == []


def test_a_denied_folder_is_named_and_the_dialog_goes_on(window, got, folder, monkeypatch):
    def scandir(path, real=os.scandir):
        if Path(path).name == "armies":
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    window.show(FileDialog("Open", [".toml"], got.append, folder=folder))
    window.double_click("armies")
    assert window.sees("cannot be opened: Permission denied")
    assert "armies" in window.labels
    window.show(FileDialog("Open", [".toml"], got.append, folder=folder / "armies"))
    assert "Files" in window.labels


def test_a_folder_that_the_system_hides_is_hidden(window, folder):
    hidden = folder / ("AppData" if system.WINDOWS or system.MAC else ".cache")
    hidden.mkdir()
    if system.WINDOWS:
        ctypes.windll.kernel32.SetFileAttributesW(str(hidden), stat.FILE_ATTRIBUTE_HIDDEN)
    elif system.MAC:
        os.chflags(hidden, stat.UF_HIDDEN)
    window.show(FileDialog("Open", [".toml"], print, folder=folder))
    assert "armies" in window.labels
    assert hidden.name not in window.labels


def test_the_drives_are_listed(window, folder, monkeypatch):
    assert any(path.is_dir() for path in system.drives().values())
    many = {f"{letter}:": folder / "armies" for letter in "CDEFGHIJKLMNOPZ"}
    monkeypatch.setattr(system, "drives", lambda: many)
    window.show(FileDialog("Open", [".toml"], print, folder=folder))
    window.click("Z:")
    assert "Elves.TOML" in window.labels
