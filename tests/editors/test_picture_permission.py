"""The window asks before a file takes a picture from outside its folder."""

import pygame
import pytest
from PIL import Image

from skirmish.games import game_named
from skirmish.storage import catalog
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.navigation import new_scenario

PICTURE = "picture = '../private.png'\n"
ARMY, MAP = "[[figures]]\nname = 'Guard'\n" + PICTURE, "[underlay]\n" + PICTURE
SIDES = "[[sides]]\narmy = 'border-levy'\n[[sides]]\narmy = 'marsh-raiders'\n"
SCENARIO = "[map.underlay]\n" + PICTURE + SIDES


def write_gift(folder, text):
    folder.mkdir(parents=True)
    Image.new("RGB", (40, 30), "magenta").save(folder.parent / "private.png")
    (folder / "gift.toml").write_text(text)
    return folder / "gift.toml"


def shows_the_picture(window):
    window.settle()
    return pygame.mask.from_threshold(window.screenshot(), "magenta", (9, 9, 9)).count() > 5000


@pytest.mark.parametrize("text", [ARMY, MAP, SCENARIO])
def test_a_dropped_file_opens_only_once_its_picture_is_allowed(window, tmp_path, home, text):
    gift, title = write_gift(tmp_path / "gift", text), window.show(TitleScreen())
    window.drop(gift)
    assert window.sees("private.png")
    assert shows_the_picture(window)
    window.key("return")
    assert window.screen is title
    assert not home.exists()
    window.drop(gift)
    window.click("Use it")
    assert window.screen is not title
    assert not window.screen.is_dialog


@pytest.mark.parametrize("text", [ARMY, MAP])
def test_the_scenario_editor_asks_too(window, tmp_path, text):
    new_scenario(window.app, game_named("fantasy"))
    window.drop(write_gift(tmp_path / "gift", text))
    window.click("Use it")
    assert "Picture(width=40" in repr(window.screen.scenario)


def test_a_file_in_the_library_is_allowed_from_its_row(window, home):
    write_gift(home / "maps", MAP)
    window.show(TitleScreen())
    window.click("Maps")
    window.click("gift.toml")
    window.click("Open")
    assert shows_the_picture(window)
    window.click("Use it")
    assert catalog.load_map("gift").underlay
